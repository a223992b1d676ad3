import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let link = Command(
    name: "link",
    summary: "Add an edge, whatever later imports say",
    details: "Each KEY=VALUE is an attribute of the link. A VALUE that is JSON is taken as JSON.",
    operands: unlink.operands + [Operand(name: "KEY=VALUE", count: .any)],
    options: [.editedRelation, .undirectedLink] + Option.forEdits,
    examples: [
      "Tweety Speedy": "Speedy joins Tweety's friends",
      "Korr Ysa --relation sibling --undirected since=12": "Both ways, with an attribute",
    ],
    outcomeOfFailure: "Nothing was changed."
  ) { call, console in
    let members = try call.operands.dropFirst(2).map(assignment).map {
      "\($0.key.jsonText):\($0.json)"
    }
    let attributes =
      members.isEmpty ? nil : try Attributes(json: "{\(members.joined(separator: ","))}")
    let (source, target, notes) = try await call.changePair(console) { editor, source, target in
      let (known, pins) = try editor.read {
        try ($0.relations(), $0.pins(from: source, to: target))
      }
      var notes: [String] = []
      for relation in call.editedRelations {
        if !known.contains(where: { $0.loose == relation.loose }) {
          notes.append(
            "\(Wording.quoted(relation)) is a new relation, beside \(Wording.list(known, limit: 20))."
          )
        }
        let old = pins.first { $0.action == .link && $0.key?.loose == relation.loose }?.json
        if let old, let attributes, old != attributes.json {
          notes.append("That replaces the link that had \(Wording.clipped(old)).")
        }
        try editor.pinLink(
          source.id, to: target.id, relation: relation, attributes: attributes,
          undirected: call.has(.undirectedLink))
      }
      return notes
    }
    let lists = Wording.list(call.editedRelations)
    let sentence =
      call.has(.undirectedLink)
      ? "Linked \(source.displayName) and \(target.displayName) under \(lists)."
      : "Added \(target.displayName) to the \(lists) of \(source.displayName)."
    try call.confirm(source, sentence, console)
    try console.note(afterOutput: notes)
  }

  static let unlink = Command(
    name: "unlink",
    summary: "Remove an edge, whatever later imports say",
    details: "An undirected link goes whole, from both ends.",
    operands: [.who(named: "FROM"), .who(named: "TO")],
    options: [.editedRelation] + Option.forEdits,
    examples: ["\"Daffy Duck\" Speedy": "Speedy leaves Daffy's friends"],
    outcomeOfFailure: "Nothing was changed."
  ) { call, console in
    let (source, target, _) = try await call.changePair(console) { editor, source, target in
      let earlier = try editor.read { try $0.pins(from: source, to: target) }
      for relation in call.editedRelations
      where try !editor.pinUnlink(source.id, from: target.id, relation: relation)
        && !earlier.contains(where: { $0.action == .unlink && $0.key?.loose == relation.loose })
      {
        throw GraphError(
          .notFound,
          "\(Wording.quoted(target.displayName)) is not among the \(relation) of \(Wording.quoted(source.displayName))",
          advice:
            "An edge runs one way. To see them, run: chargraph show \(Wording.shellWord(source.id.description))"
        )
      }
    }
    let lists = Wording.list(call.editedRelations)
    try call.confirm(
      source, "Removed \(target.displayName) from the \(lists) of \(source.displayName).", console)
  }

  static let merge = Command(
    name: "merge",
    summary: "Make two characters one, whatever later imports say",
    details:
      "KEEP gains the other's edges and the fields that it lacks, and answers to its id too.",
    operands: [.who(named: "KEEP"), .who(named: "OTHER")],
    options: Option.forEdits,
    examples: ["\"Bugs Bunny\" b:7": "The character b:7 was Bugs too"],
    outcomeOfFailure: "Nothing was changed."
  ) { call, console in
    let (keeper, other, _) = try await call.changePair(console) { try $0.merge($2.id, into: $1.id) }
    try call.confirm(
      keeper,
      "Merged \(other.displayName) (\(other.id)) into \(keeper.displayName) (\(keeper.id)).",
      console)
  }
}

extension GraphSnapshot {
  fileprivate func pins(from source: GraphCharacter, to target: GraphCharacter) throws -> [Pin] {
    try pins().filter { $0.character.id == source.id && $0.other?.id == target.id }
  }
}

extension Operand {
  fileprivate static func who(named name: String) -> Operand { Operand(name: name, kind: who.kind) }
}

extension Option {
  fileprivate static let undirectedLink = Option(
    name: "undirected", help: "The link runs both ways")
  fileprivate static let editedRelation = Option(
    name: "relation", value: "NAME", kind: .stored(.relations), isRepeatable: true,
    help: "The edge's relation (default: friends)")
}

extension Call {
  fileprivate var editedRelations: [String] {
    has(.editedRelation) ? texts(.editedRelation).withoutRepeats() : ["friends"]
  }

  /// Makes a change to the two characters that the call names, and returns them with its result.
  @MainActor
  fileprivate func changePair<Result: Sendable>(
    _ console: Console,
    _ change:
      @escaping @Sendable (borrowing GraphEditor, GraphCharacter, GraphCharacter) throws -> Result
  ) async throws -> (GraphCharacter, GraphCharacter, Result) {
    try await write(console) { editor in
      let (first, second) = try editor.read {
        (try $0.character(matching: operands[0]), try $0.character(matching: operands[1]))
      }
      let result = try change(editor, first, second)
      return (try editor.read { try $0.character(id: first.id) } ?? first, second, result)
    }
  }
}
