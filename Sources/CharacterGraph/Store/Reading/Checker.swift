import CharacterGraphSQLite
import CharacterGraphSupport

/// Verifies the file. It only reads, so it works on a read-only copy too.
struct Checker {
  let connection: Connection

  /// What is wrong with the database, in words. A sound one has no problems.
  func problems() throws -> [String] {
    do {
      // The structure's check looks up every row in every index.
      let structure = try connection.withCache(megabytes: 256, structureProblems)
      guard structure.isEmpty else { return structure }
      let missing = try missingSchemaObjects()
      guard missing.isEmpty else { return missing }
      return try referenceProblems() + nodeProblems()
        + LayerAudit(connection: connection).problems()
    } catch let error as GraphError where error.code == .damagedDatabase {
      return [error.message]
    }
  }

  private func structureProblems() throws -> [String] {
    // SQLite 3.44 checks the search index by a statement that writes, and reports being refused as
    // a fault. `nodeProblems` checks that index on every version.
    let wasQueryOnly = try connection.integer("PRAGMA query_only")
    try connection.execute("PRAGMA query_only = ON")
    defer { try? connection.execute("PRAGMA query_only = \(wasQueryOnly)") }
    return try connection.rows("PRAGMA integrity_check(20)") { $0.string(0) ?? "" }
      .flatMap { $0.split(separator: "\n") }.map(String.init)
      .filter { $0 != "ok" && !$0.hasPrefix("unable to validate the inverted index") }
  }

  private func missingSchemaObjects() throws -> [String] {
    func names(in connection: Connection) throws -> [String] {
      try connection.rows("SELECT type || ' ' || name FROM sqlite_master") { $0.string(0) ?? "" }
    }
    let present = Set(try names(in: connection))
    return try MemoryDatabase().read(Cancellation()) { try names(in: $0.connection) }
      .filter { !present.contains($0) }
      .map { "the \($0) is missing" }
  }

  private func referenceProblems() throws -> [String] {
    let edges = try EdgeAudit(connection)
    let otherStrays = try connection.integer(
      """
      SELECT count(*) FROM main.sqlite_master AS m, pragma_foreign_key_check(m.name, 'main')
      WHERE m.type = 'table' AND m.name <> 'link'
      """)
    var broken = 0
    try connection.forEachRow(
      """
      SELECT attributes FROM node WHERE attributes IS NOT NULL
      UNION ALL SELECT attributes FROM link WHERE attributes IS NOT NULL
      UNION ALL SELECT attributes FROM parallel_link WHERE attributes IS NOT NULL
      """
    ) { if (try? $0.attributes(0)) == nil { broken += 1 } }
    return [
      Self.tally(
        "rows that refer to a character, relation or studio that is not there",
        edges.strayEnds + otherStrays),
      Self.tally("edges that cannot be found from their target", edges.withoutBacklink),
      Self.tally("edges that can be found only from their target", edges.withoutLink),
      Self.tally("attributes that are not a JSON object", broken),
    ].compactMap(\.self)
  }

  /// Compares the words of the names with those in the search index, by a sum of their hashes.
  private func nodeProblems() throws -> [String] {
    func hash(_ word: some Collection<UInt8>, _ key: NodeKey) -> Int {
      var hasher = Hasher()
      hasher.combine(key)
      // FTS5 keeps no more of a word than this.
      for byte in word.prefix(32_768) { hasher.combine(byte) }
      return hasher.finalize()
    }
    var (stale, difference) = (0, 0)
    try connection.forEachRow("SELECT key, name, search_name FROM node") { row in
      let searchName = row.string(2)
      if searchName != row.string(1).map(SearchName.of) { stale += 1 }
      let words = (searchName ?? "").utf8.split(separator: UInt8(ascii: " "))
      for hash in Set(words.map { hash($0, row.int(0)) }) { difference &+= hash }
    }
    try connection.execute(
      "CREATE VIRTUAL TABLE IF NOT EXISTS temp.indexed_words USING fts5vocab (main, name_search, instance)"
    )
    try connection.forEachRow("SELECT term, doc FROM temp.indexed_words") { row in
      difference &-= hash(row.bytes(0) ?? Bytes(""), row.int(1))
    }
    return [
      Self.tally("characters that cannot be found by their name", stale),
      difference == 0 ? nil : "the search index does not agree with the names",
    ].compactMap(\.self)
  }

  static func tally(_ problem: String, _ count: Int) -> String? {
    count == 0 ? nil : "\(problem): \(Wording.grouped(count))"
  }
}
