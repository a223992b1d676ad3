import CharacterGraphAlgorithms

/// Finds the links that a traversal may take.
final class LinkFinder {
  let traversal: Traversal
  let budget: Budget
  private let onward: LinkLister
  private let back: LinkLister
  private let linkGuards: [(inout Row, Value) throws -> Bool]
  private let nodeGuards: [(inout Row, Value) throws -> Bool]
  private let takesAny: Bool

  init(_ traversal: Traversal, _ execution: Execution) {
    func tests(onNodes: Bool) -> [(inout Row, Value) throws -> Bool] {
      traversal.guards.filter { $0.isOnNodes == onNodes }.map { rule in
        let test = execution.test(rule.term)
        return { row, value in
          row[rule.slot] = value
          return try test(&row) == rule.wanted
        }
      }
    }
    let hop = traversal.hop
    self.traversal = traversal
    budget = execution.budget
    onward = execution.graph.reader(ofLinks: hop.direction, relations: hop.relations)
    back = execution.graph.reader(ofLinks: hop.direction.reversed, relations: hop.relations)
    (linkGuards, nodeGuards) = (tests(onNodes: false), tests(onNodes: true))
    takesAny = traversal.guards.isEmpty && traversal.avoids.isEmpty
  }

  /// Replaces `links` with those that lead on from a node, or that lead to it.
  func find(at node: Int, backwards: Bool = false, _ row: inout Row, into links: inout [QueryLink])
    throws
  {
    links.removeAll(keepingCapacity: true)
    try (backwards ? back : onward)(node, &links)
    try budget.spend(links.count + 1)
    guard !takesAny else { return }
    try links.removeAll { link in
      try traversal.hasUsed(link, in: row) || !linkGuards.allSatisfy { try $0(&row, .link(link)) }
        || !admits(link.end(opposite: node), &row)
    }
  }

  func links(at node: Int, backwards: Bool = false, _ row: inout Row) throws -> [QueryLink] {
    var links: [QueryLink] = []
    try find(at: node, backwards: backwards, &row, into: &links)
    return links
  }

  func admits(_ node: Int, _ row: inout Row) throws -> Bool {
    try nodeGuards.allSatisfy { try $0(&row, .node(node)) }
  }

  /// How many links away each node is that is within `most` of them, in order of that distance.
  func distances(from start: Int, atMost most: Int, backwards: Bool = false, _ row: inout Row)
    throws
    -> [(node: Int, distance: Int)]
  {
    var reached = [(node: start, distance: 0)]
    try FewestSteps.explore(from: start, depth: most) { node in
      try links(at: node, backwards: backwards, &row).map { $0.end(opposite: node) }
    } visit: { node, distance, _ in
      reached.append((node, distance))
    }
    return reached
  }

  /// The fewest links from one node to another. From a node to itself that is a cycle.
  func shortestRun(from start: Int, to goal: Int, atMost most: Int, _ row: inout Row) throws
    -> [QueryLink]?
  {
    guard start == goal else { return try search(from: start, to: goal, atMost: most, &row) }
    var best: [QueryLink]?
    for first in try links(at: start, &row) {
      let room = (best.map { $0.count - 1 } ?? most) - 1
      guard room >= 0 else { break }
      let next = first.end(opposite: start)
      if let rest = try search(from: next, to: goal, atMost: room, without: first, &row) {
        best = [first] + rest
      }
    }
    return best
  }

  private func search(
    from start: Int, to goal: Int, atMost most: Int, without used: QueryLink? = nil,
    _ row: inout Row
  ) throws -> [QueryLink]? {
    let nodes = try FewestSteps.path(from: start, to: goal, atMost: most) { node, isBackwards in
      try links(at: node, backwards: isBackwards, &row).filter { $0 != used }
        .map { $0.end(opposite: node) }
    }
    guard let nodes else { return nil }
    return try zip(nodes, nodes.dropFirst()).compactMap { node, next in
      try links(at: node, &row).first { $0 != used && $0.end(opposite: node) == next }
    }
  }
}

extension Traversal {
  var length: Pattern.Length { hop.length ?? Pattern.Length(least: 1, most: 1) }

  /// Whether another hop of the same match has taken this link.
  func hasUsed(_ link: QueryLink, in row: Row) -> Bool {
    avoids.contains { slot in
      row[slot].link == link || row[slot].list?.contains { $0.link == link } == true
    }
  }

  /// Puts the far end in the row, and returns false if another node is wanted there.
  func arrive(at node: Int, _ row: inout Row) -> Bool {
    if isClosing { return row[hop.to].node == node }
    row[hop.to] = .node(node)
    return true
  }

  /// Puts the links in the row, in the order in which the pattern was written.
  func keep(_ links: [QueryLink], _ row: inout Row) {
    guard keepsLinks else { return }
    let values = (isReversed ? links.reversed() : links).map(Value.link)
    row[hop.slot] = hop.length == nil ? values[0] : .list(values)
  }
}
