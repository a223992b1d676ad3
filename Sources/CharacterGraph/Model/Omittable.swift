/// A field that JSON leaves out when it is empty or false, so that people can read and write it.
@propertyWrapper
public struct Omittable<Value: OmittableValue & Sendable>: Sendable, Hashable, Codable {
  /// The value of the field.
  public var wrappedValue: Value

  /// A field with this value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }

  /// Reads the value itself.
  public init(from decoder: any Decoder) throws { wrappedValue = try Value(from: decoder) }

  /// Writes the value itself.
  public func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

/// A value that has an empty form.
public protocol OmittableValue: Hashable, Codable {
  /// The empty value.
  init()
}

extension Int: OmittableValue {}
extension Bool: OmittableValue {}
extension Array: OmittableValue where Element: Hashable & Codable {}
extension Dictionary: OmittableValue where Key == String, Value: Hashable & Codable {}

extension KeyedDecodingContainer {
  func decode<Value>(_ type: Omittable<Value>.Type, forKey key: Key) throws -> Omittable<Value> {
    try decodeIfPresent(type, forKey: key) ?? Omittable(wrappedValue: Value())
  }
}

extension KeyedEncodingContainer {
  mutating func encode<Value>(_ field: Omittable<Value>, forKey key: Key) throws {
    if field.wrappedValue != Value() { try encode(field.wrappedValue, forKey: key) }
  }
}
