import CharacterGraphCSQLite
import CharacterGraphSupport

/// One SQLite connection. Only one thread at a time may use it.
package final class Connection {
  package enum Access {
    case readOnly, existing, creating
    /// Read-only, with no locks and no write-ahead log: the file must not change meanwhile.
    case immutable
  }

  /// Such as 3037000 for 3.37.0.
  package static var libraryVersion: Int { Int(sqlite3_libversion_number()) }

  /// Spares every allocation a lock, which SQLite takes only to count memory. It holds for the whole
  /// process, so only a program may ask for it, and before its first connection.
  package static func stopCountingMemory() { stop_counting_sqlite_memory() }

  /// Well above the number of statements that any one job repeats.
  private static let mostIdleStatements = 128

  package let handle: OpaquePointer
  /// Turns SQLite's errors into those that are thrown.
  package var translate: (SQLiteError) -> any Error
  /// The latest last. Looking back for one of a loop's few statements is quicker than hashing its SQL.
  private var idleStatements: [(sql: String, statement: Statement)] = []

  /// - Parameter vfs: The name of a registered SQLite file system; nil is the system's.
  package init(
    filename: String, _ access: Access, vfs: String? = nil,
    translate: @escaping (SQLiteError) -> any Error = { $0 }
  ) throws {
    let mode =
      switch access {
      case .readOnly: SQLITE_OPEN_READONLY
      case .immutable: SQLITE_OPEN_READONLY | SQLITE_OPEN_URI
      case .existing: SQLITE_OPEN_READWRITE
      case .creating: SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
      }
    var opened: OpaquePointer?
    let name = access == .immutable ? Self.immutableURI(filename) : filename
    let code = sqlite3_open_v2(SystemText.cString(name), &opened, mode | SQLITE_OPEN_NOMUTEX, vfs)
    guard code == SQLITE_OK, let opened else {
      defer { sqlite3_close(opened) }
      throw translate(SQLiteError(code, from: opened))
    }
    sqlite3_extended_result_codes(opened, 1)
    // Apple's SQLite would leave the log's files behind.
    var keepsLog: Int32 = 0
    sqlite3_file_control(opened, "main", SQLITE_FCNTL_PERSIST_WAL, &keepsLog)
    handle = opened
    self.translate = translate
  }

  private static func immutableURI(_ path: String) -> String {
    let escaped = SystemText.bytes(path).map { ($0 < 16 ? "%0" : "%") + String($0, radix: 16) }
    return "file:\(escaped.joined())?immutable=1"
  }

  deinit {
    idleStatements.removeAll()
    sqlite3_close_v2(handle)
  }

  /// How many rows the last statement inserted, updated or deleted.
  package var changes: Int { Int(sqlite3_changes(handle)) }

  package var isInTransaction: Bool { sqlite3_get_autocommit(handle) == 0 }

  /// Whether its file has been removed, renamed or replaced since it was opened.
  package var hasMoved: Bool {
    var hasMoved: Int32 = 0
    sqlite3_file_control(handle, "main", SQLITE_FCNTL_HAS_MOVED, &hasMoved)
    return hasMoved != 0
  }

  /// Whether it fails to read because it may not make the files that go with the database.
  package var lacksCompanions: Bool {
    let code = sqlite3_exec(handle, "PRAGMA schema_version", nil, nil, nil)
    return [SQLITE_CANTOPEN, SQLITE_READONLY].contains(code & 0xFF)
  }

  /// How long a statement waits for a lock.
  package func setBusyTimeout(_ timeout: Duration) {
    let milliseconds = min(max(timeout / .milliseconds(1), 0), Double(Int32.max))
    sqlite3_busy_timeout(handle, Int32(milliseconds))
  }

  /// Runs `body` so that its statements fail as interrupted once they are cancelled.
  package func interruptible<Result>(by cancellation: Cancellation, _ body: () throws -> Result)
    rethrows
    -> Result
  {
    sqlite3_progress_handler(
      handle, 20_000,
      { context in
        let cancellation = context.map { Unmanaged<Cancellation>.fromOpaque($0) }
        return cancellation?.takeUnretainedValue().isCancelled == true ? 1 : 0
      }, Unmanaged.passUnretained(cancellation).toOpaque())
    defer { withExtendedLifetime(cancellation) { sqlite3_progress_handler(handle, 0, nil, nil) } }
    return try body()
  }

  /// Runs `body` with a larger cache of pages, for work that visits them in no order.
  package func withCache<Result>(megabytes: Int, _ body: () throws -> Result) throws -> Result {
    let usual = try integer("PRAGMA cache_size")
    try execute("PRAGMA cache_size = -\(megabytes * 1024)")
    defer { try? execute("PRAGMA cache_size = \(usual)") }
    return try body()
  }

  /// Runs any number of statements that have no parameters.
  package func execute(_ script: String) throws {
    let code = sqlite3_exec(handle, script, nil, nil, nil)
    if code != SQLITE_OK { throw error(code, in: script) }
  }

  /// Replaces the other's database with this one's (`sqlite3_backup_step`). Call it in a read.
  package func copy(to other: Connection, _ cancellation: Cancellation) throws {
    guard let backup = sqlite3_backup_init(other.handle, "main", handle, "main") else {
      throw other.error(sqlite3_extended_errcode(other.handle), in: nil)
    }
    defer { sqlite3_backup_finish(backup) }
    var code = SQLITE_OK
    while code == SQLITE_OK {
      try cancellation.check()
      code = sqlite3_backup_step(backup, 256)
    }
    if code != SQLITE_DONE { throw other.translate(SQLiteError(code, from: nil)) }
  }

  package func run(_ sql: String, _ arguments: SQLValue...) throws {
    try forEachRow(sql, arguments) { _ in }
  }

  package func forEachRow(_ sql: String, _ arguments: [SQLValue] = [], _ body: (Row) throws -> Void)
    throws
  {
    try withStatement(sql, arguments) { statement in
      while let row = try step(statement) { try body(row) }
    }
  }

  package func rows<Value>(_ sql: String, _ arguments: SQLValue..., as value: (Row) throws -> Value)
    throws
    -> [Value]
  {
    var values: [Value] = []
    try forEachRow(sql, arguments) { values.append(try value($0)) }
    return values
  }

  package func first<Value>(
    _ sql: String, _ arguments: SQLValue..., as value: (Row) throws -> Value
  ) throws
    -> Value?
  {
    try withStatement(sql, arguments) { try step($0).map(value) }
  }

  /// The first column of the first row, or 0.
  package func integer(_ sql: String, _ arguments: SQLValue...) throws -> Int {
    try withStatement(sql, arguments) { try step($0)?.int(0) ?? 0 }
  }

  private func prepare(_ sql: String) throws -> Statement {
    var prepared: OpaquePointer?
    let code = sqlite3_prepare_v2(handle, sql, -1, &prepared, nil)
    guard code == SQLITE_OK else { throw error(code, in: sql) }
    guard let prepared else { throw translate(SQLiteError(SQLITE_MISUSE, from: nil, sql: sql)) }
    return Statement(handle: prepared)
  }

  /// The next row, which is valid until the statement steps again.
  func step(_ statement: Statement) throws -> Row? {
    let code = sqlite3_step(statement.handle)
    if code == SQLITE_ROW { return Row(handle: statement.handle) }
    if code == SQLITE_DONE { return nil }
    throw error(code, in: statement.sql)
  }

  @inline(__always)
  func check(_ code: Int32) throws {
    if code != SQLITE_OK { throw error(code, in: nil) }
  }

  /// A statement leaves the cache while it runs, so that `body` may run the same SQL.
  func withStatement<Result>(
    _ sql: String, _ arguments: [SQLValue] = [], _ body: (Statement) throws -> Result
  ) throws -> Result {
    let place = idleStatements.lastIndex { $0.sql.utf8.count == sql.utf8.count && $0.sql == sql }
    let statement = try place.map { idleStatements.remove(at: $0).statement } ?? prepare(sql)
    defer {
      statement.reset()
      if idleStatements.count >= Self.mostIdleStatements { idleStatements.removeFirst() }
      idleStatements.append((sql, statement))
    }
    for (index, argument) in arguments.enumerated() {
      try check(statement.bind(argument, at: index))
    }
    return try body(statement)
  }

  private func error(_ code: Int32, in sql: String?) -> any Error {
    translate(SQLiteError(code, from: handle, sql: sql))
  }
}
