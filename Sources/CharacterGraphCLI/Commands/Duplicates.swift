import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let duplicates = Command(
    name: "duplicates",
    summary: "List pairs of characters that may be one",
    details: "It compares names within each kind, across prefixes. To join a pair, use merge.",
    options: [.mergeNamesakes] + Option.forEdits,
    examples: [
      "": "Those with the same name, or one a letter apart",
      "--merge": "Join two data sets by their names",
    ]
  ) { call, console in
    let pairs =
      if call.has(.mergeNamesakes) {
        try await call.write(console) { try $0.mergeNamesakes() }
      } else {
        try call.read(console) { try $0.duplicates() }
      }
    if call.has(.mergeNamesakes), !call.has(.json) {
      try console.output.line("Merged \(Wording.count(pairs.count, "pair")).")
      if !pairs.isEmpty { try console.output.line(ChangeText.undoHint) }
      return
    }
    let columns: [Listing.Column] = [
      .id, .name, .init(title: "OTHER ID", effect: .cyan), .init(title: "OTHER NAME"),
      .init(title: "REASON"),
    ]
    try Listing.print(columns, for: call, console, whenEmpty: "No two names are alike.") {
      listing in
      for pair in pairs {
        let cells = [pair.first, pair.second].flatMap { [$0.id.description, $0.name ?? ""] }
        try listing.add(cells + [pair.reason]) { json in
          try json.object("a") { json.members(of: pair.first) }
          try json.object("b") { json.members(of: pair.second) }
          json.member("reason", pair.reason)
        }
      }
    }
  }
}

extension Option {
  fileprivate static let mergeNamesakes = Option(
    name: "merge", help: "Merge each pair from two prefixes whose name nobody else has")
}
