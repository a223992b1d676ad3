import CharacterGraphSupport

/// Decides how the cells of each column of a table are read.
enum CellGuesser {
  /// - Parameter names: The names of all the import's records, none of which means "no value".
  static func table(
    _ given: Mapping.Table, of list: ListProfile, read mapping: Mapping, names: Set<String>
  ) -> Mapping.Table {
    var table = given
    table.missing = CellText.missing.filter { !names.contains($0) }
    table.totals = totalsLabel(in: list)
    table.hasDecimalCommas =
      given.delimiter != "," && usesDecimalCommas(list, delimiter: given.delimiter)
    for column in list.columns {
      let cells = column.cells.prefix(500).filter {
        !table.missing.contains($0.text) && $0.text != table.totals
      }
      let areNumbers = cells.allSatisfy { cell in
        cell.text.withBytes { CellText.number($0, hasDecimalCommas: table.hasDecimalCommas) != nil }
      }
      table.columns[column.path] =
        column.isList ? .reference : areNumbers && !cells.isEmpty ? .number : nil
    }
    // The columns of a matrix are data, which a mapping does not hold.
    if mapping.links.first?.isMatrix == true { table.columns = [:] }
    setRoles(in: &table, of: list, read: mapping)
    return table
  }

  /// Reads ids and references as such, and names as text whatever they spell.
  static func setRoles(in table: inout Mapping.Table, of list: ListProfile, read mapping: Mapping) {
    func set(_ paths: [String?], to cells: Mapping.Table.Cells) {
      for column in paths.compactMap({ $0.flatMap { list[$0] } }) {
        table.columns[column.path] = cells
      }
    }
    for records in mapping.records {
      let usual =
        records.usualKeys.isEmpty
        ? []
        : Vocabulary.nameKeys + Vocabulary.standInKeys + Vocabulary.avatarKeys + Vocabulary.idKeys
      set(usual + [records.avatar], to: .text)
      set(
        [records.id, records.idScope, records.studio] + records.relations.map(\.path),
        to: .reference)
      set(records.usualKeys.contains(.studio) ? Vocabulary.studioKeys : [], to: .reference)
      set(records.name, to: .text)
    }
    for links in mapping.links {
      set(
        [links.source, links.target, links.between, links.idScope, links.relationFrom],
        to: .reference)
    }
  }

  /// Spreadsheets that write `2,5` part their cells with semicolons, or with tabs.
  private static func usesDecimalCommas(_ list: ListProfile, delimiter: String) -> Bool {
    var (comma, point) = (false, false)
    for column in list.columns where !column.words.isTie {
      for cell in column.cells.prefix(500) where cell.text.utf8.last?.isASCIIDigit == true {
        let (withCommas, withPoints) = cell.text.withBytes {
          (
            CellText.number($0, hasDecimalCommas: true),
            CellText.number($0, hasDecimalCommas: false)
          )
        }
        let hasComma = cell.text.utf8.contains(UInt8(ascii: ","))
        if withCommas != nil, withPoints == nil || (hasComma && delimiter == ";") { comma = true }
        if withPoints != nil, withCommas == nil { point = true }
      }
    }
    return comma && !point
  }

  /// The label of a last row that holds nothing else but numbers.
  private static func totalsLabel(in list: ListProfile) -> String? {
    let last = list.columns.compactMap { column in
      column.cells.last.flatMap { $0.row == list.rowCount - 1 ? (column, $0) : nil }
    }
    guard list.rowCount > 1, let (column, label) = last.first, last.count > 1,
      Glossary.totals.contains(
        label.value.hasSuffix(":") ? String(label.value.dropLast()) : label.value),
      column.cells.count(where: { $0.value == label.value }) == 1,
      last.dropFirst().allSatisfy({ !$0.1.text.contains(where: \.isLetter) })
    else { return nil }
    return label.text
  }
}
