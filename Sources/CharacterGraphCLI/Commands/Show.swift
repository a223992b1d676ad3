import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let show = Command(
    name: "show",
    summary: "Show one character in full",
    operands: [.who],
    options: [.sources, .database, .json],
    examples: [
      "\"Daffy Duck\"": "His attributes, studios and relations, and who lists him",
      "\"Daffy Duck\" --sources": "And what each source says of him",
    ]
  ) { call, console in
    try call.read(console) { graph in
      let who = try graph.character(resembling: call.operands[0])
      let statements = call.has(.sources) ? try graph.sources(of: who.id) : nil
      let sheet = Sheet(character: who, statements: statements, console: console)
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
  /// Takes an edge's relation, its other end and its attributes.
  private typealias Visitor = (String, GraphCharacter, Attributes) throws -> Void

  let character: GraphCharacter
  let statements: [SourceStatement]?
  let console: Console

  func printJSON(from graph: borrowing GraphSnapshot) throws {
    try console.printObject { json in
      json.members(of: character)
      json.member("attributes", RawJSON(try graph.attributes(of: character.id).json))
      json.member("studios", try graph.studios(of: character.id))
      try write("relations", to: json) { add in
        try graph.forEachEdge(from: character.id) { try add($0.relation, $0.target, $0.attributes) }
      }
      try write("incoming", to: json) { add in
        try graph.forEachEdge(to: character.id) { try add($0.relation, $0.source, $0.attributes) }
      }
      guard let statements else { return }
      try json.object("sources") {
        for statement in statements {
          json.member(statement.source, RawJSON(statement.fields.json))
        }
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

    try print(heading: \.self) { add in
      try graph.forEachEdge(from: character.id) { try add($0.relation, $0.target, $0.attributes) }
    }
    let incoming = { (name: String) in
      console.isTerminal ? "listed under \(name) by" : "incoming." + name
    }
    try print(heading: incoming) { add in
      try graph.forEachEdge(to: character.id) {
        if !$0.isUndirected { try add($0.relation, $0.source, $0.attributes) }
      }
    }
    for statement in statements ?? [] {
      if console.isTerminal { try printHeading("according to \(statement.source)") }
      let lead = console.isTerminal ? "  " : "sources.\(statement.source)."
      try console.printFields(statement.fields.fields.map { (lead + $0.key, $0.text) })
    }
  }

  /// An object with a list for each relation.
  private func write(_ key: String, to json: JSONWriter, edges: (Visitor) throws -> Void) throws {
    try json.object(key) {
      var current: String?
      try edges { relation, other, attributes in
        if relation != current {
          if current != nil { try json.end(.array) }
          json.begin(.array, relation)
        }
        current = relation
        try json.object {
          json.members(of: other)
          json.member("edge", RawJSON(attributes.json))
        }
      }
      if current != nil { try json.end(.array) }
    }
  }

  private func print(heading: @escaping (String) -> String, edges: (Visitor) throws -> Void) throws
  {
    var current: String?
    try edges { relation, other, attributes in
      let fields = attributes.isEmpty ? "" : attributes.json
      guard console.isTerminal else {
        let cells = [heading(relation), other.id.description, other.name ?? "", fields]
        return try console.output.line(Listing.tabSeparated(cells))
      }
      if relation != current { try printHeading(heading(relation)) }
      current = relation
      let note: Printable =
        fields.isEmpty ? "" : "  " + console.style.apply(.dim, to: fields.printable)
      try console.output.line("  " + console.label(other) + note)
    }
  }

  private func printHeading(_ text: String) throws {
    try console.output.line("\n" + console.style.apply(.bold, to: text.printable))
  }
}

extension Option {
  fileprivate static let sources = Option(name: "sources", help: "Say what each source states")
}
