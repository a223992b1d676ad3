// For 128-bit integers the container protocols have defaults, which only throw, and which the
// compiler prefers to a generic method.

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension ValueDecoder {
  func decode(_: Int128.Type) throws -> Int128 { try integer() }
  func decode(_: UInt128.Type) throws -> UInt128 { try integer() }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension JSONKeyedContainer {
  func decode(_: Int128.Type, forKey key: Key) throws -> Int128 { try child(for: key).integer() }
  func decode(_: UInt128.Type, forKey key: Key) throws -> UInt128 { try child(for: key).integer() }
}

@available(macOS 15, iOS 18, tvOS 18, watchOS 11, visionOS 2, *)
extension JSONUnkeyedContainer {
  @usableFromInline
  package mutating func decode(_ type: Int128.Type) throws -> Int128 { try decodeNext(type) }

  @usableFromInline
  package mutating func decode(_ type: UInt128.Type) throws -> UInt128 { try decodeNext(type) }
}
