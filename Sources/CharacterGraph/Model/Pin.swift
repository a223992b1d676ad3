/// An edit that outlasts every import.
public struct Pin: Sendable, Hashable, Codable {
  /// What was done.
  public enum Action: String, Sendable, Codable {
    /// Gives a field a value.
    case set
    /// Takes a field away.
    case unset
    /// Adds an edge.
    case link
    /// Keeps an edge away.
    case unlink
    /// Makes two nodes one.
    case merge
    /// Keeps a node out of the graph.
    case remove
  }

  /// The node that it was done to.
  public let character: GraphCharacter
  /// What was done.
  public let action: Action
  /// The field that was set, or the edge's relation.
  public let key: String?
  /// The field's value, or the link's attributes, as JSON.
  public let json: String?
  /// The edge's target, or the node that was merged into this one.
  public let other: GraphCharacter?

  /// Makes one by hand, for a preview or a mock.
  public init(
    character: GraphCharacter, action: Action, key: String? = nil, json: String? = nil,
    other: GraphCharacter? = nil
  ) {
    self.character = character
    self.action = action
    self.key = key
    self.json = json
    self.other = other
  }
}

/// Two nodes that may well be one.
public struct LikelyDuplicate: Sendable, Hashable, Codable {
  /// The one that appeared first.
  public let first: GraphCharacter
  /// The other of the pair.
  public let second: GraphCharacter
  /// In words, such as "same name".
  public let reason: String

  /// Makes one by hand, for a preview or a mock.
  public init(first: GraphCharacter, second: GraphCharacter, reason: String) {
    self.first = first
    self.second = second
    self.reason = reason
  }
}
