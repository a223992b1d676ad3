import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads all the rows of one node.
struct ImageReader {
  private static let shownRow = "SELECT \(NodeReader.columns), input FROM node WHERE key = ?"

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

  func image(of key: NodeKey) throws -> NodeImage? {
    guard var image = try shownImage(of: key) ?? hiddenImage(of: key) else { return nil }
    let isPlain = !image.dossier.statements.isEmpty
    if let state = image.shown?.fields.state {
      image.shown?.fields.state = state.subtracting([.statedStudios, .unsettled])
      image.shown?.lists = try lists(of: key, statesStudios: state.contains(.statedStudios))
      image.dossier.isUnsettled = state.contains(.unsettled)
    }
    if hasAddresses {
      image.dossier.addresses = try AddressReader(connection: connection).addresses(of: key)
    }
    if isPlain, let shown = image.shown {
      image.dossier.statements = [shown]
    } else {
      try Self.readStatements(into: &image.dossier, connection)
    }
    return image
  }

  static func readStatements(into dossier: inout Dossier, _ connection: Connection) throws {
    try connection.forEachRow(
      "SELECT source, body FROM statement WHERE node = ? ORDER BY source", [.int(dossier.key)]
    ) {
      if $0.int(0) == .edits {
        dossier.edits = try Edits(packed: $0.bytes(1))
      } else {
        dossier.statements.append(try Statement(packed: $0.bytes(1)))
      }
    }
  }

  /// A hidden node, with no statements yet.
  func hiddenImage(of key: NodeKey) throws -> NodeImage? {
    try connection.first("SELECT id, prefix, kind FROM hidden_node WHERE key = ?", .int(key)) {
      NodeImage(
        dossier: Dossier(key: key, id: $0.id(0), prefix: $0.string(1) ?? "", kind: $0.kind(2)))
    }
  }

  private func shownImage(of key: NodeKey) throws -> NodeImage? {
    try connection.first(Self.shownRow, .int(key)) { row in
      let (node, input) = (NodeRow(row), row.integer(10).map { Int(truncatingIfNeeded: $0) })
      let shown = Statement(
        source: sources.source(of: input ?? .nobody), input: input ?? .nobody,
        knownBy: node.knownBy,
        fields: Fields(
          name: .init(node.name), avatar: .init(node.avatar), attributes: .init(node.attributes),
          state: node.state),
        position: node.position)
      let dossier = Dossier(
        key: key, id: node.id.owned, prefix: node.prefix.string, kind: row.kind(8),
        statements: input == nil ? [] : [shown])
      return NodeImage(dossier: dossier, shown: shown)
    }
  }

  private func lists(of key: NodeKey, statesStudios: Bool) throws -> [StatedList] {
    var statement = Statement(source: .nobody, input: .nobody)
    let studios = hasStudios ? try StudioReader(connection: connection).keys(of: key) : []
    statement[StatedList.studios] = StatedList(
      relation: StatedList.studios, items: studios.map { Edge(target: $0) }, isStated: statesStudios
    )
    var rows = try connection.rows(
      "SELECT relation, position, target, attributes, origin FROM link WHERE source = ?", .int(key)
    ) {
      (
        relation: $0.int(0), position: $0.int(1), edge: Edge($0, from: 2),
        isSeveral: $0.integer(4) == 0
      )
    }
    rows.sort { ($0.relation, $0.position) < ($1.relation, $1.position) }
    for row in rows {
      if statement.lists.last?.relation != row.relation {
        statement.lists.append(StatedList(relation: row.relation))
      }
      let last = statement.lists.count - 1
      guard row.isSeveral else {
        statement.lists[last].add(row.edge)
        continue
      }
      try connection.forEachRow(
        "SELECT target, attributes, origin FROM parallel_link WHERE (source, relation, target) = (?, ?, ?) ORDER BY number",
        [.int(key), .int(row.relation), .int(row.edge.target)]
      ) { statement.lists[last].add(Edge($0, from: 0)) }
    }
    try connection.forEachRow(
      "SELECT relation, mode, sum_key FROM stated_list WHERE source = ?", [.int(key)]
    ) {
      var list = statement[$0.int(0)]
      (list.isStated, list.adds, list.sumKey) = (
        $0.int(1) & 1 != 0, $0.int(1) & 2 != 0, $0.string(2)
      )
      statement[list.relation] = list
    }
    return statement.lists
  }
}

extension Edge {
  /// From the columns `target`, `attributes` and `origin`.
  fileprivate init(_ row: Row, from column: Int32) {
    self.init(
      target: row.int(column), attributes: ExactText?(row.bytes(column + 1)),
      origin: row.int(column + 2))
  }
}

extension StatedList {
  fileprivate mutating func add(_ edge: Edge) {
    if edge.form == .item { items.append(edge) } else { links.append(edge) }
  }
}
