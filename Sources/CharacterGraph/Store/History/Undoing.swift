import CharacterGraphSQLite

extension Transaction {
  /// Puts every node and row back as it was before the latest step, and forgets that step.
  func undo() throws -> HistoryStep {
    guard let step = try snapshot.history.steps().first else {
      throw GraphError(.notFound, "there is nothing to undo")
    }
    journal.isSuspended = true
    let (archive, history) = (NodeArchive(self), try snapshot.history)
    let lastOldKey = try history.lastOldKey(of: step.number)
    // The new nodes go first, since one of them may have an id that an old one gets back.
    let added = try backlog.connection.rows(
      "SELECT key FROM node WHERE key > ?1 UNION SELECT key FROM hidden_node WHERE key > ?1",
      .int(lastOldKey)
    ) { $0.int(0) }
    let changed = try history.keys(in: step.number)
    try archive.beginWriting(changed + added, newNodes: 0, merged: [])
    for key in added + changed {
      let image = key > lastOldKey ? nil : try snapshot.history.image(of: key, before: step.number)
      try archive.write(image, over: archive.storedImage(of: key))
    }
    try archive.endWriting()

    let catalog = try catalog
    try catalog.connection.forEachRow(
      "SELECT table_name, row_key, old FROM step_row WHERE step = ? ORDER BY old",
      [.int(step.number)]
    ) {
      guard let table = $0.string(0).flatMap(CatalogWriter.Table.init) else {
        throw GraphError.damaged("a step names no table")
      }
      try catalog.restore(table, $0.value(1), packed: $0.bytes(2))
    }
    try Journal.forget(step.number...step.number, catalog.connection)
    return step
  }

  /// Forgets every step. The search index is made anew, since it keeps removed words for a while.
  func clearHistory() throws {
    try Journal.forget(.min ... .max, backlog.connection)
    try backlog.connection.execute("INSERT INTO name_search (name_search) VALUES ('rebuild')")
  }
}
