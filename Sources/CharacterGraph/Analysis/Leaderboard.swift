import CharacterGraphAlgorithms

/// Ranks the nodes of one kind that pass some filters, by their place in the chosen graph.
struct Leaderboard {
  let snapshot: Snapshot
  let kind: NodeKind
  let filters: [FieldFilter]

  /// The best first. Equal scores are in order of first appearance.
  func top(
    _ count: Int, by ranking: Ranking, along edges: EdgeSelection, sample: Int?,
    progress: AnalysisProgress.Handler?
  ) throws -> [RankedCharacter] {
    // A mistyped kind or key should not have to wait for the scores.
    let wanted = try wantedKeys()
    let graph = try LoadedGraph(ChosenGraph(snapshot, edges), for: ranking)
    let scores = try graph.scores(
      by: ranking, sample: sample, workers: Workers(snapshot, progress: progress))
    let candidates = wanted?.compactMap(graph.index(of:)) ?? Array(graph.keys.indices)
    return try Leaders.best(count, of: candidates, by: scores).map {
      RankedCharacter(
        character: try snapshot.characters.character(key: graph.keys[$0]), score: scores[$0])
    }
  }

  /// Nil is every node.
  private func wantedKeys() throws -> [NodeKey]? {
    try snapshot.nodes.require(kind)
    let passing = try snapshot.keys(passing: filters)
    if passing == nil, try snapshot.nodes.countsByKind().keys.allSatisfy({ $0 == kind }) {
      return nil
    }
    return try snapshot.nodes.keys(of: kind).filter { passing?.contains($0) ?? true }
  }
}
