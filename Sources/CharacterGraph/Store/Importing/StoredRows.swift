import CharacterGraphSQLite
import CharacterGraphSupport

/// Answers the merger's questions inside a write.
struct StoredRows: StoredGraph {
  let transaction: Transaction

  private var connection: Connection { get throws { try transaction.backlog.connection } }
  private var nodes: NodeReader { get throws { NodeReader(connection: try connection) } }
  private var edges: EdgeReader { get throws { EdgeReader(connection: try connection) } }
  private var studios: StudioReader { get throws { StudioReader(connection: try connection) } }

  func lastKey() throws -> NodeKey { try nodes.lastKey() }

  func lastPosition() throws -> Int {
    let position = try connection.integer(
      "SELECT max(position) FROM node WHERE position IS NOT NULL")
    guard (0..<Int.max / 2).contains(position) else { throw GraphError.damagedKey }
    return position
  }

  func hasCharacters() throws -> Bool {
    try connection.integer("SELECT 1 FROM node WHERE kind IS NULL") == 1
  }

  func withNode(id: RawID, _ body: (NodeRow) throws -> Void) throws {
    try nodes.withNode(id: id, body)
  }

  func withNode(key: NodeKey, _ body: (NodeRow) throws -> Void) throws {
    try nodes.withNode(key: key, body)
  }

  func forEachNode(namedLike name: String, prefix: String, _ body: (NodeRow) throws -> Void) throws
  {
    try nodes.forEachNode(namedLike: name, prefix: prefix, body)
  }

  func forEachUnsettledNode(_ body: (NodeRow) throws -> Void) throws {
    try nodes.forEachUnsettledNode(body)
  }

  func hasNodesAwaitingID() throws -> Bool { try nodes.hasNodesAwaitingID() }

  func hasIDs(startingWith text: String) throws -> Bool {
    try connection.integer(
      "SELECT 1 FROM node WHERE id >= ?1 AND id < ?1 || char(1114111)", .text(text)) == 1
  }

  func keys(prefix: String, kind: NodeKind) throws -> [NodeKey] {
    try connection.rows(
      "SELECT key FROM node WHERE prefix = ? AND kind IS ?", .text(prefix), .kind(kind)
    ) { $0.int(0) }
  }

  func addresses(of node: NodeKey) throws -> [StoredAddress] {
    try AddressReader(connection: connection).addresses(of: node)
  }

  func bearers(ofAddress text: String, prefix: String) throws -> [NodeKey] {
    try connection.rows(
      "SELECT node FROM address WHERE text = ? AND prefix = ? LIMIT 2", .text(text), .text(prefix)
    ) { $0.int(0) }
  }

  func collections() throws -> [String: NodeKind?] {
    Dictionary(try AddressReader(connection: connection).collections()) { first, _ in first }
  }

  func relations() throws -> [Relation] { try RelationReader(connection: connection).all() }
  func isStated(_ list: ListKey) throws -> Bool { try edges.isStated(list) }
  func listedRelations(of source: NodeKey) throws -> [Int] { try edges.listedRelations(of: source) }
  func lists(holding target: NodeKey) throws -> [ListKey] { try edges.lists(holding: target) }

  func lists(prefix: String, kind: NodeKind) throws -> [(list: ListKey, count: Int)] {
    try connection.rows(
      """
      SELECT source, relation, count(*) FROM link CROSS JOIN node ON key = source
      WHERE prefix = ? AND kind IS ? GROUP BY source, relation
      """, .text(prefix), .kind(kind)
    ) { (ListKey(source: $0.int(0), relation: $0.int(1)), $0.int(2)) }
  }

  func forEachLink(in list: ListKey, _ body: (NodeKey, Int, Bytes?) -> Void) throws {
    try edges.forEachLink(in: list, body)
  }

  func recast(_ keys: [NodeKey], as kind: NodeKind) throws {
    for key in keys {
      try connection.run(
        """
        UPDATE node SET kind = ?1, id = iif(id LIKE prefix || 'http%://%', id,
          prefix || ?1 || ':' || substr(id, length(prefix) + 1)) WHERE key = ?2
        """, .text(kind.name), .int(key))
    }
  }

  func pins() throws -> any StoredPins { PinReader(connection: try connection) }

  func studioKey(named name: String) throws -> Int? { try studios.storedKey(named: name) }
  func nextStudioKey() throws -> Int { try studios.nextKey() }
  func studios(of node: NodeKey) throws -> [Int] { try studios.keys(of: node) }
}
