/// A node on a path, with the edge that leads to it from the one before.
public struct GraphStep: Sendable, Hashable, Identifiable, Codable {
  /// How a step is joined to the one before.
  public struct Link: Sendable, Hashable, Codable {
    /// The relation of the edge that was followed.
    public let relation: String
    /// Whether the edge points at the step before, so that the path goes against it.
    public let isReversed: Bool

    /// Makes one by hand, for a preview or a mock.
    public init(relation: String, isReversed: Bool = false) {
      self.relation = relation
      self.isReversed = isReversed
    }
  }

  /// Who is reached.
  public let character: GraphCharacter
  /// Nil for the first step.
  public let link: Link?

  /// Makes one by hand, for a preview or a mock.
  public init(character: GraphCharacter, link: Link? = nil) {
    self.character = character
    self.link = link
  }

  public var id: CharacterID { character.id }
}

/// The graph in groups whose members are tied more closely to each other than to the rest.
public struct GraphCommunities: Sendable, Hashable, Codable {
  /// The share of the edges' weight that lies within groups, less what chance would put there.
  public let modularity: Double
  /// The largest first, and in each the best-connected member first. Every node is in one.
  public let communities: [[GraphCharacter]]

  /// Makes one by hand, for a preview or a mock.
  public init(modularity: Double, communities: [[GraphCharacter]]) {
    self.modularity = modularity
    self.communities = communities
  }
}

/// How far a long analysis has got.
public struct AnalysisProgress: Sendable, Hashable {
  /// Calls come from any thread, but one at a time.
  public typealias Handler = @Sendable (AnalysisProgress) -> Void

  /// Steps of about equal length. For betweenness and closeness, each is a search from one node.
  public let completed: Int
  /// How much work there is, in the unit of `completed`.
  public let total: Int

  /// Makes one by hand, for a preview or a mock.
  public init(completed: Int, total: Int) {
    self.completed = completed
    self.total = total
  }
}
