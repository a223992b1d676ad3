import CharacterGraphSupport

/// Two nodes have more shortest paths between them than a `Double` can count.
package struct TooManyPaths: Error {}

extension CompactGraph {
  /// For each node, the share of the shortest paths between two others that pass through it,
  /// averaged over all pairs. With `sample`, it is estimated from that many sources.
  package func betweenness(sample: Int? = nil, workers: Workers = Workers()) throws -> [Double] {
    let sources = Sources(among: count, sample: sample)
    let steps = steps()
    let stepsBack = isUndirected || steps.isWeighted ? steps : steps.reversed()
    let sums =
      if steps.isWeighted {
        try sources.sums(count: count, workers: workers) {
          Brandes(count: count, search: Dijkstra(along: steps))
        }
      } else {
        try sources.sums(count: count, workers: workers) {
          Brandes(count: count, search: BreadthFirst(along: steps, stepsBack: stepsBack))
        }
      }
    return zip(sums, sources.otherCounts()).map { $0 == 0 ? 0 : $0 / ($1 * Double(count - 2)) }
  }
}

/// Brandes' algorithm. Going out from a source, it counts the shortest paths to each node. Coming
/// back, it finds each node's share of the paths to the nodes beyond it:
///
///     share(v) = paths(v) × credit(v)
///     credit(v) = Σ 1 / paths(w) + credit(w), over each w that follows v on a shortest path
private struct Brandes<Search: ShortestPathSearch & ~Copyable>: SourceSearch, ~Copyable {
  private var search: Search
  private var steps = FlatArray<Step>()
  /// By node. All are zero between runs.
  private var tallies: FlatArray<(paths: Double, credit: Double)>

  init(count: Int, search: consuming Search) {
    self.search = search
    tallies = FlatArray(repeating: (0, 0), count: count)
  }

  mutating func run(from sources: ArraySlice<Int32>, addingTo sums: inout SparseSums) throws {
    for source in sources.lazy.map(Int.init) {
      steps.truncate(to: 0)
      search.listSteps(from: source, in: &steps)
      tallies[source].paths = 1
      for step in steps.elements { tallies[Int(step.to)].paths += tallies[Int(step.from)].paths }
      for step in steps.elements.reversed() {
        let next = tallies[Int(step.to)]
        tallies[Int(step.from)].credit += 1 / next.paths + next.credit
      }
      for place in 0..<search.reachedCount {
        let node = search.reachedNode(at: place)
        let (paths, credit) = tallies[node]
        guard paths.isFinite else { throw TooManyPaths() }
        if credit > 0, node != source { sums.add(paths * credit, to: node) }
        tallies[node] = (0, 0)
      }
    }
  }
}
