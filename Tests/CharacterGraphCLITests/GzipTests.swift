import CharacterGraphCZlib
import Foundation
import Testing

@testable import CharacterGraphCLI

/// One gzip member, made by zlib.
func gzipped(_ text: String) throws -> [UInt8] {
  var input = Array(text.utf8)
  var output = [UInt8](repeating: 0, count: input.count + 1024)
  let stream = UnsafeMutablePointer<z_stream>.allocate(capacity: 1)
  stream.initialize(to: z_stream())
  defer { stream.deallocate() }
  let size = Int32(MemoryLayout<z_stream>.size)
  try #require(deflateInit2_(stream, 6, Z_DEFLATED, 31, 8, 0, ZLIB_VERSION, size) == Z_OK)
  defer { deflateEnd(stream) }
  let status = input.withUnsafeMutableBufferPointer { input in
    output.withUnsafeMutableBufferPointer { output in
      (stream.pointee.next_in, stream.pointee.avail_in) = (input.baseAddress, uInt(input.count))
      (stream.pointee.next_out, stream.pointee.avail_out) = (output.baseAddress, uInt(output.count))
      return deflate(stream, Z_FINISH)
    }
  }
  try #require(status == Z_STREAM_END)
  return Array(output.prefix(Int(stream.pointee.total_out)))
}

@Suite struct GzipTests {
  /// Reads it all, with at most `step` bytes arriving, and being asked for, at a time.
  private func unpacked(_ bytes: [UInt8], step: Int = 4096) throws -> String {
    var rest = bytes[...]
    let reader = GzipReader { buffer in
      let part = rest.prefix(min(step, buffer.count))
      buffer.copyBytes(from: part)
      rest = rest.dropFirst(part.count)
      return part.count
    }
    var (text, buffer) = ([UInt8](), [UInt8](repeating: 0, count: step))
    while case let count = try buffer.withUnsafeMutableBytes(reader.read), count > 0 {
      text += buffer.prefix(count)
    }
    return String(decoding: text, as: UTF8.self)
  }

  @Test(arguments: [1, 2, 7, 1 << 20])
  func membersAreReadInARow(step: Int) throws {
    let long = (0..<3000).map { "\($0 * $0)," }.joined()
    let file = try gzipped(long) + gzipped("") + gzipped("end") + [0, 0, 0]
    #expect(try unpacked(file, step: step) == long + "end")
  }

  @Test(arguments: ["", "[", "\u{1F}", "\u{1F}x", "source,target\n"], [1, 100])
  func otherBytesPassThrough(text: String, step: Int) throws {
    #expect(try unpacked(Array(text.utf8), step: step) == text)
  }

  @Test func aStreamThatIsCutAnywhereFails() throws {
    let member = try gzipped("source,target\na,b\n")
    for length in 2..<member.count * 2 where length != member.count {
      #expect(throws: Inflater.Fault.cutOff) {
        try unpacked(Array((member + member).prefix(length)))
      }
    }
  }

  @Test(arguments: [1, 1000])
  func aResponseIsUnpackedAsItComesAndMustBeWhole(step: Int) throws {
    func received(_ bytes: [UInt8]) throws -> String {
      var text = Data()
      let body = GzipBody { text += $0 }
      for start in stride(from: 0, to: bytes.count, by: step) {
        try body.take(Data(bytes[start...].prefix(step)))
      }
      try body.finish()
      return String(decoding: text, as: UTF8.self)
    }
    let long = String(repeating: "a,b\n", count: 50_000)
    #expect(try received(gzipped(long)) == long)
    #expect(try received(Array("1".utf8)) == "1")
    #expect(throws: Inflater.Fault.cutOff) { try received(gzipped(long).dropLast(8)) }
  }

  @Test func aWrongChecksumOrTrailingTextFails() throws {
    let member = try gzipped("source,target\na,b\n")
    var changed = member
    changed[changed.count - 8] ^= 1
    #expect(throws: Inflater.Fault.damaged("incorrect data check")) { try unpacked(changed) }
    #expect(throws: Inflater.Fault.damaged("incorrect header check")) {
      try unpacked(member + "c,d\n".utf8)
    }
  }
}
