import CharacterGraphSQLite
import CharacterGraphSupport

/// Answers the merger's questions inside a write.
struct StoredRows: StoredGraph {
  private static let select = "SELECT \(NodeReader.columns), input FROM node WHERE "
  /// An import asks this for each of its nodes.
  private static let selectByID = select + "id = ?"

  let transaction: Transaction
  var sources = SourceTable()
  /// The source that the import speaks for.
  var source = SourceKey.nobody
  /// Whether any node may have statements beneath it. If none has, half the questions are spared.
  var hasStatements = true
  var scratchFolder = FileSystem.temporaryFolder

  private var connection: Connection { get throws { try transaction.backlog.connection } }
  private var studios: StudioReader { get throws { StudioReader(connection: try connection) } }

  func lastKey() throws -> NodeKey { try NodeReader(connection: connection).lastKey() }

  func positionRange() throws -> ClosedRange<Int> {
    let nodes = NodeReader(connection: try connection)
    return try nodes.position("min")...nodes.lastPosition()
  }

  func hasCharacters() throws -> Bool {
    try connection.integer("SELECT 1 FROM node WHERE kind IS NULL") == 1
  }

  func withNode(id: RawID, _ body: (NodeRow) throws -> Void) throws {
    guard try !forEachShownNode(Self.selectByID, [.id(raw: id)], body), hasStatements else {
      return
    }
    try forEachNode("SELECT key FROM hidden_node WHERE id = ?", [.id(raw: id)], body)
  }

  func withNode(key: NodeKey, _ body: (NodeRow) throws -> Void) throws {
    guard try !forEachShownNode(Self.select + "key = ?", [.int(key)], body) else { return }
    guard let image = try ImageReader(connection, sources: sources).image(of: key) else {
      throw GraphError.missingEnd
    }
    try withRow(of: image.dossier, body)
  }

  func forEachNode(namedLike name: String, prefix: String, _ body: (NodeRow) throws -> Void) throws
  {
    let searchName = SQLValue.text(SearchName.of(name))
    try forEachShownNode(
      Self.select + "search_name = ? AND prefix = ?", [searchName, .text(prefix)], body)
    guard hasStatements else { return }
    try forEachNode("SELECT node FROM hidden_name WHERE search_name = ?", [searchName], body)
  }

  /// A hidden node that awaits an id is always among them.
  func forEachUnsettledNode(_ body: (NodeRow) throws -> Void) throws {
    try forEachShownNode(
      Self.select + "\(NodeReader.awaitsID) AND state >= \(NodeState.unsettled.rawValue)", [], body)
    try forEachNode("SELECT key FROM hidden_node WHERE known_by <> 0", [], body)
  }

  func hasNodesAwaitingID() throws -> Bool {
    try connection.integer(
      """
      SELECT 1 FROM node INDEXED BY node_awaiting_id WHERE \(NodeReader.awaitsID)
      UNION ALL SELECT 1 FROM hidden_node WHERE known_by <> 0
      """) == 1
  }

  func hasIDs(startingWith text: String) throws -> Bool {
    try ["node", "hidden_node"].contains {
      try connection.integer(
        "SELECT 1 FROM \($0) WHERE id >= ?1 AND id < ?1 || char(1114111)", .text(text)) == 1
    }
  }

  func keys(shownAs name: String, prefix: String, kind: NodeKind) throws -> [NodeKey] {
    guard hasStatements else { return [] }
    return try connection.rows(
      "SELECT key, name FROM node WHERE search_name = ? AND prefix = ? AND +kind IS ? AND input IS NULL",
      .text(SearchName.of(name)), .text(prefix), .kind(kind)
    ) { (key: $0.int(0), name: $0.string(1)) }.filter { $0.name?.folded == name.folded }.map(\.key)
  }

  func keys(prefix: String, kind: NodeKind) throws -> [NodeKey] {
    try connection.rows(
      "SELECT key FROM node WHERE prefix = ? AND kind IS ?", .text(prefix), .kind(kind)
    ) { $0.int(0) }
  }

  func bearers(ofAddress text: String, prefix: String) throws -> [NodeKey] {
    try connection.rows(
      "SELECT node FROM address WHERE text = ? AND prefix = ? LIMIT 8", .text(text), .text(prefix)
    ) { $0.int(0) }
  }

  func collections() throws -> [String: NodeKind?] {
    Dictionary(try AddressReader(connection: connection).collections()) { first, _ in first }
  }

  func relations() throws -> [Relation] { try RelationReader(connection: connection).all() }
  func studioKey(named name: String) throws -> Int? { try studios.storedKey(named: name) }
  func nextStudioKey() throws -> Int { try studios.nextKey() }

  func forEachClaim(_ body: (Claim) throws -> Void) throws {
    try ProvenanceReader(connection: connection).forEachClaim(body)
  }

  func ownersOfLinks(of source: SourceKey) throws -> [NodeKey] {
    try connection.rows(
      """
      SELECT source FROM link WHERE origin IS NOT NULL
        AND (origin = 0 OR origin >> 2 IN (SELECT key FROM input WHERE source = ?1))
      UNION SELECT node FROM statement WHERE source = ?1 OR (source = 1 AND input = 1)
      UNION SELECT key FROM node WHERE input = 1
      """, .int(source)
    ) { $0.int(0) }
  }

  /// Gives stored characters another kind, and with it other ids, unless those are addresses.
  func recast(_ keys: [NodeKey], as kind: NodeKind) throws {
    try transaction.ledger().commit(
      keys.sorted(),
      revise: { dossier in
        let bare = String(
          decoding: dossier.id.description.utf8.dropFirst(dossier.prefix.utf8.count), as: UTF8.self)
        if bare.withBytes({ Address($0) == nil }) {
          dossier.id = CharacterID("\(dossier.prefix)\(kind):\(bare)")
        }
        dossier.kind = kind
      })
  }

  /// Returns whether there was any.
  @discardableResult
  private func forEachShownNode(
    _ query: String, _ arguments: [SQLValue], _ body: (NodeRow) throws -> Void
  ) throws -> Bool {
    var hasAny = false
    try connection.forEachRow(query, arguments) { row in
      hasAny = true
      var node = NodeRow(row)
      guard let input = row.integer(10).map(Int.init(truncatingIfNeeded:)) else {
        var dossier = Dossier(node)
        try ImageReader.readFields(into: &dossier, shown: Fields(node), connection)
        return try withRow(of: dossier, body)
      }
      node.standing.isOwn = sources.source(of: input) == source
      if !node.standing.isOwn, input > .earlierFormat { node.position = nil }
      try body(node)
    }
    return hasAny
  }

  private func forEachNode(
    _ query: String, _ arguments: [SQLValue], _ body: (NodeRow) throws -> Void
  ) throws {
    try connection.forEachRow(query, arguments) { try withNode(key: $0.int(0), body) }
  }

  private func withRow(of dossier: Dossier, _ body: (NodeRow) throws -> Void) throws {
    let fields = try fields(of: dossier)
    let standing = NodeRow.Standing(
      isEdited: !dossier.edits.isEmpty || !dossier.isShown, keeper: dossier.edits.merge?.keeper,
      sharesName: try sharesName(dossier, fields.name))
    let position = (dossier[source] ?? dossier.statements.first(where: \.isLoose))?.position
    let kind = dossier.kind.unlessCharacter.map { ExactText($0.name) }
    try dossier.id.withRaw { id in
      try fields.name.withBytes { name in
        try fields.attributes.withBytes { attributes in
          try dossier.prefix.withBytes { prefix in
            try kind.withBytes { kind in
              try body(
                NodeRow(
                  key: dossier.key, id: id, name: name, attributes: attributes,
                  knownBy: dossier.knownBy,
                  state: fields.state.union(dossier.isUnsettled ? .unsettled : []), prefix: prefix,
                  kind: kind,
                  position: position, standing: standing))
            }
          }
        }
      }
    }
  }

  /// The source's own, if it has named the node, and else those of all the sources.
  private func fields(of dossier: Dossier) throws -> Fields {
    if let own = dossier[source]?.fields, own.realName != nil, own.hasRecord { return own }
    return try Combining.fields(of: dossier.statements)
  }

  /// Whether its keeper, or a node that was merged into that before it, is known by the same name.
  private func sharesName(_ dossier: Dossier, _ name: ExactText?) throws -> Bool {
    guard let keeper = dossier.edits.merge?.keeper, let name = name?.string.folded else {
      return false
    }
    let others = try connection.rows(
      "SELECT key FROM hidden_name JOIN hidden_node ON key = node WHERE search_name = ? AND keeper = ? AND key < ?",
      .text(SearchName.of(name)), .int(keeper), .int(dossier.key)
    ) { $0.int(0) }
    let images = try ImageReader(connection, sources: sources)
    return try ([keeper] + others).contains { key in
      guard let other = try images.image(of: key)?.dossier else { return false }
      return try (other.prefix, other.kind, other.knownBy) == (
        dossier.prefix, dossier.kind, dossier.knownBy
      )
        && fields(of: other).name?.string.folded == name
    }
  }
}
