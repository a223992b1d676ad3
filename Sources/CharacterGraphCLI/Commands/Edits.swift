import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let edits = Command(
    name: "edits",
    summary: "List the corrections that outlast imports, or drop some",
    operands: [Operand(name: "KEY", count: .optional)],
    options: [.drop, .revert] + Option.forEdits,
    examples: [
      "": "All of them", "--drop Speedy": "The next import decides about him again",
      "--revert \"Speedy Gonzales\" name": "His source's name shows again at once",
    ]
  ) { call, console in
    try call.requireAtMostOne(of: .drop, .revert)
    guard call.has(.revert) || call.operands.isEmpty else {
      throw UsageError(message: "KEY is for --revert WHO")
    }
    guard let text = call.text(.drop) ?? call.text(.revert) else {
      return try print(
        call.read(console) { try $0.pins() }, call, console, whenEmpty: "There are no edits.")
    }
    let dropped = try await call.write(console) { editor in
      let who = try editor.read { try $0.editedCharacter(matching: text) }
      return try call.has(.drop)
        ? editor.dropPins(of: who.id) : editor.revert(who.id, call.operands.first)
    }
    guard !call.has(.json) else { return try print(dropped, call, console, whenEmpty: "") }
    try console.output.line(
      "\(call.has(.drop) ? "Dropped" : "Reverted") \(Wording.count(dropped.count, "edit")).")
  }

  private static func print(_ pins: [Pin], _ call: Call, _ console: Console, whenEmpty: String)
    throws
  {
    let columns: [Listing.Column] =
      [.id, .name] + ["EDIT", "KEY", "VALUE"].map { .init(title: $0) }
    try Listing.print(columns, for: call, console, whenEmpty: whenEmpty) { listing in
      for pin in pins {
        let other = pin.other.map {
          $0.displayName == $0.id.description ? $0.displayName : "\($0.displayName) (\($0.id))"
        }
        try listing.add(
          pin.character,
          cells: [
            pin.action.rawValue, pin.key ?? "",
            [other, pin.json].compactMap(\.self).joined(separator: " "),
          ]
        ) { json in
          json.member("edit", pin.action.rawValue)
          if let key = pin.key { json.member(pin.other == nil ? "key" : "relation", key) }
          if let value = pin.json { json.member("value", RawJSON(value)) }
          if let other = pin.other { json.member("other", other.json) }
        }
      }
    }
  }
}

extension Option {
  fileprivate static let drop = Option(
    name: "drop", value: "WHO", kind: Operand.who.kind, help: "Unpin this character's edits")
  fileprivate static let revert = Option(
    name: "revert", value: "WHO", kind: Operand.who.kind,
    help: "Show what the sources say of WHO again, or of one KEY")
}

extension GraphSnapshot {
  /// It may be one that an edit keeps out of the graph.
  fileprivate func editedCharacter(matching text: String) throws -> GraphCharacter {
    do {
      return try character(matching: text)
    } catch let error as GraphError where error.code == .notFound {
      let edited = try pins().flatMap { [$0.character, $0.other] }.compactMap(\.self)
      guard
        let who = edited.first(where: { $0.id == CharacterID(text) })
          ?? edited.first(where: { $0.name?.folded == text.trimmed.folded })
      else { throw error }
      return who
    }
  }
}

extension GraphCharacter {
  /// Its object, as the value of a member.
  fileprivate var json: RawJSON {
    RawJSON(JSONWriter.text { json in try? json.object { json.members(of: self) } })
  }
}
