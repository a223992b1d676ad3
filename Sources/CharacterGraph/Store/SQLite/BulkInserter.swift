import CharacterGraphSQLite
import StreamingJSON

/// Inserts rows many to a statement, which spares SQLite opening its cursors for each one.
///
/// Append a row's cells in the order of `columns`, then call `endRow()`. Rows are not in the table
/// until `finish()`.
struct BulkInserter: ~Copyable {
  enum Cell: BitwiseCopyable, Equatable {
    case null
    case integer(Int64)
    case text(start: Int, count: Int)
  }

  private static let rowsPerStatement = 200
  private static let textPerStatement = 1 << 20

  private let connection: Connection
  private let head: String
  private let columnCount: Int
  private var fullStatement: Statement?
  private var cells = FlatArray<Cell>()
  /// What `fullStatement` was last given. A parameter keeps its value, and many never change.
  private var bound = FlatArray<Cell>()
  private var text = FlatArray<UInt8>()

  init(_ connection: Connection, table: String, columns: [String]) {
    self.connection = connection
    // With OR FAIL there is no journal for undoing one statement; we undo the whole transaction.
    head = "INSERT OR FAIL INTO \(table) (\(columns.joined(separator: ", "))) VALUES "
    columnCount = columns.count
  }

  @inline(__always)
  mutating func append(_ integer: some BinaryInteger) { cells.append(.integer(Int64(integer))) }

  @inline(__always)
  mutating func append(_ bytes: Bytes?) {
    guard let bytes else { return cells.append(.null) }
    cells.append(.text(start: text.count, count: bytes.count))
    text.append(bytes)
  }

  @inline(__always)
  mutating func endRow() throws {
    if cells.count == columnCount &* Self.rowsPerStatement {
      try runFullStatement()
    } else if text.count > Self.textPerStatement {
      try finish()
    }
  }

  /// Inserts the rows that are left over, one at a time.
  mutating func finish() throws {
    guard !cells.isEmpty else { return }
    let statement = try prepare(rows: 1)
    for start in stride(from: 0, to: cells.count, by: columnCount) {
      for column in 0..<columnCount { try bind(cells[start + column], to: statement, at: column) }
      try run(statement)
    }
    clear()
  }

  private mutating func runFullStatement() throws {
    let statement = try fullStatement ?? prepare(rows: Self.rowsPerStatement)
    if fullStatement == nil {
      fullStatement = statement
      bound.append(repeating: .null, count: cells.count)
    }
    for index in cells.indices {
      switch (cells[index], bound[index]) {
      case (.null, .null): continue
      case (.integer(let new), .integer(let old)) where new == old: continue
      default: try bind(cells[index], to: statement, at: index)
      }
    }
    try run(statement)
    swap(&cells, &bound)
    clear()
  }

  @inline(__always)
  private func bind(_ cell: Cell, to statement: Statement, at index: Int) throws {
    let parameter = Int32(truncatingIfNeeded: index &+ 1)
    let code =
      switch cell {
      case .null: sqlite3_bind_null(statement.handle, parameter)
      case .integer(let integer): sqlite3_bind_int64(statement.handle, parameter, integer)
      case .text(let start, let count):
        statement.bind(text.bytes.part(start..<start + count), at: index, copying: false)
      }
    try connection.check(code)
  }

  private func prepare(rows: Int) throws -> Statement {
    let row = "(" + repeatElement("?", count: columnCount).joined(separator: ",") + ")"
    return try connection.prepare(head + repeatElement(row, count: rows).joined(separator: ","))
  }

  private func run(_ statement: Statement) throws {
    defer { statement.reset() }
    _ = try connection.step(statement)
  }

  private mutating func clear() {
    cells.truncate(to: 0)
    text.truncate(to: 0)
  }
}
