import CharacterGraphSupport

/// A value that is stored as bytes: its parts one after another, with no names between them.
///
/// An integer is a zigzag varint. Text and lists start with their length, and an optional with 0
/// or 1. The order of the parts in this file is part of the stored format.
protocol Packable {
  func pack(into bytes: inout [UInt8])
  init(from bytes: inout Unpacker) throws
}

extension Packable {
  var packed: [UInt8] {
    var bytes: [UInt8] = []
    bytes.reserveCapacity(256)
    pack(into: &bytes)
    return bytes
  }

  init(packed bytes: Bytes?) throws {
    var unpacker = Unpacker(rest: bytes ?? Bytes(""))
    try self.init(from: &unpacker)
  }
}

struct Unpacker {
  fileprivate static var damaged: GraphError { .damaged("a statement cannot be read") }

  fileprivate var rest: Bytes

  @inline(__always)
  fileprivate mutating func next<Value: Packable>() throws -> Value { try Value(from: &self) }

  @inline(__always)
  fileprivate mutating func take(_ count: Int) throws -> Bytes {
    guard count >= 0, count <= rest.count else { throw Self.damaged }
    defer { rest = rest.part(count..<rest.count) }
    return rest.part(0..<count)
  }

  fileprivate mutating func raw<Value: RawRepresentable>() throws -> Value
  where Value.RawValue: BinaryInteger {
    guard let value = Value.RawValue(exactly: try next() as Int).flatMap(Value.init) else {
      throw Self.damaged
    }
    return value
  }
}

extension [UInt8] {
  @inline(__always)
  fileprivate mutating func put<each Value: Packable>(_ value: repeat each Value) {
    repeat (each value).pack(into: &self)
  }
}

extension Int: Packable {
  func pack(into bytes: inout [UInt8]) {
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
  func pack(into bytes: inout [UInt8]) { bytes.append(self ? 1 : 0) }
  init(from bytes: inout Unpacker) throws { self = try bytes.take(1)[0] != 0 }
}

extension String: Packable {
  func pack(into bytes: inout [UInt8]) {
    utf8.count.pack(into: &bytes)
    bytes += utf8
  }

  init(from bytes: inout Unpacker) throws { self = try bytes.take(bytes.next()).string }
}

extension ExactText: Packable {
  func pack(into bytes: inout [UInt8]) { string.pack(into: &bytes) }
  init(from bytes: inout Unpacker) throws { self.init(try bytes.next() as String) }
}

extension Optional: Packable where Wrapped: Packable {
  func pack(into bytes: inout [UInt8]) {
    bytes.append(self == nil ? 0 : 1)
    self?.pack(into: &bytes)
  }

  init(from bytes: inout Unpacker) throws {
    self = try bytes.next() ? Wrapped(from: &bytes) : .none
  }
}

extension Array: Packable where Element: Packable {
  func pack(into bytes: inout [UInt8]) {
    count.pack(into: &bytes)
    for element in self { element.pack(into: &bytes) }
  }

  init(from bytes: inout Unpacker) throws {
    let count: Int = try bytes.next()
    guard (0...bytes.rest.count).contains(count) else { throw Unpacker.damaged }
    self = try (0..<count).map { _ in try bytes.next() }
  }
}

extension Dictionary: Packable where Key == NodeField, Value: Packable {
  func pack(into bytes: inout [UInt8]) {
    let entries = sorted { $0.key < $1.key }
    // In generic code, a key path is built again at every call.
    bytes.put(entries.map { $0.key.stored }, entries.map { $0.value })
  }

  init(from bytes: inout Unpacker) throws {
    let (keys, values): ([String], [Value]) = try (bytes.next(), bytes.next())
    self = [:]
    for (key, value) in zip(keys, values) {
      guard let field = NodeField(stored: key) else { throw Unpacker.damaged }
      self[field] = value
    }
  }
}

extension Edge: Packable {
  func pack(into bytes: inout [UInt8]) {
    target.pack(into: &bytes)
    attributes.pack(into: &bytes)
    (origin ?? 0).pack(into: &bytes)
  }

  init(from bytes: inout Unpacker) throws {
    try self.init(target: bytes.next(), attributes: bytes.next(), origin: bytes.next())
  }

  /// - Parameter origin: As in `link.origin`, with 0 for an item.
  init(target: NodeKey, attributes: ExactText?, origin: Int) {
    self.init(
      target: target, attributes: attributes, form: Form(rawValue: origin & 3) ?? .item,
      input: origin >> 2)
  }
}

extension StatedList: Packable {
  func pack(into bytes: inout [UInt8]) {
    bytes.put(relation, items, links, isStated, adds, sumKey, stamp)
  }

  init(from bytes: inout Unpacker) throws {
    try self.init(
      relation: bytes.next(), items: bytes.next(), links: bytes.next(), isStated: bytes.next(),
      adds: bytes.next(), sumKey: bytes.next(), stamp: bytes.next())
  }
}

extension Statement: Packable {
  func pack(into bytes: inout [UInt8]) {
    bytes.put(source, input, otherInputs, Int(knownBy.rawValue))
    bytes.put(fields.name, fields.avatar, fields.attributes, Int(fields.state.rawValue))
    bytes.put(position, lists, stamp, stamps)
  }

  init(from bytes: inout Unpacker) throws {
    try self.init(
      source: bytes.next(), input: bytes.next(), otherInputs: bytes.next(), knownBy: bytes.raw(),
      fields: Fields(
        name: bytes.next(), avatar: bytes.next(), attributes: bytes.next(), state: bytes.raw()),
      position: bytes.next(), lists: bytes.next(), stamp: bytes.next(), stamps: bytes.next())
  }
}

extension Edits.Value: Packable {
  func pack(into bytes: inout [UInt8]) { bytes.put(json, isPinned) }
  init(from bytes: inout Unpacker) throws {
    try self.init(json: bytes.next(), isPinned: bytes.next())
  }
}

extension Edits.Link: Packable {
  func pack(into bytes: inout [UInt8]) { bytes.put(relation, edge, isLinked, isPinned) }

  init(from bytes: inout Unpacker) throws {
    try self.init(
      relation: bytes.next(), edge: bytes.next(), isLinked: bytes.next(), isPinned: bytes.next())
  }
}

extension Edits.Merge: Packable {
  func pack(into bytes: inout [UInt8]) { bytes.put(keeper, order, isPinned) }

  init(from bytes: inout Unpacker) throws {
    try self.init(keeper: bytes.next(), order: bytes.next(), isPinned: bytes.next())
  }
}

extension Edits: Packable {
  func pack(into bytes: inout [UInt8]) { bytes.put(fields, links, studios, merge, isRemoved) }

  init(from bytes: inout Unpacker) throws {
    try self.init(
      fields: bytes.next(), links: bytes.next(), studios: bytes.next(), merge: bytes.next(),
      isRemoved: bytes.next())
  }
}

extension StoredAddress: Packable {
  func pack(into bytes: inout [UInt8]) { bytes.put(text, Int(form.rawValue)) }
  init(from bytes: inout Unpacker) throws { try self.init(text: bytes.next(), form: bytes.raw()) }
}

extension NodeImage: Packable {
  func pack(into bytes: inout [UInt8]) {
    bytes.put(dossier.key, dossier.id.description, dossier.prefix, dossier.kind.name)
    bytes.put(dossier.addresses, dossier.statements, dossier.edits, dossier.isUnsettled, isPlain)
    if !isPlain { bytes.put(shown) }
  }

  init(from bytes: inout Unpacker) throws {
    dossier = try Dossier(
      key: bytes.next(), id: (bytes.next() as String).withBytes { RawID($0).owned },
      prefix: bytes.next(), kind: NodeKind(stored: bytes.next()), addresses: bytes.next(),
      statements: bytes.next(), edits: bytes.next(), isUnsettled: bytes.next())
    shown = try bytes.next() ? dossier.statements.first : bytes.next() as Statement?
  }
}
