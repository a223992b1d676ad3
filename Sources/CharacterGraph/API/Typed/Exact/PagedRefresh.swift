/// Some pages of a refresh that began at a list's first page, and what they show to be gone from it.
///
/// A stored record is gone if it stood before one that has come, and has not come itself. If it has
/// only moved down the list, its own page brings it back.
struct PagedRefresh: Sendable {
  let source: String
  let space: RecordSpace
  /// The records of the pages before these.
  let earlier: [CharacterID]
  let records: [CharacterID]
  /// Whether the list ends here, so that all that have not come are gone.
  let isLast: Bool

  /// Runs before the pages are imported, while the source is in its old order.
  ///
  /// - Returns: How many nodes left the store.
  func dropDeleted(in transaction: Transaction) throws -> Int {
    let snapshot = try transaction.snapshot
    guard let sourceKey = try snapshot.sources.table().source(named: source) else { return 0 }
    let order = try snapshot.sources.selection(named: source).recordKeys()
    let before = Set(try earlier.compactMap(snapshot.characters.storedKey))
    let now = try records.compactMap(snapshot.characters.storedKey).filter(Set(order).contains)
    // What stands before the earlier pages was put there by a newer refresh.
    let start = order.firstIndex(where: before.contains) ?? 0
    let end = isLast ? order.count : now.last.flatMap(order.firstIndex) ?? 0
    let gone = Set(order[start..<max(start, end)]).subtracting(before).subtracting(now)
    guard !gone.isEmpty else { return 0 }

    var claims: [Claim] = []
    try snapshot.sources.forEachClaim {
      guard $0.source == sourceKey, $0.kind == space.kind, $0.prefix == space.prefix else { return }
      if gone.contains($0.node) { claims.append($0) }
    }
    let ledger = try transaction.ledger()
    try Retraction(ledger).retract(claims, isWhole: false)
    try ledger.commit()
    return transaction.journal.tally.nodes[space.kind]?.removed ?? 0
  }
}
