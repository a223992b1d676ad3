import CharacterGraphSupport

/// The strings and numbers that the rows of one list have at one path.
struct Column {
  struct Cell {
    let row: Int
    /// Which object it is a member of. The fields of one nested item have the same number.
    let object: Int
    let text: String
    /// The text as references are compared: folded, and `2` for `2.0`.
    let value: String
  }

  /// Words for no value, which refer to nobody even if somebody bears them.
  private static let fillers = Set(CellText.missing.map(\.folded) + ["unknown", "?", "unnamed"])
  /// Longer text is prose, and not worth folding.
  private static let longestName = 120

  let keys: [String]
  let path: String
  let loosePath: String
  /// The words of its last key.
  let words: KeyWords
  private(set) var cells: [Cell] = []
  /// The values that are no fillers, in order of first appearance.
  private(set) var distinct: [String] = []
  private(set) var values: Set<String> = []
  /// How many cells are no fillers, and how many of those are numbers.
  private(set) var count = 0
  private(set) var numberCount = 0
  /// Whether some row has a list here, or on the way here.
  var isList = false
  var isInList = false
  var objectCount = 0
  /// Whether some value is a JSON string, whatever it spells.
  var hasStrings = false

  init(keys: [String]) {
    self.keys = keys
    path = keys.joined(separator: ".")
    loosePath = path.loose
    words = KeyWords(keys.last ?? "")
  }

  static func value(of text: Bytes) -> String {
    if let digits = CellText.wholeNumber(text) { return digits.string }
    if let number = CellText.narrowed(text) { return number.withBytes(value) }
    return text.count > longestName ? text.string : text.string.folded
  }

  static func isFiller(_ value: String) -> Bool { value.utf8.count < 8 && fillers.contains(value) }

  /// - Parameter text: Trimmed, and not empty.
  mutating func add(_ text: Bytes, row: Int, object: Int) {
    let value = Self.value(of: text)
    let isNumber = CellText.isNumber(text) || CellText.narrowed(text) != nil
    cells.append(Cell(row: row, object: object, text: text.string, value: value))
    guard isNumber || !Self.isFiller(value) else { return }
    count += 1
    if isNumber { numberCount += 1 }
    if values.insert(value).inserted { distinct.append(value) }
  }

  /// Whether no row has more than one value.
  var isSingle: Bool { !isList && !isInList }
  var isNumeric: Bool { numberCount * 2 > count }
  var isText: Bool { count > 0 && !isNumeric }
  var isUnique: Bool { isSingle && distinct.count == count }

  /// Whether its values are short enough to be names or words.
  func isShort(_ length: Int = 60) -> Bool {
    distinct.prefix(200).count { $0.unicodeScalars.count > length } * 10 <= min(distinct.count, 200)
  }

  /// The share of its distinct values that are among `others`.
  func share(in others: Set<String>) -> Double {
    distinct.isEmpty ? 0 : Double(distinct.count(where: others.contains)) / Double(distinct.count)
  }

  /// The share of its values that another column has too, or the reverse if that is more.
  func overlap(with other: Column) -> Double {
    max(share(in: other.values), other.share(in: values))
  }

  /// The marks that may part the items of a list in its cells. A space parts only numbers.
  func separators(among marks: [String]) -> [String] {
    guard numberCount < count else { return [] }
    let areNumbers = distinct.allSatisfy { $0.utf8.allSatisfy { $0.isASCIIDigit || $0 == 0x20 } }
    return (marks + (areNumbers ? [" "] : [])).filter { mark in
      mark.utf8.first.map { byte in distinct.contains { $0.utf8.contains(byte) } } == true
    }
  }

  /// What parts the names in its cells, if its key says that each holds several, as `cast` does.
  var listSeparator: String? {
    guard words.meansCharacters, words.isPlural || words.noun == "cast", !isList else { return nil }
    return separators(among: [";", "|", ","]).first { mark in
      let counts = distinct.map { $0.parts(between: mark).count }
      // "Reed, Ann" is one name.
      return counts.count { $0 > 1 } * 4 >= counts.count
        && (mark != "," || counts.contains { $0 > 2 })
    }
  }

  /// Whether most of its values point back at their owners, as they do in a table of companions.
  ///
  /// - Parameter owners: A value for each row.
  func isMutual(among owners: [String?]) -> Bool {
    // The first few cells rule most columns out, with nothing hashed.
    guard distinct.count >= 6,
      cells.prefix(3).contains(where: { cell in
        cells.contains { $0.value == owners[cell.row] && owners[$0.row] == cell.value }
      })
    else { return false }
    let pairs = Set(cells.compactMap { cell in owners[cell.row].map { [$0, cell.value] } })
    let mutual = pairs.count { $0[0] != $0[1] && pairs.contains([$0[1], $0[0]]) }
    return mutual * 10 >= pairs.count * 9
  }

  /// Each row's value, or its last.
  func byRow(_ rowCount: Int) -> [String?] {
    var values = [String?](repeating: nil, count: rowCount)
    for cell in cells { values[cell.row] = cell.value }
    return values
  }

  /// How many of `owners`, which is a value for each row, have two different values here.
  func disagreements(among owners: [String?]) -> Int {
    var (first, split) = ([String: String](), Set<String>())
    for cell in cells {
      guard let owner = owners[cell.row] else { continue }
      if first.updateValue(cell.value, forKey: owner) ?? cell.value != cell.value {
        split.insert(owner)
      }
    }
    return split.count
  }
}
