import CharacterGraphSQLite
import CharacterGraphSupport

/// The stored graph inside a write. It must not outlive the closure that it was passed to.
///
/// A ledger's writes run on another thread. Asking for a reader or a writer waits for them, so use
/// none that was asked for earlier while it commits.
struct Transaction {
  let backlog: Backlog
  let cancellation: Cancellation
  var journal = Journal()

  /// The graph with the changes so far.
  var snapshot: Snapshot {
    get throws { Snapshot(connection: try backlog.connection, cancellation: cancellation) }
  }

  var catalog: CatalogWriter {
    get throws { CatalogWriter(connection: try backlog.connection, journal: journal) }
  }
  var indexes: IndexWriter { get throws { IndexWriter(connection: try backlog.connection) } }

  /// Use one at a time: it remembers which nodes are hidden.
  func ledger() throws -> Ledger { try Ledger(NodeArchive(self)) }
}
