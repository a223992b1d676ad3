import CharacterGraphQuery
import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads the stored links that are of some relations, pass some filters and have a source.
struct LinkReader: ChosenLinks {
  private static let edgesSampled = 1000

  let snapshot: Snapshot
  /// In the order in which they were named. Nil is all of them.
  let relations: [Int]?
  private let rows: LinkRows
  private let source: SourceSelection?

  /// Throws `.notFound` for a relation or a source that is none.
  init(_ snapshot: Snapshot, _ selection: EdgeSelection, among matched: Set<QueryLink>? = nil)
    throws
  {
    self.snapshot = snapshot
    let names = selection.via?.relations ?? selection.relations
    relations =
      names.isEmpty ? nil : try names.map { try snapshot.relations.named($0).key }.withoutRepeats()

    var rows = LinkRows(connection: snapshot.connection)
    if !selection.filters.isEmpty {
      rows.filter = SQLText(allOf: try selection.filters.map(snapshot.linkFields.condition))
    }
    let source = try selection.source.map(snapshot.sources.selection)
    if source != nil || matched != nil {
      rows.isWanted = { link, origin in
        try matched?.contains(link.identity) ?? true
          && source?.states(
            origin: origin, source: link.source, relation: link.relation, target: link.target)
            ?? true
      }
    }
    (self.rows, self.source) = (rows, source)
  }

  /// Whether every link of its relations counts, so that the bare edges can stand for them.
  var takesWholeEdges: Bool { rows.filter == nil && rows.isWanted == nil }

  private var isWanted: String { LinkRows.isAmong(relations) }

  func forEachLink(_ body: (StoredLink) throws -> Void) throws {
    try rows.forEachLink(of: "link WHERE \(sql: isWanted) ORDER BY source, relation, target", body)
  }

  func forEachLink(from source: NodeKey, _ body: (StoredLink) throws -> Void) throws {
    let edges = LinkRows.edges(from: source, relations: relations)
    try rows.forEachLink(of: "\(edges) ORDER BY relation, target", body)
  }

  func forEachLink(from source: NodeKey, to target: NodeKey, _ body: (StoredLink) throws -> Void)
    throws
  {
    let edges = LinkRows.edge(from: source, to: target, relations: relations)
    try rows.forEachLink(of: "\(edges) ORDER BY relation", body)
  }

  /// Each edge in order of target, from the table that has no attributes to step over. It is only
  /// for a reader that `takesWholeEdges`.
  func forEachPair(_ body: (_ source: NodeKey, _ target: NodeKey) throws -> Void) throws {
    // The plus keeps SQLite from seeking relation by relation.
    let table = "backlink WHERE \(relations == nil ? "" : "+")\(isWanted)"
    try snapshot.connection.scan(integers: "source, target", from: table) { try body($0[0], $0[1]) }
  }

  /// In the order of the index, which costs no sorting.
  func neighbors(of key: NodeKey, isBackwards: Bool) throws -> [NodeKey] {
    guard takesWholeEdges else {
      var ends: [NodeKey] = []
      let edges = isBackwards ? LinkRows.edges(to:relations:) : LinkRows.edges(from:relations:)
      try rows.forEachLink(of: edges(key, relations)) {
        ends.append(isBackwards ? $0.source : $0.target)
      }
      return ends
    }
    let ends = isBackwards ? "source FROM backlink WHERE target" : "target FROM link WHERE source"
    return try snapshot.connection.rows(
      "SELECT \(ends) = ? AND \(isWanted) ORDER BY relation, 1", .int(key)
    ) { $0.int(0) }
  }

  /// Each once, in the order of the node's lists; incoming ones in order of first appearance.
  func listed(by key: NodeKey, _ direction: EdgeDirection) throws -> [NodeKey] {
    let relations = try relations ?? snapshot.relations.all().map(\.key)
    func ends(isBackwards: Bool) throws -> [NodeKey] {
      let all = try relations.flatMap { relation -> [NodeKey] in
        let ends = try snapshot.edges.neighbors(
          of: key, relation: relation, isBackwards ? .incoming : .outgoing)
        guard let source, !isBackwards else { return ends }
        return try source.inOwnOrder(ends, listedBy: key, relation: relation)
      }
      let chosen = takesWholeEdges ? nil : Set(try neighbors(of: key, isBackwards: isBackwards))
      return (relations.count > 1 ? all.withoutRepeats() : all).filter {
        chosen?.contains($0) ?? true
      }
    }
    switch direction {
    case .outgoing: return try ends(isBackwards: false)
    case .incoming: return try ends(isBackwards: true)
    case .either: return try (ends(isBackwards: false) + ends(isBackwards: true)).withoutRepeats()
    case .mutual: return try ends(isBackwards: false).filter(Set(ends(isBackwards: true)).contains)
    }
  }

  /// The others that have neighbours in common with a node, and how many; the most first.
  func sharers(with key: NodeKey) throws -> [(key: NodeKey, value: Int)] {
    var counts: [NodeKey: Int] = [:]
    for shared in try listed(by: key, .either) where shared != key {
      for other in try listed(by: shared, .either) where other != shared {
        counts[other, default: 0] += 1
      }
    }
    counts[key] = nil
    return counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
  }

  /// An edge's own attributes hold what an import has summed over its links.
  func sampleAttributes(_ body: (Bytes?) throws -> Void) throws {
    try snapshot.connection.forEachRow(
      "SELECT attributes FROM link WHERE attributes IS NOT NULL AND \(isWanted) LIMIT ?",
      [.int(Self.edgesSampled)]
    ) { try body($0.bytes(0)) }
  }
}
