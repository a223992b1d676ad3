import CharacterGraphSQLite
import CharacterGraphSupport

extension Connection {
  /// A connection whose errors are `GraphError`s that call the database `name`.
  convenience init(filename: String, name: String, _ access: Access, vfs: String? = nil) throws {
    guard Self.libraryVersion >= 3_037_000 else {
      throw GraphError(
        .incompatibleDatabase,
        "this system has SQLite 3.\(Self.libraryVersion / 1000 % 1000)",
        advice: "Upgrade it to 3.37 or later.")
    }
    try self.init(filename: filename, access, vfs: vfs) { error in
      if error.cause == .interrupted {
        CancellationError()
      } else {
        GraphError(error, database: name)
      }
    }
  }
}

/// For a program that has SQLite to itself. An app may have other users of it.
package enum SQLiteProcess {
  /// Call it before any database is opened.
  package static func prepare() { Connection.stopCountingMemory() }
}

extension GraphError {
  init(_ error: SQLiteError, database name: String) {
    switch error.cause {
    case .busy:
      self.init(
        .busy, "\(name) is locked by another program", advice: "Try again when it has finished.")
    case .notADatabase:
      self = .notOurs(name)
    case .statement where error.message.hasPrefix("no such module"):
      self.init(
        .incompatibleDatabase, "this system's SQLite cannot read \(name): \(error.message)",
        advice: "Use a SQLite that was built with FTS5.")
    // Our statements fit our schema, so one that misses a part has met a file that no longer does.
    case .corrupt, .constraint,
      .statement
    where ["no such ", "table ", "malformed "].contains(where: error.message.hasPrefix):
      self = .damaged("\(name): \(error)")
    case .statement:
      self.init(
        .inputOutput,
        "\(name): \(error) (SQLite's code \(error.extendedCode), in: \(Wording.clipped(error.sql ?? "")))"
      )
    case .tooLarge:
      self.init(.invalidInput, "a value is larger than SQLite's limit of 1 GB")
    case .interrupted, .outOfMemory, .readOnly, .other:
      self.init(.inputOutput, "\(name): \(error)")
    }
  }

  static func notOurs(_ name: String) -> GraphError {
    GraphError(
      .incompatibleDatabase, "\(name) is not a CharacterGraph database",
      advice: "The file was left as it is. Choose another with \(.databasePath).")
  }
}
