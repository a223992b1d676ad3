import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads the other ids that nodes go by.
struct AliasReader {
  let connection: Connection

  /// One of a node's addresses, as it was written.
  func address(of node: NodeKey) throws -> String? {
    try connection.first(
      """
      SELECT iif(form & 1, 'http' || substr(text, 6), text) || iif(form & 2, '/', '') FROM address
      WHERE node = ? ORDER BY form & 4
      """, .int(node)
    ) { $0.string(0) ?? "" }
  }

  /// The one node, of whatever prefix, that this is an alias of.
  func key(of alias: String) throws -> NodeKey? {
    guard let address = alias.trimmed.withBytes({ Address($0)?.text }) else { return nil }
    let bearers = try connection.rows(
      "SELECT DISTINCT node FROM shown_address JOIN node ON key = node WHERE text = ? LIMIT 2",
      .text(address)
    ) { $0.int(0) }
    return bearers.count == 1 ? bearers[0] : nil
  }
}
