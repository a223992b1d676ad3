/// Where a stream's elements lie in its input.
public struct JSONLayout: Sendable, Hashable {
  /// Nil when the elements are the top-level values.
  let path: JSONKeyPath?
  let keepsEnvelope: Bool

  /// JSON Lines, or any other top-level values in a row.
  public static var lines: JSONLayout { JSONLayout(path: nil, keepsEnvelope: false) }

  /// An array that is the whole document.
  public static var array: JSONLayout { .array(at: "") }

  /// An array inside an envelope of objects.
  ///
  /// - Parameters:
  ///   - path: The keys that lead to the array.
  ///   - keepingEnvelope: Whether the other fields stay in memory, to be decoded on request. Pass
  ///     false if one of them is large too; they are still validated.
  public static func array(at path: JSONKeyPath, keepingEnvelope: Bool = true) -> JSONLayout {
    JSONLayout(path: path, keepsEnvelope: keepingEnvelope)
  }
}
