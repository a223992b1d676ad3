import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

/// Makes aliases of the addresses that format 1 kept only as attributes.
enum AddressMigration {
  @Sendable static func run(_ connection: Connection) throws {
    var notedPrefixes: Set<String> = []
    try connection.forEachRow("SELECT key, attributes, prefix, id, state FROM node ORDER BY key") {
      row in
      let (prefix, id) = (row.string(2) ?? "", row.string(3) ?? "")
      let signs = row.bytes(1).flatMap { try? JSONDocument.parse($0) }?.withFirst {
        (
          address: RecordSigns.address(of: $0)?.string?.trimmed,
          collection: RecordSigns.collection(of: $0)
        )
      }
      try signs?.address?.withBytes { text in
        guard let address = Address(text), prefix + text.string != id else { return }
        try connection.run(
          "INSERT INTO address (node, text, prefix, form) VALUES (?, ?, ?, ?)", .int(row.int(0)),
          .text(address.text), .text(prefix), .int(Int(address.form.rawValue)))
      }
      // Each prefix's first record says which collection was taken for the characters.
      guard row.int(4) & Int(NodeState.hasRecord.rawValue) != 0,
        notedPrefixes.insert(prefix).inserted,
        let collection = signs?.collection
          ?? String(id.dropFirst(prefix.count)).withBytes({ Address($0)?.collection?.string }).map(
            RecordSigns.collectionName)
      else { return }
      try connection.run("INSERT OR IGNORE INTO collection (name) VALUES (?)", .text(collection))
    }
  }
}
