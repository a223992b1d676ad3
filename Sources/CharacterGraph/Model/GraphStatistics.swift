/// The size and shape of the graph.
public struct GraphStatistics: Sendable, Hashable, Codable {
  /// Nodes of other kinds are in `kinds`.
  public internal(set) var characters = 0
  /// One for each pair, relation and direction.
  public internal(set) var edges = 0
  /// Each link once, even an undirected one, and each edge that only a list states.
  public internal(set) var links = 0
  /// How many studios there are.
  public internal(set) var studios = 0
  /// The groups of characters that edges join, whichever way they point.
  public internal(set) var components = 0
  /// How many characters the largest of those groups has.
  public internal(set) var largestComponent = 0
  /// The characters that are known only from a bare id or name in a list.
  public internal(set) var placeholders = 0
  /// The number of edges of each relation that has any.
  public internal(set) var relations: [String: Int] = [:]
  /// The number of nodes of each kind that has any.
  public internal(set) var kinds: [String: Int] = [:]

  /// Those of an empty graph.
  public init() {}
}
