import CharacterGraphSQLite
import CharacterGraphSupport

/// Finds what tells the nodes with one name apart.
struct Namesakes {
  private typealias Fact = (key: String, text: String)

  /// A longer value, such as an address or a biography, helps nobody to choose.
  private static let longestValue = 40

  let characters: CharacterReader

  /// Each one's id, followed by the fact that differs most among them, if any does.
  func labels(of nodes: [GraphCharacter]) throws -> [String] {
    let facts = try nodes.map(facts)
    let tables = facts.map { Dictionary($0) { first, _ in first } }
    var best: (key: String?, values: Int) = (nil, 1)
    for key in facts.joined().map(\.key).withoutRepeats() {
      let values = Set(tables.map { $0[key] }).count
      if values > best.values { best = (key, values) }
    }
    return zip(nodes, tables).map { node, table in
      let id = Wording.clipped(node.id.description)
      guard let key = best.key, let text = table[key] else { return id }
      return "\(id) (\(Wording.clipped(key)): \(text))"
    }
  }

  /// The most telling first.
  private func facts(about node: GraphCharacter) throws -> [Fact] {
    let key = try characters.key(of: node.id)
    let studios = try StudioReader(connection: characters.connection).names(of: key)
    let attributes = try characters.attributes(key: key).fields.filter {
      $0.text != "null" && !["[", "{"].contains($0.text.first) && !$0.text.hasPrefix("http")
    }
    let neighbors = try [
      """
      SELECT r.name, coalesce(n.name, n.id) FROM link JOIN relation AS r ON r.key = relation
      JOIN node AS n ON n.key = target WHERE source = ? LIMIT 1
      """,
      """
      SELECT 'in ' || r.name || ' of', coalesce(n.name, n.id) FROM backlink
      JOIN relation AS r ON r.key = relation JOIN node AS n ON n.key = source
      WHERE target = ? LIMIT 1
      """,
    ].compactMap { sql -> Fact? in
      try characters.connection.first(sql, .int(key)) { ($0.string(0) ?? "", $0.string(1) ?? "") }
    }
    let facts: [Fact] =
      [("kind", node.kind.name), ("studio", studios.first ?? "")] + attributes + neighbors
    return facts.filter { (1...Self.longestValue).contains($0.text.count) }
  }
}
