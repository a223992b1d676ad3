import CharacterGraphAlgorithms
import CharacterGraphSupport

/// Chooses who is drawn. Nodes are those of a `LoadedGraph`.
struct NodePicker {
  private let graph: LoadedGraph
  private let links: any ChosenLinks
  private let weights: Weights?
  /// The candidates, by their distance from the centre. Without one they are a single ring.
  private var rings: [[Int]]

  /// - Parameter passing: The nodes that pass the options' filters, or nil for all.
  init(
    _ chosen: ChosenGraph, graph: LoadedGraph, center: NodeKey?, depth: Int, passing: Set<NodeKey>?
  ) throws {
    (self.graph, links, weights) = (graph, chosen.links, try Weights(chosen))
    func passes(_ key: NodeKey) -> Bool { passing?.contains(key) ?? true }

    guard let center else {
      rings = [graph.keys.indices.filter { passes(graph.keys[$0]) }]
      return
    }
    var rings = [[graph.index(of: center)].compactMap(\.self)]
    try FewestSteps.explore(from: center, depth: depth) { key in
      try [false, true].flatMap { try chosen.links.neighbors(of: key, isBackwards: $0) }
    } visit: { key, distance, _ in
      if rings.count == distance { rings.append([]) }
      if passes(key), let node = graph.index(of: key) { rings[distance].append(node) }
    }
    self.rings = rings
  }

  var total: Int { rings.reduce(0) { $0 + $1.count } }

  /// Nearer rings are filled first, so that everyone shown has a way to the centre. If there is
  /// no room for all, those with no edges are left out, unless that is everyone.
  func best(_ limit: Int, by scores: [Double]) -> [Int] {
    var rings = rings
    if total > limit, rings.count == 1, case let joined = graph.compact.joined(among: rings[0]),
      !joined.isEmpty
    {
      rings = [joined]
    }
    return rings.reduce(into: []) { $0 += Leaders.best(limit - $0.count, of: $1, by: scores) }
  }

  /// The ends are places in `chosen`, and the relations are still keys.
  func edges(among chosen: [Int]) throws -> [Scene.Edge] {
    let places = Dictionary(zip(chosen.map { graph.keys[$0] }, 0...)) { first, _ in first }
    var edges: [Scene.Edge] = []
    for (source, node) in chosen.enumerated() {
      try links.forEachLink(from: graph.keys[node]) { link in
        guard let target = places[link.target] else { return }
        if edges.last.map({ ($0.source, $0.target, $0.relation) != (source, target, link.relation) }
        ) ?? true {
          edges.append(Scene.Edge(source: source, target: target, relation: link.relation))
        }
        let weight = try weights?.strength(of: link)
        edges[edges.count - 1].links.append(
          Scene.Link(weight: weight, attributes: link.attributes?.string))
      }
    }
    return edges
  }
}
