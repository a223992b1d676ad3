import CharacterGraphSupport

/// When the input has ended: joins the nodes whose id is an address to the one that bears it.
///
/// It waits for the end so that the order of the input does not matter.
struct AliasSettling {
  /// Whether the store may have a node whose id is an address.
  private let mayHaveAddressIDs: Bool
  /// Those that give the address as their own, and those whose id it is.
  private var bearers: [NodeIndex] = []
  private var namesakes: [NodeIndex] = []

  static func settle(_ draft: inout Draft) throws {
    guard !draft.addresses.indices.isEmpty else { return }
    var settling = AliasSettling(
      mayHaveAddressIDs: try draft.nodes.store.hasIDs(startingWith: draft.options.prefix + "http"))
    for address in draft.addresses.indices { try settling.settle(address, &draft) }
  }

  private mutating func settle(_ address: TextTable.Index, _ draft: inout Draft) throws {
    bearers.removeAll(keepingCapacity: true)
    namesakes.removeAll(keepingCapacity: true)
    draft.addresses.forEachClaim(on: address) { claim in
      if claim.role == .id { namesakes.append(claim.node) } else { bearers.append(claim.node) }
    }
    namesakes.reverse()
    if !draft.nodes.isStoreEmpty { try loadStoredClaims(on: address, &draft) }
    guard let survivor = survivor(draft) else { return }
    for node in namesakes where draft.survivors[node] == node && node != survivor {
      guard !Self.areTwoRecords(node, survivor, draft.nodes) else { continue }
      if draft.nodes[node].marks.contains(.stored) {
        draft.report.addressMerges += 1
        let merge = ImportReport.Merge(
          name: draft.nodes.id(node).owned.description, into: draft.nodes.id(survivor).owned)
        draft.report.examples.addressMerges.note(merge, always: draft.options.listsEverything)
      }
      try draft.join(node, into: survivor)
    }
  }

  /// The address's one bearer or, if it has none or several, the best of its spellings.
  private func survivor(_ draft: borrowing Draft) -> NodeIndex? {
    guard !namesakes.isEmpty else { return nil }
    if let first = bearers.first.map({ draft.survivors[$0] }),
      bearers.allSatisfy({ Self.areOne(draft.survivors[$0], first, draft.nodes) })
    {
      return first
    }
    func rank(_ index: NodeIndex) -> Int {
      let node = draft.nodes[index]
      return (node.state.contains(.hasRecord) ? 4 : 0) + (node.knownBy == .id ? 2 : 0)
        + (node.marks.contains(.stored) ? 1 : 0)
    }
    return namesakes.max { rank($0) < rank($1) }.map { draft.survivors[$0] }
  }

  private mutating func loadStoredClaims(on address: TextTable.Index, _ draft: inout Draft) throws {
    let (prefix, text) = (draft.options.prefix, "https://" + draft.addresses.core(address).string)
    if mayHaveAddressIDs {
      for spelling in text.withBytes({ Address($0)?.spellings }) ?? [] {
        let node = try (prefix + spelling).withBytes {
          try draft.nodes.knownNode(withID: .text($0))
        }
        if let node { namesakes.append(node) }
      }
    }
    guard !namesakes.isEmpty else { return }
    for key in try draft.nodes.store.bearers(ofAddress: text, prefix: prefix) {
      bearers.append(try draft.nodes.node(withKey: key))
    }
  }

  /// Whether they are the same, or were merged by hand.
  private static func areOne(_ one: NodeIndex, _ other: NodeIndex, _ nodes: borrowing NodeTable)
    -> Bool
  {
    let keepers = [one, other].map { nodes.keeper($0) }
    return one == other || (keepers[0] != 0 && keepers[0] == keepers[1])
  }

  /// Two records that share an address and not a name are two things with one home page.
  private static func areTwoRecords(
    _ one: NodeIndex, _ other: NodeIndex, _ nodes: borrowing NodeTable
  ) -> Bool {
    guard nodes[one].state.contains(.hasRecord), nodes[other].state.contains(.hasRecord),
      let name = nodes.name(one), let otherName = nodes.name(other)
    else { return false }
    return name.string.folded != otherName.string.folded
  }
}
