import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads studios and their members.
struct StudioReader {
  let connection: Connection

  func all() throws -> [Studio] {
    try connection.rows(
      "SELECT name, (SELECT count(*) FROM membership WHERE studio = key) FROM studio ORDER BY key"
    ) { Studio(name: $0.string(0) ?? "", characterCount: $0.int(1)) }
  }

  /// The studios whose names differ from `name` at most in case, accents and punctuation.
  private func studios(namedLike name: String) throws -> [(key: Int, name: String)] {
    try connection.rows(
      "SELECT key, name FROM studio WHERE search_name = ?", .text(SearchName.of(name))
    ) { ($0.int(0), $0.string(1) ?? "") }
  }

  /// The studio that someone means by `name`.
  func key(matching name: String) throws -> Int {
    let similar = try studios(namedLike: name)
    if let match = similar.first(where: { $0.name.folded == name.trimmed.folded })
      ?? similar.first(where: { $0.name.unaccented == name.trimmed.unaccented })
    {
      return match.key
    }
    let near = Spelling.nearest(to: name, among: try all().map(\.name)).first
    throw GraphError(
      .notFound, "there is no studio \(Wording.quoted(name))",
      advice: near.map { "Did you mean \(Wording.quoted($0))?" }
        ?? "To see them all, use \(.listingStudios).")
  }

  /// The studio whose name differs from this one at most in case.
  func storedKey(named name: String) throws -> Int? {
    try studios(namedLike: name).first { $0.name.folded == name.folded }?.key
  }

  /// The key that the next new studio gets.
  func nextKey() throws -> Int {
    try connection.integer("SELECT coalesce(max(key) + 1, 0) FROM studio")
  }

  func name(of studio: Int) throws -> String {
    try connection.first("SELECT name FROM studio WHERE key = ?", .int(studio)) {
      $0.string(0) ?? ""
    } ?? ""
  }

  func count() throws -> Int { try connection.integer("SELECT count(*) FROM studio") }

  func keys(of node: NodeKey) throws -> [Int] {
    try connection.rows(
      "SELECT studio FROM membership WHERE node = ? ORDER BY position", .int(node)
    ) { $0.int(0) }
  }

  func names(of node: NodeKey) throws -> [String] {
    try connection.rows(
      "SELECT name FROM membership JOIN studio ON key = studio WHERE node = ? ORDER BY position",
      .int(node)
    ) { $0.string(0) ?? "" }
  }
}
