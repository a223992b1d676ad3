#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension ValueDecoder: SingleValueDecodingContainer {
  func decodeNil() -> Bool { node.isNull }

  func decode(_ type: Bool.Type) throws -> Bool {
    if let value = node.bool { return value }
    // For a Bool alone, `JSONDecoder` calls a null a mismatch too.
    let message = "expected true or false, but found \(node.summary)"
    throw DecodingError.typeMismatch(type, errorContext(message))
  }

  func decode(_ type: String.Type) throws -> String {
    guard let value = node.string else { throw mismatch(type, expected: "a string") }
    return value
  }

  func decode(_ type: Double.Type) throws -> Double { try node.double ?? nonConforming(type) }
  func decode(_ type: Float.Type) throws -> Float { try node.float ?? nonConforming(type) }

  /// Meets the protocol's requirement for each integer type of up to 64 bits.
  func decode<Value: Decodable & FixedWidthInteger>(_ type: Value.Type) throws -> Value {
    try integer()
  }

  func decode<Value: Decodable>(_ type: Value.Type) throws -> Value {
    do {
      if type == Date.self { return same(try date()) }
      if type == Data.self { return same(try data()) }
      if type == URL.self { return same(try url()) }
      if type == Decimal.self { return same(try decimal()) }
      if node.isArray {
        if type == [Int].self { return same(try array { $0.integer(Int.self) }) }
        if type == [Double].self { return same(try array { $0.double }) }
        if type == [String].self { return same(try array { $0.string }) }
      } else if node.isObject, let dictionary = dictionaryType(type) {
        if let value = try dictionary.init(members: self) as? Value { return value }
      }
      return try Value(from: self)
    } catch let error as DecodingError {
      throw placing(error)
    }
  }

  /// Decodes a value inside this one, where it is plain without making a decoder for it.
  @inline(__always)
  func decode<Value: Decodable>(
    _ type: Value.Type, from node: JSONNode, at step: @autoclosure () -> Step
  ) throws -> Value {
    if type == String.self, let value = node.string { return same(value) }
    if type == Int.self, let value = node.integer(Int.self) { return same(value) }
    if type == Double.self, let value = node.double { return same(value) }
    if type == Bool.self, let value = node.bool { return same(value) }
    return try child(node, at: step()).decode(type)
  }

  func integer<Value: FixedWidthInteger>() throws -> Value {
    guard let value = node.integer(Value.self) else { throw unfitNumber(Value.self) }
    return value
  }

  /// Spares the commonest arrays a trip through the unkeyed container for each element.
  @inline(__always)
  private func array<Element: Decodable>(_ read: (JSONNode) -> Element?) throws -> [Element] {
    var values: [Element] = []
    values.reserveCapacity(node.endIndex - node.index - 1)
    for element in node.elements {
      values.append(
        try read(element) ?? child(element, at: .index(values.count)).decode(Element.self))
    }
    return values
  }

  private func dictionaryType<Value>(_ type: Value.Type) -> (any StringKeyedDictionary.Type)? {
    guard context.lastPlainType != ObjectIdentifier(type) else { return nil }
    if let dictionary = type as? any StringKeyedDictionary.Type { return dictionary }
    context.lastPlainType = ObjectIdentifier(type)
    return nil
  }
}

/// Hands back a value as the generic type that it has just been compared with, without a cast.
@inline(__always)
private func same<Known, Generic>(_ value: Known) -> Generic {
  assert(Known.self == Generic.self)
  return unsafeBitCast(value, to: Generic.self)
}

/// A dictionary whose keys are data, which a key strategy must leave alone. The first of two
/// equal keys wins.
private protocol StringKeyedDictionary {
  init(members decoder: ValueDecoder) throws
}

extension Dictionary: StringKeyedDictionary where Key == String, Value: Decodable {
  fileprivate init(members decoder: ValueDecoder) throws {
    self.init()
    for (key, node) in decoder.node.members {
      let name = key.string ?? ""
      guard index(forKey: name) == nil else { continue }
      self[name] = try decoder.decode(Value.self, from: node, at: .key(AnyCodingKey(name)))
    }
  }
}
