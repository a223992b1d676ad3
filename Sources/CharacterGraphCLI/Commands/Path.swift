import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let path = Command(
    name: "path",
    summary: "Find a shortest chain from one character to another",
    details: """
      Both ends are included. With --weight, an edge's length is 1 / weight, so strong ties are \
      short. With --length, it is that number. If there is no chain, the exit code is 1.
      """,
    operands: [
      Operand(name: "FROM", kind: .stored(.names)), Operand(name: "TO", kind: .stored(.names)),
    ],
    options: Option.choosingLinks + [.bothWays, .weight, .length, .database, .json],
    examples: ["\"Daffy Duck\" \"Porky Pig\"": "How they are connected"]
  ) { call, console in
    let edges = try call.edgeSelection(console)
    let path = try call.read(console) { graph in
      let ends = try call.operands.map { try graph.character(resembling: $0) }
      if let path = try graph.path(from: ends[0].id, to: ends[1].id, along: edges) { return path }
      let names = ends.map { Wording.quoted($0.displayName) }
      throw GraphError(
        .notFound, "there is no path from \(names[0]) to \(names[1])",
        advice: try advice(from: ends[0].id, to: ends[1].id, along: edges, in: graph))
    }
    let columns: [Listing.Column] = [.id, .name, .init(title: "HOW", effect: .dim)]
    try Listing.print(columns, for: call, console, whenEmpty: "") { listing in
      for (previous, step) in zip(path.prefix(1) + path, path) {
        let how = step.link.map { link in
          let name = previous.character.displayName
          return link.isReversed
            ? "lists \(name) under \(link.relation)" : "listed by \(name) under \(link.relation)"
        }
        try listing.add(step.character, cells: console.isTerminal ? [how ?? ""] : []) { json in
          guard let link = step.link else { return }
          json.member("relation", link.relation)
          json.member("direction", link.isReversed ? "in" : "out")
        }
      }
    }
  }

  /// The least change that would give a path.
  private static func advice(
    from start: CharacterID, to goal: CharacterID, along edges: EdgeSelection,
    in graph: borrowing GraphSnapshot
  ) throws -> Phrase {
    if let spelling = try graph.hints.spelling(of: [], onEdges: edges.filters) { return spelling }
    let bothWays = EdgeSelection(
      relations: edges.relations, filters: edges.filters, source: edges.source, undirected: true)
    if !edges.undirected, try graph.path(from: start, to: goal, along: bothWays) != nil {
      return "To follow edges both ways, add \(.bothWays)."
    }
    guard let path = try graph.path(from: start, to: goal, along: EdgeSelection(undirected: true))
    else { return "No edges join them, even with \(.bothWays)." }
    let relations = Wording.list(path.compactMap(\.link?.relation).withoutRepeats())
    let isAgainst = !edges.undirected && path.contains { $0.link?.isReversed == true }
    return "Among all the links there is one, by \(relations)"
      + (isAgainst ? ", with \(.bothWays)." : ".")
  }
}
