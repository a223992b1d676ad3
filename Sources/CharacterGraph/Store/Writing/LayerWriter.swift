import CharacterGraphSQLite

/// Writes what lies beneath a node's shown rows: its statements and edits, and the ways to find it
/// by what they hide.
struct LayerWriter {
  let connection: Connection
  let key: NodeKey

  func write(_ new: NodeImage?, over old: NodeImage?) throws {
    let (before, after) = (old?.isPlain == false ? old : nil, new?.isPlain == false ? new : nil)
    try writeStatements(after?.dossier, over: before?.dossier)
    if let before, before.shown == nil {
      try connection.run("DELETE FROM hidden_node WHERE key = ?", .int(key))
    }
    if let after, after.shown == nil {
      let dossier = after.dossier
      try connection.run(
        "INSERT OR FAIL INTO hidden_node VALUES (?, ?, ?, ?, ?, ?)", .int(key), .id(dossier.id),
        .int(Int(dossier.knownBy.rawValue)),
        .text(dossier.prefix), .kind(dossier.kind), .int(dossier.edits.merge?.keeper))
    }
    let names = [before, after].map {
      Set($0?.hiddenNames.map { ExactText(SearchName.of($0.string)) } ?? [])
    }
    try write(names[1], over: names[0], in: "hidden_name", "search_name, node") { .text($0.string) }
    try write(
      after?.hiddenTargets ?? [], over: before?.hiddenTargets ?? [], in: "hidden_link",
      "target, holder"
    ) { .int($0) }
  }

  private func writeStatements(_ new: Dossier?, over old: Dossier?) throws {
    for statement in old?.statements ?? [] where new?[statement.source] == nil {
      try delete(statement.source)
    }
    for statement in new?.statements ?? [] where statement != old?[statement.source] {
      try put(
        statement.packed, source: statement.source, input: statement.input,
        position: statement.position)
    }
    guard case let edits = new?.edits ?? Edits(), edits != old?.edits ?? Edits() else { return }
    try edits.isEmpty
      ? delete(.edits) : put(edits.packed, source: .edits, input: .edits, position: nil)
  }

  private func put(_ body: [UInt8], source: SourceKey, input: InputKey, position: Int?) throws {
    try connection.run(
      "REPLACE INTO statement VALUES (?, ?, ?, ?, ?)", .int(key), .int(source), .int(input),
      .int(position), .blob(body))
  }

  private func delete(_ source: SourceKey) throws {
    try connection.run(
      "DELETE FROM statement WHERE (node, source) = (?, ?)", .int(key), .int(source))
  }

  private func write<Value>(
    _ new: Set<Value>, over old: Set<Value>, in table: String, _ columns: String,
    _ value: (Value) -> SQLValue
  ) throws {
    guard new != old else { return }
    let (delete, insert) = (
      "DELETE FROM \(table) WHERE (\(columns)) = (?, ?)",
      "INSERT OR FAIL INTO \(table) VALUES (?, ?)"
    )
    for gone in old.subtracting(new) { try connection.run(delete, value(gone), .int(key)) }
    for added in new.subtracting(old) { try connection.run(insert, value(added), .int(key)) }
  }
}
