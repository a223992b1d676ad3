import CharacterGraphSQLite
import CharacterGraphSupport

/// Where a graph is kept, with blocking transactions on it. Any thread may call it.
protocol Database: AnyObject, Sendable {
  /// Nil in memory.
  var file: DatabaseFile? { get }

  /// Runs `body` on one unchanging state of the graph.
  func read<Result>(_ cancellation: Cancellation, _ body: (Snapshot) throws -> Result) throws
    -> Result

  /// Runs `body` in a transaction, which is undone if it throws, and durable once this returns.
  func write<Result>(_ request: WriteRequest, _ body: (Transaction) throws -> Result) throws
    -> Result

  /// A number that differs after any connection or process has committed, and at times without that.
  /// It waits for no lock. Nil while there is no file.
  func dataVersion() throws -> Int?

  /// Lets go of the file. A later transaction opens it again.
  func close()
}

struct WriteRequest {
  var cancellation: Cancellation
  /// False undoes the transaction even when it succeeds.
  var commits: Bool
  /// Called once if the write has to wait for another.
  var onWait: () -> Void
  /// What to call its step. With none, a write that changes the graph ends the history.
  var command: String?
  /// Whether the file is to be rebuilt afterwards, so that nothing deleted is left in it.
  var vacuums = false

  init(
    _ cancellation: Cancellation = Cancellation(), commits: Bool = true, command: String? = nil,
    onWait: @escaping () -> Void = {}
  ) {
    self.cancellation = cancellation
    self.commits = commits
    self.onWait = onWait
    self.command = command
  }
}

extension Connection {
  /// Runs `body` in the transaction that has been begun, and ends it.
  func finishTransaction<Result>(
    _ cancellation: Cancellation, committing: Bool, command: String? = nil,
    _ body: (Transaction) throws -> Result
  ) throws -> Result {
    // If the rollback fails too, the first error is the one worth reporting. SQLite then undoes
    // the transaction when the file is next opened.
    defer { if isInTransaction { try? execute("ROLLBACK") } }
    let result = try interruptible(by: cancellation) {
      let backlog = Backlog(self)
      defer { try? backlog.finish() }
      let journal = Journal(command: command)
      let result = try body(
        Transaction(backlog: backlog, cancellation: cancellation, journal: journal))
      try journal.end(backlog.connection)
      return result
    }
    try cancellation.check()
    if committing { try execute("COMMIT") }
    return result
  }
}
