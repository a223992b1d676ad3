/// Any JSON, for the parts of a document whose shape is not known.
///
///     let value = try StreamingJSONDecoder().decode(JSONValue.self, from: data)
///     let name = value["results"]?[0]?["name"]?.string
///
/// Under ``StreamingJSONDecoder`` a number keeps all its digits. Under `JSONDecoder` a whole number
/// keeps up to 38, and any other becomes the nearest `Double`.
public enum JSONValue: Sendable, Hashable {
  /// `null`.
  case null
  /// `true` or `false`.
  case bool(Bool)
  /// A number, whole or not.
  case number(JSONNumber)
  /// A string.
  case string(String)
  /// An array's elements, in order.
  case array([JSONValue])
  /// An object's members, by key.
  case object([String: JSONValue])

  /// The Boolean, or nil for any other value.
  public var bool: Bool? { if case .bool(let value) = self { value } else { nil } }
  /// The number, or nil for any other value.
  public var number: JSONNumber? { if case .number(let value) = self { value } else { nil } }
  /// The string, or nil for any other value.
  public var string: String? { if case .string(let value) = self { value } else { nil } }
  /// The elements, or nil for any value but an array.
  public var array: [JSONValue]? { if case .array(let value) = self { value } else { nil } }
  /// The members, or nil for any value but an object.
  public var object: [String: JSONValue]? {
    if case .object(let value) = self { value } else { nil }
  }

  /// An object's member, or nil if there is none.
  public subscript(key: String) -> JSONValue? { object?[key] }

  /// An array's element, or nil if there is none.
  public subscript(index: Int) -> JSONValue? {
    array.flatMap { $0.indices.contains(index) ? $0[index] : nil }
  }
}

// There is no nil literal: it would make `value["key"] == nil` mean two things.
extension JSONValue: ExpressibleByBooleanLiteral, ExpressibleByIntegerLiteral,
  ExpressibleByFloatLiteral, ExpressibleByStringLiteral, ExpressibleByArrayLiteral,
  ExpressibleByDictionaryLiteral
{
  /// `true` or `false`.
  public init(booleanLiteral value: Bool) { self = .bool(value) }
  /// A whole number.
  public init(integerLiteral value: Int64) { self = .number(JSONNumber(value)) }
  /// A literal that overflows, which the compiler warns of, is null.
  public init(floatLiteral value: Double) { self = JSONNumber(value).map(Self.number) ?? .null }
  /// A string.
  public init(stringLiteral value: String) { self = .string(value) }
  /// An array.
  public init(arrayLiteral elements: JSONValue...) { self = .array(elements) }

  /// An object.
  public init(dictionaryLiteral members: (String, JSONValue)...) {
    self = .object(Dictionary(members) { first, _ in first })
  }
}
