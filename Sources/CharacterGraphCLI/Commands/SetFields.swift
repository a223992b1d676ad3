import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

extension Command {
  static let set = Command(
    name: "set",
    summary: "Correct a character's fields, whatever later imports say",
    details:
      "KEY is name, avatar or an attribute's dotted path. A VALUE that is JSON is taken as JSON, and any other as text.",
    operands: [.who, Operand(name: "KEY=VALUE", count: .oneOrMore)],
    options: Option.forEdits,
    examples: [
      "Speedy name=\"Speedy Gonzales\"": "Renames him",
      "\"Daffy Duck\" favourite=true": "Adds an attribute",
    ],
    outcomeOfFailure: "Nothing was changed."
  ) { call, console in
    let assignments = try call.operands.dropFirst().map(assignment)
    let (who, keys) = try await call.write(console) { editor in
      try editor.pin(assignments, of: editor.read { try $0.character(matching: call.operands[0]) })
    }
    try call.confirm(who, "Set \(keys) of \(who.displayName).", console)
  }

  static let add = Command(
    name: "add",
    summary: "Add a character by hand, whatever later imports say",
    details: "It makes the database if there is none. KEY and VALUE are as for set.",
    operands: [Operand(name: "NAME"), Operand(name: "KEY=VALUE", count: .any)],
    options: [.addedKind] + Option.forEdits,
    examples: ["Korr age=30": "A character", "Highkeep --kind place": "A node of another kind"],
    outcomeOfFailure: "Nothing was changed."
  ) { call, console in
    let assignments = try call.operands.dropFirst().map(assignment)
    let kind = NodeKind(call.text(.addedKind) ?? NodeKind.character.name)
    guard !kind.name.isEmpty, !kind.name.contains(":") else {
      throw UsageError(message: "--kind needs a name, with no colon in it")
    }
    let (who, _) = try await call.write(console, creates: true) { editor in
      try editor.pin(assignments, of: editor.add(named: call.operands[0], kind: kind))
    }
    try call.confirm(who, "Added \(who.displayName).", console)
  }

  static let unset = Command(
    name: "unset",
    summary: "Take a character's fields away, whatever later imports say",
    operands: [.who, Operand(name: "KEY", count: .oneOrMore)],
    options: Option.forEdits,
    examples: ["Speedy mood": "He has no mood, though a source gives him one"],
    outcomeOfFailure: "Nothing was changed."
  ) { call, console in
    let (who, keys) = try await call.write(console) { editor in
      let (who, keys) = try editor.read { graph in
        let who = try graph.character(matching: call.operands[0])
        // A field that is unset already may be one that nothing else has.
        let unset = try graph.pins().filter { $0.action == .unset }.compactMap { $0.key }
        let keys = try call.operands.dropFirst().map {
          try graph.spelling(ofField: $0.trimmed, in: who.id)
        }
        try graph.validate(.all, fields: keys.filter { !unset.contains($0) })
        return (who, keys)
      }
      return (who, try editor.pin(keys.map { ($0, nil) }, of: who).keys)
    }
    try call.confirm(who, "Unset \(keys) of \(who.displayName).", console)
  }

  static func assignment(_ text: String) throws -> (key: String, json: String) {
    let parts = text.unicodeScalars.split(
      separator: "=", maxSplits: 1, omittingEmptySubsequences: false
    )
    .map(String.init)
    guard parts.count == 2, !parts[0].trimmed.isEmpty else {
      throw UsageError(
        message: "\(Wording.quoted(text)) is not KEY=VALUE",
        advice: "Put a name or a value that has spaces in quotes.")
    }
    let isJSON = (try? parts[1].withBytes { try JSONDocument.parse($0, syntax: .strict) }) != nil
    return (parts[0].trimmed, isJSON ? parts[1] : parts[1].jsonText)
  }
}

extension GraphEditor {
  /// Returns the node as it now is, and the list of the fields as the store spells them.
  fileprivate func pin(_ values: [(key: String, json: String?)], of who: GraphCharacter) throws
    -> (who: GraphCharacter, keys: String)
  {
    var keys: [String] = []
    for (typed, json) in values {
      let key = try read { try $0.spelling(ofField: typed, in: who.id) }
      try pin(who.id, key, toJSON: json)
      keys.append(key)
    }
    return (try read { try $0.character(id: who.id) } ?? who, Wording.list(keys.withoutRepeats()))
  }
}

extension Option {
  fileprivate static let addedKind = Option(
    name: "kind", value: "KIND", kind: .stored(.kinds), help: "What it is (default: character)")
  static let forEdits: [Option] = [.timeout, .database, .json]
}

extension Call {
  /// Says what an edit has done, or gives the character that it was done to as JSON.
  func confirm(_ character: GraphCharacter, _ sentence: String, _ console: Console) throws {
    guard has(.json) else { return try console.output.line(sentence.printable) }
    try console.printObject { $0.members(of: character) }
  }
}
