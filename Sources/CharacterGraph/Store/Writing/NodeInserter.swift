import CharacterGraphSQLite
import CharacterGraphSupport

/// Inserts new characters, in order of key, and adds them to the indexes.
struct NodeInserter: ~Copyable {
  private let backlog: Backlog
  private var lastKey = NodeKey.max
  private var rows: BulkInserter
  private var searchName = FlatArray<UInt8>()
  private var droppedIndexes: [String] = []

  init(_ backlog: Backlog) {
    self.backlog = backlog
    rows = BulkInserter(
      backlog, table: "node",
      columns: [
        "key", "id", "name", "avatar_path", "attributes", "search_name", "known_by", "state",
        "prefix", "kind", "position", "input",
      ])
  }

  /// - Parameter count: How many there will be. When they outnumber the stored ones, sorting the
  ///   indexes afterwards is quicker than adding to them in no order.
  mutating func begin(count: Int) throws {
    (lastKey, droppedIndexes) = (.max, [])
    // A few cost less one by one, since the search index is written out after each bulk.
    guard count > 8 else { return }
    let connection = try backlog.connection
    lastKey = try NodeReader(connection: connection).lastKey()
    guard count > max(lastKey, 1000) else { return }
    let indexes = try connection.rows(
      """
      SELECT name, sql FROM sqlite_master WHERE type = 'index'
        AND name IN ('node_by_id', 'node_by_name', 'node_by_search_name', 'node_by_position')
      """
    ) { (name: $0.string(0) ?? "", definition: $0.string(1) ?? "") }
    for index in indexes { try connection.execute("DROP INDEX \(index.name)") }
    droppedIndexes = indexes.map(\.definition)
  }

  /// Whether a node is one of those that `begin` was told of.
  func takes(_ key: NodeKey) -> Bool { key > lastKey }

  mutating func insert(_ image: NodeImage, _ shown: Statement) throws {
    let dossier = image.dossier
    rows.append(dossier.key)
    switch dossier.id.value {
    case .integer(let integer): rows.append(integer)
    case .text(let text): text.withBytes { rows.append($0) }
    }
    rows.append(text: shown.fields.name)
    rows.append(text: shown.fields.avatar)
    rows.append(text: shown.fields.attributes)
    searchName.truncate(to: 0)
    shown.fields.name?.string.withBytes { SearchName.write($0, onto: &searchName) }
    rows.append(shown.fields.name == nil ? nil : searchName.bytes)
    rows.append(shown.knownBy.rawValue)
    rows.append(image.storedState.rawValue)
    dossier.prefix.withBytes { rows.append($0) }
    rows.append(text: dossier.kind.unlessCharacter.map { ExactText($0.name) })
    rows.append(optional: shown.position)
    rows.append(optional: image.isPlain ? shown.input : nil)
    try rows.endRow()
  }

  mutating func finishRows() throws { try rows.finish() }

  /// It takes a while in the backlog, which the caller can use. No character can be looked up by
  /// id or name between `begin` and this.
  func buildIndexes() throws {
    guard lastKey != .max else { return }
    try backlog.submit { [droppedIndexes, lastKey] connection in
      for definition in droppedIndexes { try connection.run(definition) }
      try connection.run(
        "INSERT INTO name_search (rowid, search_name) SELECT key, search_name FROM node WHERE key > ?",
        .int(lastKey))
    }
  }
}

extension BulkInserter {
  @inline(__always)
  mutating func append(text: ExactText?) { text.withBytes { append($0) } }

  @inline(__always)
  mutating func append(optional integer: Int?) {
    if let integer { append(integer) } else { append(nil) }
  }
}

extension NodeImage {
  /// `node.state`.
  var storedState: NodeState {
    let studios = shown?.lists.first.map { $0.isStudios && $0.isStated } == true
    return [
      shown?.fields.state ?? [], studios ? .statedStudios : [],
      dossier.isUnsettled ? .unsettled : [],
    ]
  }
}
