/// `(a)-->(b)`: each link from a node.
final class SingleLinks: RowIterator {
  private let finder: LinkFinder
  private let (from, to): (Int, Int)
  private let linkSlot: Int?
  private let isClosing: Bool
  @exclusivity(unchecked) private var node = 0
  @exclusivity(unchecked) private var links: [QueryLink] = []
  @exclusivity(unchecked) private var position = 0

  init(_ finder: LinkFinder) {
    let traversal = finder.traversal
    self.finder = finder
    (from, to, isClosing) = (traversal.hop.from, traversal.hop.to, traversal.isClosing)
    linkSlot = traversal.keepsLinks ? traversal.hop.slot : nil
  }

  func start(_ row: inout Row) throws {
    position = 0
    guard let start = row[from].node else { return links.removeAll() }
    node = start
    try finder.find(at: start, &row, into: &links)
    if isClosing, case let goal = row[to].node {
      links.removeAll { $0.end(opposite: start) != goal }
    }
  }

  func next(_ row: inout Row) -> Bool {
    guard position < links.count else { return false }
    let link = links[position]
    position += 1
    row[to] = .node(link.end(opposite: node))
    if let linkSlot { row[linkSlot] = .link(link) }
    return true
  }
}

/// `(a)-[*2..4]->(b)`: each run of links from a node.
final class LinkRuns: RowIterator {
  private let finder: LinkFinder
  private var walk: Walk?

  init(_ finder: LinkFinder) { self.finder = finder }

  func start(_ row: inout Row) {
    walk = row[finder.traversal.hop.from].node.map {
      Walk(from: $0, length: finder.traversal.length, finder)
    }
  }

  func next(_ row: inout Row) throws -> Bool {
    while let walk, let end = try walk.next(&row) {
      guard finder.traversal.arrive(at: end, &row) else { continue }
      finder.traversal.keep(walk.links, &row)
      return true
    }
    return false
  }
}

/// The far ends that `LinkRuns` would give, each once. There may be far more runs than nodes.
final class ReachedNodes: RowIterator {
  private let finder: LinkFinder
  private var ends: ArraySlice<Int> = []

  init(_ finder: LinkFinder) { self.finder = finder }

  func start(_ row: inout Row) throws {
    let (hop, length) = (finder.traversal.hop, finder.traversal.length)
    ends = []
    guard let start = row[hop.from].node, length.least <= length.most else { return }
    func reaches(_ goal: Int) throws -> Bool {
      try goal == start && length.least == 0
        || finder.shortestRun(from: start, to: goal, atMost: length.most, &row) != nil
    }
    if finder.traversal.isClosing {
      if let goal = row[hop.to].node, try reaches(goal) { ends = [goal] }
    } else {
      let nodes = try finder.distances(from: start, atMost: length.most, &row).map(\.node)
      ends = nodes.dropFirst(try reaches(start) ? 0 : 1)
    }
  }

  func next(_ row: inout Row) -> Bool {
    ends.popFirst().map { finder.traversal.arrive(at: $0, &row) } ?? false
  }
}

/// `(a)-[r]->(b)` where an earlier clause has given `r`: one row if it fits, or none.
final class GivenLinks: RowIterator {
  private let traversal: Traversal
  private var isDue = false

  init(_ traversal: Traversal) { self.traversal = traversal }

  func start(_ row: inout Row) { isDue = true }

  func next(_ row: inout Row) throws -> Bool {
    defer { isDue = false }
    let (hop, length) = (traversal.hop, traversal.length)
    guard isDue, var node = row[hop.from].node,
      let links = try row[hop.slot].linksInPattern(isList: hop.length != nil),
      links.count >= length.least, links.count <= length.most, Set(links).count == links.count
    else { return false }
    for link in traversal.isReversed ? links.reversed() : links {
      guard link.leaves(node, hop.direction), hop.relations?.contains(link.relation) != false,
        !traversal.hasUsed(link, in: row)
      else { return false }
      node = link.end(opposite: node)
    }
    return traversal.arrive(at: node, &row)
  }
}

extension QueryValue {
  /// The links that a variable in a pattern's brackets stands for. Nil if it has a null.
  func linksInPattern(isList: Bool) throws(QueryError) -> [QueryLink]? {
    guard !isList || isNull || list != nil else {
      throw ValueType.list.refusal(of: self, by: "a run of relationships")
    }
    var links: [QueryLink] = []
    for item in isList ? list ?? [self] : [self] {
      if item.isNull { return nil }
      guard let link = item.link else {
        throw ValueType.link.refusal(of: item, by: "a relationship in a pattern")
      }
      links.append(link)
    }
    return links
  }
}
