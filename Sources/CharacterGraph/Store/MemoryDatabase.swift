import CharacterGraphSQLite
import CharacterGraphSupport

/// A database with no file. It has one connection, so reads wait while a write is under way.
final class MemoryDatabase: Database {
  private let connection: Monitor<Connection>

  init() throws {
    let connection = try Connection(filename: ":memory:", name: "the store", .creating)
    try Schema.latest.migrate(connection)
    self.connection = Monitor(connection)
  }

  var file: DatabaseFile? { nil }

  func read<Result>(_ cancellation: Cancellation, _ body: (Snapshot) throws -> Result) throws
    -> Result
  {
    try write(WriteRequest(cancellation, commits: false)) { try body($0.snapshot) }
  }

  func write<Result>(_ request: WriteRequest, _ body: (Transaction) throws -> Result) throws
    -> Result
  {
    try connection.withLock { connection in
      try connection.execute("BEGIN")
      return try connection.finishTransaction(
        request.cancellation, committing: request.commits, command: request.command, body)
    }
  }

  func dataVersion() -> Int? { nil }

  func close() {}
}
