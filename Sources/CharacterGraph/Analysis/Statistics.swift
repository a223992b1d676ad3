import CharacterGraphAlgorithms

extension GraphStatistics {
  init(_ graph: ChosenGraph) throws {
    self.init()
    let loaded = try LoadedGraph(graph, keeping: graph.statedNodes())
    let sizes = loaded.compact.componentSizes()
    (components, largestComponent) = (sizes.count, sizes.max() ?? 0)
    try countLinks(of: graph)
    if graph.selection.isWhole {
      kinds = Dictionary(
        try graph.snapshot.nodes.countsByKind().map { ($0.name, $1) }, uniquingKeysWith: +)
      studios = try graph.snapshot.studios.count()
      placeholders = try graph.snapshot.nodes.placeholderCount()
    } else {
      try count(nodes: loaded.keys, in: graph.snapshot)
    }
    characters = kinds[NodeKind.character.name] ?? 0
  }

  private mutating func countLinks(of graph: ChosenGraph) throws {
    var counts: [Int: Int] = [:]
    var last: (source: NodeKey, relation: Int, target: NodeKey) = (0, 0, 0)
    try graph.links.forEachLink { link in
      if link.form != .wayBack { links += 1 }
      if last != (link.source, link.relation, link.target) {
        counts[link.relation, default: 0] += 1
      }
      last = (link.source, link.relation, link.target)
    }
    edges = counts.values.reduce(0, +)
    for (key, name) in try graph.snapshot.relations.namesByKey() { relations[name] = counts[key] }
  }

  private mutating func count(nodes keys: [NodeKey], in snapshot: Snapshot) throws {
    var studioKeys: Set<Int> = []
    for key in keys {
      try snapshot.nodes.withNode(key: key) { row in
        kinds[row.character.kind.name, default: 0] += 1
        if row.knownBy == .reference { placeholders += 1 }
      }
      studioKeys.formUnion(try snapshot.studios.keys(of: key))
    }
    studios = studioKeys.count
  }
}
