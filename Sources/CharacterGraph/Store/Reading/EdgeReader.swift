import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads edges: one for each pair, relation and direction, however many links it has.
struct EdgeReader {
  let connection: Connection

  /// A node's list in its order, or with `.incoming` those who list it, in order of first appearance.
  func neighbors(of key: NodeKey, relation: Int, _ direction: EdgeDirection) throws -> [NodeKey] {
    try connection.rows(
      direction == .incoming
        ? "SELECT source FROM backlink WHERE target = ? AND relation = ? ORDER BY source"
        : "SELECT target FROM link WHERE source = ? AND relation = ? ORDER BY position",
      .int(key), .int(relation)
    ) { $0.int(0) }
  }

  /// The ids in one of a node's lists, in its order.
  func ids(listedBy key: NodeKey, relation: Int) throws -> [CharacterID] {
    try connection.rows(
      """
      SELECT id FROM link CROSS JOIN node ON key = target
      WHERE source = ? AND relation = ? ORDER BY link.position
      """, .int(key), .int(relation)
    ) { $0.id(0) }
  }

  /// How many edges leave a node, or point at it, in each relation that has any; the most first.
  func countsByRelation(at key: NodeKey, isIncoming: Bool) throws -> [(relation: Int, count: Int)] {
    let edges = isIncoming ? "backlink WHERE target" : "link WHERE source"
    return try connection.rows(
      "SELECT relation, count(*) FROM \(edges) = ? GROUP BY 1 ORDER BY 2 DESC, 1", .int(key)
    ) { ($0.int(0), $0.int(1)) }
  }

  /// The edges that point at a node, by relation and then in order of first appearance.
  func forEachEdge(to target: NodeKey, _ body: (IncomingEdge) throws -> Void) throws {
    try connection.forEachRow(
      """
      SELECT r.name, l.attributes, l.origin & 2, \(Row.characterColumns)
      FROM backlink AS b CROSS JOIN link AS l USING (source, relation, target)
      CROSS JOIN relation AS r ON r.key = b.relation CROSS JOIN node ON node.key = b.source
      WHERE b.target = ? ORDER BY b.relation, b.source
      """, [.int(target)]
    ) { row in
      try body(
        IncomingEdge(
          source: row.character(from: 3), relation: row.string(0) ?? "",
          attributes: row.attributes(1), isUndirected: row.int(2) != 0))
    }
  }

  /// By relation, then in the order of each list.
  func forEachEdge(from source: NodeKey, id: CharacterID, _ body: (GraphEdge) throws -> Void) throws
  {
    try connection.forEachRow(
      """
      SELECT r.name, l.attributes, \(Row.characterColumns)
      FROM link AS l CROSS JOIN relation AS r ON r.key = l.relation
      CROSS JOIN node ON node.key = l.target
      WHERE l.source = ? ORDER BY l.relation, l.position
      """, [.int(source)]
    ) { row in
      try body(
        GraphEdge(
          source: id, relation: row.string(0) ?? "", target: row.character(from: 2),
          attributes: row.attributes(1)))
    }
  }

  func hasUndirectedLinks() throws -> Bool {
    try connection.hasRow(in: "SELECT 1 FROM half_link WHERE origin & 3 = 2")
  }

  /// Whether any edge has more than one link.
  func hasParallelLinks() throws -> Bool {
    try connection.hasRow(in: "SELECT 1 FROM parallel_link")
  }

  /// Whether a list has edges, or has been stated.
  func hasList(_ list: ListKey) throws -> Bool {
    try connection.integer(
      """
      SELECT 1 FROM stated_list WHERE source = ?1 AND relation = ?2
      UNION ALL SELECT 1 FROM link WHERE source = ?1 AND relation = ?2
      """, .int(list.source), .int(list.relation)) == 1
  }
}
