import CharacterGraphPlatform

/// A view of bytes that something else owns, valid only while the owner lives and does not grow.
///
/// Hot paths pass these in place of Strings: they cost no allocation and no reference counting,
/// and compare byte for byte, as SQLite does.
@usableFromInline
package struct Bytes: RandomAccessCollection, Hashable, BitwiseCopyable {
  @usableFromInline package let start: UnsafePointer<UInt8>
  @usableFromInline package let count: Int

  @inlinable
  package init(start: UnsafePointer<UInt8>, count: Int) {
    self.start = start
    self.count = count
  }

  /// `text` must be a string literal, not a single scalar.
  @inlinable
  package init(_ text: StaticString) {
    self.init(start: text.utf8Start, count: text.utf8CodeUnitCount)
  }

  @inlinable
  package init(_ buffer: UnsafeBufferPointer<UInt8>) {
    self = buffer.baseAddress.map { Bytes(start: $0, count: buffer.count) } ?? Bytes("")
  }

  @inlinable package var startIndex: Int { 0 }
  @inlinable package var endIndex: Int { count }
  @inlinable package var buffer: UnsafeBufferPointer<UInt8> { .init(start: start, count: count) }
  @inlinable package var string: String { String(decoding: buffer, as: UTF8.self) }

  @inlinable
  package subscript(index: Int) -> UInt8 {
    precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
    return start[index]
  }

  /// A part of these bytes, indexed from 0 again.
  @inlinable
  package func part(_ range: Range<Int>) -> Bytes {
    precondition(range.lowerBound >= 0 && range.upperBound <= count)
    return Bytes(start: start + range.lowerBound, count: range.count)
  }

  @inlinable
  package func withContiguousStorageIfAvailable<Result>(
    _ body: (UnsafeBufferPointer<UInt8>) throws -> Result
  ) rethrows -> Result? {
    try body(buffer)
  }

  @inlinable
  package static func == (left: Bytes, right: Bytes) -> Bool {
    left.count == right.count && Heap.equal(left.start, right.start, left.count)
  }

  @inlinable
  package func hash(into hasher: inout Hasher) {
    hasher.combine(bytes: UnsafeRawBufferPointer(buffer))
  }
}

extension String {
  /// Lends the string's UTF-8 to `body`.
  @inlinable
  package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    var text = self
    return try text.withUTF8 { try body(Bytes($0)) }
  }
}

extension [UInt8] {
  /// Lends the array's storage to `body`.
  @inlinable
  package func withBytes<Result>(_ body: (Bytes) throws -> Result) rethrows -> Result {
    try withUnsafeBufferPointer { try body(Bytes($0)) }
  }
}
