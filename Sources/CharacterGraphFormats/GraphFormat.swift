import CharacterGraphSupport
import StreamingJSON

/// A file format of graphs, and the reader that turns it into the JSON of `GraphWriter`.
package struct GraphFormat: Sendable {
  /// The formats that need no other library.
  package static let builtIn: [GraphFormat] = [.gml, .pajek, .gedcom]

  package let name: String
  package let extensions: [String]
  private let recognizes: @Sendable (Substring) -> Bool
  private let makeReader: @Sendable (@escaping ByteSource, GraphWriter) -> any GraphReader

  /// - Parameter recognizes: It is given the visible ASCII and the white space of a file's start.
  package init(
    name: String, extensions: [String], recognizes: @escaping @Sendable (Substring) -> Bool,
    reader: @escaping @Sendable (@escaping ByteSource, GraphWriter) -> any GraphReader
  ) {
    self.name = name
    self.extensions = extensions
    self.recognizes = recognizes
    makeReader = reader
  }

  /// Whether a file that starts with these bytes is in this format, in any encoding.
  package func recognizes(_ head: [UInt8]) -> Bool {
    let ascii = head.filter { (0x09..<0x7F).contains($0) }
    return recognizes(String(decoding: ascii, as: UTF8.self).drop(while: \.isWhitespace))
  }

  /// The graph as JSON, converted as it is read. It throws `FormatError` if the input is broken.
  package func converting(_ input: @escaping ByteSource) -> ByteSource {
    let writer = GraphWriter(format: name)
    let reader = makeReader(input, writer)
    var hasMore = true
    return { buffer in
      while hasMore, writer.unread < min(buffer.count, 64 << 10) {
        hasMore = try reader.step()
        if !hasMore { writer.finish() }
      }
      return writer.read(into: buffer)
    }
  }
}

package protocol GraphReader: AnyObject {
  /// Reads a little further, and writes what it finds. Returns false at the end.
  func step() throws -> Bool
}

/// What is wrong with a graph's file, and where.
package struct FormatError: Error, Equatable {
  package let line: Int
  package let message: String
  /// Whether the text would be readable in another encoding.
  package var needsEncoding = false

  package init(line: Int, _ message: String) {
    self.line = line
    self.message = message
  }

  package static func tooLarge(line: Int) -> FormatError {
    FormatError(line: line, "one value is over \(JSONLimits.valueSize >> 20) MB")
  }

  package static func tooDeep(line: Int) -> FormatError {
    FormatError(line: line, "the nesting is deeper than \(JSONLimits.depth) levels")
  }
}

extension GraphFormat: Hashable {
  package static func == (left: Self, right: Self) -> Bool { left.name == right.name }
  package func hash(into hasher: inout Hasher) { hasher.combine(name) }
}
