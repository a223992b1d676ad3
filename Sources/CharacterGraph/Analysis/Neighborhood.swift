import CharacterGraphAlgorithms

extension LinkReader {
  /// Everyone within `depth` steps, nearest first, leaving out the character itself.
  func neighborhood(of id: CharacterID, depth: Int, _ direction: EdgeDirection) throws -> [Neighbor]
  {
    let characters = snapshot.characters
    var neighbors: [Neighbor] = []
    var parent = (key: try characters.key(of: id), id: id)
    try FewestSteps.explore(from: parent.key, depth: depth) {
      try listed(by: $0, direction)
    } visit: { key, distance, via in
      if via != parent.key { parent = (via, try characters.character(key: via).id) }
      neighbors.append(
        Neighbor(character: try characters.character(key: key), distance: distance, via: parent.id))
    }
    return neighbors
  }
}
