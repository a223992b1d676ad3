import CharacterGraphCZlib

/// Unpacks a row of gzip members with zlib, a stretch at a time.
final class Inflater {
  enum Fault: Error, Equatable {
    case cutOff
    /// With zlib's words for it, such as "incorrect data check".
    case damaged(String)
  }

  static let signature: [UInt8] = [0x1F, 0x8B]

  /// zlib keeps a pointer back to it, so it must not move.
  private let stream: UnsafeMutablePointer<z_stream>
  private var isInMember = true

  init() throws(Fault) {
    stream = .allocate(capacity: 1)
    stream.initialize(to: z_stream())
    // Adding 16 to the window's bits asks for gzip's header and checksum.
    try check(
      inflateInit2_(stream, MAX_WBITS + 16, ZLIB_VERSION, Int32(MemoryLayout<z_stream>.size)))
  }

  deinit {
    inflateEnd(stream)
    stream.deallocate()
  }

  /// Uses up the start of `input`, and returns how much of `output` it has filled. That is 0 only
  /// when it needs more input.
  func unpack(_ input: inout ArraySlice<UInt8>, into output: UnsafeMutableRawBufferPointer) throws
    -> Int
  {
    let room = min(output.count, Int(Int32.max))
    while true {
      if !isInMember {
        // Tapes and `tar` pad a file with zeros.
        input = input.drop { $0 == 0 }
        if input.isEmpty { return 0 }
        try check(inflateReset(stream))
      }
      let status = input.withUnsafeBufferPointer { input in
        stream.pointee.next_in = UnsafeMutablePointer(mutating: input.baseAddress)
        stream.pointee.avail_in = uInt(input.count)
        stream.pointee.next_out = output.baseAddress?.assumingMemoryBound(to: Bytef.self)
        stream.pointee.avail_out = uInt(room)
        return inflate(stream, Z_NO_FLUSH)
      }
      input = input.suffix(Int(stream.pointee.avail_in))
      isInMember = status != Z_STREAM_END
      if status == Z_BUF_ERROR { return 0 }
      if isInMember { try check(status) }
      let written = room - Int(stream.pointee.avail_out)
      if written > 0 { return written }
    }
  }

  /// Throws if the input has ended in the middle of a member.
  func finish() throws(Fault) { if isInMember { throw .cutOff } }

  private func check(_ status: Int32) throws(Fault) {
    guard status != Z_OK else { return }
    throw .damaged(
      stream.pointee.msg.map { String(cString: $0) } ?? String(cString: zError(status)))
  }
}
