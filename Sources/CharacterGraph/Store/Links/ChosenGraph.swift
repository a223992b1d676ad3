import CharacterGraphQuery
import CharacterGraphSQLite
import CharacterGraphSupport

/// Some links: those of the store that were chosen, or some that are worked out from them.
protocol ChosenLinks {
  /// By source, relation and target.
  func forEachLink(_ body: (StoredLink) throws -> Void) throws
  /// By relation and target.
  func forEachLink(from source: NodeKey, _ body: (StoredLink) throws -> Void) throws
  func forEachLink(from source: NodeKey, to target: NodeKey, _ body: (StoredLink) throws -> Void)
    throws
  /// The far ends of the links that leave a node, or of those that lead to it. They may repeat.
  func neighbors(of key: NodeKey, isBackwards: Bool) throws -> [NodeKey]
  /// The attributes of the first few edges that have any, which speak for the rest.
  func sampleAttributes(_ body: (Bytes?) throws -> Void) throws
}

/// What an `EdgeSelection` chooses. Every analysis, drawing and export starts from one.
struct ChosenGraph {
  let snapshot: Snapshot
  let selection: EdgeSelection
  let links: any ChosenLinks
  /// Those that the query returned.
  private let matchedNodes: Set<NodeKey>?

  /// Throws if the selection names a relation, a source or a field that nothing has.
  init(_ snapshot: Snapshot, _ selection: EdgeSelection) throws {
    try selection.filters.forEach(snapshot.linkFields.require)
    let matched = try selection.match.map { try Matches($0, on: snapshot) }
    let reader = try LinkReader(snapshot, selection, among: matched?.links)
    links = try selection.via.map { try SharedNeighbors(by: reader, joining: $0.kind) } ?? reader
    (self.snapshot, self.selection, matchedNodes) = (snapshot, selection, matched?.nodes)
  }

  /// The nodes that belong to it even with no link: those of the source, or that the query
  /// returned.
  func statedNodes() throws -> Set<NodeKey> {
    guard !selection.picksLinks else { return [] }
    guard let source = selection.source else { return matchedNodes ?? [] }
    let sql = "SELECT key FROM (\(try snapshot.sources.selection(named: source).nodesSQL))"
    let stated = Set(try snapshot.connection.rows(sql) { $0.int(0) })
    return matchedNodes?.intersection(stated) ?? stated
  }

  /// The stated nodes and the ends of the links. Nil is every node.
  func nodes() throws -> Set<NodeKey>? {
    guard !selection.isWhole else { return nil }
    var nodes = try statedNodes()
    try links.forEachLink {
      nodes.insert($0.source)
      nodes.insert($0.target)
    }
    return nodes
  }
}

/// The nodes and links that a query returns, wherever they are in its rows.
private struct Matches {
  private(set) var nodes: Set<NodeKey> = []
  private(set) var links: Set<QueryLink> = []

  init(_ match: PatternMatch, on snapshot: Snapshot) throws {
    let hints = try PatternAnswer(match, on: snapshot).forEachRow { add(.list($0)) }
    guard nodes.isEmpty else { return }
    throw GraphError(
      .notFound, "the query returns no nodes or links",
      advice: "\(hints.first ?? "Return them whole, as in MATCH p = (a)-->(b) RETURN p.")")
  }

  private mutating func add(_ value: QueryValue) {
    switch value {
    case .node(let node): nodes.insert(node)
    case .link(let link):
      links.insert(link)
      nodes.formUnion([link.source, link.target])
    case .path(let path): add(.list([.node(path.start)] + path.links.map(QueryValue.link)))
    case .list(let items): for item in items { add(item) }
    case .map(let map): for member in map.members { add(member.value) }
    default: break
    }
  }
}
