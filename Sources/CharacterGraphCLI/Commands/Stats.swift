import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let stats = Command(
    name: "stats",
    summary: "Count the characters, edges, links, studios and components",
    options: Option.choosingLinks + [.database, .json],
    examples: ["--json": "The counts, for a script"]
  ) { call, console in
    let edges = try call.edgeSelection(console)
    let stats = try call.read(console) { graph in
      let stats = try graph.statistics(along: edges)
      let hint = stats.links == 0 ? try graph.hints.spelling(of: [], onEdges: edges.filters) : nil
      if let hint { console.note(hint.forCommand) }
      return stats
    }
    let counts = [
      ("characters", stats.characters), ("edges", stats.edges), ("links", stats.links),
      ("studios", stats.studios),
      ("components", stats.components), ("largestComponent", stats.largestComponent),
      ("placeholders", stats.placeholders),
    ]
    let (relations, kinds) = (mostFirst(stats.relations), mostFirst(stats.kinds))
    guard !call.has(.json) else {
      return try console.printObject { json in
        for (key, count) in counts { json.member(key, count) }
        try json.object("relations") { for (key, count) in relations { json.member(key, count) } }
        try json.object("kinds") { for (key, count) in kinds { json.member(key, count) } }
      }
    }
    let rows =
      counts + relations.map { ("edges." + $0, $1) }
      + kinds.filter { $0.0 != NodeKind.character.name }.map { ("nodes." + $0, $1) }
    try console.printFields(
      rows.map { ($0, console.isTerminal ? Wording.grouped($1) : String($1)) })
  }

  private static func mostFirst(_ counts: [String: Int]) -> [(String, Int)] {
    counts.sorted { ($1.value, $0.key) < ($0.value, $1.key) }
  }
}
