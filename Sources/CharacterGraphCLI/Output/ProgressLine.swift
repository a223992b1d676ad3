import CharacterGraph
import CharacterGraphSupport

/// One line on a terminal that shows how far long work has got. Any thread may update it.
final class ProgressLine: Sendable {
  private let errors: ErrorStream
  /// Nil if nothing is to be shown.
  private let width: Int?
  private let state: Monitor<(nextDraw: ContinuousClock.Instant, isShowing: Bool)>

  /// Nothing shows until `delay` has passed, so short work prints only its result.
  init(_ console: Console, delay: Duration = .milliseconds(200)) {
    errors = console.errors
    width = console.environment("TERM") == "dumb" ? nil : errors.width
    state = Monitor((.now + delay, false))
  }

  /// A bar and a percentage.
  static func bar(_ done: Int64, of total: Int64) -> String {
    let percent = Int(min(done * 100 / max(total, 1), 100))
    return String(repeating: "█", count: percent / 4)
      + String(repeating: "░", count: 25 - percent / 4)
      + " \(percent)%"
  }

  /// - Parameter atOnce: Whether to draw it at once, even if nothing is showing yet.
  /// - Parameter isNews: Whether to draw it at once, if the line is showing.
  func show(atOnce: Bool = false, isNews: Bool = false, _ text: @autoclosure () -> String) {
    guard let width else { return }
    state.withLock { state in
      guard atOnce || state.nextDraw <= .now || (isNews && state.isShowing) else { return }
      state = (.now + .milliseconds(80), true)
      errors.write("\r\(text().printable.text.prefix(width - 1))\u{1B}[K")
    }
  }

  func show(_ progress: ImportProgress) {
    if let download = progress.download {
      // The next change may be long in coming, so each request and each wait is drawn.
      return show(atOnce: !download.isReceiving, download.line)
    }
    let read =
      progress.totalBytes.flatMap { $0 > 0 ? Self.bar(progress.bytesRead, of: $0) : nil }
      ?? "\(progress.bytesRead >> 20) MB"
    show(
      isNews: progress.isWriting,
      "\(read)  \(Wording.count(progress.records, "record"))\(progress.isWriting ? ", writing" : "")"
    )
  }

  func clear() {
    state.withLock { state in
      if state.isShowing { errors.write("\r\u{1B}[K") }
      state.isShowing = false
    }
  }
}
