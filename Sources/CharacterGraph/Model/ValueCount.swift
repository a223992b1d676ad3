import StreamingJSON

/// A value of a field, and how many nodes have it.
public struct ValueCount: Sendable, Hashable {
  /// The value as it is stored. A target of a relation is its name.
  public let value: JSONValue
  /// How many nodes have it.
  public internal(set) var count: Int
}
