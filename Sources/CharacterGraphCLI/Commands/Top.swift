import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let top = Command(
    name: "top",
    summary: "Rank the characters",
    details: """
      pagerank and degree find the leaders, betweenness the bridges, and closeness those near to \
      everyone. --kind and --where choose who is listed; the other options choose the graph.
      """,
    options: [.by, .count] + Option.choosingLinks + [
      .via, .weight, .length, .bothWays, .sample, .kind("Rank this kind"), .filter, .database,
      .json,
    ],
    examples: [
      "": "The ten most central", "--by incoming --limit 3": "The three most often listed",
      "--by betweenness --undirected": "Those who bridge groups",
      "--edge-where book=1": "The leaders of the first book",
      "--by degree --weight scenes": "Those with the strongest ties",
    ]
  ) { call, console in
    let (ranking, filters) = (try call.ranking(.by), try call.filters())
    let edges = try call.edgeSelection(console)
    let (ranked, hint) = try await call.analyze(console, ranking: ranking) { store, meter in
      try await store.read { graph in
        let ranked = try graph.top(
          call.number(.count) ?? 10, by: ranking, along: edges,
          kind: call.kind, where: filters,
          sample: call.number(.sample), progress: meter.show)
        guard ranked.allSatisfy({ $0.score == 0 }), call.number(.count) != 0 else {
          return (ranked, try call.weightHint(graph, along: edges))
        }
        let hint =
          ranked.isEmpty && !filters.isEmpty
          ? try call.hint(forEmpty: .all.where(filters), in: graph)
          : try graph.hints.ranking(of: call.kind, along: edges)?.forCommand
        return (ranked, hint)
      }
    }
    let scores = Scores(ranked.map(\.score), by: ranking)
    let columns: [Listing.Column] = [
      .id, .name, .init(title: ranking.rawValue.uppercased(), isNumeric: true),
      .init(title: "", effect: .cyan),
    ]
    let nobody = filters.isEmpty ? "There are no characters." : "Nobody passes the filters."
    try Listing.print(columns, for: call, console, whenEmpty: nobody) { listing in
      for entry in ranked {
        let exact = scores.exact(entry.score)
        let cells =
          console.isTerminal ? [scores.rounded(entry.score), scores.bar(entry.score)] : [exact]
        try listing.add(entry.character, cells: cells) { $0.member("score", RawJSON(exact)) }
      }
    }
    try console.output.flush()
    hint.map(console.note)
  }
}

extension Option {
  fileprivate static let by = Option(
    name: "by", value: "MEASURE", kind: .choice(Ranking.allCases.map(\.rawValue)),
    help: "pagerank (default), degree, betweenness, closeness, incoming or outgoing")
  fileprivate static let count = limit("How many (default: 10)")
}
