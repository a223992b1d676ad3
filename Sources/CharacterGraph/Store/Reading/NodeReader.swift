import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads whole rows of `node`.
struct NodeReader {
  let connection: Connection

  /// What `NodeRow.init` reads.
  static let columns = """
    node.key, node.id, node.name, avatar_path, node.attributes, known_by, state, prefix, kind, \
    node.position
    """
  private static let select = "SELECT \(columns) FROM node"
  private static let byKey = select + " WHERE key = ?"
  /// The condition of the index `node_awaiting_id`.
  static let awaitsID = "known_by <> 0 AND name IS NOT NULL"

  /// The greatest key in use, or 0.
  func lastKey() throws -> NodeKey {
    let key = try connection.integer(
      "SELECT max(coalesce((SELECT max(key) FROM node), 0), coalesce((SELECT max(key) FROM hidden_node), 0))"
    )
    guard (0..<Int.max / 2).contains(key) else { throw GraphError.damagedKey }
    return key
  }

  /// The greatest position of any record, or 0.
  func lastPosition() throws -> Int { try position("max") }

  /// - Parameter end: `min` or `max`.
  func position(_ end: StaticString) throws -> Int {
    let position = try connection.integer(
      """
      SELECT \(end)(position) FROM (
        SELECT \(end)(position) AS position FROM node WHERE position IS NOT NULL UNION ALL
        SELECT (SELECT \(end)(position) FROM statement WHERE source = s.key) FROM source AS s)
      """)
    guard position.magnitude < Int.max / 2 else { throw GraphError.damagedKey }
    return position
  }

  /// Those of the shown nodes' records in the order of the nodes, and then all others.
  func positions() throws -> [Int] {
    try connection.rows("SELECT position FROM node WHERE position IS NOT NULL ORDER BY key") {
      $0.int(0)
    }
      + connection.rows("SELECT position FROM statement WHERE position IS NOT NULL") { $0.int(0) }
  }

  func hiddenKeys() throws -> [NodeKey] {
    try connection.rows("SELECT key FROM hidden_node ORDER BY key") { $0.int(0) }
  }

  /// The id of a node, shown or hidden.
  func id(ofAny key: NodeKey) throws -> CharacterID {
    let sql =
      "SELECT id FROM node WHERE key = ?1 UNION ALL SELECT id FROM hidden_node WHERE key = ?1"
    guard let id = try connection.first(sql, .int(key), as: { $0.id(0) }) else {
      throw GraphError.missingEnd
    }
    return id
  }

  func withNode<Result>(key: NodeKey, _ body: (NodeRow) throws -> Result) throws -> Result {
    guard let result = try connection.first(Self.byKey, .int(key), as: { try body(NodeRow($0)) })
    else { throw GraphError.missingEnd }
    return result
  }

  func forEachNode(_ body: (NodeRow) throws -> Void) throws {
    try connection.forEachRow(Self.select + " ORDER BY key") { try body(NodeRow($0)) }
  }

  /// In ascending order.
  func allKeys() throws -> [NodeKey] {
    // Any index has the keys, and is a fraction of the table's size.
    try connection.rows("SELECT key FROM main.node INDEXED BY node_by_id") { $0.int(0) }.sorted()
  }

  /// The keys of one kind's nodes, in ascending order.
  func keys(of kind: NodeKind) throws -> [NodeKey] {
    try connection.rows("SELECT key FROM node WHERE kind IS ? ORDER BY key", .kind(kind)) {
      $0.int(0)
    }
  }

  /// How many nodes each kind has, if it has any.
  func countsByKind() throws -> [NodeKind: Int] {
    let others = try connection.rows(
      "SELECT kind, count(*) FROM node WHERE kind IS NOT NULL GROUP BY kind"
    ) { ($0.kind(0), $0.int(1)) }
    let characters =
      try connection.integer("SELECT count(*) FROM main.node") - others.map(\.1).reduce(0, +)
    return Dictionary(
      others + (characters > 0 ? [(.character, characters)] : []), uniquingKeysWith: +)
  }

  func has(_ kind: NodeKind) throws -> Bool {
    try connection.integer("SELECT 1 FROM node WHERE kind IS ?", .kind(kind)) == 1
  }

  /// Throws `.notFound` if the kind is neither `character` nor that of any node.
  func require(_ kind: NodeKind) throws {
    guard kind != .character, try !has(kind) else { return }
    throw GraphError(
      "nothing is of the kind", kind.name, among: try countsByKind().keys.map(\.name).sorted())
  }

  /// The pairs from two prefixes whose name no other node of their kind has, the earlier first.
  func namesakePairs() throws -> [(NodeKey, NodeKey)] {
    let rows = try connection.rows(
      """
      SELECT key, name, prefix, kind FROM node
      WHERE search_name IN (SELECT search_name FROM node GROUP BY 1 HAVING count(*) > 1) ORDER BY key
      """
    ) { (key: $0.int(0), prefix: $0.string(2), name: [$0.string(1)?.folded, $0.string(3)]) }
    let pairs = Dictionary(grouping: rows, by: \.name).values.filter {
      $0.count == 2 && $0[0].prefix != $0[1].prefix
    }
    let keys: [(NodeKey, NodeKey)] = pairs.map { ($0[0].key, $0[1].key) }
    return keys.sorted { $0.0 < $1.0 }
  }

  func placeholderCount() throws -> Int {
    try connection.integer(
      "SELECT count(*) FROM node WHERE known_by = ?", .int(Int(KnownBy.reference.rawValue)))
  }
}

extension NodeRow {
  init(_ row: Row) {
    self.init(
      key: row.int(0), id: row.integer(1).map(RawID.integer) ?? .text(row.bytes(1) ?? Bytes("")),
      name: row.bytes(2), avatar: row.bytes(3), attributes: row.bytes(4),
      knownBy: KnownBy(rawValue: UInt8(truncatingIfNeeded: row.int(5))) ?? .id,
      state: NodeState(rawValue: UInt8(truncatingIfNeeded: row.int(6))),
      prefix: row.bytes(7) ?? Bytes(""), kind: row.bytes(8),
      position: row.integer(9).map { Int(truncatingIfNeeded: $0) })
  }
}
