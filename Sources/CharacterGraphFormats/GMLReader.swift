import CharacterGraphSupport
import StreamingJSON

extension GraphFormat {
  package static let gml = GraphFormat(
    name: "GML", extensions: ["gml"], recognizes: GMLReader.recognizes,
    reader: { GMLReader($0, $1) })
}

/// Reads the Graph Modelling Language: keys and values, where a value may be a list of more.
///
///     graph [ directed 1  node [ id 1 label "Ann" ]  edge [ source 1 target 2 ] ]
final class GMLReader: GraphReader {
  private enum Place { case beforeGraph, inGraph, afterGraph }

  /// NetworkX writes a list as a repeated key, and starts a list of one with this.
  private static let listStart = AttributeValue.text("_networkx_list_start")

  private let input: TextInput
  private let writer: GraphWriter
  private var place = Place.beforeGraph
  private var isDirected = false
  /// Whether an edge has taken its direction from the graph's.
  private var hasUsedDirection = false

  init(_ source: @escaping ByteSource, _ writer: GraphWriter) {
    input = TextInput(source)
    self.writer = writer
  }

  static func recognizes(_ head: Substring) -> Bool {
    let headings = ["#", "creator", "version", "comment"]
    let text = head.lowercased().split(whereSeparator: \.isNewline)
      .map { $0.filter { !$0.isWhitespace } }
      .drop { $0.isEmpty || (headings.contains(where: $0.hasPrefix) && !$0.contains("graph[")) }
      .joined()
    return text.hasPrefix("graph[")
      || (headings.contains(where: text.hasPrefix) && text.contains("graph["))
  }

  func step() throws -> Bool {
    guard let key = try nextKey(isInList: place == .inGraph) else {
      guard place != .beforeGraph else { throw error("there is no graph in this GML") }
      defer { place = .afterGraph }
      return place == .inGraph
    }
    let line = input.line
    switch (place, key.folded) {
    case (.beforeGraph, "graph"):
      try openList(key)
      place = .inGraph
    case (.inGraph, "node"):
      try openList(key)
      try writeNode(list(depth: 3), line: line)
    case (.inGraph, "edge"):
      try openList(key)
      try writeEdge(list(depth: 3), line: line)
    case (.inGraph, "directed"):
      let directed = try direction(value(of: key, depth: 2), line: line)
      guard directed == isDirected || !hasUsedDirection else {
        throw FormatError(line: line, "the graph's direction comes after its edges; move it up")
      }
      isDirected = directed
    case (_, let name):
      _ = try value(of: key, depth: 2)
      if name == "graph" { writer.omit("the graphs after the first") }
    }
    return true
  }

  private func writeNode(_ fields: Fields, line: Int) throws {
    var fields = withoutDrawing(fields)
    let name = fields.removeName()
    guard let id = fields.remove("id")?.text ?? name else {
      throw FormatError(line: line, "this node needs one id")
    }
    writer.node(id, label: name, fields, line: line)
  }

  private func writeEdge(_ fields: Fields, line: Int) throws {
    var fields = withoutDrawing(fields)
    guard let source = fields.remove("source")?.text, let target = fields.remove("target")?.text
    else { throw FormatError(line: line, "this edge needs one source and one target") }
    fields.remove("id")
    let own = try fields.remove("directed").map { try direction($0, line: line) }
    hasUsedDirection = hasUsedDirection || own == nil
    writer.link(source, target, isDirected: own ?? isDirected, fields, line: line)
  }

  private func withoutDrawing(_ fields: Fields) -> Fields {
    var fields = fields
    for key in ["graphics", "LabelGraphics", "edgeAnchor"] where fields.remove(key) != nil {
      writer.omit("the drawing")
    }
    return fields
  }

  private func direction(_ value: AttributeValue?, line: Int) throws -> Bool {
    guard let directed = ["0": false, "1": true, "false": false, "true": true][value?.text ?? ""]
    else { throw FormatError(line: line, "directed must be 0 or 1") }
    return directed
  }

  // MARK: Syntax

  /// The rest of a list whose `[` has been read.
  private func list(depth: Int) throws -> Fields {
    guard depth <= JSONLimits.depth else { throw FormatError.tooDeep(line: input.line) }
    var fields = Fields()
    while let key = try nextKey(isInList: true) {
      guard let value = try value(of: key, depth: depth) else { continue }
      if value == Self.listStart { fields[key] = .list([]) } else { fields.add(key, value) }
    }
    return fields
  }

  /// Nil at the end of the list, or of the file.
  private func nextKey(isInList: Bool) throws -> String? {
    switch try nextByte() {
    case nil where isInList: throw error("the file ends before a closing ], and may be cut off")
    case nil: return nil
    case UInt8(ascii: "]") where isInList:
      input.advance()
      return nil
    case let byte?:
      guard byte.isASCIILetter || byte == UInt8(ascii: "_") || byte >= 0x80 else {
        let word = try self.word()
        throw error(
          "expected a GML key, but found \(Wording.quoted(word.isEmpty ? String(Unicode.Scalar(byte)) : word))"
        )
      }
      return try word()
    }
  }

  /// Nil for a number that is missing.
  private func value(of key: String, depth: Int) throws -> AttributeValue? {
    switch try nextByte() {
    case nil, UInt8(ascii: "]"): throw error("\(Wording.quoted(key)) has no value")
    case UInt8(ascii: "["):
      input.advance()
      return try list(depth: depth + 1).object
    case UInt8(ascii: "\""):
      return .text(Entities.decoded(Self.text(try quoted())))
    default: return AttributeValue(numberOrText: try word())
    }
  }

  private func quoted() throws -> [UInt8] {
    let (line, quote) = (input.line, UInt8(ascii: "\""))
    var bytes: [UInt8] = []
    input.advance()
    while bytes.count < JSONLimits.valueSize {
      bytes += try input.take { $0 != quote }
      guard try input.peek() != nil else {
        throw FormatError(line: line, "this quote is never closed")
      }
      input.advance()
      // The standard has no escapes, but some programs write \" for a quote inside the text.
      guard bytes.last == UInt8(ascii: "\\"), try input.peek() != 0x0A else { return bytes }
      bytes[bytes.count - 1] = quote
    }
    throw FormatError.tooLarge(line: line)
  }

  private func openList(_ key: String) throws {
    guard try nextByte() == UInt8(ascii: "[") else { throw error("expected [ after \(key)") }
    input.advance()
  }

  /// The first after any white space and comments.
  private func nextByte() throws -> UInt8? {
    while true {
      try input.skip { $0 <= 0x20 }
      guard try input.peek() == UInt8(ascii: "#") else { return try input.peek() }
      try input.skip { $0 != 0x0A }
    }
  }

  private func word() throws -> String {
    Self.text(
      try input.take {
        $0 > 0x20 && $0 != UInt8(ascii: "[") && $0 != UInt8(ascii: "]") && $0 != UInt8(ascii: "\"")
      })
  }

  /// The standard says Latin-1, and today's programs write UTF-8.
  private static func text(_ bytes: [UInt8]) -> String {
    String(validUTF8: bytes) ?? String(String.UnicodeScalarView(bytes.map(Unicode.Scalar.init)))
  }

  private func error(_ message: String) -> FormatError { FormatError(line: input.line, message) }
}
