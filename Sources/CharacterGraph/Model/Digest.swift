import CharacterGraphSupport

/// A 64-bit hash by which a file, a path or an address is known again without being stored.
///
/// Digests are stored, so the function never changes. It does not depend on how bytes are chunked.
struct Digest: Sendable {
  private var state: UInt64 = 0x243F_6A88_85A3_08D3
  /// The bytes that do not fill a word yet, the first in the lowest place.
  private var word: UInt64 = 0
  private var count: UInt64 = 0

  init(_ text: String = "") { text.withBytes { add(UnsafeRawBufferPointer($0.buffer)) } }

  var value: Int64 { Int64(bitPattern: Self.mix(Self.mix(state, word), count)) }

  mutating func add(_ bytes: UnsafeRawBufferPointer) {
    var offset = 0
    while offset < bytes.count {
      if count % 8 == 0, case let words = (bytes.count - offset) / 8, words > 0 {
        for place in stride(from: offset, to: offset + words * 8, by: 8) {
          state = Self.mix(state, bytes.loadUnaligned(fromByteOffset: place, as: UInt64.self))
        }
        (offset, count) = (offset + words * 8, count + UInt64(words * 8))
        continue
      }
      word |= UInt64(bytes[offset]) << (count % 8 * 8)
      (offset, count) = (offset + 1, count + 1)
      if count % 8 == 0 { (state, word) = (Self.mix(state, word), 0) }
    }
  }

  @inline(__always)
  static func mix(_ state: UInt64, _ word: UInt64) -> UInt64 {
    let product = (state ^ word).multipliedFullWidth(by: 0x9E37_79B9_7F4A_7C15)
    return product.high ^ product.low
  }
}
