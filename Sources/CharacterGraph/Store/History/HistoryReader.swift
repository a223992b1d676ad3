import CharacterGraphSQLite
import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Reads the steps, and any node as it was before one.
struct HistoryReader {
  let connection: Connection
  let cancellation: Cancellation

  /// The latest first.
  func steps() throws -> [HistoryStep] {
    try connection.rows("SELECT key, time, command, summary FROM step ORDER BY key DESC") {
      HistoryStep(
        number: $0.int(0), time: Date(timeIntervalSince1970: Double($0.integer(1) ?? 0)),
        command: $0.string(2) ?? "",
        summary: $0.string(3) ?? "")
    }
  }

  /// The step with this number, or with none the latest. Throws `.notFound` if there is none.
  func step(_ number: Int?) throws -> HistoryStep {
    let steps = try steps()
    if let step = steps.first(where: { $0.number == number ?? $0.number }) { return step }
    guard let number, let latest = steps.first, let oldest = steps.last else {
      throw GraphError(.notFound, "there is no history")
    }
    throw GraphError(
      .notFound, "there is no step \(number)",
      advice: latest == oldest
        ? "The only one is \(latest.number)."
        : "Steps \(oldest.number) to \(latest.number) are kept.")
  }

  /// The nodes after this key were new in the step. After the latest step, it is the last key of all.
  func lastOldKey(of step: Int) throws -> NodeKey {
    try connection.first("SELECT last_node FROM step WHERE key = ?", .int(step)) { $0.int(0) }
      ?? NodeReader(connection: connection).lastKey()
  }

  /// The old nodes that a step changed, in ascending order.
  func keys(in step: Int) throws -> [NodeKey] {
    try connection.rows("SELECT node FROM step_node WHERE step = ? ORDER BY node", .int(step)) {
      $0.int(0)
    }
  }

  /// Nil if that step did not change it.
  func image(of key: NodeKey, before step: Int) throws -> NodeImage? {
    try connection.first(
      "SELECT image FROM step_node WHERE (step, node) = (?, ?)", .int(step), .int(key)
    ) {
      try NodeImage(packed: $0.bytes(0))
    }
  }
}
