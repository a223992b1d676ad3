import CharacterGraphSQLite
import CharacterGraphSupport

/// Writes the rows in which a node's new image differs from its old one.
///
/// SQLite does that on another thread, while the next are worked out.
struct ImageWriter: ~Copyable {
  private(set) var tally: Tally
  private let backlog: Backlog
  private var batch = Tally()
  /// The latest new nodes of one kind, which `batch` does not have yet.
  private var added = (kind: NodeKind.character, count: 0)
  private var merged: Set<NodeKey> = []
  private var layers: LayerWriter
  private var nodes: NodeWriter
  private var lists: ListWriter
  private var addresses: BulkInserter

  init(_ backlog: Backlog, tally: Tally) {
    self.backlog = backlog
    self.tally = tally
    layers = LayerWriter(backlog)
    nodes = NodeWriter(backlog)
    lists = ListWriter(backlog)
    addresses = BulkInserter(
      backlog, table: "address", columns: ["node", "text", "prefix", "form"])
  }

  mutating func begin(newNodes: Int, merged: Set<NodeKey>) throws {
    (self.merged, batch) = (merged, Tally(listsRemovals: tally.listsRemovals))
    try nodes.begin(count: newNodes)
  }

  mutating func write(_ new: NodeImage?, over old: NodeImage?) throws {
    guard let key = (new ?? old)?.dossier.key else { return }
    batch.hasWritten = true
    try layers.write(new, over: old, of: key)
    try nodes.write(new, over: old, of: key)
    if new?.dossier.addresses ?? [] != old?.dossier.addresses ?? [] {
      try writeAddresses(key, new, over: old)
    }
    let hasOtherLists = try lists.write(
      new?.shown?.lists ?? [], over: old?.shown?.lists ?? [], of: key, merged: merged, &batch)
    count(new, over: old, hasOtherLists: hasOtherLists)
  }

  /// Hands SQLite the rows so far.
  mutating func submitRows() throws {
    try layers.submitRows()
    try nodes.submitRows()
    try lists.submitRows()
    try addresses.finish()
  }

  /// After `submitRows`. Returns what has been done since `begin`.
  mutating func end() throws -> Tally {
    try lists.deleteBacklinks()
    try nodes.buildIndexes()
    try lists.insertBacklinks()
    countAdded(next: .character)
    tally.add(batch)
    return batch
  }

  private mutating func writeAddresses(_ key: NodeKey, _ new: NodeImage?, over old: NodeImage?)
    throws
  {
    if old?.dossier.addresses.isEmpty == false {
      try backlog.run("DELETE FROM address WHERE node = ?", .int(key))
    }
    for address in new?.dossier.addresses ?? [] {
      addresses.append(key)
      address.text.withBytes { addresses.append($0) }
      (new?.dossier.prefix ?? "").withBytes { addresses.append($0) }
      addresses.append(address.form.rawValue)
      try addresses.endRow()
    }
  }

  private mutating func countAdded(next kind: NodeKind) {
    if added.count > 0 { batch.nodes[added.kind, default: .init()].added += added.count }
    added = (kind, 0)
  }

  private mutating func count(_ new: NodeImage?, over old: NodeImage?, hasOtherLists: Bool) {
    if let new, new.isShown {
      guard let old, let before = old.shown?.fields, let now = new.shown?.fields else {
        if new.dossier.kind != added.kind { countAdded(next: new.dossier.kind) }
        added.count += 1
        return
      }
      let isSame =
        (now.name, now.avatar, now.attributes, new.dossier.kind) == (
          before.name, before.avatar, before.attributes, old.dossier.kind
        )
      if !isSame || hasOtherLists {
        batch.nodes[new.dossier.kind, default: .init()].updated.insert(new.dossier.key)
      }
    } else if let old, old.isShown {
      batch.nodes[old.dossier.kind, default: .init()].removed += 1
      guard !merged.contains(old.dossier.key) else {
        batch.nodes[old.dossier.kind, default: .init()].merged += 1
        return
      }
      batch.removedNodes.note(old.character, always: batch.listsRemovals)
    }
  }
}
