import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads the edits.
struct PinReader {
  let connection: Connection

  func edits() throws -> [NodeKey: Edits] {
    let rows = try connection.rows("SELECT node, body FROM statement WHERE source = -1") {
      ($0.int(0), try Edits(packed: $0.bytes(1)))
    }
    return Dictionary(uniqueKeysWithValues: rows)
  }

  /// The node that the one with this id was merged into.
  func keeper(ofMergedID id: CharacterID) throws -> (key: NodeKey, merged: NodeKey)? {
    try connection.first(
      "SELECT keeper, h.key FROM hidden_node AS h JOIN node ON node.key = keeper WHERE h.id = ?",
      .id(id)
    ) { ($0.int(0), $0.int(1)) }
  }

  /// A hidden node with this id, or the hidden one that it is merged into.
  func hiddenKey(withID id: CharacterID) throws -> NodeKey? {
    try connection.first("SELECT coalesce(keeper, key) FROM hidden_node WHERE id = ?", .id(id)) {
      $0.int(0)
    }
  }

  /// Every pin: those of the shown nodes in order of first appearance, then those of the hidden.
  func all() throws -> [Pin] {
    let edits = try edits()
    let (images, relations) = (
      try ImageReader(connection), try RelationReader(connection: connection).namesByKey()
    )
    let hidden = Set(try connection.rows("SELECT key FROM hidden_node") { $0.int(0) })
    let merged = Dictionary(grouping: edits.filter { $0.value.merge?.isPinned == true }.keys) {
      edits[$0]?.merge?.keeper ?? 0
    }
    func character(_ key: NodeKey) throws -> GraphCharacter {
      try hidden.contains(key)
        ? images.image(of: key).map(\.character) ?? GraphCharacter(id: "")
        : CharacterReader(connection: connection).character(key: key)
    }
    let owners = Set(edits.filter { $0.value.merge == nil }.keys).union(merged.keys)
    return try owners.sorted {
      (hidden.contains($0) ? 1 : 0, $0) < (hidden.contains($1) ? 1 : 0, $1)
    }.flatMap { key in
      let (node, own) = (try character(key), edits[key] ?? Edits())
      guard !own.isRemoved else { return [Pin(character: node, action: .remove)] }
      let fields = own.orderedFields.filter(\.value.isPinned).map {
        Pin(character: node, action: $1.json == nil ? .unset : .set, key: $0.typed, json: $1.json)
      }
      // Merges may have made several links one. Then a link wins over an unlink, as in the graph.
      var links: [[Int]: Edits.Link] = [:]
      for link in own.links where link.isPinned && link.edge.form != .wayBack {
        let target = edits[link.edge.target]?.merge?.keeper ?? link.edge.target
        guard !link.isLinked || !hidden.contains(target),
          links[[link.relation, target]]?.isLinked != true
        else { continue }
        links[[link.relation, target]] = link
      }
      let edges = try links.map { ($0[0], try character($0[1]), $1) }
        .sorted { ($0.0, $0.1.id.description) < ($1.0, $1.1.id.description) }
        .map { relation, other, link in
          Pin(
            character: node, action: link.isLinked ? .link : .unlink, key: relations[relation],
            json: link.edge.attributes?.string, other: other)
        }
      let others = try (merged[key] ?? []).map(character).sorted {
        ($0.id.integer ?? .max, $0.id.description) < ($1.id.integer ?? .max, $1.id.description)
      }
      return fields + edges + others.map { Pin(character: node, action: .merge, other: $0) }
    }
  }
}
