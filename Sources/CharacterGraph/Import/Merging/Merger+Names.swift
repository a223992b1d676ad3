import StreamingJSON

/// The characters that an import has merged away, each with the one that it became.
typealias Survivors = [NodeIndex: NodeIndex]

// When the input has ended: joining those known only by a name to the bearer of that name.
extension Merger {
  mutating func settleNames() throws -> Survivors {
    try loadWaitingCharacters()
    namePlaceholders()

    // Looking a name up may load more of them, so the end moves.
    var waiting: [(node: NodeIndex, name: NameKey)] = []
    var placeholders: [NameKey: NodeIndex] = [:]
    var index: NodeIndex = 0
    while nodes.indices.contains(index) {
      defer { index += 1 }
      guard nodes[index].knownBy != .id, let name = nodes.nameKey(index) else { continue }
      _ = try nodes.bearers(of: name)
      waiting.append((index, name))
      // Among placeholders alone the oldest stays.
      let rival = placeholders[name].map { nodes[$0].marks.contains(.stored) }
      if rival == nil || (rival == false && nodes[index].marks.contains(.stored)) {
        placeholders[name] = index
      }
    }

    var survivors = Survivors()
    var ambiguous: Set<NameKey> = []
    for (node, name) in waiting {
      let bearers = try nodes.bearers(of: name)
      nodes.setState(node, .unsettled, to: bearers.realCount > 1)
      let spelling = nodes.name(node)?.string ?? ""
      if bearers.realCount > 1 {
        if ambiguous.insert(name).inserted { report.examples.ambiguousNames.note(spelling) }
      } else if let survivor = bearers.soleReal ?? bearers.named ?? placeholders[name],
        survivor != node
      {
        try absorb(node, into: survivor)
        survivors[node] = survivor
        report.merges += 1
        let merge = ImportReport.Merge(name: spelling, into: nodes.id(survivor).owned)
        report.examples.merges.note(merge)
      }
    }
    report.ambiguousNames += ambiguous.count
    return survivors
  }

  /// Loads the stored characters whose wait this import may have ended.
  private mutating func loadWaitingCharacters() throws {
    let graph = nodes.graph
    guard try graph.hasNodesAwaitingID() else { return }
    let met = nodes.indices
    try graph.forEachUnsettledNode { nodes.load($0) }
    for index in met where nodes[index].knownBy == .id && nodes[index].marks.contains(.renamed) {
      if let name = nodes.nameKey(index) { _ = try nodes.bearers(of: name) }
    }
  }

  /// A bare string that nothing has turned out to have as its id is taken for a name.
  private mutating func namePlaceholders() {
    for index in nodes.indices where nodes[index].knownBy == .reference { nameByID(index) }
  }

  /// Gives a character with a text id and no name that id, less its prefix, as a stand-in.
  mutating func nameByID(_ index: NodeIndex) {
    guard nodes.name(index) == nil, case .text(let id) = nodes.id(index) else { return }
    let prefix = nodes.prefix(nodes[index].prefix).utf8
    let name = Array(id.starts(with: prefix) ? id.dropFirst(prefix.count) : id[...])
    guard !name.drop(while: { $0 == UInt8(ascii: "-") }).allSatisfy(\.isASCIIDigit) else { return }
    name.withBytes { nodes.setName(index, to: $0) }
    nodes.setState(index, .standInName)
  }

  /// The survivor gains the other's incoming edges, and the fields and lists that it lacks.
  private mutating func absorb(_ node: NodeIndex, into survivor: NodeIndex) throws {
    // A record outranks mentions, whichever of the two it was a record of.
    let outranks =
      nodes[node].state.contains(.hasRecord) && !nodes[survivor].state.contains(.hasRecord)
    if nodes[node].state.contains(.statedAvatar),
      outranks || !nodes[survivor].state.contains(.statedAvatar)
    {
      let avatar = nodes.avatar(node).map(Array.init) ?? []
      avatar.withBytes { nodes.setAvatar(survivor, to: $0.isEmpty ? nil : $0) }
    }
    if let attributes = try nodes.attributes(node).map(Array.init) {
      try attributes.withBytes { try nodes.changeAttributes(survivor, outranks ? .set : .fill, $0) }
    }
    nodes.setState(survivor, nodes[node].state.intersection([.hasRecord, .statedAvatar]))
    nodes[survivor].marks.formUnion(nodes[node].marks.intersection(.named))
    nodes[node].marks.insert(.absorbed)

    if nodes[node].marks.contains(.stored) { try loadEdges(of: node) }
    for list in lists.lists(of: node, in: nodes) { try move(list, to: survivor) }
  }

  /// Brings a stored character's lists into memory, and marks the lists that hold it for writing.
  private mutating func loadEdges(of node: NodeIndex) throws {
    let (graph, key) = (nodes.graph, nodes[node].key)
    for holder in try graph.lists(holding: key) {
      let owner = try nodes.node(withKey: holder.source)
      _ = try lists.list(of: owner, relation: holder.relation, in: &nodes)
    }
    for relation in try [PendingList.studios] + graph.listedRelations(of: key) {
      let list = try lists.list(of: node, relation: relation, in: &nodes).index
      guard !lists[list].replaces else { continue }
      let added = edges(in: list)
      lists.clear(list)
      if relation == PendingList.studios {
        for studio in try graph.studioKeys(of: key) {
          lists.append(NodeIndex(clamping: studio), to: list)
        }
      } else {
        var stored: [(target: NodeKey, position: Int, attributes: String?)] = []
        try graph.forEachLink(in: ListKey(source: key, relation: relation)) {
          stored.append(($0, $1, $2?.string))
        }
        for edge in stored.sorted(by: { $0.position < $1.position }) {
          lists.append(try nodes.node(withKey: edge.target), to: list, attributes: edge.attributes)
        }
      }
      for edge in added { lists.append(edge.target, to: list, attributes: edge.attributes) }
    }
  }

  private mutating func move(_ list: ListIndex, to survivor: NodeIndex) throws {
    let kept = try lists.list(of: survivor, relation: lists[list].relation, in: &nodes).index
    if lists[kept].isStated {
      guard lists[list].alwaysAdds, !lists[list].isStated else { return }
    } else if lists[list].isStated {
      lists.restate(kept, in: &nodes)
    }
    for edge in edges(in: list) { lists.append(edge.target, to: kept, attributes: edge.attributes) }
  }

  private func edges(in list: ListIndex) -> [(target: NodeIndex, attributes: String?)] {
    let attributes = lists.attributes(list)
    return lists.targets(list).map { ($0, attributes?[$0]) }
  }
}
