import CharacterGraphSupport
import StreamingJSON

/// Works out a table's delimiter and header from its first rows.
///
/// A header is known by its words if it has any of the usual ones, and otherwise by being unlike the
/// rows under it.
struct TableGuesser {
  /// The first rows that are not blank, as one way of writing a table has them.
  private struct Attempt {
    var table: Mapping.Table
    var rows: [(cells: [String], count: Int, line: Int)] = []
    var fault: CSVFault?

    /// The number of cells that most rows have, and the share of the rows that have it.
    var usualCount: (count: Int, share: Double) {
      let tally = Dictionary(grouping: rows.map(\.count)) { $0 }
      let most = tally.max { ($0.value.count, $0.key) < ($1.value.count, $1.key) }
      return most.map { ($0.key, Double($0.value.count) / Double(rows.count)) } ?? (0, 0)
    }
  }

  private static let previewSize = 1 << 20
  private static let rowsCompared = 300
  /// How many rows that are not blank may stand above a header.
  private static let mostTitleRows = 20
  private static let delimiters = [",", ";", "\t", "|"]

  /// The names of columns that mean something to the import.
  private let known: Set<String>

  init(_ options: ImportOptions) {
    let usual =
      Vocabulary.idKeys + Vocabulary.nameKeys + Vocabulary.standInKeys + ["url"]
      + GraphDialect.ends.prefix(3).flatMap { [$0, $1] }
    let given = [options.idParts?.id, options.source, options.target].compactMap(\.self)
    known = Set((usual + given + options.name).map(\.loose))
  }

  func table(of source: @escaping ByteSource, isWhole: Bool) throws -> Mapping.Table {
    var window = InputWindow(source: source, chunkSize: 256 << 10)
    try window.fill(toHold: Self.previewSize + 1)
    let all = window.pending
    let start = all.starts(with: "\u{FEFF}".utf8) ? 3 : 0
    let text = all.part(start..<min(all.count, Self.previewSize))
    let table = try table(of: text, isFinal: isWhole && all.count <= Self.previewSize)
    _ = window.isAtEnd  // The window owns the text.
    return table
  }

  private func table(of text: Bytes, isFinal: Bool) throws(CSVFault) -> Mapping.Table {
    let delimiters = Self.declaredDelimiter(in: text).map { [$0] } ?? Self.delimiters
    let attempts = delimiters.map { Self.attempt(text, isFinal: isFinal, .init(delimiter: $0)) }
    let headers = attempts.compactMap { attempt in knownHeader(in: attempt).map { (attempt, $0) } }
    if let (attempt, index) = headers.max(by: {
      $0.0.rows[$0.1].cells.count < $1.0.rows[$1.1].cells.count
    }) {
      var table = attempt.table
      table.titleRows = index
      return table
    }
    // A table of one column has no delimiter to be known by.
    let usual = attempts[0]
    if let index = usual.rows.prefix(Self.mostTitleRows).firstIndex(where: {
      $0.cells.count > 1 || knownCount($0.cells) > 0
    }),
      usual.rows[index].cells.count == 1
    {
      var table = usual.table
      table.titleRows = index
      return table
    }
    if isFinal, attempts.allSatisfy({ $0.rows.isEmpty && $0.fault == nil }) { return usual.table }
    return try unknownTable(text, isFinal: isFinal, delimiters: delimiters + [" "])
  }

  private func knownCount(_ cells: [String]) -> Int { cells.count { known.contains($0.loose) } }

  /// The first row with a column that means something. One such column may be chance, so that row
  /// must also be fuller than the titles above it.
  private func knownHeader(in attempt: Attempt) -> Int? {
    var fullest = 1
    for (index, row) in attempt.rows.prefix(Self.mostTitleRows + 1).enumerated() {
      let (count, filled) = (knownCount(row.cells), row.cells.count { !$0.isEmpty })
      let isFuller =
        filled > fullest || (fullest == 1 && row.cells.count > 1 && row.cells[0].isEmpty)
      if count > 1 || (count == 1 && isFuller) { return index }
      fullest = max(fullest, filled)
    }
    return nil
  }

  /// A table with none of the usual words. Its delimiter is the one that gives the most even rows.
  private func unknownTable(_ text: Bytes, isFinal: Bool, delimiters: [String]) throws(CSVFault)
    -> Mapping.Table
  {
    let attempts = delimiters.map { delimiter in
      var table = Mapping.Table(delimiter: delimiter)
      table.hasComments = text.first == UInt8(ascii: "#") || text.first == UInt8(ascii: "%")
      // `#` may also be the name of a column of row numbers.
      if text.dropFirst().starts(with: delimiter.utf8), delimiter != " " {
        table.hasComments = false
      }
      return Self.attempt(text, isFinal: isFinal, table)
    }
    let even = attempts.filter { $0.usualCount.count > 1 }
    let best = even.filter { $0.table.delimiter != " " }.max { left, right in
      (left.usualCount.share, left.usualCount.count) < (
        right.usualCount.share, right.usualCount.count
      )
    }
    guard let attempt = best ?? even.first else {
      let first = attempts[0].rows.first
      throw attempts[0].fault ?? CSVFault(.noHeader(first?.cells ?? []), line: first?.line ?? 1)
    }
    var (table, rows) = (attempt.table, attempt.rows)
    let width = attempt.usualCount.count
    if rows.count > 2, rows[0].count == width - 1,
      Self.isMatrix(rows[0].cells, rows.dropFirst().map(\.cells))
    {
      table.headerIsShort = true
      return table
    }
    let titles = rows.prefix(Self.mostTitleRows).prefix { $0.cells.count < 2 }.count
    rows.removeFirst(min(titles, rows.count - 1))
    table.titleRows = attempt.rows.count - rows.count
    let (first, rest) = (
      rows[0].cells, rows.dropFirst().map(\.cells).filter { $0 != rows[0].cells }
    )
    // A server's message, or any other prose, has spaces and commas too.
    let isEven = !rest.isEmpty && (table.delimiter != " " || attempt.usualCount.share == 1)
    if knownCount(first) > 1 || Self.isMatrix(first, rest)
      || (isEven && Self.isHeader(first, above: rest))
    {
      return table
    }
    // Only a count of nodes may stand above an edge list: anything else would be a row that is lost.
    let above = attempt.rows.prefix(table.titleRows)
    guard above.allSatisfy({ Int($0.cells[0]) != nil }),
      let names = Self.edgeListColumns(rows.map(\.cells))
    else { throw attempt.fault ?? CSVFault(.noHeader(first), line: rows[0].line) }
    table.columnNames = names
    return table
  }

  private static func isNumber(_ cell: String) -> Bool { cell.withBytes { CellText.isNumber($0) } }

  private static func column(_ index: Int, of rows: [[String]]) -> [String] {
    rows.compactMap { index < $0.count && !$0[index].isEmpty ? $0[index] : nil }
  }

  /// Whether the header repeats the labels in the first column, or in the last.
  private static func isMatrix(_ header: [String], _ rows: [[String]]) -> Bool {
    let labels = Set(header)
    guard let width = rows.map(\.count).max(), max(width, header.count) > 2 else { return false }
    return [0, width - 1].contains { index in
      let own = column(index, of: rows).filter { !Glossary.totals.contains($0.folded) }
      return own.count > 1 && Set(own).count == own.count && own.allSatisfy(labels.contains)
        && (index == 0 || !own.contains(where: isNumber))
        && rows.allSatisfy { row in
          row.enumerated().allSatisfy {
            $0 == index || $1.count < 2 || !labels.contains($1) || isNumber($1)
          }
        }
    }
  }

  private static func isHeader(_ cells: [String], above rows: [[String]]) -> Bool {
    let below = Set(rows.joined())
    guard !cells.contains(where: { isNumber($0) || (!$0.isEmpty && below.contains($0)) }) else {
      return false
    }
    let columns = cells.indices.map { column($0, of: rows) }
    let words = cells.map(KeyWords.init)
    let isNumbered = zip(words, words.dropFirst()).contains { first, second in
      first.all.last == "1" && first.all.dropLast() + ["2"] == second.all
        && !below.contains { $0.hasPrefix(cells[0].prefix { !$0.isNumber }) }
    }
    // Keys are often in lower case, where names and addresses are not.
    let isPlainer =
      rows.count > 2 && cells.allSatisfy { $0.first?.isLowercase == true }
      && columns.contains { column in
        !column.isEmpty && column.allSatisfy { $0.first?.isUppercase == true || $0.contains("://") }
      }
    return isNumbered || isPlainer || words.contains(where: \.isTypicalOfHeaders)
      || words.count(where: \.isTie) > 1
      || columns.contains { !$0.isEmpty && $0.count(where: isNumber) * 10 >= $0.count * 9 }
      || columns.contains { $0.count >= 8 && Set($0).count * 3 <= $0.count }
  }

  /// The names for the columns of an edge list that has no header. Nil if the rows are none.
  private static func edgeListColumns(_ rows: [[String]]) -> [String]? {
    let width = rows.map(\.count).max() ?? 0
    guard width > 1, rows.count > 1 else { return nil }
    let columns = (0..<width).map { column($0, of: rows) }
    let (sets, areNumbers) = (columns.map(Set.init), columns.map { $0.allSatisfy(isNumber) })
    // Rows of any length, all of whose cells are nodes, list each node's neighbours.
    if width > 2, Set(rows.map(\.count)).count > 1, sets[0].count == rows.count,
      sets[1...2].allSatisfy({ $0.intersection(sets[0]).count * 2 > $0.count }),
      !areNumbers[0] || width > 3
    {
      return [areNumbers[0] ? "id" : "name"] + (1..<width).map { "friend \($0)" }
    }
    // A grid of numbers is a matrix with no labels, or measurements.
    let isSquare =
      width == rows.count
      && (width > 3 || rows.indices.allSatisfy { rows[$0].dropFirst($0).first == "0" })
    guard areNumbers.contains(false) || (width <= 5 && !isSquare) else { return nil }
    func overlap(_ other: Int) -> Int {
      other < width && areNumbers[0] == areNumbers[other]
        ? sets[0].intersection(sets[other]).count : 0
    }
    // In a triple the relation stands between the ends.
    let target = !areNumbers[0] && overlap(2) > overlap(1) ? 2 : 1
    let repeats = sets[0].count < columns[0].count && areNumbers[0] == areNumbers[1]
    guard overlap(target) > 0 || repeats, columns[target].count == rows.count else { return nil }
    // A first row that shares nothing with the rest may as well be a header.
    let others = Set(rows.dropFirst().joined())
    guard rows[0].contains(where: { others.contains($0) || isNumber($0) }) else { return nil }

    var names = (0..<width).map { "column \($0 + 1)" }
    (names[0], names[target]) = ("source", "target")
    if width > 2, case let third = 3 - target {
      let areWords =
        sets[third].count <= max(64, rows.count / 3)
        && sets[third].allSatisfy { $0.count <= 40 && $0.first?.isLetter == true }
      names[third] = areNumbers[third] ? "weight" : areWords ? "relation" : names[third]
    }
    return names
  }

  /// Excel's `sep=;`, which is a line of its own.
  private static func declaredDelimiter(in text: Bytes) -> String? {
    let line = text.prefix(8).prefix { !"\r\n".utf8.contains($0) }.filter {
      $0 != UInt8(ascii: "\"")
    }
    guard line.count == 5, line.prefix(4).map(\.asciiLowercased).elementsEqual("sep=".utf8),
      let last = line.last, last < 0x80, last != UInt8(ascii: " ")
    else { return nil }
    return String(Unicode.Scalar(last))
  }

  private static func attempt(_ text: Bytes, isFinal: Bool, _ table: Mapping.Table) -> Attempt {
    var (attempt, scanner, offset) = (Attempt(table: table), CSVScanner(table), 0)
    var row = CSVRow()
    do throws(CSVFault) {
      // Tabs are scanned to the end, to learn whether their quotes are text.
      while attempt.rows.count < rowsCompared
        || (table.delimiter == "\t" && attempt.rows[1].count > 1),
        offset < text.count,
        let length = try scanner.scanRow(
          text.part(offset..<text.count), isFinal: isFinal, into: &row)
      {
        offset += length
        guard row.width > 0, attempt.rows.count < rowsCompared else { continue }
        attempt.rows.append(
          (row.headerCells, table.delimiter == " " ? row.width : row.count, row.line))
      }
    } catch {
      attempt.fault = error
    }
    // Most programs that write tabs quote nothing.
    guard table.delimiter == "\t", !table.quotesAreText, attempt.fault != nil else {
      return attempt
    }
    var plain = table
    plain.quotesAreText = true
    let other = Self.attempt(text, isFinal: isFinal, plain)
    return other.usualCount.share == 1 && other.usualCount.count > 1 ? other : attempt
  }
}
