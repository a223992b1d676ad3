import CharacterGraphSupport
import StreamingJSON

/// Streams the rows under a table's header, holding one at a time.
///
/// Faults in the input are thrown as `CSVFault`.
struct CSVReader: ~Copyable {
  private var window: InputWindow
  private let rowLimit: Int
  private let totals: [UInt8]?
  var scanner: CSVScanner
  /// The names of the columns. One that has none is called by its number.
  private(set) var names: [String] = []
  /// The row that `next()` moved to.
  private(set) var row = CSVRow()
  /// The header as it is written, and the end of its last cell, which no decoration changes.
  private var header: [String] = []
  private var lastName: [UInt8] = []
  /// How many columns there are up to the last that has a name.
  private var namedCount = 0
  /// Whether a row has had an empty cell for each column after those, as a spreadsheet writes them.
  private var rowsArePadded = false

  init(
    _ table: Mapping.Table, chunkSize: Int = 256 << 10, rowLimit: Int = CSVLimits.rowSize,
    source: @escaping ByteSource
  ) {
    window = InputWindow(source: source, chunkSize: chunkSize)
    self.rowLimit = rowLimit
    totals = table.totals.map { Array($0.utf8) }
    scanner = CSVScanner(table)
  }

  /// Reads up to the first row of data. Returns false if there is not even a header.
  mutating func readHeader(of table: Mapping.Table) throws -> Bool {
    try window.fill(toHold: 3)
    if window.pending.starts(with: "\u{FEFF}".utf8) { window.consume(3) }
    var rows = table.titleRows + (table.columnNames == nil ? 1 : 0)
    while rows > 0 {
      guard try scanRow() else { return false }
      if row.width > 0 { rows -= 1 }
    }
    if table.columnNames == nil { header = row.headerCells }
    lastName = Array((header.last ?? "").utf8)
    var cells = table.columnNames ?? (table.headerIsShort ? [""] : []) + header
    namedCount = cells.count
    if table.columnNames == nil { cells += Array(repeating: "", count: row.count - header.count) }
    names = cells.enumerated().map { $1.isEmpty ? "column \($0 + 1)" : $1 }
    var seen: Set<String> = []
    if let name = names.first(where: { !seen.insert($0).inserted }) {
      throw CSVFault(.repeatedColumn(name), line: row.line)
    }
    return true
  }

  /// Moves to the next row of data, past blank rows, totals and repeats of the header.
  mutating func next() throws -> Bool {
    while try scanRow() {
      let width = row.width
      guard width <= namedCount || (rowsArePadded && row.count == names.count) else {
        throw CSVFault(.tooManyCells(width, columns: namedCount), line: row.line)
      }
      if width > 0, row.count == names.count { rowsArePadded = true }
      if width == 1, row[0] == Bytes("```") { throw CSVFault(.codeFence, line: row.line) }
      if width > 0, !isAtHeader(width: width), !isAtTotals { return true }
    }
    return false
  }

  @inline(__always)
  private func isAtHeader(width: Int) -> Bool {
    width == header.count && row[width - 1].suffix(lastName.count).elementsEqual(lastName)
      && row.headerCells == header
  }

  @inline(__always)
  private var isAtTotals: Bool {
    guard let totals else { return false }
    var column = 0
    while row[column].isEmpty { column += 1 }
    return row[column].elementsEqual(totals)
  }

  private mutating func scanRow() throws -> Bool {
    while !window.pending.isEmpty || !window.isAtEnd {
      // Looking no further than the limit makes the result the same however the bytes arrive.
      let pending = window.pending
      let text = pending.part(0..<min(pending.count, rowLimit))
      let isFinal = window.isAtEnd && text.count == pending.count
      if let length = try scanner.scanRow(text, isFinal: isFinal, into: &row) {
        window.consume(length)
        return true
      }
      guard pending.count <= rowLimit else { throw CSVFault(.rowTooLarge, line: row.line) }
      // A row that was cut off is scanned again from its start, and doubling keeps that linear.
      try window.fill(toHold: min(pending.count * 2, rowLimit) + 1)
    }
    return false
  }
}
