import CharacterGraphSQLite
import CharacterGraphSupport

/// A database in a file that other threads and processes may be using.
///
/// Writes go through a write-ahead log, so that readers are answered meanwhile. The last connection
/// to close leaves that mode, so that a database at rest is one file. The write that creates a
/// database has no readers to serve, and skips the log.
final class FileDatabase: Database {
  private struct State {
    var isOurs = false
    var hasWritten = false
  }

  private let place: DatabaseFile
  private let mode: OpeningMode
  private let timeout: Duration
  private let schema: Schema
  private let pool: ConnectionPool
  private let copies: MigratedCopies
  private let watcher = CommitWatcher()
  private let state = Monitor(State())

  /// Touches nothing. The first write creates the file, if the mode allows it.
  init(
    path: String, mode: OpeningMode = .create, timeout: Duration = .seconds(60),
    schema: Schema = .latest, vfs: String? = nil
  ) throws {
    place = try DatabaseFile(path)
    pool = ConnectionPool(place, isReadOnly: !mode.writes, timeout: timeout, vfs: vfs)
    copies = MigratedCopies(of: place, schema: schema)
    self.mode = mode
    self.timeout = timeout
    self.schema = schema
  }

  deinit { close() }

  var file: DatabaseFile? { place }

  /// Creates the database if there is none and the mode allows it. One that is there is only read.
  func prepare() throws {
    do {
      try read(Cancellation()) { _ in }
    } catch let error as GraphError where error.code == .notFound && mode.creates {
      try write(WriteRequest()) { _ in }
    }
  }

  func read<Result>(_ cancellation: Cancellation, _ body: (Snapshot) throws -> Result) throws
    -> Result
  {
    var exists = false
    defer { if !exists { removeRemainsOfKilledWriter() } }
    guard place.status != nil else { throw place.missing }
    return try pool.withReader { connection in
      try connection.execute("BEGIN")
      return try connection.finishTransaction(cancellation, committing: false) { transaction in
        let status = try status(of: connection)
        exists = status != .blank
        guard exists else { throw place.missing }
        guard case .outdated = status else { return try body(transaction.snapshot) }
        return try copies.read(connection, cancellation, body)
      }
    }
  }

  func write<Result>(_ request: WriteRequest, _ body: (Transaction) throws -> Result) throws
    -> Result
  {
    try place.requireRegular()
    guard mode.creates || place.status != nil else { throw place.missing }
    if !request.commits, let copy = try copyIfUntouchable(request.cancellation) {
      try copy.execute("BEGIN")
      return try finishWrite(copy, request, body)
    }
    guard mode.writes else { throw GraphError(.refused, "\(place.name) was opened read-only") }
    var turn = WriterTurn(request, name: place.name, timeout: timeout)
    let lock = try turn.wait { try WriterLock(place) }
    defer { withExtendedLifetime(lock) {} }
    return try pool.withWriter(creating: mode.creates) { connection in
      // A first write only appends. A later one looks rows up, in indexes that should stay in memory.
      let cacheSize = try begin(connection, in: &turn) == .blank ? 2 : 24
      let result = try connection.withCache(megabytes: cacheSize) {
        try finishWrite(connection, request, body)
      }
      if request.vacuums { try connection.execute("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)") }
      // The last to close may be a program that cannot write, and would leave the commit in the log.
      try? connection.execute(Self.checkpoint)
      return result
    }
  }

  func dataVersion() -> Int? { place.status?.size ?? 0 > 0 ? watcher.changes(in: pool) : nil }

  func close() {
    watcher.disconnect()
    copies.removeAll()
    let state = state.withLock { state in
      defer { state = State() }
      return state
    }
    guard let last = pool.takeLast(), state.isOurs, mode.writes else { return }
    last.setBusyTimeout(.zero)
    removeRemainsOfKilledWriter()
    // It fails while anyone else has the file open, and then falls to them. A writer tries for a
    // moment, in case they are on their way out.
    for attempt in 0..<(state.hasWritten ? 20 : 1) where FileSystem.exists(place.log) {
      if attempt > 0 { SystemThread.sleep(milliseconds: 5) }
      guard let lock = try? WriterLock(place) else { continue }
      withExtendedLifetime(lock) {
        try? last.execute(Self.checkpoint + "; PRAGMA journal_mode = DELETE")
      }
    }
  }

  /// Copies the log into the file, as far as reads under way allow. It waits for nobody.
  private static let checkpoint = "PRAGMA wal_checkpoint(PASSIVE)"

  /// The migration is part of the write, so one that fails leaves the old format.
  private func finishWrite<Result>(
    _ connection: Connection, _ request: WriteRequest, _ body: (Transaction) throws -> Result
  ) throws -> Result {
    try connection.finishTransaction(
      request.cancellation, committing: request.commits, command: request.command
    ) {
      try schema.migrate(connection)
      return try body($0)
    }
  }

  /// A temporary copy for a dry run, which must not touch a read-only store or an older format.
  private func copyIfUntouchable(_ cancellation: Cancellation) throws -> Connection? {
    guard place.status != nil else { return nil }
    return try pool.withReader { connection in
      try connection.execute("BEGIN")
      return try connection.finishTransaction(cancellation, committing: false) { _ in
        guard try ![.blank, .current].contains(status(of: connection)) || !mode.writes else {
          return nil
        }
        return try copies.copy(connection, cancellation)
      }
    }
  }

  /// Begins a write transaction, once programs that know nothing of our lock allow it.
  private func begin(_ connection: Connection, in turn: inout WriterTurn) throws -> Migrator.Status
  {
    defer { connection.setBusyTimeout(timeout) }
    // While SQLite waits for readers to leave, it keeps new ones out. That gets a writer past a
    // stream of short reads, but slows them all, so it is allowed only now and then.
    var nextWait = ContinuousClock.now
    return try turn.wait {
      let waits = nextWait <= .now
      if waits { nextWait = .now + .seconds(5) }
      connection.setBusyTimeout(waits ? .milliseconds(100) : .zero)
      do {
        let status = try status(of: connection)
        guard status != .blank || mode.creates else { throw place.missing }
        state.withLock { $0.hasWritten = true }
        // Large pages make for shallower trees, and a tenth less time in a large import.
        try connection.execute(
          status == .blank ? "PRAGMA page_size = 16384" : "PRAGMA journal_mode = WAL")
        // EXTRA also syncs the folder once a rollback journal is gone, which is when it commits.
        try connection.execute(
          """
          PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; PRAGMA journal_size_limit = 4194304;
          PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE
          """)
        return status
      } catch let error as GraphError where error.code == .busy {
        return nil
      }
    }
  }

  private func status(of connection: Connection) throws -> Migrator.Status {
    state.withLock { $0.isOurs = false }
    let status = try schema.status(of: connection, name: place.name)
    state.withLock { $0.isOurs = true }
    return status
  }

  /// Taking over its lock and letting go of it removes that, and the empty file of a first write.
  private func removeRemainsOfKilledWriter() {
    if mode.writes, FileSystem.exists(place.lock) { _ = try? WriterLock(place) }
  }
}
