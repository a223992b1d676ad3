// The one place where two nodes become one: for good if the rules find that they are, or for as long
// as a merge by hand lasts.

extension Ledger {
  /// The survivor takes over all that is said of the other, which goes. A merge by hand follows it.
  ///
  /// - Parameter name: The survivor's name, which the other's does not respell.
  func join(_ key: NodeKey, into survivor: NodeKey, named name: String?) throws {
    let other = try dossier(key)
    try change(survivor) { dossier in
      for var statement in other.statements {
        statement.fields.yieldName(to: name)
        var own = dossier[statement.source]
        try own?.absorb(statement)
        dossier[statement.source] = own ?? statement
      }
      let known = Set(dossier.addresses.map(\.text))
      let hasOwn = dossier.addresses.contains { !$0.form.contains(.fetched) }
      dossier.addresses += other.addresses.filter {
        !known.contains($0.text) && (!hasOwn || $0.form.contains(.fetched))
      }
      dossier.addresses = dossier.addresses.inStoredOrder
      if dossier.edits.merge?.keeper == key { dossier.edits.merge = nil }
    }
    let own = keeper(of: survivor)
    if let merge = other.edits.merge, merge.keeper != own {
      // Of two groups, the survivor's keeps its keeper if it has one.
      let (from, to) = own == survivor ? (survivor, merge.keeper) : (merge.keeper, own)
      try move(from, into: to, pinned: merge.isPinned)
    } else if other.edits.merge == nil {
      try change(own) {
        $0.edits.adopt(other.edits)
        $0.edits.isRemoved = $0.edits.isRemoved || other.edits.isRemoved
      }
      for member in merged(into: key) { try change(member) { $0.edits.merge?.keeper = own } }
    }
    try delete(key, for: survivor)
  }

  /// Shows two nodes as one. Each keeps its own statements.
  func merge(_ other: NodeKey, into keeper: NodeKey) throws {
    let (kept, lent) = (try shown(keeper), try shown(other))
    func isEither(_ key: NodeKey) -> Bool { [keeper, other].contains(self.keeper(of: key)) }
    // Where the merge joins what was unlinked, it is the later edit and wins.
    func dropUnlinks(
      of holder: NodeKey, given shown: [Statement], where isMet: (NodeKey, NodeKey) -> Bool
    ) throws {
      let links = try dossier(holder).edits.links
      let kept = links.filter { link in
        link.isLinked
          || !shown.contains { statement in
            let list = statement[link.relation]
            return (list.items + list.links).contains { isMet($0.target, link.edge.target) }
          }
      }
      if kept != links { try change(holder) { $0.edits.links = kept } }
    }
    for node in [keeper, other] {
      try dropUnlinks(of: node, given: [kept, lent]) { $0 == self.keeper(of: $1) }
    }
    let holders = try ([keeper, other] + merged(into: keeper) + merged(into: other)).flatMap(
      archive.holders)
    for holder in Set(holders) where try !isEither(holder) && hasEdits(holder) {
      try dropUnlinks(of: holder, given: [shown(holder)]) { isEither($0) && isEither($1) }
    }
    try change(keeper) { $0.edits.links.removeAll { self.keeper(of: $0.edge.target) == other } }
    try change(other) { dossier in
      dossier.edits.links.removeAll { self.keeper(of: $0.edge.target) == keeper }
      dossier.edits.fields = try dossier.edits.fields.filter {
        try $1.json != nil && kept.fields.lacks($0)
      }
    }
    try move(other, into: keeper, pinned: true)
  }

  /// Hides a node, and those merged into it, behind a keeper, which takes over its edits.
  func move(_ key: NodeKey, into keeper: NodeKey, pinned: Bool) throws {
    let edits = try dossier(key).edits
    let first =
      try merged(into: keeper).compactMap { try dossier($0).edits.merge?.order }.max().map {
        $0 + 1
      } ?? 0
    try change(keeper) { $0.edits.adopt(edits) }
    for member in merged(into: key) {
      try change(member) {
        $0.edits.merge?.keeper = keeper
        $0.edits.merge?.order += first + 1
      }
    }
    try change(key) {
      $0.edits = Edits(merge: .init(keeper: keeper, order: first, isPinned: pinned))
    }
  }
}
