import CharacterGraphCSQLite
import CharacterGraphSupport

/// Inserts rows through a backlog, many to a statement, which spares SQLite opening its cursors
/// for each one.
///
/// Append a row's cells in the order of `columns`, then call `endRow()`. Call `finish()` at the end.
@usableFromInline
package struct BulkInserter: ~Copyable {
  /// What becomes of a row whose key is taken.
  package enum Conflict: String {
    // With FAIL there is no journal for undoing one statement; we undo the whole transaction.
    case fail = "FAIL"
    case replace = "REPLACE"
    case ignore = "IGNORE"
  }

  @inlinable static var rowsPerJob: Int { 4000 }
  @inlinable static var textPerJob: Int { 1 << 20 }

  private let backlog: Backlog
  private let head: String
  @usableFromInline let columnCount: Int
  @usableFromInline var cells = FlatArray<Cell>()
  @usableFromInline var text = FlatArray<UInt8>()

  package init(_ backlog: Backlog, table: String, columns: [String], or conflict: Conflict = .fail)
  {
    self.backlog = backlog
    head =
      "INSERT OR \(conflict.rawValue) INTO \(table) (\(columns.joined(separator: ", "))) VALUES "
    columnCount = columns.count
  }

  @inlinable @inline(__always)
  package mutating func append(_ integer: some BinaryInteger) {
    cells.append(.integer(Int64(integer)))
  }

  @inlinable @inline(__always)
  package mutating func append(_ bytes: Bytes?) {
    guard let bytes else { return cells.append(.null) }
    cells.append(.text(start: UInt32(text.count), count: UInt32(bytes.count)))
    text.append(bytes)
  }

  /// Appends a blob of the bytes that `write` adds to the buffer.
  @inlinable @inline(__always)
  package mutating func appendBlob(_ write: (inout FlatArray<UInt8>) -> Void) {
    let start = text.count
    write(&text)
    cells.append(.blob(start: UInt32(start), count: UInt32(text.count - start)))
  }

  @inlinable @inline(__always)
  package mutating func endRow() throws {
    if cells.count == columnCount &* Self.rowsPerJob || text.count > Self.textPerJob {
      try finish()
    }
  }

  /// Hands the rows so far to the backlog.
  @usableFromInline
  package mutating func finish() throws {
    guard !cells.isEmpty else { return }
    var fullCells = FlatArray<Cell>(capacity: cells.count)
    var fullText = FlatArray<UInt8>(capacity: text.count)
    swap(&cells, &fullCells)
    swap(&text, &fullText)
    let block = RowBlock(head: head, columnCount: columnCount, cells: fullCells, text: fullText)
    try backlog.submit(block.insert)
  }
}

/// One value of a row. Text or a blob lies in the block's buffer.
@usableFromInline
enum Cell: BitwiseCopyable {
  case null
  case integer(Int64)
  case text(start: UInt32, count: UInt32)
  case blob(start: UInt32, count: UInt32)
}

/// Rows on their way to SQLite.
private final class RowBlock {
  private static let rowsPerStatement = 200

  let head: String
  let columnCount: Int
  let cells: FlatArray<Cell>
  let text: FlatArray<UInt8>

  init(
    head: String, columnCount: Int, cells: consuming FlatArray<Cell>,
    text: consuming FlatArray<UInt8>
  ) {
    self.head = head
    self.columnCount = columnCount
    self.cells = cells
    self.text = text
  }

  func insert(into connection: Connection) throws {
    let leftOver = cells.count % (columnCount * Self.rowsPerStatement)
    try insert(0..<cells.count - leftOver, rowsAtOnce: Self.rowsPerStatement, connection)
    try insert(cells.count - leftOver..<cells.count, rowsAtOnce: 1, connection)
  }

  private func insert(_ range: Range<Int>, rowsAtOnce: Int, _ connection: Connection) throws {
    guard !range.isEmpty else { return }
    let row = "(?" + String(repeating: ",?", count: columnCount - 1) + ")"
    let sql = head + row + String(repeating: "," + row, count: rowsAtOnce - 1)
    let (width, cells, text) = (rowsAtOnce * columnCount, cells.elements, text.bytes)
    try connection.withStatement(sql) { statement in
      let handle = statement.handle
      for start in stride(from: range.lowerBound, to: range.upperBound, by: width) {
        for index in 0..<width {
          // A parameter keeps its value from one run to the next, and many never change.
          let last = start > range.lowerBound ? cells[start &+ index &- width] : nil
          let parameter = Int32(truncatingIfNeeded: index &+ 1)
          switch cells[start &+ index] {
          case .null:
            if case .null = last { continue }
            try connection.check(sqlite3_bind_null(handle, parameter))
          case .integer(let integer):
            if case .integer(integer) = last { continue }
            try connection.check(sqlite3_bind_int64(handle, parameter, integer))
          case .text(let offset, let count):
            let bytes = text.part(Int(offset)..<Int(offset) + Int(count))
            try connection.check(statement.bind(bytes, at: index, copying: false))
          case .blob(let offset, let count):
            let bytes = text.part(Int(offset)..<Int(offset) + Int(count))
            try connection.check(
              sqlite3_bind_blob64(handle, parameter, bytes.start, UInt64(bytes.count), nil))
          }
        }
        _ = try connection.step(statement)
        statement.reset()
      }
    }
  }
}
