import CharacterGraphSQLite
import CharacterGraphSupport

/// The stored format, and the way to it from every earlier one.
struct Schema: Sendable {
  struct Migration: Sendable {
    let script: String
    /// A table that it adds, by which a file that has lost its version is dated.
    let newTable: String
    /// What SQL alone cannot do. It runs after the script.
    var finish: Migrator.Step = { _ in }
  }

  /// To change the format, edit `schema.sql`, raise its `user_version`, append a migration here,
  /// and add a database of the new format to the tests' fixtures.
  static let latest = Schema(migrations: [
    Migration(script: EmbeddedSQL.format2SQL, newTable: "collection", finish: AddressMigration.run),
    Migration(script: EmbeddedSQL.format3SQL, newTable: "statement", finish: PinMigration.run),
  ])

  /// As set by `schema.sql`.
  static let applicationID = 1_128_747_592

  /// The first takes version 1 to version 2, and so on.
  let migrations: [Migration]

  var version: Int { migrator.version }

  private var migrator: Migrator {
    Migrator(
      applicationID: Self.applicationID, create: { try $0.execute(EmbeddedSQL.schemaSQL) },
      migrations: migrations.map { migration in
        { connection in
          try connection.execute(migration.script)
          try migration.finish(connection)
        }
      })
  }

  /// Throws if the file is not ours to use.
  func status(of connection: Connection, name: String) throws -> Migrator.Status {
    switch try migrator.status(of: connection) {
    case .foreign:
      throw try restoredFromDump(connection, name: name) ?? .notOurs(name)
    case .newer(let stored):
      throw GraphError(
        .incompatibleDatabase,
        "\(name) is from a newer version: its format is \(stored), and this one reads up to \(version)",
        advice: "Upgrade to open it. The file was left as it is.")
    case let status:
      return status
    }
  }

  /// The error for a file that has our tables, but not the header that `.dump` leaves out.
  private func restoredFromDump(_ connection: Connection, name: String) throws -> GraphError? {
    let tables = Set(try connection.rows("SELECT name FROM sqlite_master") { $0.string(0) })
    guard try connection.integer("PRAGMA application_id") == 0,
      tables.isSuperset(of: ["node", "link", "backlink", "stated_list", "name_search"])
    else { return nil }
    let version = 1 + migrations.prefix { tables.contains($0.newTable) }.count
    let repair = "PRAGMA application_id = \(Self.applicationID); PRAGMA user_version = \(version)"
    return GraphError(
      .incompatibleDatabase,
      "\(name) was restored from a SQL dump, which leaves out the two numbers that mark its format",
      advice: "Put them back with: sqlite3 \(Wording.shellWord(name)) '\(repair)'")
  }

  /// Creates the database or brings it up to date, in the caller's transaction.
  func migrate(_ connection: Connection) throws { try migrator.migrate(connection) }
}
