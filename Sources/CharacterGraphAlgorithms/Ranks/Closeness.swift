import CharacterGraphSupport

extension CompactGraph {
  /// For each node, the reciprocal of its mean distance from those that can reach it, times the
  /// share of the others that can (Wasserman and Faust). With `sample`, it is estimated from that
  /// many sources.
  package func closeness(sample: Int? = nil, workers: Workers = Workers()) throws -> [Double] {
    let sources = Sources(among: count, sample: sample)
    let steps = steps()
    let sums =
      if steps.isWeighted {
        try sources.sums(count: 2 * count, workers: workers) { WeightedDistances(along: steps) }
      } else {
        try sources.sums(count: 2 * count, atOnce: UInt64.bitWidth, workers: workers) {
          Distances(along: steps)
        }
      }
    return sources.otherCounts().enumerated().map { node, others in
      let (arrivals, distance) = (sums[2 * node], sums[2 * node + 1])
      return arrivals == 0 ? 0 : arrivals / distance * (arrivals / others)
    }
  }
}

extension SparseSums {
  /// A node has two sums: how many sources reach it, and their distances.
  @inline(__always)
  fileprivate mutating func addArrivals(_ count: Double, at node: Int, distance: Double) {
    add(count, to: 2 * node)
    add(count * distance, to: 2 * node + 1)
  }
}

/// One breadth-first search for 64 sources, each of which is a bit in a word.
private struct Distances: SourceSearch, ~Copyable {
  private let steps: Adjacency
  /// By node, the sources that have reached it, and those that come to it in this step.
  private var seen: FlatArray<UInt64>
  private var arriving: FlatArray<UInt64>
  /// The nodes at which any are arriving, and those that any have reached.
  private var touched: NodeList
  private var reached: NodeList
  /// The nodes that the last step reached, with the sources that were new there.
  private var frontier = FlatArray<(node: Int, sources: UInt64)>()

  init(along steps: Adjacency) {
    self.steps = steps
    seen = FlatArray(repeating: 0, count: steps.count)
    arriving = FlatArray(repeating: 0, count: steps.count)
    touched = NodeList(capacity: steps.count)
    reached = NodeList(capacity: steps.count)
  }

  mutating func run(from sources: ArraySlice<Int32>, addingTo sums: inout SparseSums) {
    for (bit, source) in sources.enumerated() { reach(Int(source), from: 1 << bit) }
    var distance = 0.0
    while !frontier.isEmpty {
      distance += 1
      spread()
      for index in touched.indices {
        let node = touched[index]
        let new = arriving[node] & ~seen[node]
        arriving[node] = 0
        guard new != 0 else { continue }
        reach(node, from: new)
        sums.addArrivals(Double(new.nonzeroBitCount), at: node, distance: distance)
      }
      touched.removeAll()
    }
    for index in reached.indices { seen[reached[index]] = 0 }
    reached.removeAll()
  }

  @inline(__always)
  private mutating func reach(_ node: Int, from sources: UInt64) {
    reached.append(node, if: seen[node] == 0)
    seen[node] |= sources
    frontier.append((node, sources))
  }

  private mutating func spread() {
    for index in frontier.indices {
      let (node, sources) = frontier[index]
      for edge in steps.edges(of: node) {
        let next = steps.end(of: edge)
        let others = arriving[next]
        touched.append(next, if: others == 0)
        arriving[next] = others | sources
      }
    }
    frontier.truncate(to: 0)
  }
}

private struct WeightedDistances: SourceSearch, ~Copyable {
  private var search: Dijkstra

  init(along steps: Adjacency) { search = Dijkstra(along: steps) }

  mutating func run(from sources: ArraySlice<Int32>, addingTo sums: inout SparseSums) {
    for source in sources {
      search.run(from: Int(source))
      for place in 1..<search.reachedCount {
        let node = search.reachedNode(at: place)
        sums.addArrivals(1, at: node, distance: search.distance(to: node))
      }
    }
  }
}
