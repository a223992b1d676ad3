import CharacterGraphAlgorithms
import CharacterGraphSupport

/// The chosen graph in memory, with the way from its nodes back to their rows.
struct LoadedGraph {
  /// Each node's row. They ascend, which is the order of first appearance.
  let keys: [NodeKey]
  let compact: CompactGraph
  /// Whether weights were asked for, even if all of them are 1.
  let isWeighted: Bool

  /// The same nodes, with one edge for each joined pair.
  var undirected: LoadedGraph {
    LoadedGraph(keys: keys, compact: compact.undirected(), isWeighted: isWeighted)
  }

  func index(of key: NodeKey) -> Int? { Self.index(of: key, in: keys) }

  func scores(by ranking: Ranking, sample: Int?, workers: Workers) throws -> [Double] {
    if let sample, sample < 2 || !ranking.takesSample {
      throw GraphError(
        .invalidArgument, "\(.sample) is a number from 2 up, for betweenness or closeness")
    }
    do {
      return switch ranking {
      case .pageRank: try compact.pageRank(beforeRound: workers.cancellation.check)
      case .incoming: compact.incomingWeights()
      case .outgoing: compact.outgoingWeights()
      case .degree: isWeighted ? compact.weightedDegrees() : compact.degrees()
      case .betweenness: try compact.betweenness(sample: sample, workers: workers)
      case .closeness: try compact.closeness(sample: sample, workers: workers)
      }
    } catch is TooManyPaths {
      throw GraphError(
        .refused, "two nodes have more shortest paths between them than can be counted",
        advice: "Rank by another measure.")
    }
  }

  /// Keys count from 1 with no gaps until a character is removed.
  @inline(__always)
  private static func index(of key: NodeKey, in keys: [NodeKey]) -> Int? {
    if keys.indices.contains(key &- 1), keys[key &- 1] == key { return key &- 1 }
    let index = keys.indices.partitionPoint { keys[$0] >= key }
    return index < keys.count && keys[index] == key ? index : nil
  }
}

extension LoadedGraph {
  /// - Parameters:
  ///   - ranking: What it will be asked, which says how lengths are read. Paths read them as
  ///     closeness does, and communities as PageRank does.
  ///   - others: Nodes to keep though they have no chosen link.
  init(_ graph: ChosenGraph, for ranking: Ranking = .pageRank, keeping others: Set<NodeKey> = [])
    throws
  {
    var keys = try graph.snapshot.nodes.allKeys()
    let weights = try Weights(graph)
    var compact =
      if weights == nil, let links = graph.links as? LinkReader, links.takesWholeEdges {
        try Self.load(pairsOf: links, among: keys)
      } else {
        try Self.load(graph, among: keys, weights: weights, for: ranking)
      }
    if !graph.selection.isWhole {
      let joined = compact.joined(among: Array(keys.indices))
      let members = Set(joined + others.compactMap { Self.index(of: $0, in: keys) }).sorted()
      (compact, keys) = (compact.keeping(members), members.map { keys[$0] })
    }
    self.init(
      keys: keys, compact: graph.selection.undirected ? compact.undirected() : compact,
      isWeighted: weights != nil)
  }

  private static func load(pairsOf links: LinkReader, among keys: [NodeKey]) throws -> CompactGraph
  {
    try CompactGraph(count: keys.count) { add in
      var last = 0
      try links.forEachPair { source, target in
        guard let from = index(of: source, in: keys), let to = index(of: target, in: keys),
          to >= last
        else { throw GraphError.missingEnd }
        add(from, to)
        last = to
      }
    }
  }

  private static func load(
    _ graph: ChosenGraph, among keys: [NodeKey], weights: Weights?, for ranking: Ranking
  ) throws -> CompactGraph {
    // A degree adds up what comes in and what goes out, and an undirected link counts once.
    let skipsWaysBack = weights != nil && ranking == .degree && !graph.selection.undirected
    let invertsNumbers = weights?.isLength == true && ranking == .pageRank
    var edges: [CompactGraph.Edge] = []
    var last: (source: NodeKey, relation: Int, target: NodeKey) = (0, 0, 0)
    var anyHasNumber = false
    try graph.links.forEachLink { link in
      let isRepeat = last == (link.source, link.relation, link.target)
      last = (link.source, link.relation, link.target)
      if weights == nil ? isRepeat : skipsWaysBack && link.form == .wayBack { return }
      guard let from = index(of: link.source, in: keys), let to = index(of: link.target, in: keys)
      else { throw GraphError.missingEnd }
      let number = try weights?.number(of: link)
      anyHasNumber = anyHasNumber || number != nil
      edges.append(
        .init(from: from, to: to, weight: number.map { invertsNumbers ? 1 / $0 : $0 } ?? 1))
    }
    guard let weights else { return CompactGraph(count: keys.count, edges: edges) }
    if !anyHasNumber { try weights.requireKey() }
    return CompactGraph(
      count: keys.count, edges: edges,
      weighting: weights.isLength && ranking.takesSample ? .lengths : .sums)
  }
}

extension Workers {
  /// They stop when the snapshot's reader is cancelled.
  init(_ snapshot: Snapshot, progress: AnalysisProgress.Handler?) {
    self.init(
      cancellation: snapshot.cancellation,
      progress: progress.map { report in
        { @Sendable in report(AnalysisProgress(completed: $0, total: $1)) }
      })
  }
}
