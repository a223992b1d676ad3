/// A whole graph in a few arrays, for the algorithms that need all of it. Nodes count from 0.
///
/// Two nodes may be joined more than once, and a node to itself.
package struct CompactGraph: Sendable {
  package struct Edge: Sendable {
    let source: Int32
    let target: Int32
    let weight: Double

    /// The weight must be in `CompactGraph.weightRange`.
    package init(from source: Int, to target: Int, weight: Double = 1) {
      (self.source, self.target, self.weight) = (Int32(source), Int32(target), weight)
    }
  }

  /// Within this range no sum, product or reciprocal that an algorithm takes can overflow.
  package static let weightRange = 1e-100...1e100

  /// The sources of each node's edges. An undirected edge is in the rows of both its ends.
  let incoming: Adjacency
  package let isUndirected: Bool

  private init(incoming: Adjacency, isUndirected: Bool) {
    self.incoming = incoming
    self.isUndirected = isUndirected
  }

  /// What the weights of edges are.
  package enum Weighting {
    /// Strengths. Of the edges between two nodes, a path takes the strongest.
    case strengths
    /// Strengths, of which those from one node to another add up to one edge.
    case sums
    /// Distances, which only the searches for paths can read.
    case lengths
  }

  /// A directed graph, from edges in any order.
  package init(count: Int, edges: [Edge], weighting: Weighting = .strengths) {
    let isWeighted = weighting == .sums || edges.contains { $0.weight != 1 }
    var incoming = Adjacency(count: count, isWeighted: isWeighted) { add in
      for edge in edges { add(Int(edge.target), Int(edge.source), edge.weight) }
    }
    incoming.holdsLengths = weighting == .lengths
    self.init(
      incoming: weighting == .sums ? incoming.merged(adding: true) : incoming, isUndirected: false)
  }

  /// A directed graph with no weights. `forEachEdge` must give the edges in order of target,
  /// which spares holding and sorting them.
  package init(count: Int, forEachEdge: ((_ source: Int, _ target: Int) -> Void) throws -> Void)
    rethrows
  {
    var incoming = Adjacency(isWeighted: false)
    try forEachEdge { source, target in
      while incoming.count < target { incoming.endRow() }
      incoming.append(source, weight: 1)
    }
    while incoming.count < count { incoming.endRow() }
    self.init(incoming: incoming, isUndirected: false)
  }

  package var count: Int { incoming.count }
  package var nodes: Range<Int> { incoming.nodes }
  /// An undirected edge between two nodes counts twice.
  package var edgeCount: Int { incoming.ends.count }

  /// The graph in which each joined pair has one edge, the strongest that joined it.
  package func undirected() -> CompactGraph {
    if isUndirected { return self }
    return CompactGraph(incoming: incoming.merged(with: incoming.reversed()), isUndirected: true)
  }

  /// The graph of some nodes, numbered in their order. They ascend, and include every node that has
  /// an edge.
  package func keeping(_ members: [Int]) -> CompactGraph {
    CompactGraph(incoming: incoming.keeping(members), isUndirected: isUndirected)
  }

  /// The nodes that are one step on from each, by the strongest edge that leads there.
  func steps() -> Adjacency { isUndirected ? incoming : incoming.reversed().merged() }
}
