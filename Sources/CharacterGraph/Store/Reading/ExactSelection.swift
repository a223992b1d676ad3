import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

/// What a typed query adds to a `Selection`.
struct ExactSelection {
  var conditions: [SQLText] = []
  var order: RowOrder?

  func apply(to selection: inout Selection) {
    selection.conditions += conditions
    guard var order else { return }
    order.isReversed = selection.order.isReversed
    selection.order = order
  }

  /// Selects the key of each node in the answer.
  func keys(of query: CharacterQuery, in snapshot: Snapshot) throws -> SQLText {
    let selection = try Selection(query, in: snapshot, needed: .max)
    return
      "SELECT node.key FROM \(selection.tables) WHERE \(SQLText(allOf: selection.conditions + conditions))"
  }
}

/// A field whose type is known, so that text is never taken for a number or a date.
struct ExactField {
  enum Storage {
    /// If the ids are numbers: how many characters stand before them.
    case id(leadLength: Int?)
    case name, attribute
    /// Nil until the store has it.
    case relation(Int?)
  }

  struct Value {
    enum Form { case plain, date, uuid }

    let json: JSONValue
    let form: Form
    /// The node that it stands for, if the field holds ids.
    let id: CharacterID?
  }

  let key: String
  let storage: Storage
  let snapshot: Snapshot

  private var attribute: StoredField {
    get throws { try snapshot.fields.storedField(named: "." + key) }
  }

  static func isRecord(prefix: String) -> SQLText {
    "node.position IS NOT NULL AND node.prefix = \(.text(prefix))"
  }

  func order() throws -> RowOrder {
    var field = StoredField("id")
    switch storage {
    case .id(let length): field.order = length.map(Self.number) ?? field.order
    case .name: field = StoredField("name")
    case .attribute: field = try attribute
    case .relation: throw unfit("sorted by")
    }
    return .field(field, named: key)
  }

  func isIn(_ values: [Value]) throws -> SQLText {
    let present = values.filter { $0.json != .null }
    var tests: [SQLText] = []
    switch storage {
    case .id: tests = ["node.key IN (\(try keys(of: present)))"]
    case .name:
      tests = values.map { value in
        let text = value.json.string?.trimmed ?? ""
        return "node.name IS \(.text(text.isEmpty ? nil : text))"
      }
    case .relation:
      tests = [try lists(keys(of: present))]
      if present.count < values.count { tests.append("NOT \(try lists("SELECT key FROM node"))") }
    case .attribute:
      let field = try attribute
      tests = try values.map { value in
        guard value.json != .null else { return try field.condition(.isMissing) }
        let exact = try compare(field.raw, .equals, value)
        // The looser test comes first, since it is the one that an index has.
        return value.form == .plain
          ? "\(try field.condition(.equals(value.json))) AND \(exact)" : exact
      }
    }
    return SQLText(anyOf: tests)
  }

  func isOrdered(_ test: FieldComparison.Test, _ value: Value) throws -> SQLText {
    guard value.json != .null else { throw unfit("put before or after nil") }
    switch storage {
    case .id(let length?): return try compare(Self.number(after: length), test, value)
    case .id: return "CAST(node.id AS TEXT) \(sql: test.rawValue) \(.text(value.id?.description))"
    case .name: return try compare("coalesce(node.name, '')", test, value)
    case .relation: throw unfit("put in order")
    case .attribute where value.json.number != nil:
      return try attribute.condition(FieldComparison(test: test, value: value.json))
    case .attribute: return try compare(attribute.raw, test, value)
    }
  }

  func has(text: String) throws -> SQLText {
    try FieldFunction.folded.define(in: snapshot.connection)
    let column: String
    switch storage {
    case .name: column = "coalesce(node.name, '')"
    case .attribute: column = try attribute.raw
    case .id, .relation: throw unfit("searched for text")
    }
    return try Operand(.string(text), asText: true)?.isPart(of: column) ?? "0"
  }

  func has(item: Value) throws -> SQLText {
    if case .relation = storage { return try lists(keys(of: [item])) }
    let field = try attribute
    return """
      EXISTS (SELECT 1 FROM json_each(iif(\(sql: field.value) = \(sql: StoredField.list), \(sql: field.raw), NULL))
      AS item WHERE \(try compare("item.value", .equals, item)))
      """
  }

  /// True of the nodes whose list has any of the keys that `targets` selects.
  func lists(_ targets: SQLText) throws -> SQLText {
    guard case .relation(let relation?) = storage else { return "0" }
    return
      "node.key IN (SELECT source FROM backlink WHERE relation = \(.int(relation)) AND target IN (\(targets)))"
  }

  private static func number(after length: Int) -> String {
    "CAST(substr(node.id, \(length + 1)) AS NUMERIC)"
  }

  private func keys(of values: [Value]) throws -> SQLText {
    let keys = try values.compactMap(\.id).compactMap(snapshot.characters.storedKey)
    return "SELECT value FROM json_each(\(.text(keys.jsonText)))"
  }

  private func compare(_ sql: String, _ test: FieldComparison.Test, _ value: Value) throws
    -> SQLText
  {
    let sign = test.rawValue
    guard let text = value.json.string else {
      let bound =
        try value.json.bool.map { SQLValue.int($0 ? 1 : 0) }
        ?? Operand(value.json, asText: false)?.number ?? .null
      return "\(sql: sql) \(sql: value.json == .null ? "IS" : sign) \(bound)"
    }
    let isISO = text.utf8.prefix(4).allSatisfy(\.isASCIIDigit) && text.dropFirst(4).first == "-"
    if value.form == .date, !isISO, test != .equals {
      throw unfit("put in order, since its dates are neither numbers nor ISO 8601")
    }
    let function = value.form == .uuid ? "lower" : value.form == .date && isISO ? "julianday" : ""
    return "\(sql: function)(\(sql: sql)) \(sql: sign) \(sql: function)(\(.text(text)))"
  }

  private func unfit(_ use: String) -> GraphError {
    GraphError(.invalidArgument, "\(Wording.quoted(key)) cannot be \(use)")
  }
}
