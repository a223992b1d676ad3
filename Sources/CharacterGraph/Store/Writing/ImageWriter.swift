import CharacterGraphSQLite
import CharacterGraphSupport

/// Writes the rows in which a node's new image differs from its old one.
///
/// New rows go in bulk, on another thread, while the next are worked out.
struct ImageWriter: ~Copyable {
  private(set) var tally: Tally
  private let backlog: Backlog
  private var batch = Tally()
  private var merged: Set<NodeKey> = []
  private var nodes: NodeInserter
  private var lists: ListWriter
  private var addresses: BulkInserter
  /// They wait, since the search index is quick only in order of key.
  private var renamed: [(key: NodeKey, old: String??, new: String??)] = []

  init(_ backlog: Backlog, tally: Tally) {
    self.backlog = backlog
    self.tally = tally
    nodes = NodeInserter(backlog)
    lists = ListWriter(backlog)
    addresses = BulkInserter(
      backlog, table: "address", columns: ["node", "text", "prefix", "form"])
  }

  private var connection: Connection { get throws { try backlog.connection } }

  mutating func begin(newNodes: Int, merged: Set<NodeKey>) throws {
    (self.merged, batch) = (merged, Tally(listsRemovals: tally.listsRemovals))
    try nodes.begin(count: newNodes)
  }

  mutating func write(_ new: NodeImage?, over old: NodeImage?) throws {
    guard let key = (new ?? old)?.dossier.key else { return }
    batch.hasWritten = true
    if old?.isPlain == false || new?.isPlain == false {
      try LayerWriter(connection: connection, key: key).write(new, over: old)
    }
    try writeRow(key, new, over: old)
    if new?.dossier.addresses ?? [] != old?.dossier.addresses ?? [] {
      try writeAddresses(key, new, over: old)
    }
    let hasOtherLists = try lists.write(
      new?.shown?.lists ?? [], over: old?.shown?.lists ?? [], of: key, merged: merged, &batch)
    count(new, over: old, hasOtherLists: hasOtherLists)
  }

  /// Returns what has been done since `begin`.
  mutating func end() throws -> Tally {
    try nodes.finishRows()
    try lists.finishRows()
    try addresses.finish()
    // Values and not a SELECT, and in order: FTS5 writes a segment after a SELECT or a lower key.
    for (key, old, new) in renamed.sorted(by: { $0.key < $1.key }) {
      if let old {
        try connection.run(
          "INSERT INTO name_search (name_search, rowid, search_name) VALUES ('delete', ?, ?)",
          .int(key), .text(old))
      }
      if let new {
        try connection.run(
          "INSERT INTO name_search (rowid, search_name) VALUES (?, ?)", .int(key), .text(new))
      }
    }
    renamed = []
    try lists.deleteBacklinks()
    try nodes.buildIndexes()
    try lists.insertBacklinks()
    tally.add(batch)
    return batch
  }

  private mutating func writeRow(_ key: NodeKey, _ new: NodeImage?, over old: NodeImage?) throws {
    if old == nil, let new, let shown = new.shown, nodes.takes(key) {
      return try nodes.insert(new, shown)
    }
    guard old?.row != new?.row else { return }
    let names = [old, new].map { $0?.shown.map { $0.fields.name.map { SearchName.of($0.string) } } }
    if names[0] != names[1] { renamed.append((key, names[0], names[1])) }
    guard let row = new?.row else {
      return try connection.run("DELETE FROM node WHERE key = ?", .int(key))
    }
    let rest: [SQLValue] = [
      .int(key), .text(row.fields.avatar?.string), .text(row.fields.attributes?.string),
      .int(Int(row.knownBy.rawValue)),
      .int(Int(row.fields.state.rawValue)), .text(row.prefix), .kind(row.kind), .int(row.position),
      .int(row.input),
    ]
    // Leaving the id and the name alone spares their three indexes.
    if let before = old?.row, before.id == row.id, before.fields.name == row.fields.name {
      return try connection.forEachRow(
        """
        UPDATE node SET (avatar_path, attributes, known_by, state, prefix, kind, position, input) =
          (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) WHERE key = ?1
        """, rest
      ) { _ in }
    }
    if old?.shown != nil { try connection.run("DELETE FROM node WHERE key = ?", .int(key)) }
    try connection.forEachRow(
      """
      INSERT OR FAIL INTO node (key, avatar_path, attributes, known_by, state, prefix, kind, position, input, id, name, search_name)
      VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
      """, rest + [.id(row.id), .text(row.fields.name?.string), .text(names[1] ?? nil)]
    ) { _ in }
  }

  private mutating func writeAddresses(_ key: NodeKey, _ new: NodeImage?, over old: NodeImage?)
    throws
  {
    if old?.dossier.addresses.isEmpty == false {
      try connection.run("DELETE FROM address WHERE node = ?", .int(key))
    }
    for address in new?.dossier.addresses ?? [] {
      addresses.append(key)
      address.text.withBytes { addresses.append($0) }
      (new?.dossier.prefix ?? "").withBytes { addresses.append($0) }
      addresses.append(address.form.rawValue)
      try addresses.endRow()
    }
  }

  private mutating func count(_ new: NodeImage?, over old: NodeImage?, hasOtherLists: Bool) {
    if let new, let now = new.shown?.fields {
      guard let old, let before = old.shown?.fields else {
        batch.nodes[new.dossier.kind, default: .init()].added += 1
        return
      }
      let isSame =
        (now.name, now.avatar, now.attributes, new.dossier.kind) == (
          before.name, before.avatar, before.attributes, old.dossier.kind
        )
      if !isSame || hasOtherLists { batch.nodes[new.dossier.kind, default: .init()].updated += 1 }
    } else if let old, old.shown != nil {
      batch.nodes[old.dossier.kind, default: .init()].removed += 1
      guard !merged.contains(old.dossier.key) else {
        batch.nodes[old.dossier.kind, default: .init()].merged += 1
        return
      }
      batch.removedNodes.note(old.character, always: batch.listsRemovals)
    }
  }
}

extension NodeImage {
  /// Its row of `node`.
  fileprivate struct Row: Equatable {
    let id: CharacterID
    let prefix: String
    let kind: NodeKind
    let knownBy: KnownBy
    let fields: Fields
    let position: Int?
    let input: InputKey?
  }

  fileprivate var row: Row? {
    guard let shown else { return nil }
    var fields = shown.fields
    fields.state = storedState
    return Row(
      id: dossier.id, prefix: dossier.prefix, kind: dossier.kind, knownBy: shown.knownBy,
      fields: fields,
      position: shown.position, input: isPlain ? shown.input : nil)
  }
}
