import CharacterGraphSupport
import Dispatch

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A graph of characters in a SQLite file, or in memory.
///
///     let store = try CharacterStore(path: "characters.db")
///     try await store.importJSON(at: url)
///     let daffy = try await store.character(named: "Daffy Duck")
///     for friend in try await store.friends(of: daffy.id) { print(friend.displayName) }
///
/// Any number of tasks, stores and processes may use one file. Each method is one transaction, and
/// runs on a queue of the store's own, so it blocks neither its caller's actor nor the cooperative
/// pool. A method that throws, `GraphError` or `CancellationError`, has changed nothing.
public final class CharacterStore: Sendable {
  let database: any Database
  let keepsHistory: Bool
  let observers = Observers()
  private let readQueue = DispatchQueue(label: "CharacterGraph.read", attributes: .concurrent)
  private let writeQueue = DispatchQueue(label: "CharacterGraph.write")

  init(database: any Database, keepsHistory: Bool = false) {
    self.database = database
    self.keepsHistory = keepsHistory
  }

  /// Opens the database at `path`, creating it if need be and if the mode allows.
  ///
  /// Throws, and leaves the file as it is, if it is something else or is from a newer version.
  ///
  /// - Parameters:
  ///   - path: The file.
  ///   - mode: Whether it may be created, and written.
  ///   - timeout: How long a write waits for another store or process to finish its own.
  ///   - keepsHistory: Whether each write is a step that `undo()` takes back. If not, a write ends
  ///     whatever history the file has.
  public convenience init(
    path: String, mode: OpeningMode = .create, timeout: Duration = .seconds(60),
    keepsHistory: Bool = false
  ) throws {
    let database = try FileDatabase(path: path, mode: mode, timeout: timeout)
    try database.prepare()
    self.init(database: database, keepsHistory: keepsHistory)
  }

  /// As `init(path:mode:timeout:keepsHistory:)`, with a file's URL.
  public convenience init(
    url: URL, mode: OpeningMode = .create, timeout: Duration = .seconds(60),
    keepsHistory: Bool = false
  ) throws {
    try self.init(path: url.filePath(), mode: mode, timeout: timeout, keepsHistory: keepsHistory)
  }

  /// A store that touches nothing until it is used. Its first write creates the file, and a read
  /// before that throws `.notFound`.
  package static func onDemand(path: String, timeout: Duration = .seconds(60)) throws
    -> CharacterStore
  {
    CharacterStore(database: try FileDatabase(path: path, timeout: timeout), keepsHistory: true)
  }

  /// A new, empty store with no file, for tests and previews. Its reads wait for its writes.
  public static func inMemory(keepsHistory: Bool = false) throws -> CharacterStore {
    CharacterStore(database: try MemoryDatabase(), keepsHistory: keepsHistory)
  }

  /// The folder that the database is in, if it is a file.
  package var folder: String? { database.file.map { FilePaths.split($0.path).folder } }

  /// Waits for the writes under way, ends every observation, and leaves the database as one file.
  ///
  /// Releasing the store does the same, but at no certain time. Using it again reopens the file.
  public func close() async {
    await withCheckedContinuation { continuation in
      writeQueue.async { [database] in
        database.close()
        continuation.resume()
      }
    }
    observers.finish()
  }

  /// Runs any number of queries on one unchanging state of the graph.
  ///
  ///     let names = try await store.read { graph in
  ///       try graph.friends(of: graph.character(named: "Daffy Duck").id).map(\.displayName)
  ///     }
  public func read<Result: Sendable>(
    _ body: @escaping @Sendable (borrowing GraphSnapshot) throws -> Result
  ) async throws -> Result {
    try await Self.run(on: readQueue) { [database] in
      try database.read($0) { try body(GraphSnapshot(stored: $0)) }
    }
  }

  /// As the other `read`, but on the caller's thread, which it blocks.
  public func read<Result>(_ body: (borrowing GraphSnapshot) throws -> Result) throws -> Result {
    try database.read(Cancellation()) { try body(GraphSnapshot(stored: $0)) }
  }

  /// Makes changes without JSON, all of them or, if `body` throws, none.
  ///
  ///     try await store.write { graph in
  ///       try graph.save(GraphCharacter(id: 4, name: "Lola Bunny"))
  ///       try graph.link(4, to: 2)
  ///     }
  @discardableResult
  public func write<Result: Sendable>(
    _ body: @escaping @Sendable (borrowing GraphEditor) throws -> Result
  ) async throws -> Result {
    try await write(command: "write", onWait: {}, body)
  }

  /// - Parameter onWait: Called once if another writer keeps this one waiting.
  package func write<Result: Sendable>(
    command: String, onWait: @escaping @Sendable () -> Void,
    _ body: @escaping @Sendable (borrowing GraphEditor) throws -> Result
  ) async throws -> Result {
    let command = keepsHistory ? command : nil
    return try await writing { database, cancellation in
      try database.write(WriteRequest(cancellation, command: command, onWait: onWait)) {
        try GraphEditor.edit($0, body)
      }
    }
  }

  // MARK: Leaving the cooperative pool

  func writing<Result: Sendable>(
    commits: Bool = true, _ body: @escaping @Sendable (any Database, Cancellation) throws -> Result
  ) async throws -> Result {
    let result = try await Self.run(on: writeQueue) { [database] in try body(database, $0) }
    if commits { observers.notify() }
    return result
  }

  /// Runs blocking work that needs no turn among the writes.
  func offPool<Result: Sendable>(_ body: @escaping @Sendable (Cancellation) throws -> Result)
    async throws -> Result
  {
    try await Self.run(on: readQueue, body)
  }

  /// Work that is cancelled before its turn throws at once; work under way is asked to stop.
  private static func run<Result: Sendable>(
    on queue: DispatchQueue, _ body: @escaping @Sendable (Cancellation) throws -> Result
  ) async throws -> Result {
    let cancellation = Cancellation()
    let waiting = Monitor<CheckedContinuation<Result, any Error>?>(nil)
    @Sendable func withdraw() {
      waiting.withLock { $0.take() }?.resume(throwing: CancellationError())
    }
    return try await withTaskCancellationHandler {
      try await withCheckedThrowingContinuation { continuation in
        waiting.withLock { $0 = continuation }
        if cancellation.isCancelled { return withdraw() }
        queue.async {
          waiting.withLock { $0.take() }?.resume(with: Swift.Result { try body(cancellation) })
        }
      }
    } onCancel: {
      cancellation.cancel()
      withdraw()
    }
  }
}
