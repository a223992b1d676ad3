/// The keys that lead from the top of a document to a value, such as `"data.results"`.
///
/// The keys are spelled as in the input: no key strategy applies to them.
public struct JSONKeyPath: Sendable, Hashable, ExpressibleByStringInterpolation {
  /// The keys from the outside in; none for the top itself.
  public var keys: [String]

  /// For keys that are empty or have a dot in them.
  public init(keys: [String]) { self.keys = keys }

  /// Splits `path` at its dots. An empty path is the top.
  public init(_ path: String) {
    keys = path.utf8.split(separator: UInt8(ascii: ".")).map { String(decoding: $0, as: UTF8.self) }
  }

  /// A path with dots between its keys.
  public init(stringLiteral value: String) { self.init(value) }
}
