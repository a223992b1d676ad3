/// The nodes from which a ranking searches: all of them, or a seeded sample.
struct Sources {
  /// Shuffled even when all are there, so that the pace of the first searches foretells the rest.
  let nodes: [Int32]
  private let graphSize: Int

  init(among count: Int, sample: Int?) {
    var shuffler = Shuffler(seed: 1)
    nodes = Array(shuffler.permutation(of: count).prefix(sample ?? count))
    graphSize = count
  }

  /// For each node of the graph, how many of the sources are other nodes.
  func otherCounts() -> [Double] {
    var counts = Array(repeating: Double(nodes.count), count: graphSize)
    for node in nodes { counts[Int(node)] -= 1 }
    return counts
  }

  /// Searches from every source, on every core, and adds up what the searches find.
  /// - Parameter atOnce: How many sources one run of a search takes.
  func sums<Search: SourceSearch & ~Copyable>(
    count: Int, atOnce: Int = 1, workers: Workers,
    makeSearch: @Sendable () -> Search
  ) throws -> [Double] {
    let countSteps = workers.stepCounter(total: nodes.count)
    let zeros = Array(repeating: 0.0, count: count)
    return try workers.share(nodes.indices, batchSize: max(atOnce, 16), into: zeros) { rota in
      var search = makeSearch()
      var sums = SparseSums(count: count)
      while let batch = rota.take() {
        for start in stride(from: batch.lowerBound, to: batch.upperBound, by: atOnce) {
          let sources = nodes[start..<batch.upperBound].prefix(atOnce)
          try search.run(from: sources, addingTo: &sums)
          try countSteps(sources.count)
        }
        rota.finish(batch) { totals in sums.forEachSum { totals[$0] += $1 } }
        sums.removeAll()
      }
    }
  }
}

/// A search that adds something to the score of each node that it reaches. A thread makes one,
/// and runs it many times.
protocol SourceSearch: SendableMetatype, ~Copyable {
  mutating func run(from sources: ArraySlice<Int32>, addingTo sums: inout SparseSums) throws
}

#if compiler(<6.2)
  /// Earlier compilers take every type's metatype to be sendable.
  typealias SendableMetatype = ~Copyable
#endif
