import CharacterGraphSupport

/// A value that is stored as bytes: its parts one after another, with no names between them.
///
/// An integer is a zigzag varint. Text and lists start with their length, and an optional with 0
/// or 1. The order in which each type packs its parts is part of the stored format.
protocol Packable {
  func pack(into bytes: inout FlatArray<UInt8>)
  init(from bytes: inout Unpacker) throws
}

extension Packable {
  var packed: [UInt8] {
    var bytes = FlatArray<UInt8>(capacity: 256)
    pack(into: &bytes)
    return Array(bytes.elements)
  }

  init(packed bytes: Bytes?) throws {
    var unpacker = Unpacker(bytes)
    try self.init(from: &unpacker)
  }
}

struct Unpacker {
  fileprivate static var damaged: GraphError { .damaged("a statement cannot be read") }

  fileprivate var rest: Bytes

  init(_ bytes: Bytes?) { rest = bytes ?? Bytes("") }

  @inline(__always)
  mutating func next<Value: Packable>() throws -> Value { try Value(from: &self) }

  /// The length of a list, each of whose elements takes a byte or more.
  mutating func nextCount() throws -> Int {
    let count: Int = try next()
    guard (0...rest.count).contains(count) else { throw Self.damaged }
    return count
  }

  @inline(__always)
  fileprivate mutating func take(_ count: Int) throws -> Bytes {
    guard count >= 0, count <= rest.count else { throw Self.damaged }
    defer { rest = rest.part(count..<rest.count) }
    return rest.part(0..<count)
  }

  mutating func raw<Value: RawRepresentable>() throws -> Value
  where Value.RawValue: BinaryInteger {
    guard let value = Value.RawValue(exactly: try next() as Int).flatMap(Value.init) else {
      throw Self.damaged
    }
    return value
  }
}

extension FlatArray<UInt8> {
  @inline(__always)
  mutating func put(_ value: some Packable) { value.pack(into: &self) }
}

extension Int: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    var rest = UInt(bitPattern: self &<< 1 ^ self >> (Int.bitWidth - 1))
    while rest >= 0x80 {
      bytes.append(UInt8(truncatingIfNeeded: rest) | 0x80)
      rest >>= 7
    }
    bytes.append(UInt8(rest))
  }

  init(from bytes: inout Unpacker) throws {
    var (value, shift): (UInt, Int) = (0, 0)
    while true {
      let byte = try bytes.take(1)[0]
      (value, shift) = (value | UInt(byte & 0x7F) << shift, shift + 7)
      if byte < 0x80 { break }
    }
    self = Int(value >> 1) ^ -Int(value & 1)
  }
}

extension Bool: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) { bytes.append(self ? 1 : 0) }
  init(from bytes: inout Unpacker) throws { self = try bytes.take(1)[0] != 0 }
}

extension String: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    utf8.count.pack(into: &bytes)
    withBytes { bytes.append($0) }
  }

  init(from bytes: inout Unpacker) throws { self = try bytes.take(bytes.next()).string }
}

extension ExactText: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) { string.pack(into: &bytes) }
  init(from bytes: inout Unpacker) throws { self.init(try bytes.next() as String) }
}

extension Optional: Packable where Wrapped: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    bytes.append(self == nil ? 0 : 1)
    self?.pack(into: &bytes)
  }

  init(from bytes: inout Unpacker) throws {
    self = try bytes.next() ? Wrapped(from: &bytes) : .none
  }
}

extension Array: Packable where Element: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    count.pack(into: &bytes)
    for element in self { element.pack(into: &bytes) }
  }

  init(from bytes: inout Unpacker) throws {
    self = try (0..<bytes.nextCount()).map { _ in try bytes.next() }
  }
}

extension Dictionary: Packable where Key == NodeField, Value: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    bytes.put(count)
    guard !isEmpty else { return }
    for (field, value) in sorted(by: { $0.key < $1.key }) {
      bytes.put(field.stored)
      bytes.put(value)
    }
  }

  init(from bytes: inout Unpacker) throws {
    self = [:]
    for _ in try 0..<bytes.nextCount() {
      guard let field = NodeField(stored: try bytes.next()) else { throw Unpacker.damaged }
      self[field] = try bytes.next() as Value
    }
  }
}
