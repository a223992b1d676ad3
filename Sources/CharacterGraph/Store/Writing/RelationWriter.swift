import CharacterGraphSQLite

/// Adds and redefines relations.
struct RelationWriter {
  let connection: Connection

  /// Stores a relation under its key or, if that is 0, under a new one, which it returns.
  @discardableResult
  func save(_ relation: Relation) throws -> Int {
    try connection.integer(
      """
      INSERT INTO relation (key, name, path, target_kind, is_inferred)
      VALUES (nullif(?1, 0), ?2, ?3, ?4, ?5)
      ON CONFLICT (key) DO UPDATE SET path = ?3, target_kind = ?4, is_inferred = ?5 RETURNING key
      """, .int(relation.key), .text(relation.name), .text(relation.path),
      .text(relation.targetKind?.name), .int(relation.isGuess ? 2 : relation.isInferred ? 1 : 0))
  }

  /// The key of the relation of that name, which is added if it is new.
  ///
  /// - Parameter isInferred: Whether imports leave a new one's key alone unless it holds references.
  func key(named name: String, isInferred: Bool = false) throws -> Int {
    try RelationReader(connection: connection).stored(named: name)?.key
      ?? save(Relation(name: name, isInferred: isInferred))
  }
}
