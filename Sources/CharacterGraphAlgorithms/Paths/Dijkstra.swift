import CharacterGraphSupport

extension CompactGraph {
  /// A path of the least length, both ends included, or nil if there is none.
  package func shortestPath(from source: Int, to target: Int) -> [Int]? {
    var search = Dijkstra(along: steps())
    search.run(from: source, until: target)
    return search.path(to: target)
  }
}

/// A search for edges of any length.
///
/// Two paths tie when their lengths, added up from the source, are the same `Double`. NetworkX
/// does likewise, and a tolerance would give other betweenness scores than it does.
struct Dijkstra: ShortestPathSearch, ~Copyable {
  private let onward: Adjacency
  private var distances: FlatArray<Double>
  private var parents: FlatArray<Int32>
  private var queue: NodeHeap
  private var reached: NodeList

  init(along steps: Adjacency) {
    onward = steps
    distances = FlatArray(repeating: .infinity, count: steps.count)
    parents = FlatArray(repeating: 0, count: steps.count)
    queue = NodeHeap(capacity: steps.count)
    reached = NodeList(capacity: steps.count)
  }

  var reachedCount: Int { reached.count }
  func reachedNode(at place: Int) -> Int { reached[place] }
  func distance(to node: Int) -> Double { distances[node] }

  /// `mayLead` hears of each edge that is as good a way to its end as any so far.
  @inline(__always)
  mutating func run(
    from source: Int, until target: Int? = nil,
    mayLead: (_ from: Int, _ to: Int, _ distance: Double) -> Void = { _, _, _ in }
  ) {
    while let node = queue.popNearest() { distances[node] = .infinity }
    for place in reached.indices { distances[reached[place]] = .infinity }
    reached.removeAll()

    reach(source, from: source, distance: 0)
    while let node = queue.popNearest() {
      reached.append(node)
      if node == target { return }
      let start = distances[node]
      for edge in onward.edges(of: node) {
        let (next, distance) = (onward.end(of: edge), start + onward.length(of: edge))
        guard distance <= distances[next] else { continue }
        if distance < distances[next] { reach(next, from: node, distance: distance) }
        if queue.contains(next) { mayLead(node, next, distance) }
      }
    }
  }

  mutating func listSteps(from source: Int, in steps: inout FlatArray<Step>) {
    var candidates = FlatArray<(step: Step, distance: Double)>(capacity: reached.count)
    run(from: source) { candidates.append(((Int32($0), Int32($1)), $2)) }
    for index in candidates.indices {
      let (step, distance) = candidates[index]
      if distance == distances[Int(step.to)] { steps.append(step) }
    }
  }

  func path(to target: Int) -> [Int]? {
    guard distances[target].isFinite else { return nil }
    var path = [target]
    while let node = path.last, parents[node] != node { path.append(Int(parents[node])) }
    return path.reversed()
  }

  @inline(__always)
  private mutating func reach(_ node: Int, from parent: Int, distance: Double) {
    distances[node] = distance
    parents[node] = Int32(truncatingIfNeeded: parent)
    queue.lower(node, to: distance)
  }
}
