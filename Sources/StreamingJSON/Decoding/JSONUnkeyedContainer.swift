/// The elements of an array, in order. A read that throws leaves the container where it was.
@usableFromInline
package struct JSONUnkeyedContainer {
  private let array: JSONNode
  private let context: DecodingContext
  /// The array's decoder, if it has one already.
  private let owner: ValueDecoder?
  @usableFromInline var upcoming: JSONNode
  @usableFromInline let end: Int
  @usableFromInline var position = 0

  /// Allocates nothing and counts nothing. Any value but an array has no elements.
  package init(_ array: JSONNode, in decoding: DecodingContext) {
    self.init(array, in: decoding, owner: nil)
  }

  init(_ decoder: ValueDecoder) { self.init(decoder.node, in: decoder.context, owner: decoder) }

  private init(_ array: JSONNode, in context: DecodingContext, owner: ValueDecoder?) {
    self.array = array
    self.context = context
    self.owner = owner
    upcoming = array.node(at: array.index &+ 1)
    end = array.isArray ? array.endIndex : 0
  }

  /// Moves past the next element and returns it undecoded, or nil at the end.
  @inlinable
  package mutating func nextNode() -> JSONNode? {
    guard !isAtEnd else { return nil }
    defer { advance() }
    return upcoming
  }

  @inlinable
  mutating func advance() {
    upcoming = upcoming.node(at: upcoming.endIndex)
    position &+= 1
  }

  private var decoder: ValueDecoder { owner ?? ValueDecoder(array, in: context) }

  /// Runs `body` on the next element, and moves past it unless that throws.
  @inline(__always)
  private mutating func next<Result>(
    _ type: @autoclosure () -> Any.Type, _ body: (JSONNode, Int) throws -> Result
  ) throws -> Result {
    guard !isAtEnd else { throw pastEnd(type()) }
    let result = try body(upcoming, position)
    advance()
    return result
  }

  @inline(__always)
  mutating func decodeNext<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try next(type) { [decoder] in try decoder.decode(type, from: $0, at: .index($1)) }
  }

  private func pastEnd(_ type: Any.Type) -> DecodingError {
    let path = codingPath + [AnyCodingKey(index: position)]
    return .valueNotFound(type, decoder.errorContext("the array has no more elements", path: path))
  }
}

extension JSONUnkeyedContainer: UnkeyedDecodingContainer {
  @inlinable package var isAtEnd: Bool { upcoming.index >= end }
  @inlinable package var currentIndex: Int { position }
  @usableFromInline package var codingPath: [any CodingKey] { decoder.codingPath }
  @usableFromInline package var count: Int? { decoder.elementCount }

  @usableFromInline
  package mutating func decodeNil() throws -> Bool {
    guard !isAtEnd else { throw pastEnd(Any?.self) }
    guard upcoming.isNull else { return false }
    advance()
    return true
  }

  /// Also meets the protocol's requirement for each of the standard scalar types.
  @usableFromInline
  package mutating func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try decodeNext(type)
  }

  @usableFromInline
  package mutating func nestedContainer<Key: CodingKey>(
    keyedBy type: Key.Type
  ) throws -> KeyedDecodingContainer<Key> {
    try next(KeyedDecodingContainer<Key>.self) { [decoder] in
      try decoder.child($0, at: .index($1)).container(keyedBy: type)
    }
  }

  @usableFromInline
  package mutating func nestedUnkeyedContainer() throws -> any UnkeyedDecodingContainer {
    try next((any UnkeyedDecodingContainer).self) { [decoder] in
      try decoder.child($0, at: .index($1)).unkeyedContainer()
    }
  }

  @usableFromInline
  package mutating func superDecoder() throws -> any Decoder {
    try next((any Decoder).self) { [decoder] in decoder.child($0, at: .index($1)) }
  }
}
