import CharacterGraphSQLite

/// A piece of SQL with the values that it binds.
///
///     let condition: SQLText = "\(sql: column) = \(.text(name))"
struct SQLText: ExpressibleByStringInterpolation, StringInterpolationProtocol {
  private(set) var text = ""
  private(set) var arguments: [SQLValue] = []

  init(stringLiteral text: String) { self.text = text }
  init(stringInterpolation: SQLText) { self = stringInterpolation }
  init(literalCapacity: Int, interpolationCount: Int) {}

  /// True if every one of them is.
  init(allOf conditions: [SQLText]) {
    text = conditions.isEmpty ? "1" : conditions.map { "(\($0.text))" }.joined(separator: " AND ")
    arguments = conditions.flatMap(\.arguments)
  }

  /// True if any of them is. They are paired off, since SQLite limits an expression's depth.
  init(anyOf conditions: [SQLText]) {
    guard conditions.count > 1 else {
      self = conditions.first ?? "0"
      return
    }
    let half = conditions.count / 2
    self =
      "(\(SQLText(anyOf: Array(conditions[..<half])))) OR (\(SQLText(anyOf: Array(conditions[half...]))))"
  }

  mutating func appendLiteral(_ literal: String) { text += literal }

  /// Text of the program's own, never a user's.
  mutating func appendInterpolation(sql: String) { text += sql }

  mutating func appendInterpolation(_ value: SQLValue) {
    text += "?"
    arguments.append(value)
  }

  mutating func appendInterpolation(_ other: SQLText) {
    text += other.text
    arguments += other.arguments
  }
}

extension Connection {
  func forEachRow(of sql: SQLText, _ body: (Row) throws -> Void) throws {
    try forEachRow(sql.text, sql.arguments, body)
  }

  func hasRow(in sql: SQLText) throws -> Bool {
    var exists = false
    try forEachRow(of: "\(sql) LIMIT 1") { _ in exists = true }
    return exists
  }
}
