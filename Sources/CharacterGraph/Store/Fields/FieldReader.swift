import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

/// Knows what the name of a field means, and finds the mistakes in those that someone typed.
struct FieldReader {
  enum Table: String {
    case nodes = "node"
    case links = "half_link"
  }

  /// What a field of a link starts with where it stands among those of nodes.
  static let edgePrefix = "edge."
  private static let rowsSampled = 2000
  private static let avatarKeys = Set(RecordSigns.avatarKeys.map(\.loose))

  let connection: Connection
  var table = Table.nodes
  /// SQL for the attributes of the links that lead to a node, where its rows have them.
  var edgeDocument: String?

  /// A column, else a relation or the studios, else an attribute, else the avatar by a usual key.
  func field(named name: String) throws -> any RowField {
    let stored = try storedField(named: name)
    guard table == .nodes, !isOfEdge(name), stored.isAttribute, !name.hasPrefix(".") else {
      return stored
    }
    let relation = try RelationReader(connection: connection).stored(named: name)
    guard relation != nil || name == "studios" || name == "studio" else {
      // An import has made such a field the avatar, unless that came from another.
      let isAvatar = try Self.avatarKeys.contains(name.loose) && !has(attribute: name)
      return isAvatar ? StoredField("avatar") : stored
    }
    return ListField(
      name: name, items: relation.map { .targets(relation: $0.key) } ?? .studios,
      attribute: try relation?.isInferred == true || isSampled(stored)
        ? attribute(name, beside: relation) : nil)
  }

  /// The attribute of a list's name. An unlink overrules it, or the edge would seem to be there still.
  private func attribute(_ name: String, beside relation: Relation?) throws -> StoredField {
    let unlinked = try PinReader(connection: connection).edits().filter { _, edits in
      edits.links.contains { !$0.isLinked && $0.relation == relation?.key }
    }
    let keys = unlinked.keys.sorted().map(String.init).joined(separator: ",")
    return StoredField(
      attribute: name,
      in: keys.isEmpty ? "attributes" : "iif(node.key IN (\(keys)), NULL, node.attributes)")
  }

  /// As `field(named:)`, with dates in the order of time.
  func sortField(named name: String) throws -> any RowField {
    let field = try field(named: name)
    guard var stored = field as? StoredField, stored.isAttribute else { return field }
    stored.order = try dates(stored, named: name).order() ?? stored.order
    return stored
  }

  /// True of the rows that pass.
  func condition(_ filter: FieldFilter) throws -> SQLText {
    if filter.comparison.test == .contains { try FieldFunction.folded.define(in: connection) }
    let field = try field(named: filter.field)
    if let stored = field as? StoredField, stored.isAttribute,
      let onDates = try dates(stored, named: filter.field).condition(filter.comparison)
    {
      return onDates
    }
    return try field.condition(filter.comparison)
  }

  /// Throws if nothing has the field, or a value that the filter could be ordered against.
  func require(_ filter: FieldFilter) throws {
    guard !isOfEdge(filter.field) else { return try links.require(filter) }
    try require(field: filter.field)
    guard let field = try field(named: filter.field) as? StoredField,
      let isComparable = try field.isComparable(by: filter.comparison),
      try !anyRow(isComparable), try anyRow("\(sql: field.value) IS NOT NULL"),
      try !field.isAttribute
        || dates(field, named: filter.field).condition(filter.comparison) == nil
    else { return }
    let (test, value) = (filter.comparison.test.rawValue, filter.comparison.value)
    let name = Wording.quoted(filter.field)
    guard value.number != nil else {
      throw GraphError(
        .invalidArgument,
        "\(name) is never text, so it cannot be \(test) \(Wording.clipped(value.json))",
        advice: value.string?.folded.contains(" and ") == true
          ? "Give each test its own \(setting)." : nil)
    }
    throw GraphError(
      .invalidArgument, "\(name) is never a number",
      advice: "To compare it as text, use \(setting, "\(filter.field)\(test)\"\(value)\"").")
  }

  /// A value such as "172cm", which a filter that orders numbers leaves out whichever way it points.
  func unreadNumber(for filter: FieldFilter) throws -> String? {
    guard filter.ordersNumbers, let field = try field(named: filter.field) as? StoredField,
      let isText = field.isText
    else { return nil }
    let sides = try [
      FieldComparison.atMost(filter.comparison.value), .greaterThan(filter.comparison.value),
    ]
    .map { try condition(FieldFilter(filter.field, $0)) }
    var found: String?
    try forEachValue(
      of: field,
      where:
        "\(isText) AND \(sql: field.raw) GLOB '*[0-9]*' AND (\(SQLText(anyOf: sides))) IS NOT 1",
      limit: 1
    ) { found = $0 }
    return found
  }

  /// Throws `.notFound`, with near names, if nothing has the field.
  func require(field name: String) throws {
    guard !isOfEdge(name) else { return try links.require(field: name) }
    guard let isStated = (try field(named: name) as? StoredField)?.isStated, try !anyRow(isStated)
    else { return }
    let relations = table == .nodes ? try RelationReader(connection: connection).all() : []
    let known = try (sampledAttributes() + relations.map(\.name)).withoutRepeats()
    let near = Spelling.nearest(to: name, among: known).prefix(3)
    throw GraphError(
      .notFound, "\(table == .nodes ? "nothing" : "no link") has the field \(Wording.quoted(name))",
      advice: !near.isEmpty
        ? "Did you mean \(Wording.list(near.map { Wording.clipped($0) }, "or"))?"
        : known.isEmpty
          ? nil : "There are \(Wording.list(known.map { Wording.clipped($0) }, limit: 20)).")
  }

  func has(attribute key: String) throws -> Bool {
    try storedField(named: "." + key).isStated.map(anyRow) ?? true
  }

  /// One node's field as JSON text, which is `null` if it has none.
  func json(of field: any RowField, at key: NodeKey) throws -> String {
    try connection.first("SELECT \(field.json) FROM node WHERE key = ?", .int(key)) {
      $0.string(0) ?? "null"
    } ?? "null"
  }

  /// Each as text.
  func forEachValue(
    of field: StoredField, where condition: SQLText, limit: Int = .max,
    _ body: (String) throws -> Void
  ) throws {
    try connection.forEachRow(
      of:
        "SELECT \(sql: field.raw) FROM \(sql: table.rawValue) WHERE \(condition) LIMIT \(.int(limit))"
    ) { try body($0.string(0) ?? "") }
  }

  /// The paths in rows from all over the table, shallowest first.
  func sampledAttributes() throws -> [String] {
    var names = table == .nodes ? ["id", "name", "avatar"] : []
    var seen = Set(names)
    try connection.forEachRow(of: "SELECT attributes FROM \(sample(of: Self.rowsSampled))") {
      guard let document = try? StoredFields.parse($0.bytes(0)) else { return }
      document.withFirst { root in
        var pending = [(prefix: "", object: root)][...]
        while let (prefix, object) = pending.popFirst(), names.count < Self.rowsSampled {
          for (key, value) in object.members {
            let name = prefix + (key.string ?? "")
            if seen.insert(name).inserted { names.append(name) }
            if value.isObject { pending.append((name + ".", value)) }
          }
        }
      }
    }
    return names
  }

  func storedField(named name: String) throws -> StoredField {
    let key = String(name.trimmingPrefix(Self.edgePrefix))
    let field =
      if let edgeDocument, isOfEdge(name) {
        StoredField(attribute: key, in: edgeDocument)
      } else {
        table == .nodes ? StoredField(name) : StoredField(attribute: key)
      }
    if field.isWrapped { try FieldFunction.wrapped.define(in: connection) }
    return field
  }

  private var links: FieldReader { FieldReader(connection: connection, table: .links) }

  private func isOfEdge(_ name: String) -> Bool {
    edgeDocument != nil && name.hasPrefix(Self.edgePrefix)
  }

  private func dates(_ field: StoredField, named name: String) throws -> DateField {
    let reader = isOfEdge(name) ? links : self
    return DateField(
      name: name, field: field, stored: try reader.storedField(named: name), reader: reader)
  }

  private var setting: Setting.Name { table == .nodes ? .filters : .edgeFilters }

  /// The values in the first few rows, the commonest first.
  func sampledValues(of name: String) throws -> [String] {
    let rows: SQLText =
      "(SELECT * FROM \(sql: table.rawValue) LIMIT \(.int(Self.rowsSampled))) AS node"
    return try ValueCounter(connection: connection, tables: rows).counts(of: field(named: name))
      .map { $0.value.string ?? $0.value.json }
  }

  func anyRow(_ condition: SQLText) throws -> Bool {
    try connection.hasRow(in: "SELECT 1 FROM \(sql: table.rawValue) WHERE \(condition)")
  }

  /// A relation's name is seldom an attribute's too, and to be sure would take a scan.
  private func isSampled(_ field: StoredField) throws -> Bool {
    try connection.hasRow(in: "SELECT 1 FROM \(sample(of: 500)) WHERE \(field.isStated ?? "1")")
  }

  /// A table of about so many rows.
  private func sample(of count: Int) throws -> SQLText {
    guard table == .nodes else {
      return "(SELECT attributes FROM half_link WHERE attributes NOT NULL LIMIT \(.int(count)))"
    }
    let last = try NodeReader(connection: connection).lastKey()
    let keys = Array(stride(from: 1, through: last, by: last / count + 1))
    return """
      (SELECT attributes FROM json_each(\(.text(keys.jsonText))) AS wanted
      CROSS JOIN node ON node.key = wanted.value)
      """
  }
}

extension Snapshot {
  var linkFields: FieldReader { FieldReader(connection: connection, table: .links) }

  /// The nodes that pass every filter. Nil, if there are no filters, is all of them.
  func keys(passing filters: [FieldFilter]) throws -> Set<NodeKey>? {
    guard !filters.isEmpty else { return nil }
    try filters.forEach(fields.require)
    var keys: Set<NodeKey> = []
    try connection.forEachRow(
      of: "SELECT key FROM node WHERE \(SQLText(allOf: filters.map(fields.condition)))"
    ) { keys.insert($0.int(0)) }
    return keys
  }
}
