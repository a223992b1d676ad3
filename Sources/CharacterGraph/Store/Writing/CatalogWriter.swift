import CharacterGraphSQLite
import CharacterGraphSupport

/// Writes what nodes refer to: relations, studios, collections, sources and inputs.
struct CatalogWriter {
  /// Its key is its first column.
  enum Table: String, CaseIterable {
    case relation, studio, collection, source, input

    var key: String { self == .collection ? "name" : "key" }
  }

  let connection: Connection
  let journal: Journal

  func save(_ relation: Relation) throws {
    try put(
      .relation, .int(relation.key), .text(relation.name), .text(relation.path),
      .text(relation.targetKind?.name),
      .int(relation.isGuess ? 2 : relation.isInferred ? 1 : 0))
  }

  /// The key of the relation of that name, which is added if it is new.
  ///
  /// - Parameter isInferred: Whether imports leave a new one's key alone unless it holds references.
  func key(ofRelation name: String, isInferred: Bool = false) throws -> Int {
    if let stored = try RelationReader(connection: connection).stored(named: name) {
      return stored.key
    }
    let key = try connection.integer("SELECT max(key) + 1 FROM relation")
    try save(Relation(key: key, name: name, isInferred: isInferred))
    return key
  }

  func addStudio(_ name: String, key: Int, source: SourceKey) throws {
    try put(.studio, .int(key), .text(name), .text(SearchName.of(name)), .int(source))
  }

  /// The key of the studio of that name, which is added if it is new.
  func key(ofStudio name: String) throws -> Int {
    let studios = StudioReader(connection: connection)
    if let key = try studios.storedKey(named: name) { return key }
    let key = try studios.nextKey()
    try addStudio(name, key: key, source: .nobody)
    return key
  }

  /// Deletes the studios that a source brought, unless something still lists them.
  func dropStudios(of source: SourceKey) throws {
    let studios = try connection.rows(
      """
      SELECT key, name, EXISTS (SELECT 1 FROM membership WHERE studio = key)
        OR EXISTS (SELECT 1 FROM hidden_link WHERE target = -1 - key) FROM studio WHERE source = ?
      """, .int(source)
    ) { (key: $0.int(0), name: $0.string(1) ?? "", isListed: $0.int(2) != 0) }
    for (key, name, isListed) in studios {
      try isListed ? addStudio(name, key: key, source: .nobody) : set(.studio, .int(key), to: nil)
    }
  }

  func saveCollection(_ name: String, kind: NodeKind?) throws {
    try put(.collection, .text(name), .text(kind?.name))
  }

  func save(_ table: SourceTable) throws {
    let old = try ProvenanceReader(connection: connection).table()
    for key in Set(old.sources.keys).union(table.sources.keys)
    where old.sources[key] != table.sources[key] {
      let row: [SQLValue]? = table.sources[key].map {
        [.int(key), .text($0.name), $0.digest.map(SQLValue.integer) ?? .null, .text($0.recipe)]
      }
      try set(.source, .int(key), to: row)
    }
    for key in Set(old.inputs.keys).union(table.inputs.keys)
    where old.inputs[key] != table.inputs[key] {
      let row: [SQLValue]? = table.inputs[key].map {
        [.int(key), .int($0.source), .int($0.form.rawValue)]
          + [$0.place, $0.content].map { $0.map(SQLValue.integer) ?? .null }
          + [.int($0.isUsed ? 1 : 0)]
      }
      try set(.input, .int(key), to: row)
    }
  }

  /// How an import is repeated is no fact about the graph, so this alone is no step. As part of one,
  /// it is undone with it.
  func saveRecipe(_ recipe: String, of source: SourceKey) throws {
    if journal.step != nil {
      try journal.keep(row(of: .source, .int(source)), of: .source, .int(source), connection)
    }
    try connection.run(
      "UPDATE source SET recipe = ?1 WHERE key = ?2 AND recipe IS NOT ?1", .text(recipe),
      .int(source))
  }

  /// Puts a row back as the journal kept it.
  func restore(_ table: Table, _ key: SQLValue, packed: Bytes?) throws {
    try write(table, key, packed.map { try [SQLValue](packed: $0) })
  }

  private func put(_ table: Table, _ row: SQLValue...) throws { try set(table, row[0], to: row) }

  private func row(of table: Table, _ key: SQLValue) throws -> [UInt8]? {
    try connection.first("SELECT * FROM \(table) WHERE \(table.key) = ?", key) {
      $0.columns.map($0.value).packed
    }
  }

  private func set(_ table: Table, _ key: SQLValue, to row: [SQLValue]?) throws {
    let old = try self.row(of: table, key)
    guard old != row?.packed else { return }
    try journal.keep(old, of: table, key, connection)
    try write(table, key, row)
  }

  private func write(_ table: Table, _ key: SQLValue, _ row: [SQLValue]?) throws {
    guard let row else {
      return try connection.run("DELETE FROM \(table) WHERE \(table.key) = ?", key)
    }
    let places = row.map { _ in "?" }.joined(separator: ", ")
    try connection.forEachRow("REPLACE INTO \(table) VALUES (\(places))", row) { _ in }
  }
}

/// The catalog's columns hold only integers, text and NULL.
extension SQLValue: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    var parts: (halves: [Int], text: String?) = ([], nil)
    // In halves, since an `Int` has 32 bits on a watch.
    if case .integer(let value) = self {
      parts.halves = [value >> 32, value].map { Int(Int32(truncatingIfNeeded: $0)) }
    }
    if case .string(let text) = self { parts.text = text }
    parts.halves.pack(into: &bytes)
    parts.text.pack(into: &bytes)
  }

  init(from bytes: inout Unpacker) throws {
    let (halves, text) = try ([Int](from: &bytes), String?(from: &bytes))
    self =
      halves.count == 2
      ? .integer(Int64(halves[0]) << 32 | Int64(UInt32(truncatingIfNeeded: halves[1])))
      : .text(text)
  }
}
