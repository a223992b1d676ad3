import CharacterGraphAlgorithms

/// Finds a shortest path, and says how its steps are joined.
struct PathSearch {
  private let graph: ChosenGraph
  private let weights: Weights?

  init(_ graph: ChosenGraph) throws {
    self.graph = graph
    weights = try Weights(graph)
  }

  /// A shortest chain, both ends included, or nil if there is none.
  func path(from source: CharacterID, to target: CharacterID) throws -> [GraphStep]? {
    let characters = graph.snapshot.characters
    let search = weights == nil ? fewestSteps : leastLength
    guard let keys = try search(characters.key(of: source), characters.key(of: target)) else {
      return nil
    }
    let names = try graph.snapshot.relations.namesByKey()
    return try keys.indices.map { place in
      GraphStep(
        character: try characters.character(key: keys[place]),
        link: place == 0 ? nil : try link(from: keys[place - 1], to: keys[place], names: names))
    }
  }

  private func fewestSteps(from start: NodeKey, to goal: NodeKey) throws -> [NodeKey]? {
    try FewestSteps.path(from: start, to: goal) { key, isBackwards in
      try (graph.selection.undirected ? [false, true] : [isBackwards]).flatMap {
        try graph.links.neighbors(of: key, isBackwards: $0)
      }
    }
  }

  /// Loads the graph, since every weight has to be checked.
  private func leastLength(from start: NodeKey, to goal: NodeKey) throws -> [NodeKey]? {
    let loaded = try LoadedGraph(graph, for: .closeness, keeping: [start, goal])
    guard let from = loaded.index(of: start), let to = loaded.index(of: goal) else {
      throw GraphError.missingEnd
    }
    return loaded.compact.shortestPath(from: from, to: to)?.map { loaded.keys[$0] }
  }

  /// The strongest link that a step can take. Among equals it is a forward one, of the first relation.
  private func link(from previous: NodeKey, to next: NodeKey, names: [Int: String]) throws
    -> GraphStep.Link
  {
    var best: (link: GraphStep.Link, strength: Double)?
    for isReversed in graph.selection.undirected ? [false, true] : [false] {
      try graph.links.forEachLink(
        from: isReversed ? next : previous, to: isReversed ? previous : next
      ) {
        let strength = try weights?.strength(of: $0) ?? 1
        guard strength > best?.strength ?? 0, let name = names[$0.relation] else { return }
        best = (GraphStep.Link(relation: name, isReversed: isReversed), strength)
      }
    }
    guard let best else { throw GraphError.missingEnd }
    return best.link
  }
}
