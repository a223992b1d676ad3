import CharacterGraphSQLite
import CharacterGraphSupport

/// Writes the rows of `node`, and keeps the indexes and the search index up to date.
struct NodeWriter: ~Copyable {
  private let backlog: Backlog
  /// The nodes after this key join the search index all at once.
  private var lastKey = NodeKey.max
  /// The others wait too, since the search index is quick only in order of key. Nil is no row.
  private var renamed: [(key: NodeKey, old: String??, new: String??)] = []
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

  mutating func write(_ new: NodeImage?, over old: NodeImage?, of key: NodeKey) throws {
    let (before, after) = (old?.isShown == true ? old : nil, new?.isShown == true ? new : nil)
    if key <= lastKey, before == nil || after == nil || before?.name != after?.name {
      let names = [before, after].map { $0.map { $0.searchName } }
      if names[0] != names[1] { renamed.append((key, names[0], names[1])) }
    }
    if let before, let after {
      try update(after, over: before)
    } else if let after {
      try insert(after)
    } else if before != nil {
      try backlog.run("DELETE FROM node WHERE key = ?", .int(key))
    }
  }

  /// Sets only the columns that differ, which spares the indexes of the others.
  private func update(_ new: NodeImage, over old: NodeImage) throws {
    var (columns, values) = ("", [SQLValue]())
    @inline(__always)
    func set<Value: Equatable>(
      _ column: String, _ value: (NodeImage) -> Value, as stored: (Value) -> SQLValue
    ) {
      guard case let now = value(new), now != value(old) else { return }
      columns += values.isEmpty ? "\(column) = ?" : ", \(column) = ?"
      values.append(stored(now))
    }
    set("id", { $0.dossier.id }, as: SQLValue.id)
    set("name", { $0.name }, as: { .text($0?.string) })
    set("search_name", { $0.name }, as: { _ in .text(new.searchName) })
    set("avatar_path", { $0.shown?.fields.avatar }, as: { .text($0?.string) })
    set("attributes", { $0.shown?.fields.attributes }, as: { .text($0?.string) })
    set("known_by", { $0.shown?.knownBy }, as: { .int($0.map { Int($0.rawValue) }) })
    set("state", { $0.storedState }, as: { .int(Int($0.rawValue)) })
    set("prefix", { $0.dossier.prefix }, as: SQLValue.text)
    set("kind", { $0.dossier.kind }, as: SQLValue.kind)
    set("position", { $0.shown?.position }, as: SQLValue.int)
    set("input", { $0.storedInput }, as: SQLValue.int)
    guard !values.isEmpty else { return }
    values.append(.int(new.dossier.key))
    try backlog.run("UPDATE OR FAIL node SET \(columns) WHERE key = ?", values)
  }

  private mutating func insert(_ image: NodeImage) throws {
    let fields = image.shown?.fields ?? Fields()
    rows.append(image.dossier.key)
    switch image.dossier.id.value {
    case .integer(let integer): rows.append(integer)
    case .text(let text): text.withBytes { rows.append($0) }
    }
    rows.append(text: fields.name)
    rows.append(text: fields.avatar)
    rows.append(text: fields.attributes)
    searchName.truncate(to: 0)
    fields.name?.string.withBytes { SearchName.write($0, onto: &searchName) }
    rows.append(fields.name == nil ? nil : searchName.bytes)
    rows.append((image.shown?.knownBy ?? .id).rawValue)
    rows.append(image.storedState.rawValue)
    image.dossier.prefix.withBytes { rows.append($0) }
    rows.append(text: image.dossier.kind.unlessCharacter.map { ExactText($0.name) })
    rows.append(optional: image.shown?.position)
    rows.append(optional: image.storedInput)
    try rows.endRow()
  }

  mutating func submitRows() throws { try rows.finish() }

  /// It takes a while in the backlog, which the caller can use. No character can be looked up by
  /// id or name between `begin` and this.
  mutating func buildIndexes() throws {
    // Values and not a SELECT, and in order: FTS5 writes a segment after a SELECT or a lower key.
    for (key, old, new) in renamed.sorted(by: { $0.key < $1.key }) {
      if let old {
        try backlog.run(
          "INSERT INTO name_search (name_search, rowid, search_name) VALUES ('delete', ?, ?)",
          .int(key), .text(old))
      }
      if let new {
        try backlog.run(
          "INSERT INTO name_search (rowid, search_name) VALUES (?, ?)", .int(key), .text(new))
      }
    }
    renamed = []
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
  fileprivate var name: ExactText? { shown?.fields.name }
  fileprivate var searchName: String? { name.map { SearchName.of($0.string) } }
  fileprivate var storedInput: InputKey? { isPlain ? shown?.input : nil }

  fileprivate var storedState: NodeState {
    var state = shown?.fields.state ?? []
    if let lists = shown?.lists, !lists.isEmpty, lists[0].isStudios, lists[0].isStated {
      state.insert(.statedStudios)
    }
    return dossier.isUnsettled ? state.union(.unsettled) : state
  }
}
