import CharacterGraphSupport
import StreamingJSON

/// Writes rows as JSON objects, each on the line that its row starts on.
///
///     id,name,zip,age,friends
///     1,Ann,007,30,"['Bo', 'Cy']"
///
/// becomes `{"id":1,"name":"Ann","zip":"007","age":30,"friends":["Bo","Cy"]}`. From there on a table
/// is JSON Lines, so that one walker serves both formats.
struct CSVTranscoder: ~Copyable {
  /// How a column's cells are read.
  enum Reading: BitwiseCopyable, Equatable {
    case cells(Mapping.Table.Cells)
    /// What our own export wrote: text that may be guarded against being run as a formula.
    case guardedText
    /// What our own export wrote as JSON.
    case json
    case ignored
  }

  struct Column {
    let key: String
    let reading: Reading
  }

  private let names: [String]
  private var readings = FlatArray<Reading>()
  /// Each column's `"key":`, in the form of a row.
  private var keys = CSVRow()
  private let missing: [[UInt8]]
  private let longestMissing: Int
  private let hasDecimalCommas: Bool
  private var output = FlatArray<UInt8>()
  private var firstLine = 0
  private var lastLine = 0

  init(_ columns: [Column], _ table: Mapping.Table) {
    names = columns.map(\.key)
    missing = table.missing.map { Array($0.utf8) }
    longestMissing = missing.map(\.count).max() ?? 0
    hasDecimalCommas = table.hasDecimalCommas
    for column in columns {
      readings.append(column.reading)
      column.key.withBytes { Escapes.quote($0, onto: &keys.text) }
      keys.text.append(UInt8(ascii: ":"))
      keys.ends.append(keys.text.count)
    }
  }

  /// Whether the rows so far make up `size` bytes, or would with the gap up to that line.
  func isFull(before line: Int, size: Int) -> Bool {
    !output.isEmpty && output.count + (line - lastLine) >= size
  }

  mutating func append(_ row: borrowing CSVRow) throws(CSVFault) {
    if output.isEmpty { (firstLine, lastLine) = (row.line, row.line) }
    output.append(repeating: UInt8(ascii: "\n"), count: row.line - lastLine)
    lastLine = row.line
    output.append(UInt8(ascii: "{"))
    let start = output.count
    for column in 0..<min(row.count, readings.count) {
      let cell = row[column]
      if cell.isEmpty || isAbsent(cell, readings[column]) { continue }
      if output.count > start { output.append(UInt8(ascii: ",")) }
      output.append(keys[column])
      try write(cell, in: column)
    }
    output.append(UInt8(ascii: "}"))
  }

  /// The rows since the last call, if there are any.
  mutating func takeDocument() throws -> JSONDocument? {
    guard !output.isEmpty else { return nil }
    var text = FlatArray<UInt8>(capacity: min(output.count + 1024, 1 << 20))
    swap(&text, &output)
    return try JSONDocument.parse(values: text, origin: .init(line: firstLine))
  }

  @inline(__always)
  private func isAbsent(_ cell: Bytes, _ reading: Reading) -> Bool {
    switch reading {
    case .ignored: true
    case .cells(.number), .cells(.reference):
      cell.count <= longestMissing && !cell[cell.count - 1].isASCIIDigit
        && missing.contains { $0.elementsEqual(cell) }
    default: false
    }
  }

  @inline(__always)
  private mutating func write(_ cell: Bytes, in column: Int) throws(CSVFault) {
    switch readings[column] {
    case .cells(.reference):
      writeReference(cell)
    case .cells(.number) where hasDecimalCommas || !CellText.isNumber(cell):
      guard let number = CellText.number(cell, hasDecimalCommas: hasDecimalCommas) else {
        return Escapes.quote(cell, onto: &output)
      }
      number.withBytes { output.append($0) }
    case .cells(.number):
      output.append(cell)
    case .cells(.value) where CellText.isNumber(cell):
      output.append(cell)
    case .cells(.value) where hasDecimalCommas && CellText.isNumber(cell, point: UInt8(ascii: ",")):
      for byte in cell { output.append(byte == UInt8(ascii: ",") ? UInt8(ascii: ".") : byte) }
    case .cells, .ignored:
      Escapes.quote(cell, onto: &output)
    case .guardedText:
      Escapes.quote(FormulaGuard.removed(from: cell), onto: &output)
    case .json:
      guard writeJSON(cell) else {
        throw CSVFault(.invalidJSON(column: names[column]), line: lastLine)
      }
    }
  }

  @inline(__always)
  private mutating func writeReference(_ cell: Bytes) {
    if let digits = CellText.wholeNumber(cell) { return output.append(digits) }
    if let plain = CellText.narrowed(cell) {
      return plain.withBytes { Escapes.quote($0, onto: &output) }
    }
    if let list = CellText.list(cell), list.withBytes({ writeJSON($0) }) { return }
    Escapes.quote(cell, onto: &output)
  }

  /// Returns false, and writes nothing, unless the cell is one JSON value.
  private mutating func writeJSON(_ cell: Bytes) -> Bool {
    guard let document = try? JSONDocument.parse(cell) else { return false }
    document.withFirst { $0.writeMinified(onto: &output) }
    return true
  }
}
