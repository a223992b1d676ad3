import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

/// A `CharacterQuery` as the parts of a SELECT from `node`.
struct Selection {
  private(set) var tables: SQLText = "node"
  var conditions: [SQLText] = []
  var order = RowOrder.firstAppearance("node.key")
  /// What its fields mean.
  let fields: FieldReader

  /// - Parameters:
  ///   - needed: How many of the first rows will be read.
  ///   - columns: The fields that will be read.
  init(_ query: CharacterQuery, in snapshot: Snapshot, needed: Int, columns: [String] = []) throws {
    fields = FieldReader(for: query, columns: columns, in: snapshot)
    conditions = try query.filters.map(fields.condition)
    if let kind = query.kind {
      conditions.append(kind == .character ? "kind IS NULL" : "kind = \(.kind(kind))")
    }
    // An app may ask for a source before its first import.
    let stated = try query.sourceName.map { name in
      do { return try snapshot.sources.selection(named: name).nodesSQL } catch let error
        as GraphError
        where error.code == .notFound
      { return "SELECT 0 AS key, NULL AS position WHERE false" }
    }
    try choose(query, in: snapshot, stated: stated, needed: needed)
    if let name = query.sortField { order = .field(try fields.sortField(named: name), named: name) }
    order.isReversed = query.isReversed
  }

  /// - Parameter stated: SQL for the nodes of the one source that is wanted.
  private mutating func choose(
    _ query: CharacterQuery, in snapshot: Snapshot, stated: String?, needed: Int
  ) throws {
    if let stated, query.basis == .all || query.basis == .records {
      tables = """
        (SELECT key AS stated_key, position AS stated_position FROM (\(sql: stated)))
        CROSS JOIN node ON node.key = stated_key
        """
      if query.basis == .records { conditions.append("stated_position IS NOT NULL") }
      // Those that it only mentions come after its records.
      order = .feed("coalesce(stated_position, \(Int64.max / 2) + node.key)")
      return
    }
    if let stated { conditions.append("node.key IN (SELECT key FROM (\(sql: stated)))") }
    switch query.basis {
    case .all: break
    case .records:
      conditions.append("node.position IS NOT NULL")
      order = .feed("node.position")
    case .studio(let name):
      tables = "membership CROSS JOIN node ON key = membership.node"
      conditions.append("studio = \(.int(try snapshot.studios.key(matching: name)))")
      order = .firstAppearance("membership.node")
    case .search(let text):
      let isPlain = conditions.isEmpty && query.sortField == nil && !query.isReversed
      let search = NameSearch(connection: snapshot.connection)
      list(try search.keys(matching: text, limit: isPlain ? needed : .max), for: query)
    case .ids(let ids):
      list(try ids.compactMap(snapshot.characters.storedKey).withoutRepeats(), for: query)
    case .friends(let id, let other, let relations, let direction):
      let links = try LinkReader(
        snapshot,
        EdgeSelection(relations: relations, filters: query.edgeFilters, source: query.sourceName))
      let key = try snapshot.characters.key(of: id)
      let shared = try other.map {
        Set(try links.listed(by: snapshot.characters.key(of: $0), direction))
      }
      let keys = try links.listed(by: key, direction).filter { shared?.contains($0) ?? true }
      guard fields.edgeDocument != nil else { return list(keys, for: query) }
      let pairs = try keys.map {
        "[\($0),\(try PairFields(links, from: key, to: $0, direction).json)]"
      }
      list(pairs.map(RawJSON.init), key: "json_extract(listed.value, '$[0]')", for: query)
    }
  }

  /// - Parameter key: SQL for the key of an item's node.
  private mutating func list(
    _ items: [some JSONWritable], key: String = "listed.value", for query: CharacterQuery
  ) {
    let json = SQLValue.text((query.isReversed ? items.reversed() : items).jsonText)
    tables = "json_each(\(json)) AS listed CROSS JOIN node ON node.key = \(sql: key)"
    order = .listed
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

extension FieldReader {
  /// In a list of friends, `edge.KEY` is a field of the links that lead to each.
  init(for query: CharacterQuery, columns: [String], in snapshot: Snapshot) {
    self.init(connection: snapshot.connection)
    let names = columns + query.filters.map(\.field) + [query.sortField ?? ""]
    if case .friends = query.basis, names.contains(where: { $0.hasPrefix(Self.edgePrefix) }) {
      edgeDocument = "json_extract(listed.value, '$[1]')"
    }
  }
}
