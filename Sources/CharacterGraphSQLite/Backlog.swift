import CharacterGraphSupport
import Dispatch

/// Runs a connection's writes on another thread, in order, while the caller prepares the next.
///
/// The connection is still used by one thread at a time: the caller gets it only through
/// `connection`, which first waits for the backlog.
package final class Backlog {
  private struct State {
    var pending = 0
    var error: (any Error)?
  }

  /// Only one thread at a time touches these, and `state` orders their turns.
  private struct Job: @unchecked Sendable {
    let connection: Connection
    let body: (Connection) throws -> Void
  }

  private typealias Write = (sql: String, arguments: [SQLValue])

  private static let mostPending = 8
  private static let writesPerJob = 4000
  private static let bytesPerJob = 1 << 20

  private let owned: Connection
  private var worker: (queue: DispatchQueue, state: Monitor<State>)?
  private var mayBeBusy = false
  /// They come after every job so far.
  private var writes: [Write] = []
  private var writtenBytes = 0

  package init(_ connection: Connection) { owned = connection }

  /// Throws the error of an earlier job, after which no later one has run.
  package var connection: Connection {
    get throws {
      try finish()
      // A few writes are not worth waking a thread for.
      if !writes.isEmpty { try takeWrites()(owned) }
      return owned
    }
  }

  /// Runs a statement in its turn. Its arguments must not borrow their bytes.
  package func run(_ sql: String, _ arguments: [SQLValue]) throws {
    writes.append((sql, arguments))
    for argument in arguments { writtenBytes += argument.size }
    if writes.count == Self.writesPerJob || writtenBytes > Self.bytesPerJob { try submitWrites() }
  }

  package func run(_ sql: String, _ arguments: SQLValue...) throws { try run(sql, arguments) }

  /// Starts on the statements that wait.
  package func submitWrites() throws {
    if !writes.isEmpty { try enqueue(takeWrites()) }
  }

  /// It must not be called while a statement is stepping.
  package func submit(_ body: @escaping (Connection) throws -> Void) throws {
    try submitWrites()
    try enqueue(body)
  }

  private func takeWrites() -> (Connection) throws -> Void {
    defer { (writes, writtenBytes) = ([], 0) }
    return { [writes] connection in
      for (sql, arguments) in writes { try connection.forEachRow(sql, arguments) { _ in } }
    }
  }

  private func enqueue(_ body: @escaping (Connection) throws -> Void) throws {
    let (queue, state) =
      worker ?? (DispatchQueue(label: "CharacterGraph.backlog"), Monitor(State()))
    (worker, mayBeBusy) = ((queue, state), true)
    try state.wait {
      $0.pending < Self.mostPending
    } then: {
      if let error = $0.error { throw error }
      $0.pending += 1
    }
    // The job lets go of the connection before it is done, so that this thread never closes it.
    let job = Monitor<Job?>(Job(connection: owned, body: body))
    queue.async {
      let result = Result {
        guard let job = job.withLock({ $0.take() }), state.withLock({ $0.error == nil }) else {
          return
        }
        try job.body(job.connection)
      }
      state.withLock {
        if case .failure(let error) = result { $0.error = error }
        $0.pending -= 1
      }
    }
  }

  /// Waits for every job, and throws if one failed.
  package func finish() throws {
    guard mayBeBusy, let state = worker?.state else { return }
    try state.wait {
      $0.pending == 0
    } then: {
      if let error = $0.error { throw error }
    }
    mayBeBusy = false
  }
}

extension SQLValue {
  fileprivate var size: Int {
    switch self {
    case .string(let text): text.utf8.count
    case .blob(let bytes): bytes.count
    default: 0
    }
  }
}
