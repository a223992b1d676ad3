/// That a source has a node.
struct Claim {
  let node: NodeKey
  let source: SourceKey
  let input: InputKey
  let hasRecord: Bool
  /// How many sources have the node.
  let sources: Int
  /// Whether the node's own rows are all there is to it.
  let isPlain: Bool
  let prefix: String
  let kind: NodeKind
}

/// Takes statements back. A node goes when no source and no edit has it.
struct Retraction {
  private let ledger: Ledger
  /// The nodes that an edit keeps in the graph.
  private var kept: Set<NodeKey> = []
  /// The nodes that an edit must find again if they come back.
  private var remembered: Set<NodeKey> = []
  /// The nodes that were merged into a keeper with no pin. They keep it only while they last.
  private var looseMembers: [NodeKey: [NodeKey]] = [:]

  init(_ ledger: Ledger) throws {
    self.ledger = ledger
    for (key, edits) in try ledger.allEdits() {
      if edits.keepsNode { kept.insert(key) }
      if edits.hasPins { remembered.insert(key) }
      if let merge = edits.merge, merge.isPinned {
        kept.insert(merge.keeper)
      } else if let merge = edits.merge {
        looseMembers[merge.keeper, default: []].append(key)
      }
      for link in edits.links where link.isPinned {
        if link.isLinked {
          kept.insert(link.edge.target)
        } else {
          remembered.insert(link.edge.target)
        }
      }
    }
  }

  /// Whether the node stays though no source has it.
  func isKept(_ key: NodeKey) -> Bool { kept.contains(key) || looseMembers[key] != nil }

  /// Whether it is only what a node last showed, which stays for as long as an edit needs it.
  func isSpent(_ claim: Claim) -> Bool {
    let isMerged = remembered.contains(claim.node) && ledger.keeper(of: claim.node) != claim.node
    return claim.source == .nobody && (kept.contains(claim.node) || isMerged)
  }

  /// Returns how many of the nodes stay because another source has them.
  ///
  /// - Parameter isWhole: Whether they are all that their source has.
  @discardableResult
  func retract(_ claims: [Claim], isWhole: Bool) throws -> Int {
    var shared = 0
    var staying: [Claim] = []
    let claimsByNode = Dictionary(grouping: claims, by: \.node)
    func goes(_ key: NodeKey) -> Bool {
      guard let claims = claimsByNode[key], claims.count == claims[0].sources else { return false }
      return !kept.contains(key) && !remembered.contains(key)
        && looseMembers[key, default: []].allSatisfy(goes)
    }
    for (key, claims) in claimsByNode {
      let isLast = claims.count == claims[0].sources
      if !isLast { shared += 1 }
      guard !goes(key) else {
        try ledger.delete(key)
        continue
      }
      if isLast { try ledger.change(key) { $0.statements = try remains(of: $0) } }
      staying += claims.filter { $0.source != .nobody || !isLast }
    }
    // Only now, so that what remains of a node does not depend on which went first.
    for claim in staying { try ledger.retract(claim.source, from: claim.node, isWhole: isWhole) }
    return shared
  }

  /// A node that edits keep goes on showing what it did. A merged one keeps only its name.
  private func remains(of dossier: Dossier) throws -> [Statement] {
    guard isKept(dossier.key) || dossier.edits.merge != nil else { return [] }
    var last = try Combining.combine(dossier.statements)
    (last.source, last.input, last.otherInputs) = (.nobody, .nobody, [])
    last.changeLists { ($0.links, $0.sumKey) = ([], nil) }
    guard dossier.edits.merge != nil else { return [last] }
    let name = Fields(
      name: last.fields.name, state: last.fields.state.intersection([.statedName, .standInName]))
    return [Statement(source: .nobody, input: .nobody, knownBy: last.knownBy, fields: name)]
  }
}
