import CharacterGraphSQLite
import CharacterGraphSupport

/// Writes what lies beneath a node's shown rows: its statements and edits, and the ways to find it
/// by what they hide.
struct LayerWriter: ~Copyable {
  private let backlog: Backlog
  private var statements: BulkInserter

  init(_ backlog: Backlog) {
    self.backlog = backlog
    statements = BulkInserter(
      backlog, table: "statement", columns: ["node", "source", "input", "position", "body"],
      or: .replace)
  }

  mutating func write(_ new: NodeImage?, over old: NodeImage?, of key: NodeKey) throws {
    let (before, after) = (old?.isPlain == false ? old : nil, new?.isPlain == false ? new : nil)
    guard before != nil || after != nil else { return }
    try writeStatements(after, over: before, of: key)
    if let before, !before.isShown {
      try backlog.run("DELETE FROM hidden_node WHERE key = ?", .int(key))
    }
    if let after, !after.isShown {
      let dossier = after.dossier
      try backlog.run(
        "INSERT OR FAIL INTO hidden_node VALUES (?, ?, ?, ?, ?, ?)", .int(key), .id(dossier.id),
        .int(Int(dossier.knownBy.rawValue)), .text(dossier.prefix), .kind(dossier.kind),
        .int(dossier.edits.merge?.keeper))
    }
    func searchNames(_ image: NodeImage?) -> Set<ExactText> {
      guard let names = image?.hiddenNames, !names.isEmpty else { return [] }
      return Set(names.map { ExactText(SearchName.of($0.string)) })
    }
    try write(
      searchNames(after), over: searchNames(before), of: key, in: "hidden_name", "search_name, node"
    ) { .text($0.string) }
    try write(
      after?.hiddenTargets ?? [], over: before?.hiddenTargets ?? [], of: key, in: "hidden_link",
      "target, holder"
    ) { .int($0) }
  }

  mutating func submitRows() throws { try statements.finish() }

  private mutating func writeStatements(_ new: NodeImage?, over old: NodeImage?, of key: NodeKey)
    throws
  {
    guard let new else { return try backlog.run("DELETE FROM statement WHERE node = ?", .int(key)) }
    for statement in old?.dossier.statements ?? []
    where new.dossier.place(of: statement.source) == nil {
      try delete(statement.source, of: key)
    }
    // A statement is packed beneath the shown rows, so it changes with them.
    let showsTheSame = old != nil && old?.shown == new.shown
    for statement in new.dossier.statements
    where !showsTheSame || statement != old?.dossier[statement.source] {
      try put(key, statement.source, statement.input, statement.position) {
        statement.pack(beneath: new.shown, into: &$0)
      }
    }
    if !new.dossier.edits.isEmpty {
      guard new.dossier.edits != old?.dossier.edits else { return }
      try put(key, .edits, .edits, nil, body: new.dossier.edits.pack)
    } else if old?.dossier.edits.isEmpty == false {
      try delete(.edits, of: key)
    }
  }

  private mutating func put(
    _ key: NodeKey, _ source: SourceKey, _ input: InputKey, _ position: Int?,
    body: (inout FlatArray<UInt8>) -> Void
  ) throws {
    statements.append(key)
    statements.append(source)
    statements.append(input)
    statements.append(optional: position)
    statements.appendBlob(body)
    try statements.endRow()
  }

  private func delete(_ source: SourceKey, of key: NodeKey) throws {
    try backlog.run("DELETE FROM statement WHERE (node, source) = (?, ?)", .int(key), .int(source))
  }

  private func write<Value>(
    _ new: Set<Value>, over old: Set<Value>, of key: NodeKey, in table: String, _ columns: String,
    _ value: (Value) -> SQLValue
  ) throws {
    guard new != old else { return }
    let (delete, insert) = (
      "DELETE FROM \(table) WHERE (\(columns)) = (?, ?)",
      "INSERT OR FAIL INTO \(table) VALUES (?, ?)"
    )
    for gone in old.subtracting(new) { try backlog.run(delete, value(gone), .int(key)) }
    for added in new.subtracting(old) { try backlog.run(insert, value(added), .int(key)) }
  }
}
