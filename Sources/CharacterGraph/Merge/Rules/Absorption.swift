import CharacterGraphSupport

/// Makes two nodes one.
struct Absorption {
  let laterRecords: [NodeIndex: LaterRecords]

  /// The survivor gains the other's incoming edges, and the fields and lists that it lacks.
  func absorb(_ node: NodeIndex, into survivor: NodeIndex, _ draft: inout Draft) throws {
    if draft.nodes[node].knownBy != .reference {
      try moveFields(of: node, to: survivor, &draft.nodes)
    }
    let isNamed = draft.nodes[node].marks.intersection([.named, .listed])
    draft.nodes[survivor].marks.formUnion(isNamed)
    draft.nodes.retire(node)
    draft.survivors.note(node, became: survivor)
    if draft.nodes[node].marks.contains(.stored) { try draft.loadEdges(of: node) }
    for list in draft.lists.lists(of: node, in: draft.nodes) {
      try move(list, to: survivor, &draft)
    }
  }

  private func moveFields(of node: NodeIndex, to survivor: NodeIndex, _ nodes: inout NodeTable)
    throws
  {
    let (own, other) = (nodes[node], nodes[survivor])
    // A record outranks what came before it and all mentions, whichever of the two it was of.
    let outranks =
      own.marks.contains(.recorded)
      || (own.state.contains(.hasRecord) && !other.state.contains(.hasRecord))
    let later = laterRecords[survivor] ?? LaterRecords()
    if other.name.isEmpty, !other.state.contains(.statedName), let name = nodes.name(node) {
      Array(name).withBytes { nodes.setName(survivor, to: $0) }
      nodes.setState(survivor, own.state.intersection([.statedName, .standInName]))
    }
    if own.state.contains(.statedAvatar),
      (outranks && !later.statesAvatar) || !other.state.contains(.statedAvatar)
    {
      let avatar = nodes.avatar(node).map(Array.init) ?? []
      avatar.withBytes { nodes.setAvatar(survivor, to: $0.isEmpty ? nil : $0) }
    }
    if let fields = try nodes.attributes(node).map(Array.init) {
      let attributes = try (fields + later.attributes).withBytes(AttributeLog.apply)
      try attributes.withBytes { try nodes.changeAttributes(survivor, outranks ? .set : .fill, $0) }
    }
    nodes.setState(survivor, own.state.intersection([.hasRecord, .statedAvatar]))
    if other.position == 0 { nodes.setPosition(survivor, to: own.position) }
  }

  private func move(_ list: ListIndex, to survivor: NodeIndex, _ draft: inout Draft) throws {
    let own = draft.lists[list]
    let kept = try draft.lists.list(of: survivor, relation: own.relation, in: &draft.nodes).index
    var moving = Array(draft.lists.items(list))
    if draft.lists[kept].isStated {
      guard own.alwaysAdds, !own.isStated else { return }
    } else if own.isStated {
      // What this import appended to the survivor's list is newer than the list that replaces it.
      if draft.lists[kept].alwaysAdds { moving += draft.lists.items(kept) }
      draft.lists.restate(kept, in: &draft.nodes)
    }
    for item in moving { draft.lists.append(item, to: kept) }
  }
}
