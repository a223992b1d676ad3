import CharacterGraphSupport

/// Writes what lies beneath the graph into a JSON export: who said what, and the edits.
/// `DossierWalker` reads it back, so that later imports treat the copy as they would the original.
///
/// An export of part of the graph has only what that part shows, and its pins.
struct ExportedOrigins {
  struct Origin {
    let dossier: Dossier
    /// Whether the node's own record tells all that its one statement says.
    let isBrief: Bool
    let statedLists: [String]
  }

  private let graph: Subgraph
  private let json: JSONWriter
  private let table: SourceTable
  private let images: ImageReader
  private let relations: [Int: String]
  /// Nil if the records are in the order of the nodes, which goes without saying.
  private let ranks: [Int: Int]?

  init(_ graph: Subgraph, to json: JSONWriter) throws {
    self.graph = graph
    self.json = json
    table = try graph.snapshot.sources.table()
    images = try ImageReader(graph.snapshot.connection, sources: table)
    relations = try graph.snapshot.relations.namesByKey()
    let positions = try graph.snapshot.nodes.positions()
    let order = Set(positions).sorted()
    ranks = order == positions ? nil : Dictionary(uniqueKeysWithValues: zip(order, 1...))
  }

  func writeSources() throws {
    guard graph.isWhole else { return }
    try json.array("sources") {
      for (key, source) in table.sources.sorted(by: { $0.key < $1.key }) {
        try json.object {
          json.member("name", source.name)
          if let digest = source.digest { json.member("digest", String(digest)) }
          if let recipe = try source.sharedRecipe { json.member("recipe", RawJSON(recipe)) }
          try json.array("inputs") {
            for (number, input) in table.inputs.sorted(by: { $0.key < $1.key })
            where input.source == key && number != .earlierFormat {
              try write(input, number: number)
            }
          }
        }
      }
    }
    json.breakLine()
  }

  func writeHiddenNodes() throws {
    let keys = graph.isWhole ? try graph.snapshot.nodes.hiddenKeys() : []
    guard !keys.isEmpty else { return }
    json.breakLine()
    try json.array("hidden") {
      for key in keys {
        let origin = try origin(of: key)
        json.breakLine()
        try json.object {
          json.member("id", origin.dossier.id.json)
          if let kind = origin.dossier.kind.unlessCharacter { json.member("kind", kind.name) }
          try write(origin)
        }
      }
      json.breakLine()
    }
  }

  func origin(of key: NodeKey) throws -> Origin {
    guard var image = try images.image(of: key) else { throw GraphError.missingEnd }
    if !graph.isWhole { image = try cut(image) }
    let lists = image.shown?.lists.filter { !$0.isStudios } ?? []
    let isOne = image.dossier.statements.count == 1 && image.dossier.statements[0] == image.shown
    return Origin(
      dossier: image.dossier,
      isBrief: isOne && image.shown?.otherInputs == []
        && lists.allSatisfy { $0.links.isEmpty && !$0.adds },
      statedLists: lists.filter(\.isStated).compactMap { relations[$0.relation] })
  }

  func write(_ origin: Origin) throws {
    let dossier = origin.dossier
    try json.object("origin") {
      if origin.isBrief {
        writeState(of: dossier.statements[0])
        json.member("statedLists", origin.statedLists)
      } else {
        try json.array("statements") {
          for statement in dossier.statements { try write(statement) }
        }
      }
      if !dossier.prefix.isEmpty { json.member("prefix", dossier.prefix) }
      if dossier.isUnsettled { json.member("unsettled", true) }
      let fetched = dossier.addresses.filter { $0.form.contains(.fetched) }
      if let own = dossier.addresses.first(where: { !fetched.contains($0) }) {
        json.member("address", own.written)
      }
      if !fetched.isEmpty { json.member("fetchedFrom", fetched.map(\.written)) }
      if !dossier.edits.isEmpty { try json.object("edits") { try write(dossier.edits) } }
    }
  }

  /// Leaves one statement, of no source in particular. A list that loses items is no longer whole.
  private func cut(_ image: NodeImage) throws -> NodeImage {
    guard var shown = image.shown else { return image }
    let chosen = Dictionary(grouping: try graph.links(from: image.dossier.key), by: \.link.relation)
    (shown.input, shown.otherInputs) = (ExportBatch.ownInput, [])
    shown.changeLists { list in
      guard !list.isStudios else { return }
      let kept = Dictionary(grouping: chosen[list.relation] ?? [], by: \.link.target)
      let items = list.items.filter { kept[$0.target] != nil }
      (list.isStated, list.adds, list.items) = (
        list.isStated && items.count == list.items.count, false, items
      )
      // With each pair written once, the record's own lists tell all.
      list.links = graph.isUndirected ? [] : Self.links(list.links, among: kept)
    }
    var (dossier, edits) = (image.dossier, image.dossier.edits)
    edits.links.removeAll { !graph.contains($0.edge.target) }
    (dossier.statements, dossier.edits) = ([shown], Edits(fields: edits.fields, links: edits.links))
    return NodeImage(dossier: dossier, shown: shown)
  }

  /// One of a pair's links may be chosen and another not. Those that are alike are interchangeable.
  private static func links(_ links: [Edge], among chosen: [NodeKey: [Subgraph.Link]]) -> [Edge] {
    var left = chosen
    return links.filter { link in
      let place = left[link.target]?.firstIndex {
        link.isUndirected == ($0.link.form != .directed)
          && $0.attributes.json == link.attributes?.string ?? "{}"
      }
      return place.flatMap { left[link.target]?.remove(at: $0) } != nil
    }
  }

  private func write(_ input: SourceTable.Input, number: InputKey) throws {
    try json.object {
      json.member("input", number)
      json.member("form", input.form.exported)
      if let place = input.place { json.member("place", String(place)) }
      if let content = input.content { json.member("content", String(content)) }
      json.member("used", input.isUsed)
    }
  }

  private func writeState(of statement: Statement) {
    let state = statement.fields.state
    let stated = [
      ("name", state.contains(.statedName)), ("avatarPath", state.contains(.statedAvatar)),
      ("studios", statement[StatedList.studios].isStated),
    ]
    json.member("input", statement.input == ExportBatch.ownInput ? nil : statement.input)
    json.member("knownBy", statement.knownBy.exported)
    json.member("record", state.contains(.hasRecord))
    json.member("stated", stated.filter(\.1).map(\.0))
    if state.contains(.standInName) { json.member("standInName", true) }
    if let rank = statement.position.flatMap({ ranks?[$0] }) { json.member("position", rank) }
  }

  private func write(_ statement: Statement) throws {
    try json.object {
      writeState(of: statement)
      if !statement.otherInputs.isEmpty { json.member("otherInputs", statement.otherInputs) }
      json.member("name", statement.fields.name?.string)
      json.member("avatarPath", statement.fields.avatar?.string)
      json.member(
        "attributes", RawJSON(try Attributes(stored: statement.fields.attributes?.string).json))
      json.member(
        "studios",
        try statement[StatedList.studios].items.map {
          try graph.snapshot.studios.name(of: $0.target)
        })
      if statement.stamp != 0 { json.member("stamp", statement.stamp) }
      var stamps = statement.stamps.sorted { $0.key < $1.key }.map { ($0.key.stored, $0.value) }
      if case let stamp = statement[StatedList.studios].stamp, stamp != 0 {
        stamps.append(("studios", stamp))
      }
      if !stamps.isEmpty {
        try json.object("stamps") { for (field, stamp) in stamps { json.member(field, stamp) } }
      }
      try json.array("lists") {
        for list in statement.lists where !list.isStudios { try write(list) }
      }
    }
  }

  private func write(_ list: StatedList) throws {
    try json.object {
      json.member("relation", relations[list.relation])
      if list.isStated { json.member("stated", true) }
      if list.adds { json.member("adds", true) }
      if let key = list.sumKey { json.member("sum", key) }
      if list.stamp != 0 { json.member("stamp", list.stamp) }
      try json.array("edges") {
        for edge in list.items + list.links { try json.object { try writeMembers(of: edge) } }
      }
    }
  }

  private func writeMembers(of edge: Edge) throws {
    json.member("id", try graph.snapshot.nodes.id(ofAny: edge.target).json)
    if let attributes = edge.attributes {
      json.member("edge", RawJSON(try Attributes(stored: attributes.string).json))
    }
    guard edge.form != .item else { return }
    json.member("link", edge.form.exported)
    if graph.isWhole, edge.input > 0 { json.member("input", edge.input) }
  }

  private func write(_ edits: Edits) throws {
    try json.array("fields") {
      for (field, value) in edits.orderedFields {
        try json.object {
          json.member(
            "field", RawJSON(field.stored.hasPrefix("[") ? field.stored : field.stored.jsonText))
          if let value = value.json { json.member("value", RawJSON(value)) }
          json.member("pinned", value.isPinned)
        }
      }
    }
    try json.array("links") {
      for link in edits.links {
        try json.object {
          json.member("relation", relations[link.relation])
          try writeMembers(of: link.edge)
          json.member("linked", link.isLinked)
          json.member("pinned", link.isPinned)
        }
      }
    }
    if let studios = edits.studios {
      json.member("studios", try studios.map(graph.snapshot.studios.name))
    }
    if edits.isRemoved { json.member("removed", true) }
    guard let merge = edits.merge else { return }
    try json.object("merge") {
      json.member("id", try graph.snapshot.nodes.id(ofAny: merge.keeper).json)
      json.member("order", merge.order)
      json.member("pinned", merge.isPinned)
    }
  }
}
