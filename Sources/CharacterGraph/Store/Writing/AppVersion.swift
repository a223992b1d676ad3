import CharacterGraphSQLite

/// The version of an app's records. Only a store that an app has migrated has the table.
struct AppVersion {
  let transaction: Transaction

  /// Stores the version if it is above the stored one, and says whether it was.
  func raise(to version: Int) throws -> Bool {
    let connection = try transaction.backlog.connection
    try connection.execute(
      "CREATE TABLE IF NOT EXISTS app_version (version INTEGER NOT NULL) STRICT")
    guard try connection.integer("SELECT coalesce(max(version), 0) FROM app_version") < version
    else { return false }
    try connection.run("INSERT INTO app_version VALUES (?)", .int(version))
    return true
  }
}
