import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let remove = Command(
    name: "remove",
    summary: "Delete a character and its edges",
    operands: [.who],
    options: [.pin] + Option.forEdits,
    examples: [
      "\"Porky Pig\"": "He also leaves everyone's lists",
      "Elmer --pin": "No import brings him back",
    ],
    outcomeOfFailure: "Nothing was removed."
  ) { call, console in
    let (who, merged, edges) = try await call.write(console) { editor in
      let who = try editor.read { try $0.character(matching: call.operands[0]) }
      let merged = try editor.read { try $0.pins() }.compactMap {
        $0.action == .merge && $0.character.id == who.id ? $0.other?.displayName : nil
      }
      return (
        who, merged, try call.has(.pin) ? editor.pinRemoval(of: who.id) : editor.remove(who.id)
      )
    }
    guard !call.has(.json) else {
      return try console.printObject { json in
        json.members(of: who)
        json.member("edges", edges)
      }
    }
    try console.output.line(
      "Removed \(who.displayName.printable) and \(Wording.count(edges, "edge")).")
    if !merged.isEmpty {
      try console.output.line("That includes what was merged into it: \(Wording.list(merged)).")
    }
    try console.output.line(ChangeText.undoHint)
  }
}

extension Option {
  fileprivate static let pin = Option(name: "pin", help: "Keep it away, whatever later imports say")
}
