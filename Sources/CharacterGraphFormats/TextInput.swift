import CharacterGraphSupport
import StreamingJSON

/// The bytes of a text file, one at a time and with their line. UTF-16 has become UTF-8, and every
/// line ends in a line feed.
final class TextInput {
  private var window: InputWindow
  private var chunk: [UInt8] = []
  private var offset = 0
  private var isAtStart = true
  private var followsReturn = false
  private(set) var line = 1

  init(_ source: @escaping ByteSource) { window = InputWindow(source: source, chunkSize: 64 << 10) }

  /// Nil at the end.
  func peek() throws -> UInt8? {
    while offset == chunk.count { guard try refill() else { return nil } }
    return chunk[offset]
  }

  /// Passes the byte that `peek` gave.
  func advance() {
    if chunk[offset] == 0x0A { line += 1 }
    offset += 1
  }

  func skip(while matches: (UInt8) -> Bool) throws {
    while let byte = try peek(), matches(byte) { advance() }
  }

  func take(while matches: (UInt8) -> Bool) throws -> [UInt8] {
    let start = line
    var bytes: [UInt8] = []
    while let byte = try peek(), matches(byte) {
      guard bytes.count < JSONLimits.valueSize else { throw FormatError.tooLarge(line: start) }
      bytes.append(byte)
      advance()
    }
    return bytes
  }

  /// The next line that is not blank, without its indent. Nil at the end.
  func nextLine() throws -> (bytes: [UInt8], number: Int)? {
    try skip { $0 <= 0x20 }
    return try peek() == nil ? nil : (take { $0 != 0x0A }, line)
  }

  private func refill() throws -> Bool {
    let mark = "\u{FEFF}".utf8
    try window.fill(toHold: mark.count)
    let pending = window.pending
    chunk.removeAll(keepingCapacity: true)
    offset = 0
    for byte in pending.dropFirst(isAtStart && pending.starts(with: mark) ? mark.count : 0) {
      if byte != 0x0A || !followsReturn { chunk.append(byte == 0x0D ? 0x0A : byte) }
      followsReturn = byte == 0x0D
    }
    isAtStart = false
    window.consume(pending.count)
    return !pending.isEmpty
  }
}

extension String {
  /// Nil unless the bytes are UTF-8.
  init?(validUTF8 bytes: some Collection<UInt8>) {
    self.init(decoding: bytes, as: UTF8.self)
    guard utf8.elementsEqual(bytes) else { return nil }
  }
}
