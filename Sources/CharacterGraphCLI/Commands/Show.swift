import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let show = Command(
    name: "show",
    summary: "Show one character in full",
    operands: [.who],
    options: [.database, .json],
    examples: ["\"Daffy Duck\"": "His attributes, studios and relations"]
  ) { call, console in
    try call.read(console) { graph in
      let who = try graph.character(resembling: call.operands[0])
      let sheet = Sheet(character: who, console: console)
      if call.has(.json) {
        try sheet.printJSON(from: graph)
      } else {
        try sheet.printText(from: graph)
      }
    }
  }
}

/// One character's details. Its edges are streamed, since there may be a million.
private struct Sheet {
  let character: GraphCharacter
  let console: Console

  func printJSON(from graph: borrowing GraphSnapshot) throws {
    try console.printObject { json in
      json.members(of: character)
      json.member("attributes", RawJSON(try graph.attributes(of: character.id).json))
      json.member("studios", try graph.studios(of: character.id))
      try json.object("relations") {
        var relation: String?
        try graph.forEachEdge(from: character.id) { edge in
          if edge.relation != relation {
            if relation != nil { try json.end(.array) }
            json.begin(.array, edge.relation)
          }
          relation = edge.relation
          try json.object {
            json.members(of: edge.target)
            json.member("edge", RawJSON(edge.attributes.json))
          }
        }
        if relation != nil { try json.end(.array) }
      }
    }
  }

  func printText(from graph: borrowing GraphSnapshot) throws {
    let own = [
      ("id", character.id.description),
      ("kind", character.kind == .character ? nil : character.kind.name), ("name", character.name),
      ("avatar", character.avatarPath),
    ]
    let fields =
      try own.compactMap { key, text in text.map { (key, $0) } }
      + graph.studios(of: character.id).map { ("studio", $0) }
      + graph.attributes(of: character.id).fields.map { ($0.key, $0.text) }
    try console.printFields(fields)

    var relation: String?
    try graph.forEachEdge(from: character.id) { edge in
      let attributes = edge.attributes.isEmpty ? "" : edge.attributes.json
      guard console.isTerminal else {
        let cells = [edge.relation, edge.target.id.description, edge.target.name ?? "", attributes]
        return try console.output.line(Listing.tabSeparated(cells))
      }
      if edge.relation != relation {
        try console.output.line("\n" + console.style.apply(.bold, to: edge.relation.printable))
      }
      relation = edge.relation
      let note: Printable =
        attributes.isEmpty ? "" : "  " + console.style.apply(.dim, to: attributes.printable)
      try console.output.line("  " + console.label(edge.target) + note)
    }
  }
}
