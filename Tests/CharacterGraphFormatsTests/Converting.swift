import CharacterGraphFormats
import Testing

extension GraphFormat {
  /// The elements that each line of the input gave, with its number and with no quotes.
  func lines(_ input: some Sequence<UInt8>, chunk: Int = 7) throws -> [String] {
    var rest = Array(input)[...]
    let read = converting { buffer in
      let part = rest.prefix(min(chunk, buffer.count))
      buffer.copyBytes(from: part)
      rest = rest.dropFirst(part.count)
      return part.count
    }
    var (json, buffer) = ([UInt8](), [UInt8](repeating: 0, count: chunk))
    while case let count = try buffer.withUnsafeMutableBytes(read), count > 0 {
      json += buffer[..<count]
    }
    let text = String(decoding: json, as: UTF8.self).replacing("\"", with: "")
    let list = text.drop { $0 != "[" }.dropFirst().dropLast()
      .replacing("],omitted:[]", with: "").replacing("],omitted:", with: " omitted:")
    return list.split(separator: "\n", omittingEmptySubsequences: false).enumerated()
      .filter { !$1.isEmpty }.map { "\($0 + 1) " + ($1.hasSuffix(",") ? $1.dropLast() : $1) }
  }

  func lines(_ text: String) throws -> [String] { try lines(text.utf8) }

  func expectError(
    in text: String, line: Int, _ words: String, sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let error = try #require(throws: FormatError.self, sourceLocation: sourceLocation) {
      try lines(text)
    }
    #expect(
      error.line == line && error.message.contains(words), "\(error)",
      sourceLocation: sourceLocation)
  }

  /// The same text with other line ends, with a byte-order mark, and in UTF-16.
  func expectSameHoweverSaved(_ text: String, sourceLocation: SourceLocation = #_sourceLocation)
    throws
  {
    let copies = [
      Array(text.replacing("\n", with: "\r\n").utf8), Array(text.replacing("\n", with: "\r").utf8),
      Array(("\u{FEFF}" + text).utf8),
      ("\u{FEFF}" + text).utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] },
    ]
    for copy in [Array(text.utf8)] + copies {
      #expect(recognizes(copy), sourceLocation: sourceLocation)
      #expect(try lines(copy) == lines(text), sourceLocation: sourceLocation)
    }
  }
}
