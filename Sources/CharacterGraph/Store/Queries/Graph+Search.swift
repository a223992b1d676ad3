import StreamingJSON

// Searching names. FTS5 finds the candidates, and `SearchPattern` checks and ranks them.
extension Graph {
  /// The best match first.
  func search(_ text: String) throws -> [NodeKey] {
    let pattern = SearchPattern(text)
    var matches: [(rank: SearchPattern.Rank, key: NodeKey)] = []
    try forEachCandidate(startingWith: pattern.words, joinedBy: "AND", limit: .max) { key, name in
      if let rank = pattern.rank(of: name) { matches.append((rank, key)) }
    }
    return matches.sorted { ($0.rank, $0.key) < ($1.rank, $1.key) }.map(\.key)
  }

  /// Up to five characters that a name which matches nobody may have been meant for.
  func characters(namedNearly text: String) throws -> [GraphCharacter] {
    var keys = Array(try search(text).prefix(5))
    let typed = SearchName.of(text)
    let words = SearchName.words(in: typed)
    // A slip rarely spoils the start of every word.
    let attempts = [(4, "AND"), (2, "AND"), (3, "OR"), (1, "OR")]
    for (length, conjunction) in attempts where keys.isEmpty {
      var near: [(distance: Int, key: NodeKey)] = []
      let starts = words.map { String($0.unicodeScalars.prefix(length)) }
      try forEachCandidate(startingWith: starts, joinedBy: conjunction, limit: 1000) { key, name in
        let forms = [name.string] + (words.count == 1 ? SearchName.words(in: name.string) : [])
        let distance = forms.prefix(8).map { Spelling.distance(typed, $0) }.min() ?? .max
        if distance <= max(1, min(4, typed.count / 3)) { near.append((distance, key)) }
      }
      keys = near.sorted(by: <).prefix(5).map(\.key)
    }
    return try keys.map(character(key:))
  }

  /// A word holds only letters and digits, so in quotes it is never query syntax.
  private func forEachCandidate(
    startingWith words: [String], joinedBy conjunction: String, limit: Int,
    _ body: (NodeKey, _ searchName: Bytes) -> Void
  ) throws {
    guard !words.isEmpty else { return }
    // The longest words narrow the search most; the caller checks the rest.
    let chosen = words.sorted { $0.utf8.count > $1.utf8.count }.prefix(8)
    let query = chosen.map { "\"\(String($0.unicodeScalars.prefix(100)))\"*" }
      .joined(separator: " \(conjunction) ")
    try connection.forEachRow(
      """
      SELECT key, node.search_name FROM name_search CROSS JOIN node ON key = name_search.rowid
      WHERE name_search MATCH ? LIMIT ?
      """, [.text(query), .int(limit)]
    ) { row in body(row.int(0), row.bytes(1) ?? Bytes("")) }
  }
}
