extension Graph {
  package func statistics() throws -> GraphStatistics {
    let compact = try CompactGraph(self, relation: nil)
    let sizes = compact.componentSizes()
    return GraphStatistics(
      characters: compact.keys.count, edges: compact.sources.count, studios: try studioCount(),
      components: sizes.count, largestComponent: sizes.max() ?? 0,
      placeholders: try placeholderCount(), relations: try edgeCountsByRelation())
  }
}

extension CompactGraph {
  /// The weakly connected components, by union and find.
  fileprivate func componentSizes() -> [Int] {
    var parents = Array(keys.indices)
    var sizes = Array(repeating: 1, count: keys.count)
    func root(_ node: Int) -> Int {
      var node = node
      while parents[node] != node {
        parents[node] = parents[parents[node]]
        node = parents[node]
      }
      return node
    }
    for node in keys.indices {
      for edge in incoming(node) {
        let (first, second) = (root(node), root(Int(sources[edge])))
        guard first != second else { continue }
        let (small, large) = sizes[first] < sizes[second] ? (first, second) : (second, first)
        parents[small] = large
        sizes[large] += sizes[small]
      }
    }
    return keys.indices.filter { parents[$0] == $0 }.map { sizes[$0] }
  }
}
