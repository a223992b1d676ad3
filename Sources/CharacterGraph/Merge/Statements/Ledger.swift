import CharacterGraphSupport

/// The one way to change the graph: change dossiers here, then commit, and the ledger works out what
/// each node shows and writes what differs.
///
/// A change that decides which nodes there are, and which are one, is made at once with `change`.
/// All others may wait for `commit`, which takes the nodes one at a time and so holds few in memory.
final class Ledger {
  private struct Entry {
    let old: NodeImage?
    /// Nil once the node has gone.
    var dossier: Dossier?

    init(old: NodeImage?, dossier: Dossier?) { (self.old, self.dossier) = (old, dossier) }
    init(_ stored: NodeImage) { self.init(old: stored, dossier: stored.dossier) }
  }

  let archive: any Archive
  private var opened: [NodeKey: Entry] = [:]
  /// The nodes that must be worked out again, though their own dossiers may not have changed.
  private var stale: Set<NodeKey> = []
  /// What has become of the nodes that are no more: another node, or nothing.
  private var successors: [NodeKey: NodeKey?] = [:]
  /// The nodes that each source no longer has. Its edges to them go too.
  private var retracted: [SourceKey: Set<NodeKey>] = [:]
  /// The names that may now have another number of bearers.
  private var changedNames: Set<String> = []
  private var settled: Set<NodeKey> = []
  private var hidden = HiddenNodes()
  private var storedEdits: [NodeKey: Edits]?
  private var lastKey: NodeKey
  private var lastStoredKey: NodeKey
  /// Whether the next import has a name to look at again.
  private(set) var hasUnsettled = false

  init(_ archive: any Archive) throws {
    self.archive = archive
    lastKey = try archive.lastKey()
    lastStoredKey = lastKey
    for (key, keeper) in try archive.hiddenNodes() { hidden.hide(key, keeper: keeper) }
  }

  // MARK: Reading

  func keeper(of key: NodeKey) -> NodeKey { hidden.keeper(of: key) }
  func merged(into keeper: NodeKey) -> [NodeKey] { hidden.merged(into: keeper) }
  func isOpen(_ key: NodeKey) -> Bool { opened[key] != nil }

  func dossier(_ key: NodeKey) throws -> Dossier {
    guard let dossier = try entry(key).dossier else { throw GraphError.missingEnd }
    return dossier
  }

  /// What the graph would show of a node that is not merged into another.
  func shown(_ key: NodeKey) throws -> Statement {
    let keeper = try dossier(key)
    guard !keeper.statements.isEmpty else { return Statement(source: .nobody, input: .nobody) }
    return try combining.show(keeper, with: merged(into: key).map(dossier).inMergeOrder)
  }

  /// The edits of every node that has any.
  func allEdits() throws -> [NodeKey: Edits] {
    var edits = try loadedEdits()
    for (key, entry) in opened { edits[key] = entry.dossier?.edits }
    return edits
  }

  func hasEdits(_ key: NodeKey) throws -> Bool {
    try edits(of: key)?.isEmpty == false
  }

  // MARK: Changing

  func newKey() -> NodeKey {
    lastKey += 1
    return lastKey
  }

  /// - Parameters:
  ///   - dossier: Its key is from `newKey`.
  ///   - isSettled: Whether those known only by its name have been dealt with, as an import has.
  func add(_ dossier: Dossier, isSettled: Bool = false) throws {
    if isSettled { settled.insert(dossier.key) }
    opened[dossier.key] = Entry(old: nil, dossier: dossier)
    try change(dossier.key) { _ in }
  }

  func change(_ key: NodeKey, _ body: (inout Dossier) throws -> Void) throws {
    var entry = try entry(key)
    guard var dossier = entry.dossier else { throw GraphError.missingEnd }
    let unlinked = dossier.edits.links.filter { !$0.isLinked }
    try body(&dossier)
    entry.dossier = dossier
    opened[key] = entry
    // An unlink also decides about the other end of an undirected link.
    if case let now = dossier.edits.links.filter({ !$0.isLinked }), now != unlinked {
      stale.formUnion((unlinked + now).map(\.edge.target))
    }
    try place(key, isShown: dossier.isShown, keeper: dossier.edits.merge?.keeper)
  }

  /// Deletes a node. The edges to it go too, or else to its successor.
  func delete(_ key: NodeKey, for successor: NodeKey? = nil) throws {
    opened[key]?.dossier = nil
    successors[key] = .some(successor)
    try place(key, isShown: true, keeper: nil)
    stale.insert(key)
    stale.formUnion(try holders(of: key))
  }

  /// Takes a source's statement from a node that stays, and that source's edges to it.
  ///
  /// - Parameter isWhole: Whether all the source's statements go, so that no edge has to be found.
  func retract(_ source: SourceKey, from key: NodeKey, isWhole: Bool) throws {
    retracted[source, default: []].insert(key)
    stale.insert(key)
    if !isWhole { stale.formUnion(try holders(of: key)) }
  }

  /// Writes every change.
  ///
  /// - Parameters:
  ///   - keys: More nodes to change, in ascending order, among them each from `newKey` not added.
  ///   - make: The dossier of such a new node, with no statements yet.
  ///   - revise: Changes each node. It must not hide or show one, or change its edits.
  func commit(
    _ keys: [NodeKey] = [], make: (NodeKey) throws -> Dossier? = { _ in nil },
    revise: (inout Dossier) throws -> Void = { _ in }
  ) throws {
    let extra = stale.union(opened.keys)
    let order = extra.isEmpty ? keys : extra.union(keys).sorted()
    let merged =
      successors.filter { $0.value != nil }.keys + opened.keys.filter { keeper(of: $0) != $0 }
    try archive.beginWriting(order, newNodes: lastKey - lastStoredKey, merged: Set(merged))
    func revised(_ key: NodeKey) throws -> Entry {
      var entry =
        try key > lastStoredKey && !isOpen(key) ? Entry(old: nil, dossier: make(key)) : entry(key)
      try entry.dossier?.revise(revise)
      return entry
    }
    let combining = combining
    var done: Set<NodeKey> = []
    for key in order {
      let keeper = keeper(of: key)
      let others = self.merged(into: keeper)
      guard others.isEmpty || done.insert(keeper).inserted else { continue }
      var entry = try revised(keeper)
      let merged = others.isEmpty ? [] : try others.map(revised)
      try write(image(of: entry.dossier.take(), with: merged, combining), over: entry.old)
      for entry in merged {
        try write(entry.dossier.map { NodeImage(dossier: $0) }, over: entry.old)
      }
    }
    try archive.endWriting()
    (opened, stale, successors, retracted, lastStoredKey) = ([:], [], [:], [:], lastKey)
    try unsettle()
  }

  private func image(of dossier: consuming Dossier?, with merged: [Entry], _ combining: Combining)
    throws -> NodeImage?
  {
    guard var dossier else { return nil }
    guard dossier.isShown else { return NodeImage(dossier: dossier) }
    if merged.isEmpty, try combining.showsAsStated(dossier) { return NodeImage(plain: dossier) }
    var shown = try combining.show(dossier, with: merged.compactMap { $0.dossier }.inMergeOrder)
    if merged.isEmpty, hidden.isEmpty { dossier.foldLooseEdits(into: &shown) }
    if !dossier.showsOnly(shown) { shown.dropProvenance() }
    return NodeImage(dossier: dossier, shown: shown)
  }

  private func write(_ new: NodeImage?, over old: NodeImage?) throws {
    guard new != old, let key = (new ?? old)?.dossier.key else { return }
    try archive.write(new, over: old)
    // An import has settled the names of the nodes that it adds.
    guard old != nil || isOpen(key) else { return }
    storedEdits?[key] = new?.dossier.edits
    guard old != nil || !settled.contains(key) else { return }
    if let old, let new, new.dossier.bearsName(as: old.dossier) { return }
    let (before, after) = (old?.dossier.bearing, new?.dossier.bearing)
    if before != after { changedNames.formUnion((before?.names ?? []) + (after?.names ?? [])) }
  }

  /// Marks those who wait for a name's one bearer, if that name has gained or lost any.
  private func unsettle() throws {
    let waiting = changedNames.isEmpty ? [] : try archive.keysAwaitingID(namedLike: changedNames)
    changedNames = []
    guard !waiting.isEmpty else { return }
    hasUnsettled = true
    try commit(waiting, revise: { $0.isUnsettled = true })
  }

  // MARK: Entries

  private var combining: Combining { Combining(hidden: hidden, isUnlinked: isUnlinked) }

  private func isUnlinked(_ source: NodeKey, _ relation: Int, _ target: NodeKey) throws -> Bool {
    try edits(of: source)?.links.contains {
      !$0.isLinked && $0.relation == relation
        && successor(of: $0.edge.target).flatMap(hidden.shownKey) == target
    } == true
  }

  private func edits(of key: NodeKey) throws -> Edits? {
    guard !opened.isEmpty, let entry = opened[key] else { return try loadedEdits()[key] }
    return entry.dossier?.edits
  }

  /// A node as the changes so far leave it.
  private func entry(_ key: NodeKey) throws -> Entry {
    var entry = try opened[key] ?? Entry(archive.image(of: key))
    if successors[key] != nil { entry.dossier = nil }
    if !successors.isEmpty { entry.dossier?.retarget(successor) }
    for (source, nodes) in retracted { entry.dossier?.retract(source, from: nodes) }
    return entry
  }

  private func successor(of key: NodeKey) -> NodeKey? {
    guard let next = successors[key] else { return key }
    return next.flatMap(successor)
  }

  private func holders(of key: NodeKey) throws -> [NodeKey] {
    key > lastStoredKey ? [] : try archive.holders(of: key)
  }

  private func loadedEdits() throws -> [NodeKey: Edits] {
    if storedEdits == nil { storedEdits = try archive.edits() }
    return storedEdits ?? [:]
  }

  /// Notes where a node is shown. If that is new, so are the edges to it and to those merged into it.
  private func place(_ key: NodeKey, isShown: Bool, keeper: NodeKey?) throws {
    let before = (hidden.keeper(of: key), hidden.contains(key))
    guard before != (keeper ?? key, !isShown) else { return }
    if isShown { hidden.show(key) } else { hidden.hide(key, keeper: keeper) }
    stale.insert(before.0)
    for node in [key] + merged(into: key) { stale.formUnion(try holders(of: node)) }
  }
}
