import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Decodes a node: as a record for a type with keys, and as its id for any other.
struct NodeDecoder: Decoder, SingleValueDecodingContainer {
  let reader: RecordReader
  let node: RecordNode
  /// The relation whose list it is in. Nil for the record itself.
  let relation: Relation?
  let codingPath: [any CodingKey]

  var userInfo: [CodingUserInfoKey: Any] { reader.decoder.userInfo }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    let attributes = try reader.attributes(of: node).container(keyedBy: type)
    return KeyedDecodingContainer(NodeContainer(decoder: self, attributes: attributes))
  }

  func unkeyedContainer() throws -> any UnkeyedDecodingContainer {
    throw DecodingError.typeMismatch(
      [Any].self, .init(codingPath: codingPath, debugDescription: "A node is not a list."))
  }

  func singleValueContainer() -> any SingleValueDecodingContainer { self }

  func decodeNil() -> Bool { false }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    if type == GraphCharacter.self, let character = node.character as? Value { return character }
    if type == JSONValue.self,
      let object = JSONValue.object(try decode([String: JSONValue].self)) as? Value
    {
      return object
    }
    if type == URL.self || (type == String.self && relation?.isInferred == true),
      let address = try reader.snapshot.addresses.address(of: node.key)
    {
      return try reader.decode(address, path: codingPath)
    }
    return Self.isScalar(type) ? try id() : try Value(from: self)
  }

  func id<Value: Decodable>(path: [any CodingKey]? = nil) throws -> Value {
    if Value.self == CharacterID.self, let id = node.character.id as? Value { return id }
    return try reader.decode(node.sourceID, path: path ?? codingPath)
  }

  static func isScalar(_ type: Any.Type) -> Bool { scalars.contains(ObjectIdentifier(type)) }

  /// The types that would otherwise ask this container for themselves again, or for keys.
  private static let scalars = Set(
    ([
      String.self, CharacterID.self, URL.self, UUID.self, Decimal.self, Bool.self, Double.self,
      Float.self, Int.self, Int8.self, Int16.self, Int32.self, Int64.self, UInt.self, UInt8.self,
      UInt16.self, UInt32.self, UInt64.self,
    ] as [Any.Type]).map(ObjectIdentifier.init))
}

/// Decodes one of a node's lists: as a list, or as its first item for a type that wants just one.
struct ListDecoder: Decoder, UnkeyedDecodingContainer {
  let reader: RecordReader
  let relation: Relation
  let targets: [NodeKey]
  let codingPath: [any CodingKey]
  private(set) var currentIndex = 0

  var userInfo: [CodingUserInfoKey: Any] { reader.decoder.userInfo }
  var count: Int? { targets.count }
  var isAtEnd: Bool { currentIndex == targets.count }

  func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
    try item().container(keyedBy: type)
  }

  func unkeyedContainer() -> any UnkeyedDecodingContainer { self }

  func singleValueContainer() -> any SingleValueDecodingContainer { Whole(list: self) }

  func decodeNil() -> Bool { false }

  mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try next { try $0.decode(type) }
  }

  mutating func nestedContainer<Key: CodingKey>(keyedBy type: Key.Type) throws
    -> KeyedDecodingContainer<Key>
  {
    try next { try $0.container(keyedBy: type) }
  }

  mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try next { try $0.unkeyedContainer() }
  }

  mutating func superDecoder() throws -> any Decoder { try next { $0 } }

  /// If its items do not all fit the type, those that have only been mentioned are left out.
  func decodeWhole<Value: Decodable>(_ type: Value.Type) throws -> Value {
    do {
      return try singleValueContainer().decode(type)
    } catch let error as DecodingError {
      let recorded = try targets.filter { key in
        try reader.snapshot.nodes.withNode(key: key) { $0.state.contains(.hasRecord) }
      }
      let rest = Self(reader: reader, relation: relation, targets: recorded, codingPath: codingPath)
      guard recorded != targets, let value = try? rest.singleValueContainer().decode(type) else {
        throw error
      }
      return value
    }
  }

  private mutating func next<Value>(_ read: (NodeDecoder) throws -> Value) throws -> Value {
    let value = try read(item())
    currentIndex += 1
    return value
  }

  private func item() throws -> NodeDecoder {
    guard !isAtEnd else {
      throw DecodingError.valueNotFound(
        Any.self, .init(codingPath: codingPath, debugDescription: "The list has no more items."))
    }
    return NodeDecoder(
      reader: reader,
      node: try reader.snapshot.nodes.withNode(key: targets[currentIndex], RecordNode.init),
      relation: relation, codingPath: codingPath + [AnyCodingKey(intValue: currentIndex)])
  }

  /// A wrapper, such as `Optional`, asks this for a list or for one item.
  private struct Whole: SingleValueDecodingContainer {
    let list: ListDecoder

    var codingPath: [any CodingKey] { list.codingPath }

    func decodeNil() -> Bool { false }

    func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
      try NodeDecoder.isScalar(type) || type == GraphCharacter.self
        ? list.item().decode(type) : Value(from: list)
    }
  }
}
