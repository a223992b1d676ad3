extension Graph {
  /// Everyone within `depth` steps, nearest first, leaving out the character itself.
  package func forEachNeighbor(
    of id: CharacterID, depth: Int, relation: String, direction: EdgeDirection,
    _ body: (Neighbor) throws -> Void
  ) throws {
    let relation = try self.relation(named: relation).key
    var parent = (key: try key(of: id), id: id)
    try explore(from: parent.key, depth: depth) {
      try neighbors(of: $0, relation: relation, direction)
    } visit: { key, distance, via in
      if via != parent.key { parent = (via, try character(key: via).id) }
      try body(Neighbor(character: character(key: key), distance: distance, via: parent.id))
    }
  }

  /// Breadth-first search over the indexes. `visit` gets each character once, but not the start.
  func explore(
    from start: NodeKey, depth: Int, along next: (NodeKey) throws -> [NodeKey],
    visit: (NodeKey, _ distance: Int, _ via: NodeKey) throws -> Void
  ) throws {
    var seen: Set = [start]
    var frontier = [start]
    var distance = 0
    while distance < depth, !frontier.isEmpty {
      distance += 1
      var found: [NodeKey] = []
      for key in frontier {
        for neighbor in try next(key) where seen.insert(neighbor).inserted {
          found.append(neighbor)
          try visit(neighbor, distance, key)
        }
      }
      frontier = found
    }
  }
}
