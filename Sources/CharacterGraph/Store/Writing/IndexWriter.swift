import CharacterGraphSQLite
import CharacterGraphSupport

/// Makes and drops the indexes that apps ask for. SQLite keeps them up to date.
struct IndexWriter {
  let connection: Connection

  func createIndex(on name: String) throws {
    let field = StoredField(name)
    guard name != "id", name != "name" else { return }
    guard field.isIndexable else {
      throw GraphError(
        .invalidArgument, "\(Wording.quoted(name)) cannot have an index",
        advice: "An index is on an attribute whose keys are ASCII letters, digits, spaces, _ and -."
      )
    }
    // SQLite uses an index only for the very expression that made it, which a version may change.
    let statement = "CREATE INDEX \(index(name)) ON node (\(field.value))"
    let matches = try connection.integer(
      "SELECT count(*) FROM sqlite_schema WHERE sql = ?", .text(statement))
    guard matches == 0 else { return }
    try dropIndex(on: name)
    try connection.execute(statement)
  }

  func dropIndex(on name: String) throws {
    guard StoredField(name).isIndexable else { return }
    try connection.execute("DROP INDEX IF EXISTS \(index(name))")
  }

  /// SQLite's names ignore letter case, and keys do not. An indexable field has no quote or `^`.
  private func index(_ name: String) -> String {
    "\"field:\(name.map { $0.isUppercase ? "^\($0)" : "\($0)" }.joined())\""
  }
}
