/// One thing that a step did to the graph.
public struct GraphChange: Sendable, Hashable, Codable {
  public let character: GraphCharacter
}
