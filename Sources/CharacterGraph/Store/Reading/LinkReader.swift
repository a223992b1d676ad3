import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads the bare rows of the edges of some relations, for analysis.
struct LinkReader {
  private static let select = "SELECT source, relation, target, attributes FROM link"

  private let connection: Connection
  /// In ascending order. Nil is all of them.
  let relations: [Int]?

  /// No names is every relation. Throws `.notFound` for a name that is none.
  init(_ snapshot: Snapshot, relations names: [String]) throws {
    connection = snapshot.connection
    relations =
      names.isEmpty ? nil : Set(try names.map { try snapshot.relations.named($0).key }).sorted()
  }

  /// In order of target, from the table that has no attributes to step over.
  func forEachPair(_ body: (_ source: NodeKey, _ target: NodeKey) throws -> Void) throws {
    try connection.forEachRow(
      "SELECT source, target FROM backlink WHERE \(isWanted) ORDER BY target"
    ) {
      try body($0.int(0), $0.int(1))
    }
  }

  func forEachLink(_ body: (StoredLink) throws -> Void) throws {
    try forEachLink(where: isWanted, [], body)
  }

  func forEachLink(from source: NodeKey, _ body: (StoredLink) throws -> Void) throws {
    try forEachLink(
      where: "source = ? AND \(isWanted) ORDER BY relation, target", [.int(source)], body)
  }

  /// In order of relation.
  func forEachLink(from source: NodeKey, to target: NodeKey, _ body: (StoredLink) throws -> Void)
    throws
  {
    try forEachLink(
      where: "source = ? AND target = ? AND \(isWanted) ORDER BY relation",
      [.int(source), .int(target)], body)
  }

  func forEachLinkWithAttributes(limit: Int, _ body: (StoredLink) throws -> Void) throws {
    try forEachLink(where: "attributes IS NOT NULL AND \(isWanted) LIMIT ?", [.int(limit)], body)
  }

  /// The far ends of a node's edges, in the order of the index, which costs no sorting.
  func targets(of key: NodeKey) throws -> [NodeKey] {
    try connection.rows(
      "SELECT target FROM link WHERE source = ? AND \(isWanted) ORDER BY relation, 1", .int(key)
    ) { $0.int(0) }
  }

  func sources(of key: NodeKey) throws -> [NodeKey] {
    try connection.rows(
      "SELECT source FROM backlink WHERE target = ? AND \(isWanted) ORDER BY relation, 1", .int(key)
    ) { $0.int(0) }
  }

  private var isWanted: String {
    relations.map { "relation IN (\($0.map(String.init).joined(separator: ",")))" } ?? "true"
  }

  private func forEachLink(
    where clauses: String, _ arguments: [SQLValue], _ body: (StoredLink) throws -> Void
  ) throws {
    try connection.forEachRow("\(Self.select) WHERE \(clauses)", arguments) {
      try body(
        StoredLink(
          source: $0.int(0), relation: $0.int(1), target: $0.int(2), form: .directed,
          attributes: $0.bytes(3)))
    }
  }
}
