import CharacterGraphSQLite
import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Makes a step of one write: it keeps each node and each row of the catalog as it was before.
///
/// A new node needs no image, since its key tells that it is new. So a first import pays nothing.
final class Journal {
  static let stepsKept = 20

  /// What the write has done so far.
  private(set) var tally = Tally()
  /// Set by a write that changes the history itself.
  var isSuspended = false
  /// Nil until the write has changed something, and if it keeps no history.
  private(set) var step: Int?
  private let command: String?
  private var hasBegun = false
  private var lastOldKey: NodeKey?

  /// - Parameter command: What to call the step. With none, a change ends the history.
  init(command: String? = nil) { self.command = command }

  /// No key is used twice within a step, or an old node would be taken for a new one.
  func lastKey(_ connection: Connection) throws -> NodeKey {
    let key = try NodeReader(connection: connection).lastKey()
    lastOldKey = lastOldKey ?? key
    return max(key, lastOldKey ?? 0)
  }

  /// A node that the write has added is not also updated by it.
  func count(_ written: Tally) {
    var written = written
    for (kind, nodes) in written.nodes where tally.nodes.values.contains(where: { $0.added > 0 }) {
      written.nodes[kind]?.updated = nodes.updated.filter { $0 <= lastOldKey ?? 0 }
    }
    tally.add(written)
  }

  /// For `keep`. A node that a step writes twice keeps its first image.
  static func imageInserter(_ backlog: Backlog) -> BulkInserter {
    BulkInserter(backlog, table: "step_node", columns: ["step", "node", "image"], or: .ignore)
  }

  /// - Parameter image: Nil for a node that is new.
  func keep(_ image: NodeImage?, in rows: inout BulkInserter, _ backlog: Backlog) throws {
    if !hasBegun { try begin(backlog.connection) }
    guard let step, let image, image.dossier.key <= lastOldKey ?? 0 else { return }
    rows.append(step)
    rows.append(image.dossier.key)
    rows.appendBlob(image.pack)
    try rows.endRow()
  }

  func keep(
    _ row: [UInt8]?, of table: CatalogWriter.Table, _ key: SQLValue, _ connection: Connection
  ) throws {
    if !hasBegun { try begin(connection) }
    guard let step else { return }
    try connection.run(
      "INSERT OR IGNORE INTO step_row VALUES (?, ?, ?, ?)", .int(step), .text(table.rawValue), key,
      row.map(SQLValue.blob) ?? .null)
  }

  func end(_ connection: Connection) throws {
    guard let step else { return }
    try connection.run(
      "UPDATE step SET summary = ? WHERE key = ?", .text(tally.summary), .int(step))
    try Self.forget(.min...step - Self.stepsKept, connection)
  }

  static func forget(_ steps: ClosedRange<Int>, _ connection: Connection) throws {
    for rows in ["step WHERE key", "step_node WHERE step", "step_row WHERE step"] {
      try connection.run(
        "DELETE FROM \(rows) BETWEEN ? AND ?", .int(steps.lowerBound), .int(steps.upperBound))
    }
  }

  private func begin(_ connection: Connection) throws {
    hasBegun = true
    guard !isSuspended else { return }
    guard let command else { return try Self.forget(.min ... .max, connection) }
    _ = try lastKey(connection)
    step = try connection.integer(
      "INSERT INTO step (time, command, summary, last_node) VALUES (?, ?, '', ?) RETURNING key",
      .integer(Int64(Date().timeIntervalSince1970)), .text(command), .int(lastOldKey))
  }
}
