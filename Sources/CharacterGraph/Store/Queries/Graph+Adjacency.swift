/// An edge with what an export needs of its ends.
struct ExportedEdge {
  let source: (key: NodeKey, id: CharacterID)
  let target: (key: NodeKey, id: CharacterID)
  let relation: String
  let position: Int
  let attributes: Attributes
}

// Edges, for the algorithms and the exports. A nil relation is all of them.
extension Graph {
  /// In the order of the character's list; incoming ones in order of first appearance.
  func neighbors(of key: NodeKey, relation: Int, _ direction: EdgeDirection) throws -> [NodeKey] {
    let sql =
      switch direction.kind {
      case .outgoing:
        "SELECT target FROM link WHERE source = ?1 AND relation = ?2 ORDER BY position"
      case .incoming:
        "SELECT source FROM backlink WHERE target = ?1 AND relation = ?2 ORDER BY source"
      case .mutual:
        """
        SELECT l.target FROM link AS l
        JOIN backlink AS b ON (b.target, b.relation, b.source) = (?1, ?2, l.target)
        WHERE l.source = ?1 AND l.relation = ?2 ORDER BY l.position
        """
      }
    return try connection.rows(sql, .int(key), .int(relation)) { $0.int(0) }
  }

  /// In the order of the index, which costs no sorting.
  func targets(of key: NodeKey, relation: Int?) throws -> [NodeKey] {
    try connection.rows(
      "SELECT target FROM link WHERE source = ? AND relation BETWEEN ? AND ? ORDER BY relation, 1",
      .int(key), .int(relation ?? .min), .int(relation ?? .max)
    ) { $0.int(0) }
  }

  func sources(of key: NodeKey, relation: Int?) throws -> [NodeKey] {
    try connection.rows(
      "SELECT source FROM backlink WHERE target = ? AND relation BETWEEN ? AND ? ORDER BY relation, 1",
      .int(key), .int(relation ?? .min), .int(relation ?? .max)
    ) { $0.int(0) }
  }

  /// In ascending order.
  func allKeys() throws -> [NodeKey] {
    // Any index has the keys, and is a fraction of the table's size.
    try connection.rows("SELECT key FROM node INDEXED BY node_by_id") { $0.int(0) }.sorted()
  }

  /// In order of target.
  func forEachLink(relation: Int?, _ body: (_ source: NodeKey, _ target: NodeKey) throws -> Void)
    throws
  {
    let filter = relation == nil ? "" : "WHERE relation = ?"
    try connection.forEachRow(
      "SELECT source, target FROM backlink \(filter) ORDER BY target",
      relation.map { [.int($0)] } ?? []
    ) { try body($0.int(0), $0.int(1)) }
  }

  /// By source, then by relation, then in the order of each list.
  func forEachEdge(_ body: (ExportedEdge) throws -> Void) throws {
    try connection.forEachRow(
      """
      SELECT s.key, s.id, t.key, t.id, r.name, l.position, l.attributes FROM link AS l
      CROSS JOIN node AS s ON s.key = l.source CROSS JOIN node AS t ON t.key = l.target
      CROSS JOIN relation AS r ON r.key = l.relation
      ORDER BY l.source, l.relation, l.position
      """
    ) { row in
      try body(
        ExportedEdge(
          source: (row.int(0), row.id(1)), target: (row.int(2), row.id(3)),
          relation: row.string(4) ?? "", position: row.int(5), attributes: row.attributes(6)))
    }
  }

  func edgeCountsByRelation() throws -> [String: Int] {
    // Counted here in one pass, since GROUP BY would first sort every edge.
    var counts: [Int: Int] = [:]
    try connection.forEachRow("SELECT relation FROM backlink") {
      counts[$0.int(0), default: 0] += 1
    }
    let named = try relations().compactMap { relation in
      counts[relation.key].map { (relation.name, $0) }
    }
    return Dictionary(named, uniquingKeysWith: +)
  }

  func studioCount() throws -> Int { try connection.integer("SELECT count(*) FROM studio") }

  func placeholderCount() throws -> Int {
    try connection.integer(
      "SELECT count(*) FROM node WHERE known_by = ?", .int(Int(KnownBy.reference.rawValue)))
  }
}
