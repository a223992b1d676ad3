import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let communities = Command(
    name: "communities",
    summary: "Find the groups that keep together",
    details: """
      The largest comes first, and in each its best-connected member. Edges count whichever way \
      they point. A pipe gets each member with the number of its community.
      """,
    options: Option.choosingLinks + [
      .via, .kind("With --via, join this kind"), .weight, .length, .database, .json,
    ],
    examples: ["": "By every edge", "--weight scenes": "With stronger ties counting for more"]
  ) { call, console in
    try call.requireViaForKind()
    let edges = try call.edgeSelection(console)
    let (found, hint) = try await call.analyze(console) { store, meter in
      try await store.read { graph in
        let found = try graph.communities(along: edges, progress: meter.show)
        let hint =
          found.communities.isEmpty
          ? try graph.hints.ranking(of: call.kind, along: edges)?.forCommand
          : try call.weightHint(graph, along: edges)
        return (found, hint)
      }
    }
    if call.has(.json) {
      try found.printJSON(to: console)
    } else if console.isTerminal {
      try found.printParagraphs(to: console)
    } else {
      try Listing.print(for: call, console, whenEmpty: "") { listing in
        for (place, members) in found.communities.enumerated() {
          for member in members { try listing.add(member, cells: [String(place + 1)]) }
        }
      }
    }
    try console.output.flush()
    hint.map(console.note)
  }
}

extension GraphCommunities {
  fileprivate func printJSON(to console: Console) throws {
    try console.printObject { json in
      json.member("modularity", modularity)
      try json.array("communities") {
        for members in communities {
          json.breakLine(indent: "  ")
          try json.array { for member in members { try json.object { json.members(of: member) } } }
        }
        if !communities.isEmpty { json.breakLine() }
      }
    }
  }

  fileprivate func printParagraphs(to console: Console) throws {
    func print(_ title: String, _ members: [GraphCharacter]) throws {
      try console.output.line(
        console.style.apply(.bold, to: "\(title) (\(Wording.grouped(members.count)))"))
      let names = members.enumerated().map {
        $1.displayName.printable.text + ($0 < members.count - 1 ? "," : "")
      }
      for line in names.wrapped(to: (console.outputWidth ?? 80) - 2) {
        try console.output.line("  \(line)")
      }
    }
    let groups = communities.filter { $0.count > 1 }
    for (place, members) in groups.enumerated() { try print("Community \(place + 1)", members) }
    let alone = communities.dropFirst(groups.count).flatMap(\.self)
    if !alone.isEmpty { try print("On their own", alone) }
    try console.output.line(
      "\(Wording.count(groups.count, "community", "communities")), with a modularity of \(modularity.fixed(places: 3))."
    )
  }
}
