import CharacterGraph
import CharacterGraphSupport

// What the commands that analyse the whole graph share.
extension Call {
  /// The ranking that an option names. Throws if `--sample` is given and does not go with it.
  func ranking(_ option: Option) throws -> Ranking {
    let ranking = text(option).flatMap(Ranking.init) ?? .pageRank
    guard ranking.takesSample || !has(.sample) else {
      throw UsageError(
        message: "--sample needs \(option.flag) betweenness or \(option.flag) closeness")
    }
    return ranking
  }

  /// Runs work that shows its progress, and that Ctrl-C stops.
  @MainActor
  func analyze<Result: Sendable>(
    _ console: Console, ranking: Ranking? = nil,
    _ body: @escaping @Sendable (CharacterStore, AnalysisMeter) async throws -> Result
  ) async throws -> Result {
    let meter = AnalysisMeter(console, offeringSampleFor: has(.sample) ? nil : ranking)
    defer { meter.clear() }
    return try await withStore(console) { try await body($0, meter) }
  }

  /// A word on weights that are there, if none was asked for.
  func weightHint(_ graph: borrowing GraphSnapshot, along edges: EdgeSelection) throws -> String? {
    try graph.hints.weight(for: edges).map {
      ("Every edge counted the same. To weigh them, add \($0)." as Phrase).forCommand
    }
  }
}
