import CharacterGraphSupport

/// A link with what an export needs of its ends.
struct ExportedEdge {
  let source: (key: NodeKey, id: CharacterID)
  let target: (key: NodeKey, id: CharacterID)
  let relation: String
  let position: Int
  let form: StoredLink.Form
  let attributes: Attributes
}

/// What an export writes: the chosen nodes that pass its filters, and the chosen links between them.
struct Subgraph {
  typealias Link = (link: StoredLink, attributes: Attributes)

  let snapshot: Snapshot
  /// Whether a mutual pair is one link, and none has a direction.
  let isUndirected: Bool
  /// Nil is every node.
  private let keys: Set<NodeKey>?
  private let chosen: ChosenGraph
  private let relationNames: [Int: String]

  init(_ snapshot: Snapshot, for format: ExportFormat) throws {
    self.snapshot = snapshot
    isUndirected = format.isUndirected
    chosen = try ChosenGraph(snapshot, format.edges)
    let (passing, nodes) = (try snapshot.keys(passing: format.filters), try chosen.nodes())
    keys = passing.map { nodes?.intersection($0) ?? $0 } ?? nodes
    relationNames = try snapshot.relations.namesByKey()
  }

  /// Whether nothing is left out.
  var isWhole: Bool { keys == nil && !isUndirected }

  func contains(_ key: NodeKey) -> Bool { keys?.contains(key) ?? true }

  /// Nodes of every kind in order of first appearance, with their attributes.
  func forEachNode(_ body: (NodeRow, GraphCharacter, Attributes) throws -> Void) throws {
    try snapshot.nodes.forEachNode {
      if contains($0.key) { try body($0, $0.character, Attributes(stored: $0.attributes?.string)) }
    }
  }

  /// Whether the links are to be written with no direction: that was asked for, or none has one.
  func lacksDirection() throws -> Bool {
    struct Found: Error {}
    guard !isUndirected else { return true }
    var hasLinks = false
    do {
      try chosen.links.forEachLink { link in
        guard contains(link.source), contains(link.target) else { return }
        guard link.form != .directed else { throw Found() }
        hasLinks = true
      }
    } catch is Found { return false }
    return hasLinks
  }

  /// Each link, by source, then by relation, then in the order of each list.
  ///
  /// - Parameter withWaysBack: Whether an undirected link comes once from each end.
  func forEachEdge(withWaysBack: Bool = true, _ body: (ExportedEdge) throws -> Void) throws {
    var ids: [NodeKey: CharacterID] = [:]
    try snapshot.nodes.forEachNode { if contains($0.key) { ids[$0.key] = $0.id.owned } }
    for (source, id) in ids.sorted(by: { $0.key < $1.key }) {
      for (link, attributes) in try links(from: source) where withWaysBack || link.form != .wayBack
      {
        guard let target = ids[link.target], let relation = relationNames[link.relation] else {
          throw GraphError.missingEnd
        }
        try body(
          ExportedEdge(
            source: (source, id), target: (link.target, target), relation: relation,
            position: link.position, form: link.form, attributes: attributes))
      }
    }
  }

  /// A node's links, by relation and then in the order of each list. Their own `attributes` are nil.
  func links(from source: NodeKey) throws -> [Link] {
    var links: [Link] = []
    try chosen.links.forEachLink(from: source) { link in
      guard contains(link.target), try !isSpare(link) else { return }
      var bare = link
      bare.attributes = nil
      links.append((bare, try Attributes(stored: link.attributes?.string)))
    }
    return links.sorted {
      ($0.link.relation, $0.link.position) < ($1.link.relation, $1.link.position)
    }
  }

  /// A node's edges, by relation and then in the order of each list. Where only some of an edge's
  /// links may be chosen, it has the attributes of the first of those.
  func forEachEdge(from source: NodeKey, id: CharacterID, _ body: (GraphEdge) throws -> Void) throws
  {
    guard !isWhole else { return try snapshot.edges.forEachEdge(from: source, id: id, body) }
    var kept: [NodeKey: [String: Attributes]] = [:]
    for (link, attributes) in try links(from: source).reversed() {
      kept[link.target, default: [:]][relationNames[link.relation] ?? ""] = attributes
    }
    let takesWholeEdges = (chosen.links as? LinkReader)?.takesWholeEdges == true
    try snapshot.edges.forEachEdge(from: source, id: id) { edge in
      guard let first = try kept[snapshot.characters.key(of: edge.target.id)]?[edge.relation] else {
        return
      }
      try body(
        takesWholeEdges
          ? edge
          : GraphEdge(source: id, relation: edge.relation, target: edge.target, attributes: first))
    }
  }

  /// Whether two of its links join the same pair in the same relation.
  func hasParallelLinks() throws -> Bool {
    guard try snapshot.edges.hasParallelLinks() else { return false }
    var (found, last) = (false, (0, 0, 0))
    try chosen.links.forEachLink { link in
      let edge = (link.source, link.relation, link.target)
      if edge == last, contains(link.source), contains(link.target) { found = true }
      last = edge
    }
    return found
  }

  /// How many mutual pairs lose the attributes of one edge, since the other's differ.
  func clashCount() throws -> Int {
    guard isUndirected else { return 0 }
    var count = 0
    try chosen.links.forEachLink { link in
      guard let own = link.attributes, contains(link.source), contains(link.target) else { return }
      try withKeptTwin(of: link) { if $0.attributes != own { count += 1 } }
    }
    return count
  }

  /// Whether an undirected export leaves this link to another.
  private func isSpare(_ link: StoredLink) throws -> Bool {
    guard isUndirected else { return false }
    var isSpare = link.form == .wayBack
    try withKeptTwin(of: link) { _ in isSpare = true }
    return isSpare
  }

  /// Finds the link that stands for this one in a mutual pair: the earlier, unless only the later has
  /// attributes. An edge with several links has no twin.
  private func withKeptTwin(of link: StoredLink, _ body: (StoredLink) -> Void) throws {
    guard link.form == .directed, link.ordinal == nil else { return }
    func rank(_ link: StoredLink) -> (Int, NodeKey) {
      (link.attributes == nil ? 1 : 0, link.source)
    }
    try chosen.links.forEachLink(from: link.target, to: link.source) { twin in
      if twin.relation == link.relation, twin.form == .directed, twin.ordinal == nil,
        rank(twin) < rank(link)
      {
        body(twin)
      }
    }
  }
}
