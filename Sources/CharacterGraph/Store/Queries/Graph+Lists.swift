// Answering a `CharacterQuery`.
extension Graph {
  /// Streams the answer. A negative limit or offset counts as 0.
  package func forEachCharacter(
    in query: CharacterQuery, limit: Int? = nil, offset: Int = 0,
    _ body: (GraphCharacter) throws -> Void
  ) throws {
    let (limit, offset) = (max(limit ?? .max, 0), max(offset, 0))
    func select(_ source: String, _ arguments: SQLValue...) throws {
      try connection.forEachRow(
        "SELECT id, name, avatar_path FROM \(source) LIMIT ? OFFSET ?",
        arguments + [.int(limit), .int(offset)]
      ) { try body($0.character(from: 0)) }
    }

    switch query.kind {
    case .all:
      try select("node ORDER BY key")
    case .studio(let name):
      try select(
        "membership CROSS JOIN node ON key = membership.node WHERE studio = ? ORDER BY membership.node",
        .int(studioKey(matching: name)))
    case .search(let text):
      for character in try search(text).dropFirst(offset).prefix(limit) { try body(character) }
    case .friends(let id, let other, let relationName, let direction):
      let relation = try relation(named: relationName).key
      var keys = try neighbors(of: key(of: id), relation: relation, direction)
      if let other {
        let shared = Set(try neighbors(of: key(of: other), relation: relation, direction))
        keys.removeAll { !shared.contains($0) }
      }
      for key in keys.dropFirst(offset).prefix(limit) { try body(character(key: key)) }
    }
  }
}
