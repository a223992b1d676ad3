import CharacterGraphSupport

/// What an export writes: the nodes that pass its filters, and the edges between them.
struct Subgraph {
  let snapshot: Snapshot
  /// Whether a mutual pair is one edge.
  let isUndirected: Bool
  /// Nil is every node.
  private let keys: Set<NodeKey>?
  private let pairs: MutualPairs?

  init(_ snapshot: Snapshot, for format: ExportFormat) throws {
    self.snapshot = snapshot
    isUndirected = format.isUndirected
    keys = try snapshot.keys(passing: format.filters)
    pairs = isUndirected ? MutualPairs(connection: snapshot.connection) : nil
  }

  func contains(_ key: NodeKey) -> Bool { keys?.contains(key) ?? true }

  /// Nodes of every kind in order of first appearance, with their attributes.
  func forEachNode(_ body: (NodeRow, GraphCharacter, Attributes) throws -> Void) throws {
    try snapshot.nodes.forEachNode {
      if contains($0.key) { try body($0, $0.character, Attributes(stored: $0.attributes?.string)) }
    }
  }

  /// By source, then by relation, then in the order of each list.
  func forEachEdge(_ body: (ExportedEdge) throws -> Void) throws {
    try snapshot.edges.forEachEdge {
      if try hasEdge(from: $0.source.key, to: $0.target.key, relation: $0.relation) { try body($0) }
    }
  }

  /// By relation, then in the order of each list.
  func forEachEdge(from source: NodeKey, id: CharacterID, _ body: (GraphEdge) throws -> Void) throws
  {
    try snapshot.edges.forEachEdge(from: source, id: id) {
      if try has($0, from: source) { try body($0) }
    }
  }

  /// The relations in which some of a node's list is left out, so that it must not pass for whole.
  func cutLists(of source: NodeKey, id: CharacterID) throws -> Set<String> {
    guard !isWhole else { return [] }
    var relations: Set<String> = []
    try snapshot.edges.forEachEdge(from: source, id: id) {
      if try !has($0, from: source) { relations.insert($0.relation) }
    }
    return relations
  }

  /// How many mutual pairs lose the attributes of one edge, since the other's differ.
  func clashCount() throws -> Int { try pairs?.clashCount(among: contains) ?? 0 }

  var isWhole: Bool { keys == nil && pairs == nil }

  private func has(_ edge: GraphEdge, from source: NodeKey) throws -> Bool {
    try isWhole
      || hasEdge(
        from: source, to: snapshot.characters.key(of: edge.target.id), relation: edge.relation)
  }

  private func hasEdge(from source: NodeKey, to target: NodeKey, relation: String) throws -> Bool {
    try contains(source) && contains(target)
      && pairs?.isSpare(from: source, to: target, relation: relation) != true
  }
}
