import StreamingJSON

/// A value of a field, and how many nodes have it.
package struct ValueCount: Sendable, Hashable {
  /// The value as it is stored. A target of a relation is its name.
  package let value: JSONValue
  /// How many nodes have it.
  package internal(set) var count: Int
}
