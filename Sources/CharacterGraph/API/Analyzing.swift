// Questions about the shape of the graph.

extension GraphSnapshot {
  /// A shortest chain, both ends included, or nil if there is none. With a weight, an edge's
  /// length is 1 / weight.
  public func path(
    from source: some CharacterIdentifier, to target: some CharacterIdentifier,
    along edges: EdgeSelection = .all
  )
    throws -> [GraphStep]?
  {
    try PathSearch(ChosenGraph(stored, edges)).path(
      from: source.characterID, to: target.characterID)
  }

  /// The best-ranked nodes. Equal scores are in order of first appearance.
  ///
  /// The kind and the filters choose who is listed. The scores come from all of `edges`.
  ///
  /// - Parameter sample: Estimates betweenness or closeness by searching from so many nodes, which
  ///   are the same on every run.
  public func top(
    _ count: Int = 10, by ranking: Ranking = .pageRank, along edges: EdgeSelection = .all,
    kind: NodeKind = .character, where filters: [FieldFilter] = [], sample: Int? = nil,
    progress: AnalysisProgress.Handler? = nil
  ) throws -> [RankedCharacter] {
    try Leaderboard(snapshot: stored, kind: kind, filters: filters)
      .top(count, by: ranking, along: edges, sample: sample, progress: progress)
  }

  /// The communities of the undirected graph, by the Leiden algorithm. Each is connected, and they
  /// are the same on every run.
  public func communities(
    along edges: EdgeSelection = .all, progress: AnalysisProgress.Handler? = nil
  ) throws -> GraphCommunities {
    try GraphCommunities(stored, along: edges, progress: progress)
  }

  /// Counts the graph, or the part of it that `edges` chooses.
  public func statistics(along edges: EdgeSelection = .all) throws -> GraphStatistics {
    var plain = edges
    (plain.weight, plain.length, plain.undirected) = (nil, nil, false)
    return try GraphStatistics(ChosenGraph(stored, plain))
  }

  package var hints: Hints { Hints(snapshot: stored) }
}

// Each of these is a `read` of the `GraphSnapshot` method of the same name.
extension CharacterStore {
  /// A shortest chain, both ends included, or nil if there is none.
  public func path(
    from source: some CharacterIdentifier, to target: some CharacterIdentifier,
    along edges: EdgeSelection = .all
  )
    async throws -> [GraphStep]?
  {
    try await read { try $0.path(from: source, to: target, along: edges) }
  }

  /// The best-ranked nodes. Cancelling the task stops the work.
  public func top(
    _ count: Int = 10, by ranking: Ranking = .pageRank, along edges: EdgeSelection = .all,
    kind: NodeKind = .character, where filters: [FieldFilter] = [], sample: Int? = nil,
    progress: AnalysisProgress.Handler? = nil
  ) async throws -> [RankedCharacter] {
    try await read {
      try $0.top(
        count, by: ranking, along: edges, kind: kind, where: filters, sample: sample,
        progress: progress)
    }
  }

  /// The communities of the undirected graph. Cancelling the task stops the work.
  public func communities(
    along edges: EdgeSelection = .all, progress: AnalysisProgress.Handler? = nil
  ) async throws -> GraphCommunities {
    try await read { try $0.communities(along: edges, progress: progress) }
  }

  /// Counts the graph.
  public func statistics() async throws -> GraphStatistics {
    try await read { try $0.statistics() }
  }
}
