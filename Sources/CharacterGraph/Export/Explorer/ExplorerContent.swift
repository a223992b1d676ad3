import CharacterGraphSupport

/// What the explorer page is told. `Explorer/data.d.ts` describes the JSON.
struct ExplorerContent {
  private struct Link {
    let summary: String
    let weight: Double?
    let stops: [Int]

    var isBlank: Bool { summary.isEmpty && weight == nil && stops.isEmpty }
  }

  let scene: Scene
  private let keys: [ColorKey]
  /// By node.
  private let fields: [[PageColumns.Entry]]
  /// By edge.
  private let links: [[Link]]
  private let timeline: Timeline?

  init(_ scene: Scene, _ columns: PageColumns, in snapshot: Snapshot) throws {
    self.scene = scene
    let first = ColorKey.coloring(of: scene)
    let others: [Coloring] = scene.kinds.count > 1 ? [.kind, .community] : [.community]
    keys = try ([first] + others.filter { $0 != first }).map {
      try ColorKey($0, of: scene, in: snapshot)
    }
    fields = try scene.nodes.map(columns.entries)
    let timeline = try scene.options.time.map { try Timeline($0, of: scene.edges.flatMap(\.links)) }
    links = try scene.edges.map { edge in
      try edge.links.map {
        try Link(
          summary: columns.summary(of: $0, isAlone: edge.links.count == 1),
          weight: columns.weight(of: $0), stops: timeline?.stops(of: $0) ?? [])
      }
    }
    self.timeline = timeline
  }

  func json(discs: [Disc], avatars: Bool) throws -> String {
    try JSONWriter.text { json in
      try json.object {
        let center = scene.options.center == nil ? nil : scene.nodes.first?.character.displayName
        json.member(
          "title",
          scene.options.title ?? center.map { "Around \(Wording.clipped($0))" } ?? "Characters")
        json.member("summary", "\(scene.headcount), \(Wording.count(scene.edges.count, "edge"))")
        json.member("notes", scene.notes)
        try json.array("nodes") {
          for index in scene.nodes.indices {
            try write(node: index, at: discs[index], avatars: avatars, to: json)
          }
        }
        try json.object("edges") {
          json.member("sources", scene.edges.map(\.source))
          json.member("targets", scene.edges.map(\.target))
          json.member("relations", scene.edges.map(\.relation))
          json.member("hasWidths", scene.edges.first?.weight != nil)
          guard !links.joined().allSatisfy(\.isBlank) else { return }
          try json.array("links") {
            for edge in links { try json.array { for link in edge { try write(link, to: json) } } }
          }
        }
        if let timeline, !timeline.stops.isEmpty {
          try json.object("time") {
            json.member("key", timeline.key)
            json.member("stops", timeline.stops)
          }
        }
        try json.array("relations") {
          for (name, stroke) in scene.relations {
            try json.object {
              json.member("name", name)
              json.member("color", stroke.color)
              json.member("dashed", stroke.isDashed)
            }
          }
        }
        try json.array("groupings") { for key in keys { try write(key, to: json) } }
      }
    }
  }

  private func write(
    node index: Int, at disc: Disc, avatars: Bool, to json: JSONWriter
  ) throws {
    let character = scene.nodes[index].character
    json.breakLine()
    try json.object {
      json.member("id", character.id.description)
      json.member("name", character.displayName)
      json.member("x", Int(disc.center.x.rounded()))
      json.member("y", Int(disc.center.y.rounded()))
      json.member("radius", disc.radius)
      json.member("shape", scene.kinds.firstIndex(of: character.kind) ?? 0)
      if avatars, let avatar = character.avatarPath,
        ["http://", "https://"].contains(where: avatar.folded.hasPrefix)
      {
        json.member("avatar", avatar)
      }
      try json.array("fields") {
        for entry in fields[index] {
          try json.array {
            json.value(entry.key)
            json.value(entry.text)
            if !entry.statements.isEmpty {
              json.value(entry.statements.map { [$0.source, $0.text] })
            }
          }
        }
      }
    }
  }

  private func write(_ link: Link, to json: JSONWriter) throws {
    try json.object {
      if !link.summary.isEmpty { json.member("summary", link.summary) }
      if let weight = link.weight { json.member("weight", weight) }
      if !link.stops.isEmpty { json.member("stops", link.stops) }
    }
  }

  private func write(_ key: ColorKey, to json: JSONWriter) throws {
    try json.object {
      json.member("title", key.title)
      try json.array("groups") {
        for (name, color) in key.groups {
          try json.object {
            json.member("name", Wording.clipped(name))
            json.member("color", color)
          }
        }
      }
      json.member("membership", key.membership)
    }
  }
}
