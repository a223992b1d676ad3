import CharacterGraphSQLite
import CharacterGraphSupport

/// Writes the rows in which a node's lists differ from the stored ones.
struct ListWriter: ~Copyable {
  private typealias StoredRow = (
    target: NodeKey, position: Int, attributes: ExactText?, origin: Int?
  )

  private let backlog: Backlog
  private var pairs = EdgePairs()
  /// Rows with no attributes and no origin, which most are, go quicker without those columns.
  private var bareLinks: BulkInserter
  private var links: BulkInserter
  private var changedLinks: BulkInserter
  private var parallelLinks: BulkInserter
  private var statedLists: BulkInserter
  private var memberships: BulkInserter
  private var backlinks = Backlinks()
  private var isBare = true

  init(_ backlog: Backlog) {
    self.backlog = backlog
    let columns = ["source", "relation", "target", "position", "attributes", "origin"]
    bareLinks = BulkInserter(backlog, table: "link", columns: Array(columns.prefix(4)))
    links = BulkInserter(backlog, table: "link", columns: columns)
    changedLinks = BulkInserter(backlog, table: "link", columns: columns, or: .replace)
    parallelLinks = BulkInserter(
      backlog, table: "parallel_link",
      columns: ["source", "relation", "target", "number", "attributes", "origin"])
    statedLists = BulkInserter(
      backlog, table: "stated_list", columns: ["source", "relation", "mode", "sum_key"])
    memberships = BulkInserter(
      backlog, table: "membership", columns: ["node", "studio", "position"])
  }

  /// Returns whether its studios, or the order or the attributes of the edges that stay, have changed.
  mutating func write(
    _ new: [StatedList], over old: [StatedList], of key: NodeKey, merged: Set<NodeKey>,
    _ tally: inout Tally
  ) throws -> Bool {
    var (next, isUpdated) = (0, false)
    func write(_ new: StatedList, over old: StatedList) throws {
      guard new != old else { return }
      let list = ListKey(source: key, relation: new.relation)
      let differs =
        try new.isStudios
        ? writeStudios(new, over: old, of: key)
        : writeEdges(new, over: old, in: list, merged, &tally)
      isUpdated = isUpdated || differs
    }
    for list in new {
      while next < old.count, old[next].relation < list.relation {
        try write(StatedList(relation: old[next].relation), over: old[next])
        next += 1
      }
      let isStored = next < old.count && old[next].relation == list.relation
      try write(list, over: isStored ? old[next] : StatedList(relation: list.relation))
      if isStored { next += 1 }
    }
    for list in old[next...] { try write(StatedList(relation: list.relation), over: list) }
    return isUpdated
  }

  mutating func submitRows() throws {
    try bareLinks.finish()
    try links.finish()
    try changedLinks.finish()
    try parallelLinks.finish()
    try statedLists.finish()
    try memberships.finish()
  }

  mutating func deleteBacklinks() throws { try backlinks.delete(through: backlog) }
  mutating func insertBacklinks() throws { try backlinks.insert(through: backlog) }

  private mutating func writeStudios(_ new: StatedList, over old: StatedList, of key: NodeKey)
    throws -> Bool
  {
    guard new.items != old.items else { return false }
    if !old.items.isEmpty { try backlog.run("DELETE FROM membership WHERE node = ?", .int(key)) }
    for (position, studio) in new.items.enumerated() {
      memberships.append(key)
      memberships.append(studio.target)
      memberships.append(position)
      try memberships.endRow()
    }
    return true
  }

  private mutating func writeMode(_ new: StatedList, over old: StatedList, in list: ListKey) throws
  {
    func mode(_ list: StatedList) -> Int { (list.isStated ? 1 : 0) + (list.adds ? 2 : 0) }
    guard mode(new) != mode(old) || new.sumKey != old.sumKey else { return }
    if mode(old) != 0 || old.sumKey != nil { try delete(from: "stated_list", list) }
    guard mode(new) != 0 || new.sumKey != nil else { return }
    statedLists.append(list.source)
    statedLists.append(list.relation)
    statedLists.append(mode(new))
    statedLists.append(text: new.sumKey.map(ExactText.init))
    try statedLists.endRow()
  }

  /// Walks the stored and the wanted rows side by side, in order of target.
  private mutating func writeEdges(
    _ new: StatedList, over old: StatedList, in list: ListKey, _ merged: Set<NodeKey>,
    _ tally: inout Tally
  ) throws -> Bool {
    try writeMode(new, over: old, in: list)
    guard new.items != old.items || new.links != old.links || new.sumKey != old.sumKey else {
      return false
    }
    let stored = old.items.isEmpty && old.links.isEmpty ? [] : try rows(of: list)
    if stored.contains(where: { $0.origin == 0 }) { try delete(from: "parallel_link", list) }
    pairs.read(new)
    if pairs.isEmpty, !stored.isEmpty { try delete(from: "link", list) }

    var (next, isUpdated, moves) = (0, false, [(from: Int, to: Int)]())
    func dropRows(before target: NodeKey) throws {
      while next < stored.count, stored[next].target < target {
        try delete(stored[next].target, from: list, isGone: pairs.isEmpty, merged, &tally)
        next += 1
      }
    }
    try backlinks.begin(list)
    for index in pairs.indices {
      let pair = try pairs.row(index, of: new)
      if !stored.isEmpty { try dropRows(before: pair.target) }
      if pair.origin == 0 { try writeParallels(pairs.edges(index, of: new), in: list) }
      guard next < stored.count, case let row = stored[next], row.target == pair.target else {
        try insert(pair, in: list)
        tally.addedEdges += 1
        continue
      }
      next += 1
      moves.append((row.position, pair.position))
      isUpdated = isUpdated || row.attributes != pair.attributes
      if row != pair { try changedLinks.append(pair, in: list) }
    }
    try dropRows(before: .max)
    guard !moves.isEmpty else { return false }
    let order = moves.sorted { $0.from < $1.from }.map(\.to)
    return isUpdated || order != order.sorted() || Self.haveOtherLinks(new, old)
  }

  /// Whether a pair that both have has other links, whatever inputs they are from.
  private static func haveOtherLinks(_ new: StatedList, _ old: StatedList) -> Bool {
    guard !new.links.isEmpty || !old.links.isEmpty else { return false }
    let (before, after) = (old.linksByTarget, new.linksByTarget)
    return after.contains { target, links in before[target].map { $0 != links } == true }
  }

  @inline(__always)
  private mutating func insert(_ row: EdgePairs.Row, in list: ListKey) throws {
    try backlinks.add(row.target)
    // SQLite is quick only while rows come in order, so the two kinds are never mixed.
    if isBare, row.attributes != nil || row.origin != nil {
      try bareLinks.finish()
      isBare = false
    }
    guard isBare else { return try links.append(row, in: list) }
    bareLinks.append(list.source)
    bareLinks.append(list.relation)
    bareLinks.append(row.target)
    bareLinks.append(row.position)
    try bareLinks.endRow()
  }

  private mutating func writeParallels(_ edges: [Edge], in list: ListKey) throws {
    for (number, edge) in edges.enumerated() {
      try parallelLinks.append((edge.target, number, edge.attributes, edge.origin), in: list)
    }
  }

  private func rows(of list: ListKey) throws -> [StoredRow] {
    try backlog.connection.rows(
      "SELECT target, position, attributes, origin FROM link WHERE (source, relation) = (?, ?) ORDER BY target",
      .int(list.source), .int(list.relation)
    ) {
      (
        $0.int(0), $0.int(1), ExactText?($0.bytes(2)),
        $0.integer(3).map(Int.init(truncatingIfNeeded:))
      )
    }
  }

  private func delete(from table: String, _ list: ListKey) throws {
    try backlog.run(
      "DELETE FROM \(table) WHERE (source, relation) = (?, ?)", .int(list.source),
      .int(list.relation))
  }

  /// - Parameter isGone: Whether its row has gone with its whole list.
  private mutating func delete(
    _ target: NodeKey, from list: ListKey, isGone: Bool, _ merged: Set<NodeKey>,
    _ tally: inout Tally
  ) throws {
    if !isGone {
      try backlog.run(
        "DELETE FROM link WHERE (source, relation, target) = (?, ?, ?)", .int(list.source),
        .int(list.relation), .int(target))
    }
    backlinks.remove(target, from: list)
    tally.removedEdges += 1
    if merged.contains(list.source) || merged.contains(target) {
      tally.movedEdges += 1
    } else if tally.listsRemovals {
      tally.removedPairs.append((list, target))
    }
  }
}

extension BulkInserter {
  @inline(__always)
  fileprivate mutating func append(_ row: EdgePairs.Row, in list: ListKey) throws {
    append(list.source)
    append(list.relation)
    append(row.target)
    append(row.position)
    append(text: row.attributes)
    append(optional: row.origin)
    try endRow()
  }
}
