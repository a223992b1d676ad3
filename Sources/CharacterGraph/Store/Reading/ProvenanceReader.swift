import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads the sources, and what each of them says.
struct ProvenanceReader {
  let connection: Connection

  func table() throws -> SourceTable {
    var table = SourceTable()
    try connection.forEachRow("SELECT key, name, digest, recipe FROM source") {
      table.sources[$0.int(0)] = .init(
        name: $0.string(1) ?? "", digest: $0.integer(2), recipe: $0.string(3))
    }
    try connection.forEachRow("SELECT key, source, form, place, content, is_used FROM input") {
      guard (1..<Int.max / 8).contains($0.int(0)) else { throw GraphError.damagedKey }
      table.inputs[$0.int(0)] = .init(
        source: $0.int(1), form: .init(rawValue: $0.int(2)) ?? .file, place: $0.integer(3),
        content: $0.integer(4),
        isUsed: $0.int(5) != 0)
    }
    return table
  }

  /// In order of first appearance. `files` is among them only if it has a node.
  func all() throws -> [GraphSource] {
    let table = try table()
    var (nodes, records, links) = (Set<SourceKey>(), [SourceKey: Int](), [SourceKey: Int]())
    try connection.forEachRow(
      """
      SELECT input, count(position) FROM node WHERE input > 0 GROUP BY input
      UNION ALL SELECT input, count(position) FROM statement WHERE input > 0 GROUP BY input
      """
    ) {
      nodes.insert(table.source(of: $0.int(0)))
      records[table.source(of: $0.int(0)), default: 0] += $0.int(1)
    }
    try connection.forEachRow(
      "SELECT origin >> 2, count(*) FROM half_link WHERE origin & 3 <> 3 GROUP BY 1"
    ) {
      links[table.source(of: $0.int(0)), default: 0] += $0.int(1)
    }
    return table.sources.sorted { $0.key < $1.key }.filter {
      $0.key != .files || nodes.contains(.files)
    }.map {
      GraphSource(name: $1.name, records: records[$0] ?? 0, links: links[$0] ?? 0)
    }
  }

  /// Throws `.notFound` if there is none.
  func key(named name: String) throws -> SourceKey {
    if let key = try table().source(named: name) { return key }
    throw GraphError("there is no source", name, among: try all().map(\.name))
  }

  func hasStatements() throws -> Bool {
    try connection.integer("SELECT 1 FROM statement UNION ALL SELECT 1 FROM hidden_node") == 1
  }

  func selection(named name: String) throws -> SourceSelection {
    try SourceSelection(source: key(named: name), table: table(), connection: connection)
  }

  /// The nodes that have statements beneath them. Of any other, one source says all.
  func layeredKeys() throws -> Set<NodeKey> {
    Set(
      try connection.rows(
        "SELECT key FROM node WHERE input IS NULL UNION ALL SELECT keeper FROM hidden_node WHERE keeper IS NOT NULL"
      ) { $0.int(0) })
  }

  /// In the order of the sources, with the edits last. Those merged into it add what it lacks.
  func statements(of key: NodeKey) throws -> [SourceStatement] {
    let table = try table()
    let images = try ImageReader(connection, sources: table)
    let keys =
      try [key]
      + connection.rows("SELECT key FROM hidden_node WHERE keeper = ?", .int(key)) { $0.int(0) }
    let dossiers = try keys.compactMap { try images.image(of: $0)?.dossier }
    let relations = try RelationReader(connection: connection).namesByKey()
    var said: [SourceKey: Members] = [:]
    for statement in dossiers.flatMap(\.statements) {
      // What was saved by hand, or is kept only by an edit, counts as the edits'.
      let source = statement.source == .nobody ? .edits : statement.source
      var members = try said[source] ?? Members()
      members.take(try self.members(of: statement, relations)) { _, own, _ in own == nil }
      said[source] = members
    }
    if let edits = dossiers.first?.edits, !edits.isEmpty {
      var members = try said[.edits] ?? Members()
      for (field, value) in edits.orderedFields {
        members[ExactText(field.typed)] = value.json ?? "null"
      }
      for (relation, links) in Dictionary(grouping: edits.links.filter(\.isLinked), by: \.relation)
        .sorted(by: { $0.key < $1.key })
      {
        members[ExactText(relations[relation] ?? "")] = try ids(of: links.map(\.edge))
      }
      said[.edits] = members
    }
    return try said.sorted { UInt(bitPattern: $0.key) < UInt(bitPattern: $1.key) }.map {
      SourceStatement(source: table.name(of: $0), fields: try Attributes(stored: $1.text?.string))
    }
  }

  private func members(of statement: Statement, _ relations: [Int: String]) throws -> Members {
    var members = try Members()
    if statement.knownBy != .reference {
      members[ExactText("name")] = statement.fields.name?.string.jsonText
    }
    members[ExactText("avatar")] = statement.fields.avatar?.string.jsonText
    members.take(try Members(statement.fields.attributes)) { _, own, _ in own == nil }
    for list in statement.lists
    where members[ExactText(relations[list.relation] ?? "studios")] == nil {
      members[ExactText(relations[list.relation] ?? "studios")] =
        try list.isStudios
        ? list.items.map { try StudioReader(connection: connection).name(of: $0.target) }.jsonText
        : ids(of: list.items + list.links)
    }
    return members
  }

  private func ids(of edges: [Edge]) throws -> String {
    let nodes = NodeReader(connection: connection)
    var (seen, ids) = (Set<NodeKey>(), [CharacterID]())
    for edge in edges where seen.insert(edge.target).inserted {
      ids.append(try nodes.id(ofAny: edge.target))
    }
    return ids.jsonText
  }

  func forEachClaim(_ body: (Claim) throws -> Void) throws {
    let table = try table()
    try connection.forEachRow(
      """
      SELECT key, input, position, 1, true, prefix, kind FROM node WHERE input IS NOT NULL
      UNION ALL
      SELECT node, s.input, s.position, (SELECT count(*) FROM statement WHERE node = s.node AND source >= 0),
        false, coalesce(n.prefix, h.prefix), coalesce(n.kind, h.kind)
      FROM statement AS s LEFT JOIN node AS n ON n.key = node LEFT JOIN hidden_node AS h ON h.key = node
      WHERE +source >= 0
      """
    ) {
      try body(
        Claim(
          node: $0.int(0), source: table.source(of: $0.int(1)), input: $0.int(1),
          hasRecord: $0.integer(2) != nil,
          sources: $0.int(3), isPlain: $0.int(4) != 0, prefix: $0.string(5) ?? "", kind: $0.kind(6))
      )
    }
  }
}
