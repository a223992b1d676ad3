import CharacterGraphSupport
import StreamingJSON

/// Writes JSON. `ExportWalker` reads it back.
struct JSONExport {
  private let graph: Subgraph
  private let output: TextOutput
  private let json: JSONWriter
  private let recordLimit: Int

  private var snapshot: Snapshot { graph.snapshot }

  /// - Parameter recordLimit: The size of the largest record that an import takes.
  init(_ graph: Subgraph, to output: TextOutput, recordLimit: Int = JSONLimits.valueSize) {
    self.graph = graph
    self.output = output
    self.recordLimit = recordLimit
    json = JSONWriter(output)
  }

  func writeDocument() throws {
    let relations = try snapshot.relations.all()
    let origins = try ExportedOrigins(graph, to: json)
    try json.object {
      json.member("chargraph", 1)
      json.breakLine()
      try json.array("relations") { for relation in relations { try write(relation) } }
      json.breakLine()
      try writeCollections()
      try origins.writeSources()
      json.member("studios", try snapshot.studios.all().map(\.name))
      json.breakLine()
      try json.array("results") {
        try graph.forEachNode { row, character, attributes in
          let origin = try origins.origin(of: row.key)
          json.breakLine()
          try write(
            character, key: row.key, attributes, emptyLists: origin.statedLists,
            between: { json.breakLine() }
          ) {
            try origins.write(origin)
          }
        }
        json.breakLine()
      }
      try origins.writeHiddenNodes()
    }
    json.endLine()
  }

  func writeLines() throws {
    try graph.forEachNode { row, character, attributes in
      try write(character, key: row.key, attributes, emptyLists: [], between: json.endLine) {}
      json.endLine()
    }
  }

  private func write(_ relation: Relation) throws {
    try json.object {
      json.member("name", relation.name)
      if let path = relation.path { json.member("path", path) }
      if let kind = relation.targetKind { json.member("kind", kind.name) }
      if relation.isInferred { json.member("inferred", true) }
      if relation.isGuess { json.member("guessed", true) }
    }
  }

  private func writeCollections() throws {
    let collections = try snapshot.addresses.collections()
    guard !collections.isEmpty else { return }
    try json.array("collections") {
      for (name, kind) in collections {
        try json.object {
          json.member("name", name)
          json.member("kind", kind?.name)
        }
      }
    }
    json.breakLine()
  }

  /// Writes a node as one record or, if its lists would take that past the limit, as several.
  ///
  /// - Parameters:
  ///   - emptyLists: They are written even if they have no edges.
  ///   - between: Parts one record from the next.
  ///   - rest: Writes the first record's last members.
  private func write(
    _ character: GraphCharacter, key: NodeKey, _ attributes: Attributes, emptyLists: [String],
    between: () -> Void, rest: () throws -> Void
  ) throws {
    var (start, isFirst) = (output.count, true)
    json.begin(.object)
    json.members(of: character)
    json.member("attributes", RawJSON(attributes.json))
    json.member("studios", try snapshot.studios.names(of: key))
    var lists = ExportedLists(json)
    func endRecord() throws {
      try lists.end(adding: isFirst ? emptyLists : [])
      if isFirst { try rest() }
      try json.end(.object)
      guard output.count - start > recordLimit else { return }
      throw GraphError(
        .refused,
        "\(Wording.quoted(character.id.description)) is larger than an import's limit of \(recordLimit >> 20) MB, so this export could not be restored",
        advice: "To back the graph up, copy its file.")
    }
    try graph.forEachEdge(from: key, id: character.id) { edge in
      if output.count - start + edge.attributes.json.utf8.count > recordLimit / 4 * 3 {
        try endRecord()
        between()
        (start, isFirst) = (output.count, false)
        json.begin(.object)
        json.member("id", character.id.json)
        json.member("continued", true)
        lists = ExportedLists(json)
      }
      try lists.write(edge)
    }
    try endRecord()
  }
}

/// A record's lists: `friends` first, and the others in one object after it.
private struct ExportedLists {
  private let json: JSONWriter
  private var names = ["friends"]

  init(_ json: JSONWriter) {
    self.json = json
    json.begin(.array, "friends")
  }

  mutating func write(_ edge: GraphEdge) throws {
    if edge.relation != names.last { try begin(edge.relation) }
    try json.object {
      json.member("id", edge.target.id.json)
      json.member("name", edge.target.name)
      if !edge.attributes.isEmpty { json.member("edge", RawJSON(edge.attributes.json)) }
    }
  }

  mutating func end(adding emptyLists: [String]) throws {
    let written = Set(names)
    for name in emptyLists where !written.contains(name) { try begin(name) }
    try endList()
    try json.end(.object)
  }

  private mutating func begin(_ name: String) throws {
    try endList()
    json.begin(.array, name)
    names.append(name)
  }

  private func endList() throws {
    try json.end(.array)
    if names.count == 1 { json.begin(.object, "relations") }
  }
}
