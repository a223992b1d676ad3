/// The members of an object, in any order and any number of times.
struct JSONKeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: ValueDecoder

  var codingPath: [any CodingKey] { decoder.codingPath }

  /// In document order.
  var allKeys: [Key] { decoder.members.names.compactMap(Key.init(stringValue:)) }

  func contains(_ key: Key) -> Bool { decoder.member(key.stringValue) != nil }

  func decodeNil(forKey key: Key) throws -> Bool { try node(for: key).isNull }

  // These two also meet the protocol's requirements for each of the standard scalar types.

  @inline(__always)
  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try decoder.decode(type, from: node(for: key), at: .key(key))
  }

  @inline(__always)
  func decode<Value: Decodable & FixedWidthInteger>(
    _ type: Value.Type, forKey key: Key
  ) throws -> Value {
    let node = try node(for: key)
    return try node.integer(type) ?? decoder.child(node, at: .key(key)).decode(type)
  }

  // The protocol's own versions of these look the key up three times.

  func decodeIfPresent(_: Bool.Type, forKey key: Key) throws -> Bool? { try optional(key) }
  func decodeIfPresent(_: Int.Type, forKey key: Key) throws -> Int? { try optional(key) }
  func decodeIfPresent(_: Double.Type, forKey key: Key) throws -> Double? { try optional(key) }
  func decodeIfPresent(_: String.Type, forKey key: Key) throws -> String? { try optional(key) }

  func decodeIfPresent<Value: Decodable>(_: Value.Type, forKey key: Key) throws -> Value? {
    try optional(key)
  }

  func nestedContainer<NestedKey: CodingKey>(
    keyedBy type: NestedKey.Type, forKey key: Key
  ) throws -> KeyedDecodingContainer<NestedKey> {
    try child(for: key).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try child(for: key).unkeyedContainer()
  }

  func superDecoder() -> any Decoder { decoderOrNull(for: AnyCodingKey("super")) }

  func superDecoder(forKey key: Key) -> any Decoder { decoderOrNull(for: key) }

  @inline(__always)
  private func optional<Value: Decodable>(_ key: Key) throws -> Value? {
    guard let node = decoder.member(key.stringValue), !node.isNull else { return nil }
    return try decoder.decode(Value.self, from: node, at: .key(key))
  }

  func child(for key: Key) throws -> ValueDecoder {
    decoder.child(try node(for: key), at: .key(key))
  }

  private func decoderOrNull(for key: any CodingKey) -> ValueDecoder {
    decoder.member(key.stringValue).map { decoder.child($0, at: .key(key)) }
      ?? decoder.absentChild(at: .key(key))
  }

  @inline(__always)
  private func node(for key: Key) throws -> JSONNode {
    guard let node = decoder.member(key.stringValue) else { throw decoder.missing(key) }
    return node
  }
}
