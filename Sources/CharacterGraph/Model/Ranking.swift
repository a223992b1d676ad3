/// A way to score characters.
public enum Ranking: String, Sendable, CaseIterable {
  /// PageRank with a damping of 0.85. All the scores sum to 1.
  case pageRank = "pagerank"
  /// The number of edges that point at a character, or their weight.
  case incoming
  /// The number of edges that leave a character, or their weight.
  case outgoing
  /// The number of others that a character is joined to, or the weight of its links.
  case degree
  /// The share of the shortest paths between others that pass through a character.
  case betweenness
  /// How near a character is to those that can reach it, scaled by how many can.
  case closeness

  /// Whether it searches from every node, so that a sample of them can stand in.
  package var takesSample: Bool { self == .betweenness || self == .closeness }
}
