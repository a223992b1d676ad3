import CharacterGraphCExpat
import CharacterGraphFormats
import CharacterGraphSupport
import StreamingJSON

/// The start of an element. It is valid only during the call that it is given to.
struct XMLTag {
  /// Without any prefix.
  let name: String
  let line: Int
  /// Names and values in turn, and then nil.
  fileprivate let attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>?

  subscript(key: String) -> String? {
    var next = attributes
    while let name = next?[0], let value = next?[1] {
      if key.utf8.first == UInt8(truncatingIfNeeded: name[0]), String(cString: name) == key {
        return String(cString: value)
      }
      next = next.map { $0 + 2 }
    }
    return nil
  }

  func required(_ key: String) throws -> String {
    guard let value = self[key], !value.isEmpty else {
      throw FormatError(line: line, "this \(name) has no \(key)")
    }
    return value
  }
}

/// What to do with the inside of an element.
enum XMLContent {
  case elements
  /// Gather its text as well.
  case text
  case skip
}

/// One vocabulary of XML.
protocol XMLHandler: AnyObject {
  /// The name of the outermost element, and of the format.
  static var root: (tag: String, format: String) { get }

  func start(_ tag: XMLTag) throws -> XMLContent
  /// It is called for each element that was not skipped.
  func end(_ name: String, text: String) throws
}

/// Streams a document through expat to a handler. It expands no entity and fetches nothing.
final class XMLReader: GraphReader {
  private static let usualChunk = 64 << 10

  private let source: ByteSource
  private let handler: any XMLHandler
  private let parser = XML_ParserCreate(nil)
  private var open: [(name: String, content: XMLContent)] = []
  private var text: [UInt8] = []
  /// What made a callback stop the parser.
  private var failure: (any Error)?
  /// The bytes since the last tag began.
  private var pending = 0

  init(_ source: @escaping ByteSource, _ handler: any XMLHandler) {
    self.source = source
    self.handler = handler
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetElementHandler(
      parser, { context, name, attributes in run(context) { try $0.start(name, attributes) } },
      { context, _ in run(context) { try $0.end() } })
    XML_SetCharacterDataHandler(parser) { context, start, count in
      run(context) { try $0.take(UnsafeRawBufferPointer(start: start, count: Int(count))) }
    }
    XML_SetEntityDeclHandler(parser) { context, _, _, _, _, _, _, _, _ in
      run(context) {
        throw $0.error("this file declares an entity, and entities are never expanded")
      }
    }
    XML_SetSkippedEntityHandler(parser) { context, _, _ in
      run(context) {
        throw $0.error("this entity is declared in another file, which is never read")
      }
    }
    XML_SetUnknownEncodingHandler(
      parser, { _, name, table in describeEncoding(name, in: table) }, nil)
  }

  deinit { XML_ParserFree(parser) }

  func step() throws -> Bool {
    guard pending <= JSONLimits.valueSize else { throw FormatError.tooLarge(line: line) }
    // expat reads an unfinished tag again with each chunk, so those grow along with it.
    let size = max(Self.usualChunk, pending)
    guard let start = XML_GetBuffer(parser, Int32(size)) else {
      throw FormatError.tooLarge(line: line)
    }
    var count = 0
    while count < size,
      case let more = try source(.init(start: start + count, count: size - count)), more > 0
    {
      count += more
    }
    pending += count
    let isLast = count < size
    guard XML_ParseBuffer(parser, Int32(count), isLast ? 1 : 0) == XML_STATUS_OK else {
      throw failure ?? syntaxError()
    }
    return !isLast
  }

  private var line: Int { Int(clamping: XML_GetCurrentLineNumber(parser)) }

  private func start(
    _ qualified: UnsafePointer<CChar>?, _ attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>?
  ) throws {
    pending = 0
    guard open.count < JSONLimits.depth else { throw FormatError.tooDeep(line: line) }
    guard open.last?.content != .skip else { return open.append(("", .skip)) }
    var name = qualified.map { String(cString: $0) } ?? ""
    if let colon = name.utf8.lastIndex(of: UInt8(ascii: ":")) {
      name = String(name[colon...].dropFirst())
    }
    if open.isEmpty, case let root = type(of: handler).root, name != root.tag {
      throw error("this is XML, but not \(root.format): it starts with <\(Wording.clipped(name))>")
    }
    let content = try handler.start(XMLTag(name: name, line: line, attributes: attributes))
    if content == .text { text.removeAll(keepingCapacity: true) }
    open.append((name, content))
  }

  private func end() throws {
    guard let (name, content) = open.popLast(), content != .skip else { return }
    try handler.end(name, text: content == .text ? String(decoding: text, as: UTF8.self) : "")
  }

  private func take(_ bytes: UnsafeRawBufferPointer) throws {
    guard open.last?.content == .text else { return }
    guard text.count < JSONLimits.valueSize else { throw FormatError.tooLarge(line: line) }
    text += bytes
  }

  private func syntaxError() -> FormatError {
    let code = XML_GetErrorCode(parser)
    if [XML_ERROR_NO_ELEMENTS, XML_ERROR_UNCLOSED_TOKEN, XML_ERROR_PARTIAL_CHAR].contains(code) {
      return error("the XML ends too early, and may be cut off")
    }
    let hint =
      code == XML_ERROR_INVALID_TOKEN
      ? "; look for a bare & or <, a control character, or text in another encoding" : ""
    let column = XML_GetCurrentColumnNumber(parser) + 1
    return error(
      "the XML is broken at column \(column): \(String(cString: XML_ErrorString(code)))\(hint)")
  }

  fileprivate func error(_ message: String) -> FormatError { FormatError(line: line, message) }

  fileprivate func stopIfThrown(_ body: (XMLReader) throws -> Void) {
    guard failure == nil else { return }
    do {
      try body(self)
    } catch {
      failure = error
      XML_StopParser(parser, 0)
    }
  }
}

private func run(_ context: UnsafeMutableRawPointer?, _ body: (XMLReader) throws -> Void) {
  context.map { Unmanaged<XMLReader>.fromOpaque($0).takeUnretainedValue() }?.stopIfThrown(body)
}

/// Teaches expat an encoding of single bytes, such as windows-1252. Returns whether it could.
private func describeEncoding(
  _ name: UnsafePointer<CChar>?, in table: UnsafeMutablePointer<XML_Encoding>?
) -> Int32 {
  guard let name = name.map({ String(cString: $0) }), let table, TextConverter(from: name) != nil
  else { return 0 }
  let scalars = (UInt8.min ... .max).map { byte in
    TextConverter.string(from: [byte], in: name)?.unicodeScalars.first.map { Int32($0.value) } ?? -1
  }
  withUnsafeMutableBytes(of: &table.pointee.map) { map in scalars.withUnsafeBytes(map.copyMemory) }
  return 1
}

extension GraphFormat {
  /// The formats that need expat, which only the command links.
  static let xml = [
    GraphFormat(extension: "graphml", GraphMLHandler.root) { GraphMLHandler($0) },
    GraphFormat(extension: "gexf", GEXFHandler.root) { GEXFHandler($0) },
  ]

  private init(
    extension: String, _ root: (tag: String, format: String),
    handler: @escaping @Sendable (GraphWriter) -> any XMLHandler
  ) {
    self.init(
      name: root.format, extensions: [`extension`],
      recognizes: { head in
        head.hasPrefix("<") && ["<", ":"].contains { head.contains($0 + root.tag) }
      },
      reader: { XMLReader($0, handler($1)) })
  }
}
