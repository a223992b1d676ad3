import CharacterGraphSQLite
import CharacterGraphSupport

/// Makes edits of the pins of format 2.
enum PinMigration {
  @Sendable static func run(_ connection: Connection) throws {
    let owners = try connection.rows(
      "SELECT node FROM pinned_field UNION SELECT source FROM pinned_link UNION SELECT node FROM former_self"
    ) { $0.int(0) }
    let pins = try owners.map { try self.pins(of: $0, connection) }
    try connection.execute(
      "DROP TABLE pinned_field; DROP TABLE pinned_link; DROP TABLE former_self")
    guard !owners.isEmpty else { return }

    let backlog = Backlog(connection)
    defer { try? backlog.finish() }
    let ledger = try Transaction(backlog: backlog, cancellation: Cancellation()).ledger()
    for (key, pins) in zip(owners, pins) {
      var merged: [Dossier] = []
      try ledger.change(key) { merged = try pins.apply(to: &$0) }
      for var dossier in merged {
        dossier.key = ledger.newKey()
        try ledger.add(dossier)
      }
    }
    try ledger.commit()
    try backlog.finish()
  }

  private static func pins(of node: NodeKey, _ connection: Connection) throws -> EarlierPins {
    var pins = EarlierPins()
    pins.fields = try connection.rows(
      "SELECT field, value, lender FROM pinned_field WHERE node = ?", .int(node)
    ) {
      guard let field = $0.string(0).flatMap(NodeField.init(stored:)), let json = $0.string(1),
        let value = try? Attributes(json: "{\"v\":\(json)}"), value.fields.count == 1
      else { throw GraphError.damaged("a pinned field is not JSON") }
      return (field, json, $0.optionalID(2))
    }
    pins.links = try connection.rows(
      """
      SELECT relation, target, is_linked, lender FROM pinned_link AS p LEFT JOIN link USING (source, relation, target)
      WHERE source = ? ORDER BY relation, position
      """, .int(node)
    ) { ($0.int(0), $0.int(1), $0.int(2) != 0, $0.optionalID(3)) }
    pins.formerSelves = try connection.rows(
      "SELECT id, name, known_by, prefix, kind FROM former_self WHERE node = ? ORDER BY id",
      .int(node)
    ) {
      EarlierPins.FormerSelf(
        id: $0.optionalID(0), name: $0.string(1),
        knownBy: KnownBy(rawValue: UInt8(truncatingIfNeeded: $0.int(2))) ?? .id,
        prefix: $0.string(3) ?? "", kind: $0.kind(4))
    }
    return pins
  }
}

extension Row {
  fileprivate func optionalID(_ column: Int32) -> CharacterID? {
    let id = id(column)
    return id == "" ? nil : id
  }
}
