import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

/// A column of `node`, or an attribute of a node or a link.
struct StoredField: RowField {
  /// An attribute's location: SQL for a JSON document, and SQL for a path in it.
  private struct Location {
    let document: String
    let path: String
    /// How the value's key in the document ends.
    let lastKey: String

    var arguments: String { "\(document), \(path)" }
  }

  /// Stands for every list, so that an index can find the rows that need a closer look.
  static let list = "X''"

  /// The value to compare: a number, text (which `true` and `false` are), `list` or NULL.
  let value: String
  var order: String
  /// The value as SQLite reads it, in which text that spells a number is still text.
  let raw: String
  private let location: Location?
  private let isAlwaysText: Bool

  /// A field of a node.
  init(_ name: String) {
    switch name {
    case "id": self.init(column: "node.id", isAlwaysText: false)
    case "name": self.init(column: "node.name", order: "node.search_name")
    case "avatar", "avatarPath": self.init(column: "node.avatar_path")
    case "kind":
      // Many sources have a field of this name, and that is what their users mean.
      self.init(column: "coalesce(\(StoredField(attribute: name).value), kind, 'character')")
    default: self.init(attribute: name)
    }
  }

  /// - Parameter document: SQL for the object that has it.
  init(attribute name: String, in document: String = "attributes") {
    let location = Self.location(of: name, in: document)
    raw = "json_extract(\(location.arguments))"
    value = Self.comparable(raw, type: "json_type(\(location.arguments))")
    order = value
    self.location = location
    isAlwaysText = false
  }

  private init(column: String, order: String? = nil, isAlwaysText: Bool = true) {
    (value, raw, location) = (column, column, nil)
    self.order = order ?? column
    self.isAlwaysText = isAlwaysText
  }

  var isAttribute: Bool { location != nil }
  var mixesTypes: Bool { isAttribute }

  /// Whether its SQL calls `FieldFunction.wrapped`.
  var isWrapped: Bool { location?.document.hasPrefix(FieldFunction.wrapped.rawValue) == true }

  /// Whether it is an attribute that an index can be made on.
  var isIndexable: Bool { location?.document == "attributes" }

  /// True of the rows that have the field, even as null. Nil if every row has it.
  var isStated: SQLText? { location.map { "json_type(\(sql: $0.arguments)) IS NOT NULL" } }

  /// True of the rows in which it is text. Nil for a column.
  var isText: SQLText? {
    // A look at the bytes is much quicker than parsing them, and rules out most rows.
    location.map {
      "instr(\(sql: $0.document), \(.text($0.lastKey + "\":\""))) AND json_type(\(sql: $0.arguments)) = 'text'"
    }
  }

  var json: String {
    guard location != nil else { return "json_quote(\(value))" }
    return "coalesce(substr(\(listed), 2, length(\(listed)) - length('[,null]')), 'null')"
  }

  /// A JSON list that starts with the value, which is quicker to get than `json`.
  var listed: String {
    // With two paths the values keep their spelling, and come in brackets.
    location.map { "json_extract(\($0.arguments), '$[0]')" } ?? "json_array(\(value))"
  }

  func condition(_ comparison: FieldComparison) throws -> SQLText {
    let operand = try Operand(comparison.value, asText: isAlwaysText)
    switch (comparison.test, operand) {
    case (.equals, nil): return "\(sql: raw) IS NULL"
    case (.notEquals, nil): return "\(sql: raw) IS NOT NULL"
    case (.equals, let operand?): return holds(operand)
    case (.notEquals, let operand?): return "(\(holds(operand))) IS NOT 1"
    case (.contains, let operand?):
      guard let location else { return operand.isPart(of: raw) }
      return """
        EXISTS (SELECT 1 FROM json_each(\(sql: location.arguments)) AS item
        WHERE \(operand.isPart(of: "item.atom")))
        """
    case (let test, let operand?):
      let bound: SQLText = "\(sql: ordered(by: operand)) \(sql: test.rawValue) \(operand.bound)"
      return "\(bound) AND \(isComparable(with: operand))"
    case (let test, nil):
      throw GraphError(.invalidArgument, "nothing is \(test.rawValue) null")
    }
  }

  /// True of the rows whose field is of the sort, number or text, that an ordering compares with.
  func isComparable(by comparison: FieldComparison) throws -> SQLText? {
    guard comparison.test.isOrdering else { return nil }
    return try Operand(comparison.value, asText: isAlwaysText).map(isComparable)
  }

  /// Text that spells a number is a number in `value`.
  private func ordered(by operand: Operand) -> String {
    operand.isText && operand.number != nil ? raw : value
  }

  /// SQLite orders numbers before text, and text before blobs.
  private func isComparable(with operand: Operand) -> SQLText {
    let field = ordered(by: operand)
    return operand.isText
      ? "\(sql: field) >= '' AND \(sql: field) < \(sql: Self.list)" : "\(sql: field) < ''"
  }

  private func holds(_ operand: Operand) -> SQLText {
    let wanted = operand.number ?? .text(operand.text)
    guard let location else {
      return
        "\(sql: value) IN (\(isAlwaysText ? .text(operand.text) : wanted), \(.text(operand.text)))"
    }
    func isEqual(_ value: String, raw: String) -> SQLText {
      let sameValue: SQLText = "\(sql: value) = \(wanted)"
      guard operand.isText, operand.number != nil else { return sameValue }
      return "\(sameValue) AND (typeof(\(sql: raw)) <> 'text' OR \(sql: raw) = \(operand.bound))"
    }
    let item = isEqual(Self.comparable("item.value", type: "item.type"), raw: "item.value")
    return """
      \(sql: value) IN (\(wanted), \(sql: Self.list)) AND iif(\(sql: value) = \(sql: Self.list),
      EXISTS (SELECT 1 FROM json_each(\(sql: location.arguments)) AS item WHERE \(item)),
      \(isEqual(value, raw: raw)))
      """
  }

  /// Text is a number if it is one without its commas, and those stand where SQLite would put them.
  private static func comparable(_ raw: String, type: String) -> String {
    let digits = "replace(\(raw), ',', '')"
    let number = "CAST(\(digits) AS NUMERIC)"
    let grouped = "printf('%,d', CAST(\(digits) AS INTEGER))"
    let isNumber = """
      \(number) = \(digits) AND json_valid(\(digits)) \
      AND (\(raw) = \(digits) OR \(raw) || '.' GLOB \(grouped) || '.*')
      """
    return """
      CASE \(type) WHEN 'text' THEN iif(\(raw) < ':' AND \(isNumber), \(number), \(raw)) \
      WHEN 'true' THEN 'true' WHEN 'false' THEN 'false' WHEN 'array' THEN \(list) \
      WHEN 'object' THEN NULL ELSE \(raw) END
      """
  }

  /// A key with dots in it wins over the path that it looks like.
  private static func location(of name: String, in document: String) -> Location {
    let whole =
      name.utf8.first == UInt8(ascii: ".") ? String(name.unicodeScalars.dropFirst()) : name
    let steps = whole.unicodeScalars.split(separator: ".", omittingEmptySubsequences: false)
      .map(String.init)
    guard whole.utf8.allSatisfy(isNeverEscaped), !steps.contains("") else {
      let hex = whole.utf8.map { String(256 + Int($0), radix: 16).dropFirst() }.joined()
      return Location(
        document: "\(FieldFunction.wrapped.rawValue)(\(document), CAST(X'\(hex)' AS TEXT))",
        path: "'$.v'", lastKey: "v")
    }
    func path(_ keys: [String]) -> String { "'$\(keys.map { ".\"\($0)\"" }.joined())'" }
    let either =
      "iif(json_type(\(document), \(path([whole]))) IS NULL, \(path(steps)), \(path([whole])))"
    return Location(
      document: document, path: steps.count > 1 ? either : path(steps), lastKey: steps.last ?? "")
  }

  private static func isNeverEscaped(_ byte: UInt8) -> Bool {
    byte.isASCIILetter || byte.isASCIIDigit || " _-.:@$#%()".utf8.contains(byte)
  }
}
