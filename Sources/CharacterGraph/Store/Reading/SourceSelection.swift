import CharacterGraphSQLite
import CharacterGraphSupport

/// The part of the graph that one source states.
final class SourceSelection {
  private let source: SourceKey
  private let table: SourceTable
  private let images: ImageReader
  private let keepers: [NodeKey: NodeKey]
  private let members: [NodeKey: [NodeKey]]
  private let hasOtherSources: Bool
  /// The lists of the node that was last asked about. Nil if the source states all that it shows.
  private var recent: (key: NodeKey, items: [Int: Set<NodeKey>]?) = (0, nil)

  init(source: SourceKey, table: SourceTable, connection: Connection) throws {
    self.source = source
    self.table = table
    images = try ImageReader(connection, sources: table)
    let merged = try connection.rows("SELECT key, keeper FROM hidden_node WHERE keeper IS NOT NULL")
    { ($0.int(0), $0.int(1)) }
    keepers = Dictionary(uniqueKeysWithValues: merged)
    members = Dictionary(merged.map { ($1, [$0]) }, uniquingKeysWith: +)
    hasOtherSources =
      try connection.integer(
        "SELECT 1 FROM node WHERE input IS NULL OR input NOT IN (SELECT key FROM input WHERE source = ?)",
        .int(source)) == 1
  }

  /// Selects the `key` of each of its nodes, and the `position` among its records of those that are.
  var nodesSQL: String {
    let inputs = table.inputs.filter { $0.value.source == source }.keys.sorted().map(String.init)
      .joined(separator: ",")
    let own = "SELECT key, position FROM node WHERE input IN (\(inputs))"
    guard !keepers.isEmpty else {
      return """
        \(own) UNION ALL SELECT node, position FROM statement
        WHERE source = \(source) AND node NOT IN (SELECT key FROM hidden_node)
        """
    }
    return """
      SELECT key, min(position) AS position FROM (
        \(own) UNION ALL SELECT coalesce(keeper, node), position
        FROM statement LEFT JOIN hidden_node ON key = node WHERE source = \(source))
      WHERE key NOT IN (SELECT key FROM hidden_node) GROUP BY key
      """
  }

  /// The nodes that it has a record of, in its order.
  func recordKeys() throws -> [NodeKey] {
    try images.connection.rows(
      "SELECT key FROM (\(nodesSQL)) WHERE position NOT NULL ORDER BY position"
    ) { $0.int(0) }
  }

  /// Whether it states a row of `half_link`.
  func states(origin: Int?, source key: NodeKey, relation: Int, target: NodeKey) throws -> Bool {
    if let origin { return table.source(of: origin >> 2) == source }
    guard hasOtherSources || !keepers.isEmpty else { return true }
    if recent.key != key { recent = (key, try items(of: key)?.mapValues(Set.init)) }
    return recent.items.map { $0[relation]?.contains(target) == true } ?? true
  }

  /// The targets in the order of the source's own list, and then those that only its links have.
  func inOwnOrder(_ targets: [NodeKey], listedBy key: NodeKey, relation: Int) throws -> [NodeKey] {
    guard let own = try items(of: key)?[relation] else { return targets }
    return (own.filter(Set(targets).contains) + targets).withoutRepeats()
  }

  private func items(of key: NodeKey) throws -> [Int: [NodeKey]]? {
    let input =
      try images.connection.first("SELECT input FROM node WHERE key = ?", .int(key)) {
        $0.integer(0)
      } ?? nil
    if let input { return table.source(of: Int(truncatingIfNeeded: input)) == source ? nil : [:] }
    var items: [Int: [NodeKey]] = [:]
    for node in [key] + members[key, default: []] {
      for list in try images.image(of: node)?.dossier[source]?.lists ?? [] {
        items[list.relation, default: []] += list.items.map { keepers[$0.target] ?? $0.target }
      }
    }
    return items
  }
}
