import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let friends = Command(
    name: "friends",
    summary: "List a character's friends, in the document's order",
    details:
      "WHO is an id, else a name in any case and without accents, else whole words of one name.",
    operands: [.who],
    options: [
      .incoming, .mutual, .eitherWay, .sharedWith, .steps, .relation, .edgeFilter, .sharing,
    ]
      + QueryTable.options,
    examples: [
      "\"Daffy Duck\"": "His friends",
      "\"Daffy Duck\" --with \"Porky Pig\"": "The friends that they share",
      "\"Daffy Duck\" --depth 2": "Friends of friends too",
      "Pim --sort edge.scenes --reverse --columns edge.scenes": "The strongest ties first",
      "\"Daffy Duck\" --via friends": "Those who have a friend in common with him",
    ]
  ) { call, console in
    try call.requireAtMostOne(of: .incoming, .mutual, .eitherWay, .sharing)
    try call.requireAtMostOne(of: .sharedWith, .steps, .sharing)
    try call.requireAtMostOne(of: .relation, .sharing)
    try call.read(console) { try FriendList(call, console, in: $0).print(from: $0) }
  }
}

private struct FriendList {
  private let call: Call
  private let console: Console
  private let who: GraphCharacter
  private let table: QueryTable

  init(_ call: Call, _ console: Console, in graph: borrowing GraphSnapshot) throws {
    self.call = call
    self.console = console
    who = try graph.character(resembling: call.operands[0])
    table = try QueryTable(call, console, whenEmpty: "Nobody.")
  }

  private var relations: [String] {
    call.has(.sharing)
      ? call.texts(.sharing) : call.has(.relation) ? call.texts(.relation) : ["friends"]
  }

  private var direction: EdgeDirection {
    if call.has(.eitherWay) { return .either }
    return call.has(.incoming) ? .incoming : call.has(.mutual) ? .mutual : .outgoing
  }

  func print(from graph: borrowing GraphSnapshot) throws {
    guard try printAnswer(from: graph),
      ![.filter, .edgeFilter, .from, .sharedWith].contains(where: call.has)
    else { return }
    let ties = try graph.hints.ties(of: who.id).map { tie in
      let relation = "--relation " + Wording.shellWord(tie.relation)
      return "\(relation)\(tie.isIncoming ? " --incoming" : "") (\(Wording.grouped(tie.count)))"
    }
    let name = Wording.clipped(who.displayName)
    console.note(
      ties.isEmpty ? "\(name) has no edges." : "\(name) has edges in \(Wording.list(ties)).")
  }

  /// Returns whether there was nobody.
  private func printAnswer(from graph: borrowing GraphSnapshot) throws -> Bool {
    let edges = EdgeSelection(
      relations: relations, filters: try call.filters(.edgeFilter), source: call.text(.from))
    if call.has(.sharing) {
      let sharers = try graph.characters(sharing: edges, with: who.id)
      return try print(sharers.map { ($0.id, $0.shared) }, "SHARED", key: "shared", from: graph)
    }
    guard let depth = call.number(.steps) else {
      let other = try call.text(.sharedWith).map { try graph.character(resembling: $0) }
      return try table.print(
        .friends(of: who.id, sharedWith: other?.id, relations: relations, direction: direction),
        from: graph)
    }
    let neighbors = try graph.neighbors(
      of: who.id, depth: depth, along: edges, direction: direction)
    guard console.isTerminal, !call.has(.json), table.isPlain, !neighbors.isEmpty else {
      return try print(neighbors.map { ($0.id, $0.distance) }, "STEPS", key: nil, from: graph)
    }
    try Tree.print(who, neighbors, to: console)
    return false
  }

  private func print(
    _ rows: [(CharacterID, Int)], _ title: String, key: String?, from graph: borrowing GraphSnapshot
  ) throws -> Bool {
    let values = Dictionary(rows) { first, _ in first }
    return try table.print(
      .ids(rows.map(\.0)), figure: .init(title: title, key: key, values: values), from: graph)
  }
}

extension Option {
  fileprivate static let incoming = Option(name: "incoming", help: "Those who list WHO")
  fileprivate static let mutual = Option(name: "mutual", help: "Those listed both ways")
  fileprivate static let eitherWay = Option(name: "undirected", help: "Those listed either way")
  fileprivate static let sharedWith = Option(
    name: "with", value: "OTHER", kind: .stored(.names), help: "Friends of both")
  fileprivate static let steps = depth("Everyone within N steps, nearest first")
  fileprivate static let relation = Option(
    name: "relation", value: "NAME", kind: .stored(.relations), isRepeatable: true,
    help: "Follow this relation (default: friends)")
  fileprivate static let sharing = Option(
    name: "via", value: "RELATION", kind: .stored(.relations), isRepeatable: true,
    help: "Those who share a neighbour with WHO by it, most shared first")
}
