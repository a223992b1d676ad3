import CharacterGraphAlgorithms

extension GraphCommunities {
  init(_ snapshot: Snapshot, along edges: EdgeSelection, progress: AnalysisProgress.Handler?) throws
  {
    let graph = try LoadedGraph(ChosenGraph(snapshot, edges))
    let found = try graph.compact.communities(workers: Workers(snapshot, progress: progress))
    // One pass over the table costs far less than a look-up for each.
    var characters: [GraphCharacter] = []
    try snapshot.nodes.forEachNode {
      if graph.index(of: $0.key) != nil { characters.append($0.character) }
    }
    guard characters.count == graph.keys.count else { throw GraphError.missingEnd }
    self.init(
      modularity: found.modularity, communities: found.groups.map { $0.map { characters[$0] } })
  }
}
