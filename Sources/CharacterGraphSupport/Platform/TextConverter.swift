#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

/// Reads a stream of text in any encoding that the system knows, as UTF-8 (`iconv`).
package final class TextConverter {
  /// The stream has bytes that are no text in its encoding.
  package struct InvalidText: Error {}

  package typealias Read = (UnsafeMutableRawBufferPointer) throws -> Int

  private static let chunkSize = 64 << 10

  private let descriptor: iconv_t
  private var input: [UInt8] = []
  private var output: ArraySlice<UInt8> = []

  /// Nil if the system does not know the encoding.
  package init?(from encoding: String) {
    guard !encoding.isEmpty, let descriptor = iconv_open("UTF-8", encoding),
      Int(bitPattern: descriptor) != -1
    else { return nil }
    self.descriptor = descriptor
  }

  deinit { iconv_close(descriptor) }

  /// Fills the start of the buffer and returns the count, which is 0 only at the end.
  package func read(into buffer: UnsafeMutableRawBufferPointer, from source: Read) throws -> Int {
    while output.isEmpty {
      let chunk = try [UInt8](unsafeUninitializedCapacity: Self.chunkSize) { bytes, count in
        count = try source(UnsafeMutableRawBufferPointer(bytes))
      }
      if chunk.isEmpty, input.isEmpty { return 0 }
      input += chunk
      try convert()
      if chunk.isEmpty, output.isEmpty { throw InvalidText() }
    }
    let part = output.prefix(buffer.count)
    buffer.copyBytes(from: part)
    output = output.dropFirst(part.count)
    return part.count
  }

  /// Leaves in `input` the start of a character that the next chunk ends.
  private func convert() throws {
    var converted = [UInt8](repeating: 0, count: input.count * 4 + 16)
    var (unread, unused) = (input.count, converted.count)
    let isInvalid = input.withUnsafeMutableBytes { from in
      converted.withUnsafeMutableBytes { to in
        var from = from.baseAddress?.assumingMemoryBound(to: CChar.self)
        var to = to.baseAddress?.assumingMemoryBound(to: CChar.self)
        return iconv(descriptor, &from, &unread, &to, &unused) == -1 && errno == EILSEQ
      }
    }
    if isInvalid { throw InvalidText() }
    input.removeFirst(input.count - unread)
    output = converted.dropLast(unused)
  }
}

extension TextConverter {
  /// Nil if the encoding is unknown, or the bytes are no text in it.
  package static func string(from bytes: [UInt8], in encoding: String) -> String? {
    guard let converter = TextConverter(from: encoding) else { return nil }
    var (rest, text) = (bytes[...], [UInt8]())
    var buffer = [UInt8](repeating: 0, count: bytes.count * 4 + 1)
    func source(_ room: UnsafeMutableRawBufferPointer) -> Int {
      defer { rest = rest.dropFirst(room.count) }
      room.copyBytes(from: rest.prefix(room.count))
      return min(rest.count, room.count)
    }
    while let count = try? buffer.withUnsafeMutableBytes({
      try converter.read(into: $0, from: source)
    }) {
      if count == 0 { return String(decoding: text, as: UTF8.self) }
      text += buffer[..<count]
    }
    return nil
  }
}
