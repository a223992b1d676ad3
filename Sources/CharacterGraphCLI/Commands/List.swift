import CharacterGraph

extension Command {
  static let list = Command(
    name: "list",
    summary: "List every character, in order of first appearance",
    options: [.studio, .most, .database, .json],
    examples: ["--limit 20": "The first twenty", "--studio DC": "One studio's characters"]
  ) { call, console in
    try call.printAnswer(
      to: call.text(.studio).map(CharacterQuery.studio) ?? .all, console,
      whenEmpty: "There are no characters.")
  }
}

extension Option {
  static let most = limit("Print at most N")
  fileprivate static let studio = Option(
    name: "studio", value: "NAME", help: "Only this studio's characters")
}

extension Call {
  func printAnswer(to query: CharacterQuery, _ console: Console, whenEmpty: String) throws {
    try read(console) { graph in
      try Listing.print(for: self, console, whenEmpty: whenEmpty) { listing in
        try graph.forEachCharacter(in: query, limit: number(.most)) { try listing.add($0) }
      }
    }
  }
}
