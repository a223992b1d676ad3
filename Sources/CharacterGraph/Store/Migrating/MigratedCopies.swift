import CharacterGraphSQLite
import CharacterGraphSupport

/// Lets a file of any older format be read without changing it: the read is of a temporary copy,
/// which has been migrated. A copy serves until the file changes.
final class MigratedCopies: Sendable {
  private let file: DatabaseFile
  private let schema: Schema
  private let idle = Monitor<[(copy: Connection, original: [FileStatus?])]>([])

  init(of file: DatabaseFile, schema: Schema) {
    self.file = file
    self.schema = schema
  }

  /// - Parameter original: A connection to the file, inside a read.
  func read<Result>(
    _ original: Connection, _ cancellation: Cancellation, _ body: (Snapshot) throws -> Result
  ) throws -> Result {
    // A commit may reach a log between the start of the read and this, so no copy of one is kept.
    let status = [file.status, FileStatus(path: file.log)]
    let kept = idle.withLock { idle in
      idle.removeAll { $0.original != status }
      return idle.popLast()?.copy
    }
    let connection = try kept ?? migrated(copy(original, cancellation), cancellation)
    defer { if status[1]?.size ?? 0 == 0 { idle.withLock { $0.append((connection, status)) } } }
    try connection.execute("BEGIN")
    return try connection.finishTransaction(cancellation, committing: false) {
      try body($0.snapshot)
    }
  }

  /// A copy as it is, in a temporary file that SQLite removes.
  func copy(_ original: Connection, _ cancellation: Cancellation) throws -> Connection {
    let copy = try Connection(filename: "", name: "a temporary copy of \(file.name)", .creating)
    try original.copy(to: copy, cancellation)
    copy.translate = original.translate
    return copy
  }

  func removeAll() { idle.withLock { $0 = [] } }

  private func migrated(_ copy: Connection, _ cancellation: Cancellation) throws -> Connection {
    try copy.execute("BEGIN")
    try copy.finishTransaction(cancellation, committing: true) { _ in try schema.migrate(copy) }
    return copy
  }
}
