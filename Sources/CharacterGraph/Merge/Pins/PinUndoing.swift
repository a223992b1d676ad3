import CharacterGraphSupport

/// Shows the merge rules the nodes that the sources know, so that none of them is made anew.
///
/// A renamed node gets its source's name back, and a merged one comes back as a ghost.
enum PinUndoing {
  static func undoStoredEdits(_ draft: inout Draft) throws {
    guard !draft.pins.isEmpty else { return }
    for (key, former) in try draft.pins.store.formerSelves() {
      try bringBack(former, of: draft.nodes.node(withKey: key), &draft)
    }
  }

  /// Takes over the pins that an export has for a node. Those that it has already win.
  static func adopt(
    _ exported: NodePins, for node: NodeIndex, in parcel: Parcel, _ draft: inout Draft
  )
    throws
  {
    guard draft.pins.keepers[node] == nil else { return }
    var new = exported.prefixed(draft.options.prefix)
    new.changeLinks { $0.relation = draft.catalog.key(ofRelation: $0.relation, in: parcel) }
    var pins = try draft.pins.load(node, in: draft.nodes)
    pins.adopt(new)
    let named = Set(new.formerSelves.map(\.id))
    pins.formerSelves = try pins.formerSelves.filter {
      try !named.contains($0.id) || bringBack($0, of: node, &draft)
    }
    draft.pins.set(pins, of: node)
    draft.nodes[node].marks.insert(.touched)
  }

  /// Returns false if the other node has edits of its own, which the merge would override.
  @discardableResult
  private static func bringBack(_ former: FormerSelf, of node: NodeIndex, _ draft: inout Draft)
    throws -> Bool
  {
    guard let id = former.id else {
      if let name = draft.nodes.nameKey(node) {
        draft.pins.givenNames[name, default: []].insert(node)
      }
      draft.nodes.setName(node, toText: former.name)
      return true
    }
    let space = draft.nodes.spaces.index(
      of: Space(prefix: Array(former.prefix.utf8), kind: former.kind))
    let ghost = try id.withRaw { try draft.nodes.node(withID: $0, space: space) }
    if let keeper = draft.pins.keepers[ghost] { return keeper == node }
    guard ghost != node, try draft.pins.load(ghost, in: draft.nodes).isEmpty else { return false }
    draft.pins.add(ghost: ghost, keeper: node)
    draft.nodes[ghost].marks.insert(.listed)
    if draft.nodes[ghost].marks.isDisjoint(with: [.stored, .described]) {
      draft.nodes.setName(ghost, toText: former.name)
      // It serves to find the ghost, and is not lent unless the input states it.
      draft.nodes.setState(ghost, .standInName)
    }
    draft.nodes.setIdentity(ghost, knownBy: .id, space: space)
    return true
  }
}
