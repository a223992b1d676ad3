/// The size and shape of the graph.
public struct GraphStatistics: Sendable, Hashable, Codable {
  public let characters: Int
  public let edges: Int
  public let studios: Int
  /// The groups of characters that edges join, whichever way they point.
  public let components: Int
  /// How many characters the largest of those groups has.
  public let largestComponent: Int
  /// The characters that are known only from a bare id or name in a list.
  public let placeholders: Int
  /// The number of edges of each relation that has any.
  public let relations: [String: Int]
}
