import CharacterGraphSQLite
import CharacterGraphSupport

/// Checks that each node with statements beneath it shows what they say, and that links are whole.
struct LayerAudit {
  let connection: Connection

  func problems() throws -> [String] {
    let strays = try connection.integer(
      """
      WITH known AS (SELECT key FROM node WHERE input IS NULL UNION ALL SELECT key FROM hidden_node)
      SELECT (SELECT count(*) FROM statement WHERE node NOT IN known)
        + (SELECT count(*) FROM hidden_name WHERE node NOT IN known)
        + (SELECT count(*) FROM hidden_link WHERE holder NOT IN known OR (target > 0 AND target NOT IN known
            AND NOT EXISTS (SELECT 1 FROM node WHERE key = target)))
        + (SELECT count(*) FROM address WHERE node NOT IN known AND NOT EXISTS (SELECT 1 FROM node WHERE key = node))
        + (SELECT count(*) FROM node WHERE input > 0 AND input NOT IN (SELECT key FROM input))
      """)
    // An undirected link and its way back cancel each other out.
    var balance = 0
    try connection.forEachRow(
      "SELECT min(source, target), max(source, target), relation, origin FROM half_link WHERE origin & 2 AND source <> target"
    ) { row in
      var hasher = Hasher()
      for column in Int32(0)..<3 { hasher.combine(row.int(column)) }
      balance &+= hasher.finalize() &* (row.int(3) & 1 == 0 ? 1 : -1)
    }
    return [
      Checker.tally(
        "statements, names or addresses of a node or an input that is not there", strays),
      balance == 0 ? nil : "an undirected link can be followed only one way",
      strays > 0
        ? nil
        : Checker.tally(
          "nodes that do not show what their sources and edits say", try misshownCount()),
    ].compactMap(\.self)
  }

  private func misshownCount() throws -> Int {
    let keys = try connection.rows("SELECT key FROM node WHERE input IS NULL") { $0.int(0) }
    guard !keys.isEmpty else { return 0 }
    let ledger = try Transaction(backlog: Backlog(connection), cancellation: Cancellation())
      .ledger()
    return try keys.count { key in
      let (stored, wanted) = (try ledger.archive.image(of: key).shown, try ledger.shown(key))
      return stored?.fields != wanted.fields
        || stored?.lists.map(\.items) != wanted.lists.map(\.items)
        || stored?.lists.map(\.links) != wanted.lists.map(\.links)
    }
  }
}
