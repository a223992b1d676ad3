import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

/// Streams a list of results: a JSON array, aligned columns for a terminal, or else tab-separated
/// lines with no header.
struct Listing {
  struct Column: Equatable {
    let title: String
    /// Nil leaves it to the cells.
    var isNumeric: Bool? = false
    var effect: Style.Effect?

    static let id = Column(title: "ID", effect: .cyan)
    static let name = Column(title: "NAME")
  }

  /// Widths come from this many rows, so that a long list starts to show at once.
  private static let rowsMeasured = 1000
  private static let widestColumn = 48

  private var columns: [Column]
  private let console: Console
  private let json: JSONWriter?
  private var held: [[Printable]] = []
  private var widths: [Int]?
  private var count = 0
  /// Whether a terminal goes without the ids, since the rows that were measured have them as names.
  private var hidesIDs = false

  /// - Parameter whenEmpty: What a terminal is told if there are no rows.
  static func print(
    _ columns: [Column] = [.id, .name], for call: Call, _ console: Console, whenEmpty: String,
    _ body: (inout Listing) throws -> Void
  ) throws {
    var listing = Listing(columns: columns, console: console, isJSON: call.has(.json))
    try body(&listing)
    if let json = listing.json {
      if listing.count == 0 { json.begin(.array) } else { json.breakLine() }
      try json.end(.array)
      return json.endLine()
    }
    if listing.count == 0, console.isTerminal { return console.note(whenEmpty) }
    try listing.releaseHeldRows()
  }

  private init(columns: [Column], console: Console, isJSON: Bool) {
    self.columns = columns
    self.console = console
    json = isJSON ? console.output.jsonWriter() : nil
  }

  /// `cells` are columns after the character's own, and `members` writes them as JSON.
  mutating func add(
    _ character: GraphCharacter, cells: [String] = [], members: (JSONWriter) -> Void = { _ in }
  ) throws {
    try add([character.id.description, character.name ?? ""] + cells) { json in
      json.members(of: character)
      members(json)
    }
  }

  mutating func add(_ cells: @autoclosure () -> [String], members: (JSONWriter) throws -> Void)
    throws
  {
    count += 1
    if let json {
      if count == 1 { json.begin(.array) }
      json.breakLine(indent: "  ")
      try json.object { try members(json) }
    } else if console.isTerminal {
      held.append(cells().map(\.printable))
      if held.count >= Self.rowsMeasured { try releaseHeldRows() }
    } else {
      try console.output.line(Self.tabSeparated(cells()))
    }
  }

  /// A backslash is doubled, so that a program can undo the escapes.
  static func tabSeparated(_ cells: [String]) -> Printable {
    let escaped = cells.map { cell in
      let hasBackslash = cell.utf8.contains(UInt8(ascii: "\\"))
      return (hasBackslash ? cell.replacingScalars { $0 == "\\" ? #"\\"# : nil } : cell).printable
    }
    return Printable(joining: escaped, separator: "\t")
  }

  private mutating func releaseHeldRows() throws {
    guard !held.isEmpty else { return }
    let isFirst = widths == nil
    if hidesIDs || columns.starts(with: [.id, .name]) { dropRepeatedIDs(isFirst: isFirst) }
    if isFirst {
      for index in columns.indices where columns[index].isNumeric == nil {
        columns[index].isNumeric = held.allSatisfy {
          $0[index].isEmpty || JSONNumber($0[index].text) != nil
        }
      }
      let titles = columns.map(\.title.printable)
      widths = columns.indices.map { column in
        min((held + [titles]).map { $0[column].displayWidth }.max() ?? 0, Self.widestColumn)
      }
      try printRow(titles, effect: .dim)
    }
    for row in held { try printRow(row, effect: nil) }
    held = []
  }

  /// An id that is also the name is printed once.
  private mutating func dropRepeatedIDs(isFirst: Bool) {
    if isFirst, held.allSatisfy({ $0[0] == $0[1] }) {
      hidesIDs = true
      columns.removeFirst()
    }
    held = held.map { row in
      let (id, name) = (row[0] == row[1] ? "" : row[0], row[1])
      return (hidesIDs ? [id.isEmpty ? name : "\(name) (\(id))"] : [id, name]) + row.dropFirst(2)
    }
  }

  private func printRow(_ cells: [Printable], effect: Style.Effect?) throws {
    let last = cells.lastIndex { !$0.isEmpty } ?? 0
    let aligned = zip(columns.prefix(last + 1), widths ?? []).enumerated().map { index, layout in
      let (column, gap) = (layout.0, Printable.spaces(layout.1 - cells[index].displayWidth))
      let text = console.style.apply(effect ?? column.effect, to: cells[index])
      return column.isNumeric == true ? gap + text : text + (index == last ? "" : gap)
    }
    try console.output.line(Printable(joining: aligned, separator: "  "))
  }
}

extension Console {
  /// Prints keys and values, a pair a line.
  func printFields(_ fields: [(String, String)]) throws {
    let width = min(fields.map(\.0.printable.displayWidth).max() ?? 0, 30)
    for (key, value) in fields {
      let label = style.apply(.dim, to: key.printable.padded(to: width))
      try output.line(
        isTerminal ? "\(label)  \(value.printable)" : Listing.tabSeparated([key, value]))
    }
  }
}
