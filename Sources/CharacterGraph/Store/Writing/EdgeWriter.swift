import CharacterGraphSQLite
import CharacterGraphSupport

/// Changes stored edges.
struct EdgeWriter {
  struct Link: Equatable {
    var target: NodeKey
    let position: Int
    let attributes: String?
  }

  /// Each edge has a row in both.
  enum Table { case link, backlink }

  let connection: Connection

  /// Puts an edge at the end of its list, or gives one that is there new attributes.
  func setLink(in list: ListKey, to target: NodeKey, attributes: Attributes?) throws {
    let (source, relation) = (SQLValue.int(list.source), SQLValue.int(list.relation))
    try connection.run(
      """
      INSERT INTO link (source, relation, target, position, attributes)
      SELECT ?1, ?2, ?3, coalesce(max(position) + 1, 0), ?4 FROM link
      WHERE source = ?1 AND relation = ?2
      ON CONFLICT DO UPDATE SET attributes = ?4 WHERE ?5
      """, source, relation, .int(target), .attributes(attributes ?? Attributes()),
      .int(attributes == nil ? 0 : 1))
    try connection.run(
      "INSERT OR IGNORE INTO backlink (source, relation, target) VALUES (?, ?, ?)", source,
      relation, .int(target))
  }

  /// In the list's order.
  func links(in list: ListKey) throws -> [Link] {
    try connection.rows(
      "SELECT target, position, attributes FROM link WHERE source = ? AND relation = ? ORDER BY 2",
      .int(list.source), .int(list.relation)
    ) { Link(target: $0.int(0), position: $0.int(1), attributes: $0.string(2)) }
  }

  /// Stores what `change` makes of a list as an import would: with no gaps in its positions, and a
  /// repeated edge in its first place with its first attributes.
  func changeList(_ list: ListKey, _ change: (inout [Link]) -> Void) throws {
    var links = try links(in: list)
    var stored = Dictionary(links.map { ($0.target, $0) }) { first, _ in first }
    change(&links)
    let attributes = Dictionary(links.map { ($0.target, $0.attributes) }) { $0 ?? $1 }
    for (position, target) in links.map(\.target).withoutRepeats().enumerated() {
      let link = Link(target: target, position: position, attributes: attributes[target] ?? nil)
      guard stored.removeValue(forKey: target) != link else { continue }
      let edge: [SQLValue] = [.int(list.source), .int(list.relation), .int(target)]
      try connection.forEachRow(
        "INSERT OR REPLACE INTO link VALUES (?, ?, ?, ?, ?, NULL)",
        edge + [.int(position), .text(link.attributes)]
      ) { _ in }
      try connection.forEachRow(
        "INSERT OR IGNORE INTO backlink (source, relation, target) VALUES (?, ?, ?)", edge
      ) { _ in }
    }
    for target in stored.keys { try deleteLink(in: list, to: target) }
  }

  /// Returns whether the edge was there.
  @discardableResult
  func deleteLink(in list: ListKey, to target: NodeKey) throws -> Bool {
    try deleteRow(of: .backlink, in: list, to: target)
    try deleteRow(of: .link, in: list, to: target)
    return connection.changes > 0
  }

  /// Deletes half an edge. The caller must delete the other half before it commits.
  func deleteRow(of table: Table, in list: ListKey, to target: NodeKey) throws {
    let sql =
      switch table {
      case .link: "DELETE FROM link WHERE (source, relation, target) = (?, ?, ?)"
      case .backlink: "DELETE FROM backlink WHERE (source, relation, target) = (?, ?, ?)"
      }
    try connection.run(sql, .int(list.source), .int(list.relation), .int(target))
  }

  /// Deletes the edges from and to these nodes, and returns how many there were.
  func deleteLinks(touching keys: [NodeKey]) throws -> Int {
    func delete(_ rows: String, _ argument: SQLValue) throws -> Int {
      try connection.run("DELETE FROM \(rows)", argument)
      return connection.changes
    }
    let lastKey = try NodeReader(connection: connection).lastKey()
    // Past a tenth of the nodes, one pass over the edges beats finding each from its other end.
    if keys.count > lastKey / 10 {
      // A byte for each key is quicker to test than a list of keys.
      var flags = [UInt8](repeating: 0, count: lastKey)
      for key in keys {
        guard key > 0, key <= lastKey else { throw GraphError.damagedKey }
        flags[key - 1] = 1
      }
      let rows = "WHERE substr(?1, source, 1) = x'01' OR substr(?1, target, 1) = x'01'"
      _ = try delete("backlink \(rows)", .blob(flags))
      return try delete("link \(rows)", .blob(flags))
    }
    let (list, edge) = (SQLValue.text(keys.sorted().jsonText), "source, relation, target")
    let doomed = "(SELECT value FROM json_each(?1))"
    let incoming = try delete(
      "link WHERE (\(edge)) IN (SELECT \(edge) FROM backlink WHERE target IN \(doomed))", list)
    _ = try delete(
      "backlink WHERE (\(edge)) IN (SELECT \(edge) FROM link WHERE source IN \(doomed))", list)
    _ = try delete("backlink WHERE target IN \(doomed)", list)
    return try incoming + delete("link WHERE source IN \(doomed)", list)
  }
}
