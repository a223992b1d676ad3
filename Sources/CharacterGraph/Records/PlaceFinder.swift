import CharacterGraphSupport
import StreamingJSON

/// A place in one of an import's inputs, as plain data.
struct Place: BitwiseCopyable {
  /// An index into the import's sources.
  var source: UInt32 = 0
  var line: UInt32 = 0
  var column: UInt32 = 0
}

/// Turns a batch's offsets into lines and columns. Asked in order, it reads the text only once.
struct PlaceFinder {
  private let source: UInt32
  private let text: Bytes
  private let owner: AnyObject?
  private let start: TextPosition
  private let hasColumns: Bool
  /// Where the lines end, if they are kept in place of the text.
  private var lineEnds: [UInt32] = []
  private var offset = 0
  private var position: TextPosition

  /// - Parameters:
  ///   - owner: What keeps `text` alive.
  ///   - hasColumns: False if `text` only has the input's lines, as a table's stand-in does.
  init(
    source: Int, text: Bytes = Bytes(""), owner: AnyObject? = nil,
    start: TextPosition = TextPosition(), hasColumns: Bool = true
  ) {
    self.source = UInt32(source)
    self.text = text
    self.owner = owner
    self.start = start
    self.hasColumns = hasColumns
    position = start
  }

  /// It keeps only where the lines end, for a batch that is held long after it is read.
  init(source: Int, linesOf text: Bytes, start: TextPosition) {
    self.init(source: source, start: start, hasColumns: false)
    for offset in text.indices where text[offset] == 0x0A { lineEnds.append(UInt32(offset)) }
  }

  mutating func place(at wanted: UInt32) -> Place {
    if !lineEnds.isEmpty {
      // Here `offset` counts the lines that have been passed.
      if offset > 0, lineEnds[offset - 1] >= wanted { offset = 0 }
      while offset < lineEnds.count, lineEnds[offset] < wanted { offset += 1 }
      return Place(source: source, line: UInt32(clamping: start.line + offset), column: 1)
    }
    let target = min(Int(wanted), text.count)
    if target < offset { (offset, position) = (0, start) }
    position.advance(over: text.part(offset..<target))
    offset = target
    return Place(
      source: source, line: UInt32(clamping: position.line),
      column: hasColumns ? UInt32(clamping: position.column) : 1)
  }
}

extension SourcePlace {
  init(_ place: Place, files: [String]) {
    self.init(file: files[Int(place.source)], line: Int(place.line), column: Int(place.column))
  }
}
