import CharacterGraphSupport

/// An undirected link for each two nodes of a kind that have a neighbour in common, whichever way
/// the links to it point. Its attribute `shared` says how many they have.
struct SharedNeighbors: ChosenLinks {
  /// More would take gigabytes to analyse.
  private static let mostPairs = 20_000_000

  /// The links go by the first of the relations.
  private let relation: Int
  /// By node, the neighbours that it may share.
  private let groups: [NodeKey: Set<NodeKey>]
  /// By neighbour, the nodes that share it.
  private let members: [NodeKey: [NodeKey]]
  private let cancellation: Cancellation

  init(by links: LinkReader, joining kind: NodeKind) throws {
    try links.snapshot.nodes.require(kind)
    let nodes = Set(try links.snapshot.nodes.keys(of: kind))
    var groups: [NodeKey: Set<NodeKey>] = [:]
    var members: [NodeKey: [NodeKey]] = [:]
    try links.forEachLink { link in
      for (node, group) in [(link.source, link.target), (link.target, link.source)]
      where node != group && nodes.contains(node)
        && groups[node, default: []].insert(group).inserted
      {
        members[group, default: []].append(node)
      }
    }
    func pairs(among count: Int) -> Int { count * (count - 1) / 2 }
    let most = min(
      members.values.reduce(0) { $0 + pairs(among: $1.count) }, pairs(among: groups.count))
    guard most <= Self.mostPairs else {
      throw GraphError(
        .refused, "sharing a neighbour would join up to \(Wording.count(most, "pair"))",
        advice: "Choose a relation whose targets fewer have in common, or add \(.edgeFilters).")
    }
    relation = links.relations?.first ?? Relation.friendsKey
    (self.groups, self.members, cancellation) = (groups, members, links.snapshot.cancellation)
  }

  func forEachLink(_ body: (StoredLink) throws -> Void) throws {
    for node in groups.keys.sorted() { try forEachLink(from: node, body) }
  }

  func forEachLink(from source: NodeKey, _ body: (StoredLink) throws -> Void) throws {
    try cancellation.check()
    let others = neighbors(of: source, isBackwards: false).map { ($0, 1) }
    for (other, count) in Dictionary(others, uniquingKeysWith: +).sorted(by: <) {
      try Self.attributes(count).withBytes {
        try body(
          StoredLink(
            source: source, relation: relation, target: other,
            form: source < other ? .undirected : .wayBack, attributes: $0))
      }
    }
  }

  func forEachLink(from source: NodeKey, to target: NodeKey, _ body: (StoredLink) throws -> Void)
    throws
  {
    try forEachLink(from: source) { if $0.target == target { try body($0) } }
  }

  /// Each as often as it shares a neighbour.
  func neighbors(of key: NodeKey, isBackwards: Bool) -> [NodeKey] {
    groups[key, default: []].flatMap { members[$0, default: []] }.filter { $0 != key }.sorted()
  }

  func sampleAttributes(_ body: (Bytes?) throws -> Void) throws {
    try Self.attributes(1).withBytes(body)
  }

  private static func attributes(_ count: Int) -> String { "{\"shared\":\(count)}" }
}
