import CharacterGraphSupport

/// Counts what writing has done to the graph.
struct Tally {
  struct Nodes: Equatable {
    var added = 0
    /// By key, since one write may change a node many times.
    var updated: Set<NodeKey> = []
    var removed = 0
    /// How many of those removed became one with another.
    var merged = 0
  }

  var listsRemovals = false
  /// Whether anything was written, shown or not.
  var hasWritten = false
  var nodes: [NodeKind: Nodes] = [:]
  var addedEdges = 0
  var removedEdges = 0
  /// How many of those removed had an end that became one with another.
  var movedEdges = 0
  var removedNodes: [GraphCharacter] = []
  var removedPairs: [(list: ListKey, target: NodeKey)] = []

  mutating func add(_ other: Tally) {
    hasWritten = hasWritten || other.hasWritten
    nodes.merge(other.nodes) {
      Nodes(
        added: $0.added + $1.added, updated: $0.updated.union($1.updated),
        removed: $0.removed + $1.removed, merged: $0.merged + $1.merged)
    }
    addedEdges += other.addedEdges
    removedEdges += other.removedEdges
    movedEdges += other.movedEdges
    for node in other.removedNodes { removedNodes.note(node, always: listsRemovals) }
    if listsRemovals { removedPairs += other.removedPairs }
  }

  /// "Added 3 characters and 16 edges. Updated 1 character."
  var summary: String {
    let noun = nodes.keys.allSatisfy { $0 == .character } ? "character" : "node"
    func count(_ part: (Nodes) -> Int) -> (Int, String) {
      (nodes.values.map(part).reduce(0, +), noun)
    }
    let groups = [
      ("Added", [count(\.added), (max(addedEdges - movedEdges, 0), "edge")]),
      ("Updated", [count { $0.updated.count }]),
      ("Merged", [count(\.merged)]),
      ("Removed", [count { $0.removed - $0.merged }, (removedEdges - movedEdges, "edge")]),
    ]
    let sentences = groups.compactMap { verb, counts in
      let parts = counts.filter { $0.0 > 0 }.map { Wording.count($0, $1) }
      return parts.isEmpty ? nil : "\(verb) \(Wording.list(parts))."
    }
    return sentences.isEmpty
      ? "Changed nothing that the graph shows." : sentences.joined(separator: " ")
  }
}
