/// The members of an object, in any order and any number of times.
struct JSONKeyedContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: ValueDecoder

  var codingPath: [any CodingKey] { decoder.codingPath }

  /// In document order.
  var allKeys: [Key] { decoder.members.names.compactMap(Key.init(stringValue:)) }

  func contains(_ key: Key) -> Bool { decoder.member(key.stringValue) != nil }

  func decodeNil(forKey key: Key) throws -> Bool { try node(for: key).isNull }

  // These four also meet the protocol's requirements for each of the standard scalar types.

  @inline(__always)
  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    try decoder.decode(type, from: node(for: key), at: .key(key))
  }

  @inline(__always)
  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    guard let node = decoder.member(key.stringValue), !node.isNull else { return nil }
    return try decoder.decode(type, from: node, at: .key(key))
  }

  @inline(__always)
  func decode<Value: Decodable & FixedWidthInteger>(
    _ type: Value.Type, forKey key: Key
  ) throws -> Value {
    let node = try node(for: key)
    return try node.integer(type) ?? decoder.child(node, at: .key(key)).decode(type)
  }

  @inline(__always)
  func decodeIfPresent<Value: Decodable & FixedWidthInteger>(
    _ type: Value.Type, forKey key: Key
  ) throws -> Value? {
    guard let node = decoder.member(key.stringValue), !node.isNull else { return nil }
    return try node.integer(type) ?? decoder.child(node, at: .key(key)).decode(type)
  }

  func nestedContainer<NestedKey: CodingKey>(
    keyedBy type: NestedKey.Type, forKey key: Key
  ) throws -> KeyedDecodingContainer<NestedKey> {
    try decoder.child(node(for: key), at: .key(key)).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try decoder.child(node(for: key), at: .key(key)).unkeyedContainer()
  }

  func superDecoder() -> any Decoder { decoderOrNull(for: AnyCodingKey("super")) }

  func superDecoder(forKey key: Key) -> any Decoder { decoderOrNull(for: key) }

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
