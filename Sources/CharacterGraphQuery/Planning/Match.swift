/// What one `MATCH` asks for, in no order. Nodes and links are known by their slots.
struct Match {
  /// Earlier clauses have filled the slots below this one.
  let firstSlot: Int
  var nodes: [Int] = []
  var hops: [Hop] = []
  var paths: [NamedPath] = []
  var conditions: [Condition] = []
  /// Whether what follows gives the same however often a row comes.
  var ignoresRepeats = false
}

/// One link of a pattern, or a run of them.
struct Hop {
  var from: Int
  var to: Int
  let slot: Int
  var direction: LinkDirection
  /// Nil is every relation.
  let relations: [Int]?
  /// Nil for a single link.
  let length: Pattern.Length?
  let shortest: Pattern.Shortest?
  /// Whether an earlier clause has filled its slot.
  let isGiven: Bool
  /// Whether it, or its path, has a variable.
  let isNamed: Bool

  /// Whether the two could take the same link, which one match may not. A shortest path is
  /// searched for by itself.
  func competes(with other: Hop) -> Bool {
    guard slot != other.slot, shortest == nil, other.shortest == nil else { return false }
    guard let relations, let others = other.relations else { return true }
    return relations.contains(where: others.contains)
  }
}

struct NamedPath {
  let slot: Int
  let start: Int
  /// Each holds a link, or a list of them.
  let links: [Int]
}
