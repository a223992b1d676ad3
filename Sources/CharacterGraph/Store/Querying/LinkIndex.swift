import CharacterGraphQuery
import CharacterGraphSQLite

/// The links at each node, for one query.
final class LinkIndex {
  /// Links in rows, one for each node, end to end.
  private struct Rows {
    var starts: [Int]
    var links: [QueryLink]

    @inline(__always)
    subscript(node: NodeKey) -> Range<Int> {
      node >= 0 && node < starts.count - 1 ? starts[node]..<starts[node + 1] : 0..<0
    }
  }

  private let table: LinkRows
  private let lastKey: NodeKey
  /// How many more nodes are looked up before all the links are read.
  @exclusivity(unchecked) private var patience: Int
  /// Both hold an undirected link at each of its ends.
  @exclusivity(unchecked) private var leaving: Rows?
  @exclusivity(unchecked) private var arriving: Rows?

  init(_ connection: Connection, lastKey: NodeKey, patience: Int) {
    table = LinkRows(connection: connection)
    self.lastKey = lastKey
    self.patience = patience
  }

  func append(
    at node: NodeKey, _ direction: LinkDirection, relations: [Int]?, to links: inout [QueryLink]
  ) throws {
    if direction != .incoming { try append(at: node, isLeaving: true, relations, to: &links) }
    guard direction != .outgoing else { return }
    let known = links.count
    try append(at: node, isLeaving: false, relations, to: &links)
    // An undirected link and a loop both leave and arrive.
    if direction == .either { links[known...].removeAll { $0.leaves(node, .outgoing) } }
  }

  private func append(
    at node: NodeKey, isLeaving: Bool, _ relations: [Int]?, to links: inout [QueryLink]
  ) throws {
    guard patience == 0 else {
      patience -= 1
      let edges = (isLeaving ? LinkRows.edges(from:relations:) : LinkRows.edges(to:relations:))
      return try table.forEachLink(of: edges(node, relations)) { links.append(try $0.identity) }
    }
    let rows = try isLeaving ? allLeaving() : allArriving()
    let row = rows.links[rows[node]]
    guard let relations else {
      links += row
      return
    }
    for link in row where relations.contains(link.relation) { links.append(link) }
  }

  private func allLeaving() throws -> Rows {
    if let leaving { return leaving }
    var rows = Rows(starts: [], links: [])
    // Memory that is never touched costs nothing, and growing would copy.
    rows.links.reserveCapacity(16 * lastKey)
    @inline(__always) func add(_ link: StoredLink) throws {
      guard link.source >= rows.starts.count - 1, max(link.source, link.target) <= lastKey else {
        throw GraphError.missingEnd
      }
      while rows.starts.count <= link.source { rows.starts.append(rows.links.count) }
      rows.links.append(try link.identity)
    }
    try table.connection.scan(
      integers: "source, relation, target, coalesce(origin, 1)", from: "link"
    ) { row in
      let (source, relation, target, origin) = (row[0], row[1], row[2], row[3])
      if origin == 0 {
        try table.forEachLink(
          of: LinkRows.edge(from: source, to: target, relations: [relation]), add)
      } else {
        try add(
          StoredLink(
            source: source, relation: relation, target: target, form: .init(origin: origin)))
      }
    }
    rows.starts += repeatElement(rows.links.count, count: lastKey + 2 - rows.starts.count)
    leaving = rows
    return rows
  }

  /// The same links, sorted by the node that they lead to.
  private func allArriving() throws -> Rows {
    if let arriving { return arriving }
    let leaving = try allLeaving()
    @inline(__always) func forEachLink(_ body: (QueryLink, _ end: NodeKey) -> Void) {
      for node in 0...lastKey {
        for link in leaving.links[leaving[node]] { body(link, link.end(opposite: node)) }
      }
    }
    var rows = Rows(starts: Array(repeating: 0, count: lastKey + 2), links: leaving.links)
    forEachLink { rows.starts[$1 + 1] += 1 }
    for node in 0...lastKey { rows.starts[node + 1] += rows.starts[node] }
    var next = rows.starts
    forEachLink { link, end in
      rows.links[next[end]] = link
      next[end] += 1
    }
    arriving = rows
    return rows
  }
}
