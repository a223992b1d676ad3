import CharacterGraph
import CharacterGraphSupport

/// Shows how far an analysis has got, and says so early if an exact ranking will take minutes.
final class AnalysisMeter: Sendable {
  /// How long to watch the pace before judging it.
  private static let trial = Duration.milliseconds(500)

  private let line: ProgressLine
  private let errors: ErrorStream
  /// The ranking is nil once its pace has been judged.
  private let watch: Monitor<(ranking: Ranking?, start: ContinuousClock.Instant?)>

  init(_ console: Console, offeringSampleFor ranking: Ranking?) {
    line = ProgressLine(console)
    errors = console.errors
    watch = Monitor((ranking?.takesSample == true ? ranking : nil, nil))
  }

  func show(_ progress: AnalysisProgress) {
    watch.withLock { watch in
      guard let ranking = watch.ranking else { return }
      let start = watch.start ?? .now
      watch.start = start
      guard progress.completed > 0, .now - start >= Self.trial else { return }
      watch.ranking = nil
      guard let offer = Self.offer(for: ranking, at: progress, after: .now - start) else { return }
      line.clear()
      errors.note(offer)
    }
    line.show(ProgressLine.bar(Int64(progress.completed), of: Int64(progress.total)))
  }

  /// Names work that has no progress to show.
  func say(_ text: String) { line.show(isNews: true, text) }

  func clear() { line.clear() }

  /// Nil if the whole will take under a minute and a half. The sample takes about ten seconds.
  static func offer(for ranking: Ranking, at progress: AnalysisProgress, after elapsed: Duration)
    -> String?
  {
    let stepsASecond = Double(progress.completed) / (elapsed / .seconds(1))
    let minutes = Int((Double(progress.total) / stepsASecond / 60).rounded())
    guard minutes >= 2 else { return nil }
    let time =
      minutes < 120 ? Wording.count(minutes, "minute") : Wording.count(minutes / 60, "hour")
    let sample = max(Int(stepsASecond / 10) * 100, 100)
    return
      "Exact \(ranking.rawValue) will take about \(time). For a quick estimate, stop and add --sample \(sample)."
  }
}
