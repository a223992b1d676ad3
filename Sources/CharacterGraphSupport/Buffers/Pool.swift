/// Where one short array lies in a `Pool`.
@usableFromInline
package struct Slot: BitwiseCopyable {
  @usableFromInline var start = 0
  @usableFromInline var length: UInt32 = 0
  @usableFromInline var capacity: UInt32 = 0

  @inlinable package init() {}

  @inlinable package var count: Int { Int(length) }
  @inlinable package var isEmpty: Bool { length == 0 }

  /// Keeps the first `count` elements, and the room.
  @inlinable @inline(__always)
  package mutating func truncate(to count: Int) { length = UInt32(min(count, self.count)) }
}

/// A million short arrays in one allocation.
///
/// A slot is rewritten in place, and at least doubles when it has to move. However often it is
/// set, it therefore wastes no more than its own size.
@usableFromInline
package struct Pool<Element: BitwiseCopyable>: ~Copyable {
  @usableFromInline var storage = FlatArray<Element>()

  package init() {}

  /// How many elements all its slots have room for.
  @inlinable package var size: Int { storage.count }

  /// Valid until anything is added to the pool.
  @inlinable @inline(__always)
  package subscript(slot: Slot) -> UnsafeMutableBufferPointer<Element> {
    precondition(slot.start &+ slot.count <= storage.count)
    return .init(start: storage.elements.baseAddress?.advanced(by: slot.start), count: slot.count)
  }

  /// `elements` must not lie in this pool.
  @inlinable @inline(__always)
  package mutating func append(_ elements: UnsafeBufferPointer<Element>, to slot: inout Slot) {
    guard let first = elements.first else { return }
    let count = slot.count + elements.count
    if count > slot.capacity { makeRoom(for: count, in: &slot, filler: first) }
    let end = slot.count
    slot.length = UInt32(count)
    _ = self[slot][end...].update(fromContentsOf: elements)
  }

  @inlinable @inline(__always)
  package mutating func append(_ element: Element, to slot: inout Slot) {
    if slot.length == slot.capacity { makeRoom(for: slot.count + 1, in: &slot, filler: element) }
    storage[slot.start &+ slot.count] = element
    slot.length &+= 1
  }

  @inlinable @inline(__always)
  mutating func makeRoom(for count: Int, in slot: inout Slot, filler: Element) {
    // The last slot can simply grow, so one that is filled in one go fits exactly.
    if slot.start + Int(slot.capacity) == storage.count {
      storage.append(repeating: filler, count: count - Int(slot.capacity))
      slot.capacity = UInt32(count)
      return
    }
    let start = storage.count
    slot.capacity = max(UInt32(count), UInt32(clamping: Int(slot.capacity) * 2))
    storage.append(repeating: filler, count: Int(slot.capacity))
    if !slot.isEmpty { storage.copy(slot.start..<slot.start + slot.count, to: start) }
    slot.start = start
  }
}

extension Pool<UInt8> {
  /// Nil for an empty slot. Valid until anything is added to the pool.
  @inlinable @inline(__always)
  package func bytes(_ slot: Slot) -> Bytes? {
    slot.isEmpty ? nil : Bytes(UnsafeBufferPointer(self[slot]))
  }

  @inlinable @inline(__always)
  package mutating func set(_ slot: inout Slot, to bytes: Bytes?) {
    slot.truncate(to: 0)
    if let bytes { append(bytes.buffer, to: &slot) }
  }
}
