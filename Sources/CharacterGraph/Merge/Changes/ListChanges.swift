import CharacterGraphSupport

/// Compares each list that an import has touched with the stored one, and writes the differences.
struct ListChanges: ~Copyable {
  /// An edge that a list has, or is to have.
  struct Edge: BitwiseCopyable {
    var target: NodeKey
    var position: Int
    var attributes: TextTable.Index
    /// The target's node, for an edge from the input or one that a merge has redirected.
    var node: NodeIndex?
  }

  /// The edges of the list at hand, in order of target.
  private var stored = FlatArray<Edge>()
  private var wanted = FlatArray<Edge>()
  /// The old and new position of each edge that stays.
  private var moves: [(from: Int, to: Int)] = []
  /// What the stored nodes that were merged away became, by key.
  private var redirects: [NodeKey: NodeIndex] = [:]
  /// How many edges each node has gained.
  private var incoming: FlatArray<UInt32>
  /// The lists that have gained edges, in order. Each is left with only its new items.
  private var grown = FlatArray<ListIndex>()
  /// The nodes that are about to be deleted, which takes their edges away in bulk.
  private let doomed: Set<NodeKey>
  private let relationNames: [Int: String]
  /// How many edges have gone, apart from those that a merge has moved.
  private(set) var droppedEdges = 0

  init(_ order: borrowing KeyOrder, _ draft: inout Draft, doomed: [NodeKey]) {
    self.doomed = Set(doomed)
    incoming = FlatArray(repeating: 0, count: order.keys.count)
    relationNames = draft.options.listsEverything ? draft.catalog.relationNames : [:]
    for node in draft.survivors.absorbed.elements where draft.nodes[node].marks.contains(.stored) {
      redirects[draft.nodes[node].key] = draft.survivors[node]
    }
  }

  /// In order of source key, then of relation.
  mutating func write<Sink: ChangeSink & ~Copyable>(
    _ order: borrowing KeyOrder, _ draft: inout Draft, to sink: inout Sink
  ) throws {
    for owner in order.nodes.elements {
      var list = draft.nodes[owner].firstList
      while list != .none {
        let key = ListKey(source: order.keys[Int(owner)], relation: draft.lists[list].relation)
        if key.relation == PendingList.studios {
          try writeStudios(list, of: key.source, &draft, &sink)
        } else {
          try gatherEdges(of: list, key, order, &draft)
          try writeEdges(of: list, key, &draft, &sink)
        }
        list = draft.lists[list].next
      }
    }
  }

  /// A counting sort puts the new edges in order of target.
  mutating func writeBacklinks<Sink: ChangeSink & ~Copyable>(
    _ order: borrowing KeyOrder, _ draft: borrowing Draft, to sink: inout Sink
  ) throws {
    // Each count becomes the start of its target's run, and then, as the run fills, its end.
    var total: UInt32 = 0
    for node in order.nodes.elements {
      (incoming[Int(node)], total) = (total, total + incoming[Int(node)])
    }
    var listKeys = FlatArray<ListKey>(capacity: grown.count)
    var holders = FlatArray<UInt32>(repeating: 0, count: Int(total))
    // Filling the runs one relation after another leaves each in order of relation and source.
    var lists = grown.elements
    lists.sort { draft.lists[$0].relation < draft.lists[$1].relation }
    for list in lists {
      for item in draft.lists.items(list) {
        holders[Int(incoming[Int(item.target)])] = UInt32(listKeys.count)
        incoming[Int(item.target)] += 1
      }
      listKeys.append(
        ListKey(
          source: order.keys[Int(draft.lists[list].owner)], relation: draft.lists[list].relation))
    }
    var start = 0
    for node in order.nodes.elements {
      let (end, key) = (Int(incoming[Int(node)]), order.keys[Int(node)])
      for place in start..<end {
        try sink.insertBacklink(in: listKeys[Int(holders[place])], to: key)
      }
      start = end
    }
  }

  /// Works out the edges that the list has and those that it should have.
  private mutating func gatherEdges(
    of list: ListIndex, _ key: ListKey, _ order: borrowing KeyOrder, _ draft: inout Draft
  ) throws {
    stored.truncate(to: 0)
    wanted.truncate(to: 0)
    if draft.nodes[draft.lists[list].owner].marks.contains(.stored) {
      let store = draft.nodes.store
      try store.forEachLink(in: key) { target, position, attributes in
        stored.append(
          Edge(
            target: target, position: position, attributes: draft.lists.attributes.add(attributes)))
      }
    }
    var position = 0
    for var edge in stored.elements where !draft.lists[list].replaces {
      if !redirects.isEmpty, let survivor = redirects[edge.target] {
        (edge.target, edge.node) = (order.keys[Int(survivor)], survivor)
      }
      wanted.append(edge)
      position = max(position, min(edge.position, .max / 2) + 1)
    }
    let firstNew = position
    for item in draft.lists.items(list) {
      let node = draft.survivors[item.target]
      guard order.keys[Int(node)] != 0 else { continue }
      wanted.append(
        Edge(
          target: order.keys[Int(node)], position: position, attributes: item.attributes, node: node
        ))
      position += 1
    }
    var edges = wanted.elements
    edges.sort { ($0.target, $0.position) < ($1.target, $1.position) }
    try removeRepeats(
      newFrom: firstNew, sets: draft.lists[list].setsAttributes, &draft.lists.attributes)
  }

  /// An edge keeps its first place, and its first attributes unless the input sets them.
  private mutating func removeRepeats(newFrom firstNew: Int, sets: Bool, _ texts: inout TextTable)
    throws
  {
    var (count, gaps) = (0, [Int]())
    for edge in wanted.elements {
      guard count > 0, case let first = wanted[count - 1], first.target == edge.target else {
        wanted[count] = edge
        count += 1
        continue
      }
      if sets, edge.position >= firstNew {
        wanted[count - 1].attributes = try Self.setting(
          edge.attributes, in: first.attributes, &texts)
      } else if first.attributes == 0 || (edge.node == nil && edge.attributes != 0) {
        wanted[count - 1].attributes = edge.attributes
      }
      if first.position >= firstNew { gaps.append(edge.position) }
    }
    wanted.truncate(to: count)
    guard !gaps.isEmpty else { return }
    // A repeat in the input takes up no position.
    gaps.sort()
    for index in wanted.indices {
      let position = wanted[index].position
      wanted[index].position -= gaps.indices.partitionPoint { gaps[$0] > position }
    }
  }

  private static func setting(
    _ changes: TextTable.Index, in object: TextTable.Index, _ texts: inout TextTable
  ) throws -> TextTable.Index {
    guard changes != object, let new = texts[changes], let old = texts[object] else {
      return changes == 0 ? object : changes
    }
    return try AttributeLog.setting(new, in: old).withBytes { texts.add($0) }
  }

  /// Walks the stored and the wanted edges side by side.
  private mutating func writeEdges<Sink: ChangeSink & ~Copyable>(
    of list: ListIndex, _ key: ListKey, _ draft: inout Draft, _ sink: inout Sink
  ) throws {
    let pending = draft.lists[list]
    if pending.isStated, !pending.wasStated { try sink.markStated(key) }
    draft.lists[list].items.truncate(to: 0)
    draft.lists[list].repeatLimit = .max
    moves.removeAll(keepingCapacity: true)
    var (next, isUpdated) = (0, false)
    for var edge in wanted.elements {
      while next < stored.count, stored[next].target < edge.target {
        try delete(stored[next], from: key, &draft, &sink)
        next += 1
      }
      if next < stored.count, case let old = stored[next], old.target == edge.target {
        next += 1
        moves.append((old.position, edge.position))
        if pending.setsAttributes {
          edge.attributes = try Self.setting(
            edge.attributes, in: old.attributes, &draft.lists.attributes)
        }
        isUpdated = isUpdated || old.attributes != edge.attributes
        guard old.attributes != edge.attributes || old.position != edge.position else { continue }
        try sink.updateLink(
          in: key, to: edge.target, position: edge.position,
          attributes: draft.lists.attributes[edge.attributes])
      } else if let node = edge.node {
        try sink.insertLink(
          in: key, to: edge.target, position: edge.position,
          attributes: draft.lists.attributes[edge.attributes])
        draft.lists.append(ListItem(target: node), to: list)
        incoming[Int(node)] += 1
      }
    }
    for index in next..<stored.count { try delete(stored[index], from: key, &draft, &sink) }
    draft.report.edges.added += draft.lists[list].items.count
    if !draft.lists[list].items.isEmpty { grown.append(list) }
    if isUpdated || isReordered { draft.nodes[pending.owner].marks.insert(.updated) }
  }

  private var isReordered: Bool {
    guard moves.contains(where: { $0.from != $0.to }) else { return false }
    let positions = moves.sorted { $0.from < $1.from }.map(\.to)
    return positions != positions.sorted()
  }

  private mutating func delete<Sink: ChangeSink & ~Copyable>(
    _ edge: Edge, from list: ListKey, _ draft: inout Draft, _ sink: inout Sink
  ) throws {
    if !doomed.contains(edge.target) {
      try sink.deleteLink(in: list, to: edge.target)
      draft.report.edges.removed += 1
    }
    guard redirects[edge.target] == nil else {
      draft.report.movedEdges += 1
      return
    }
    droppedEdges += 1
    guard let relation = relationNames[list.relation] else { return }
    var ends: [CharacterID] = []
    for key in [list.source, edge.target] {
      try draft.nodes.store.withNode(key: key) { ends.append($0.id.owned) }
    }
    draft.report.examples.removedEdges.append(
      .init(source: ends[0], relation: relation, target: ends[1]))
  }

  private func writeStudios<Sink: ChangeSink & ~Copyable>(
    _ list: ListIndex, of key: NodeKey, _ draft: inout Draft, _ sink: inout Sink
  ) throws {
    let owner = draft.lists[list].owner
    let stored =
      draft.nodes[owner].marks.contains(.stored) ? try draft.nodes.store.studios(of: key) : []
    var seen: Set<Int> = []
    let wanted =
      ((draft.lists[list].replaces ? [] : stored) + draft.lists.items(list).map { Int($0.target) })
      .filter { seen.insert($0).inserted }
    guard wanted != stored else { return }
    try sink.setStudios(wanted, of: key)
    draft.nodes[owner].marks.insert(.updated)
  }
}
