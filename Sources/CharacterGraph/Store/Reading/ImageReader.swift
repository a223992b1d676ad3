import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads all the rows of a node, or of several whose keys lie together.
struct ImageReader {
  private static let shownRows =
    "SELECT \(NodeReader.columns), input FROM node WHERE key BETWEEN ? AND ?"

  /// A node whose rows are still being read.
  private struct Parts {
    var dossier: Dossier
    var shown: Statement?
    var isPlain = false
  }

  let connection: Connection
  // Most stores have neither, which spares a query for each node.
  private let hasAddresses: Bool
  private let hasStudios: Bool
  private let sources: SourceTable

  init(_ connection: Connection, sources: SourceTable? = nil) throws {
    self.connection = connection
    hasAddresses = try connection.integer("SELECT 1 FROM address") == 1
    hasStudios = try connection.integer("SELECT 1 FROM membership") == 1
    self.sources = try sources ?? ProvenanceReader(connection: connection).table()
  }

  func image(of key: NodeKey) throws -> NodeImage? { try images(in: key...key)[0] }

  /// One for each key, which is nil if no node has it. Each table is asked once.
  func images(in keys: ClosedRange<NodeKey>) throws -> [NodeImage?] {
    let range = [SQLValue.int(keys.lowerBound), .int(keys.upperBound)]
    func place(_ key: NodeKey) throws -> Int {
      guard keys.contains(key) else { throw GraphError.damagedKey }
      return key - keys.lowerBound
    }
    var nodes = [Parts?](repeating: nil, count: keys.count)
    try connection.forEachRow(Self.shownRows, range) { try nodes[place($0.int(0))] = parts($0) }
    if nodes.contains(where: { $0 == nil }) {
      try connection.forEachRow(
        "SELECT key, id, prefix, kind FROM hidden_node WHERE key BETWEEN ? AND ?", range
      ) {
        try nodes[place($0.int(0))] = Parts(
          dossier: Dossier(
            key: $0.int(0), id: $0.id(1), prefix: $0.string(2) ?? "", kind: $0.kind(3)))
      }
    }
    try forEachList(in: range) { try nodes[place($0.source)]?.shown?.lists.append($1) }
    try connection.forEachRow(
      "SELECT source, relation, mode, sum_key FROM stated_list WHERE source BETWEEN ? AND ?", range
    ) { try nodes[place($0.int(0))]?.shown?[$0.int(1)].readMode($0, from: 2) }
    if nodes.contains(where: { $0?.isPlain == false }) {
      try connection.forEachRow(
        "SELECT node, source, body FROM statement WHERE node BETWEEN ? AND ? ORDER BY node, source",
        range
      ) {
        let place = try place($0.int(0))
        guard nodes[place]?.isPlain == false else { return }
        let shown = nodes[place]?.shown
        try nodes[place]?.dossier.read($0.bytes(2), of: $0.int(1), beneath: shown)
      }
    }
    return try nodes.indices.map { try nodes[$0].take().map(image) }
  }

  /// Adds a shown node's edits and statements, but of those only the fields are right.
  static func readFields(into dossier: inout Dossier, shown: Fields, _ connection: Connection)
    throws
  {
    let shown = Statement(source: .nobody, input: .nobody, fields: shown)
    try connection.forEachRow(
      "SELECT source, body FROM statement WHERE node = ? ORDER BY source", [.int(dossier.key)]
    ) { try dossier.read($0.bytes(1), of: $0.int(0), beneath: shown) }
  }

  private func parts(_ row: Row) throws -> Parts {
    let (node, input) = (NodeRow(row), row.integer(10).map { Int(truncatingIfNeeded: $0) })
    var shown = Statement(
      source: sources.source(of: input ?? .nobody), input: input ?? .nobody, knownBy: node.knownBy,
      fields: Fields(node), position: node.position)
    let studios = hasStudios ? try StudioReader(connection: connection).keys(of: node.key) : []
    shown[StatedList.studios] = StatedList(
      relation: StatedList.studios, items: studios.map { Edge(target: $0) },
      isStated: node.state.contains(.statedStudios))
    return Parts(dossier: Dossier(node), shown: shown, isPlain: input != nil)
  }

  private func image(of parts: consuming Parts) throws -> NodeImage {
    if hasAddresses {
      parts.dossier.addresses = try AddressReader(connection: connection).addresses(
        of: parts.dossier.key)
    }
    guard parts.isPlain, let shown = parts.shown else {
      return NodeImage(dossier: parts.dossier, shown: parts.shown)
    }
    parts.dossier.statements = [shown]
    return NodeImage(plain: parts.dossier)
  }

  /// In order of node and of relation.
  private func forEachList(in range: [SQLValue], _ body: (ListKey, StatedList) throws -> Void)
    throws
  {
    var key = ListKey(source: 0, relation: 0)
    var (edges, order): ([Edge], [(position: Int, edge: Int, isSeveral: Bool)]) = ([], [])
    func endList() throws {
      guard !edges.isEmpty else { return }
      order.sort { $0.position < $1.position }
      var list = StatedList(relation: key.relation)
      for row in order {
        guard row.isSeveral else {
          list.add(edges[row.edge], of: edges.count)
          continue
        }
        try connection.forEachRow(
          "SELECT target, attributes, origin FROM parallel_link WHERE (source, relation, target) = (?, ?, ?) ORDER BY number",
          [.int(key.source), .int(key.relation), .int(edges[row.edge].target)]
        ) {
          list.add(
            Edge(target: $0.int(0), attributes: ExactText?($0.bytes(1)), origin: $0.int(2)),
            of: edges.count)
        }
      }
      try body(key, list)
      edges.removeAll(keepingCapacity: true)
      order.removeAll(keepingCapacity: true)
    }
    try connection.forEachRow(
      """
      SELECT source, relation, position, target, attributes, origin FROM link
      WHERE source BETWEEN ? AND ? ORDER BY source, relation
      """, range
    ) { row in
      if case (let source, let relation) = (row.int(0), row.int(1)),
        source != key.source || relation != key.relation
      {
        try endList()
        key = ListKey(source: source, relation: relation)
      }
      let origin = row.integer(5).map { Int(truncatingIfNeeded: $0) }
      order.append((row.int(2), edges.count, origin == 0))
      edges.append(
        Edge(target: row.int(3), attributes: ExactText?(row.bytes(4)), origin: origin ?? 0))
    }
    try endList()
  }
}

extension Fields {
  init(_ row: NodeRow) {
    self.init(
      name: .init(row.name), avatar: .init(row.avatar), attributes: .init(row.attributes),
      state: row.state.subtracting([.statedStudios, .unsettled]))
  }
}

extension Dossier {
  /// With no statements yet.
  init(_ row: NodeRow) {
    self.init(
      key: row.key, id: row.id.owned, prefix: row.prefix.string,
      kind: row.kind.map { NodeKind(stored: $0.string) } ?? .character,
      isUnsettled: row.state.contains(.unsettled))
  }

  /// Adds a row of `statement`.
  fileprivate mutating func read(_ body: Bytes?, of source: SourceKey, beneath shown: Statement?)
    throws
  {
    var bytes = Unpacker(body)
    if source == .edits {
      edits = try bytes.next()
    } else {
      statements.append(try Statement(from: &bytes, beneath: shown))
    }
  }
}

extension StatedList {
  fileprivate mutating func add(_ edge: Edge, of count: Int) {
    if edge.form == .item {
      if items.isEmpty { items.reserveCapacity(count) }
      items.append(edge)
    } else {
      if links.isEmpty { links.reserveCapacity(count) }
      links.append(edge)
    }
  }

  /// From the columns `mode` and `sum_key`.
  fileprivate mutating func readMode(_ row: Row, from column: Int32) {
    let mode = row.int(column)
    (isStated, adds, sumKey) = (mode & 1 != 0, mode & 2 != 0, row.string(column + 1))
  }
}
