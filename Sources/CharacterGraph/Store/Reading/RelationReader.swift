import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads the relations. Names match whatever their case, spaces, `_` and `-`.
struct RelationReader {
  let connection: Connection

  private static let select = "SELECT key, name, path, target_kind, is_inferred FROM relation"

  /// In order of first appearance.
  func all() throws -> [Relation] {
    try connection.rows(Self.select + " ORDER BY key", as: Relation.init)
  }

  func namesByKey() throws -> [Int: String] {
    Dictionary(try all().map { ($0.key, $0.name) }) { first, _ in first }
  }

  /// The relation of that name, if there is one.
  func stored(named name: String) throws -> Relation? {
    let wanted = name.loose
    return try connection.first(Self.select + " WHERE name = ?", .text(name), as: Relation.init)
      ?? all().first { $0.name.loose == wanted }
  }

  /// Throws `.notFound` if there is none.
  func named(_ name: String) throws -> Relation {
    if let relation = try stored(named: name) { return relation }
    let known = try all().map(\.name)
    let near = Spelling.nearest(to: name, among: known).first
    throw GraphError(
      .notFound, "there is no relation \(Wording.quoted(name))",
      advice: near.map { "Did you mean \($0)?" }
        ?? "The store has \(Wording.list(known)). To read another from a file, import it with \(.relations, name)."
    )
  }
}

extension Relation {
  fileprivate init(_ row: Row) {
    self.init(
      key: row.int(0), name: row.string(1) ?? "", path: row.string(2),
      targetKind: row.string(3).map(NodeKind.init(stored:)), isInferred: row.int(4) != 0,
      isGuess: row.int(4) == 2)
  }
}
