import CharacterGraphSupport

/// When the input has ended: joins those known only by a name to the bearer of that name.
enum NameSettling {
  static func settle(_ draft: inout Draft) throws {
    try loadWaitingNodes(&draft.nodes)
    // A bare string that nothing has turned out to have as its id is taken for a name.
    for index in draft.nodes.indices where draft.nodes[index].isPlaceholder {
      draft.nameByID(index)
    }
    let (waiting, oldest) = try findWaitingNodes(&draft.nodes)
    var ambiguous: Set<NameKey> = []
    var usedByInput: Set<NameKey> = []
    for (node, name) in waiting {
      let bearers = try draft.nodes.bearers(of: name)
      // Whatever changes a name's bearers marks it again.
      if !draft.nodes[node].marks.contains(.exported) {
        draft.nodes.setState(node, .unsettled, to: false)
      }
      var spelling: String { draft.nodes.name(node)?.string ?? "" }
      if bearers.realCount > 1 {
        if ambiguous.insert(name).inserted {
          let example = spelling
          draft.report.examples.ambiguousNames.note(example)
        }
        if draft.nodes[node].marks.contains(.named) { usedByInput.insert(name) }
      } else if let survivor = try survivor(of: node, bearers, oldest[name], &draft) {
        let merge = ImportReport.Merge(name: spelling, into: draft.nodes.id(survivor).owned)
        try draft.join(node, into: survivor)
        draft.report.merges += 1
        draft.report.examples.merges.note(merge, always: draft.options.listsEverything)
      }
    }
    draft.report.ambiguousNames += ambiguous.count
    if draft.options.sync, !usedByInput.isEmpty { spareBearers(of: usedByInput, &draft.nodes) }
  }

  private static func survivor(
    of node: NodeIndex, _ bearers: Bearers, _ oldest: NodeIndex?, _ draft: inout Draft
  ) throws -> NodeIndex? {
    var bearer = bearers.soleReal ?? bearers.named ?? oldest
    if bearer == node, draft.nodes[node].marks.isDisjoint(with: [.stored, .exported]) {
      // A name that the source knows nobody by may be one that the graph shows.
      let (store, space) = (draft.nodes.store, draft.nodes.spaces[draft.nodes[node].space])
      let name = draft.nodes.name(node)?.string ?? ""
      let keys = try store.keys(shownAs: name, prefix: space.prefixText, kind: space.kind)
      if keys.count == 1 { bearer = try draft.nodes.node(withKey: keys[0]) }
    }
    guard let survivor = bearer.map({ draft.survivors[$0] }), survivor != node,
      !areTwoIDs(node, survivor, draft.nodes)
    else { return nil }
    // An export has said who is who among its own nodes.
    return draft.nodes[node].marks.intersection(draft.nodes[survivor].marks).contains(.exported)
      ? nil : survivor
  }

  /// `k7Qx2a` and `k7qX2A` are two ids, though as names they would be one.
  private static func areTwoIDs(_ one: NodeIndex, _ other: NodeIndex, _ nodes: borrowing NodeTable)
    -> Bool
  {
    guard nodes[one].knownBy == .reference, nodes[other].state.contains(.standInName),
      let name = nodes.name(one), name != nodes.name(other)
    else { return false }
    return name.contains(where: \.isASCIIDigit) && !name.contains(UInt8(ascii: " "))
  }

  /// Those with a name and no real id, and for each name the oldest of them.
  private static func findWaitingNodes(_ nodes: inout NodeTable) throws
    -> (waiting: [(node: NodeIndex, name: NameKey)], oldest: [NameKey: NodeIndex])
  {
    var waiting: [(node: NodeIndex, name: NameKey)] = []
    var oldest: [NameKey: NodeIndex] = [:]
    // Looking a name up may load more of them, so the end moves.
    var index: NodeIndex = 0
    while nodes.indices.contains(index) {
      defer { index += 1 }
      guard nodes[index].knownBy != .id, !nodes[index].marks.contains(.absorbed),
        let name = nodes.nameKey(index)
      else { continue }
      _ = try nodes.bearers(of: name)
      waiting.append((index, name))
      let isRivalStored = oldest[name].map { nodes[$0].marks.contains(.stored) }
      if isRivalStored == nil || (isRivalStored == false && nodes[index].marks.contains(.stored)) {
        oldest[name] = index
      }
    }
    return (waiting, oldest)
  }

  /// Loads the stored nodes whose wait this import may have ended.
  private static func loadWaitingNodes(_ nodes: inout NodeTable) throws {
    let (store, met) = (nodes.store, nodes.indices)
    guard try store.hasNodesAwaitingID() else { return }
    try store.forEachUnsettledNode { nodes.load($0) }
    for index in met where nodes[index].knownBy == .id && nodes[index].marks.contains(.renamed) {
      if let name = nodes.nameKey(index) { _ = try nodes.bearers(of: name) }
    }
    for name in nodes.formerNames { _ = try nodes.bearers(of: name) }
  }

  /// The input may mean any bearer of a shared name, unless it has one of them by id.
  private static func spareBearers(of names: Set<NameKey>, _ nodes: inout NodeTable) {
    var bearers: [NameKey: [NodeIndex]] = [:]
    for index in nodes.indices where nodes[index].knownBy == .id {
      if let name = nodes.nameKey(index), names.contains(name) {
        bearers[name, default: []].append(index)
      }
    }
    for group in bearers.values where !group.contains(where: { nodes[$0].marks.contains(.named) }) {
      for index in group { nodes[index].marks.insert(.named) }
    }
  }
}
