import CharacterGraphSQLite
import CharacterGraphSupport

/// A `CharacterQuery` as the parts of a SELECT from `node`.
struct Selection {
  private(set) var tables: SQLText = "node"
  private(set) var conditions: [SQLText]
  private(set) var order = RowOrder.firstAppearance("node.key")

  /// - Parameter needed: How many of the first rows will be read.
  init(_ query: CharacterQuery, in snapshot: Snapshot, needed: Int) throws {
    conditions = try query.filters.map(snapshot.fields.condition)
    if let kind = query.kind {
      conditions.append(kind == .character ? "kind IS NULL" : "kind = \(.kind(kind))")
    }
    var listed: [NodeKey]?
    switch query.source {
    case .all:
      break
    case .records:
      conditions.append("node.position IS NOT NULL")
      order = .feed("node.position")
    case .studio(let name):
      tables = "membership CROSS JOIN node ON key = membership.node"
      conditions.append("studio = \(.int(try snapshot.studios.key(matching: name)))")
      order = .firstAppearance("membership.node")
    case .search(let text):
      let isPlain = conditions.isEmpty && query.sortField == nil && !query.isReversed
      listed = try NameSearch(connection: snapshot.connection)
        .keys(matching: text, limit: isPlain ? needed : .max)
    case .ids(let ids):
      listed = try ids.compactMap(snapshot.characters.storedKey).withoutRepeats()
    case .friends(let id, let other, let relations, let direction):
      let relations = try relations.map { try snapshot.relations.named($0).key }
      func list(of id: CharacterID) throws -> [NodeKey] {
        try snapshot.edges.neighbors(
          of: snapshot.characters.key(of: id), relations: relations, direction)
      }
      let shared = try other.map { Set(try list(of: $0)) }
      listed = try list(of: id).filter { shared?.contains($0) ?? true }
    }
    if let listed {
      let keys = SQLValue.text((query.isReversed ? listed.reversed() : listed).jsonText)
      tables = "json_each(\(keys)) AS listed CROSS JOIN node ON node.key = listed.value"
      order = .listed
    }
    if let name = query.sortField { order = .field(try snapshot.fields.sortField(named: name), named: name) }
    order.isReversed = query.isReversed
  }

  /// The cursor for this query as the graph now is.
  func resuming(_ cursor: QueryCursor, in snapshot: Snapshot) throws -> QueryCursor {
    guard cursor.order == order.name else {
      throw GraphError(.invalidArgument, "the cursor is from a query with another order")
    }
    guard order.isRenumbered else { return cursor }
    var value: SQLValue?
    try snapshot.connection.forEachRow(
      of: "SELECT \(sql: order.value) FROM \(tables) WHERE node.id = \(.id(cursor.id))"
    ) { value = $0.integer(0).map(SQLValue.integer) }
    return order.resuming(cursor, whoseRowIsAt: value)
  }
}
