import CharacterGraphSQLite
import CharacterGraphSupport

/// Reads nodes' addresses, and the kinds of the collections that they belong to.
struct AddressReader {
  let connection: Connection

  func addresses(of node: NodeKey) throws -> [StoredAddress] {
    try connection.rows("SELECT text, form FROM address WHERE node = ? ORDER BY text", .int(node)) {
      StoredAddress(
        text: $0.string(0) ?? "", form: .init(rawValue: UInt8(truncatingIfNeeded: $0.int(1))))
    }
  }

  /// One of a node's addresses, as it was written.
  func address(of node: NodeKey) throws -> String? {
    try connection.first(
      """
      SELECT iif(form & 1, 'http' || substr(text, 6), text) || iif(form & 2, '/', '') FROM address
      WHERE node = ? ORDER BY form & 4
      """, .int(node)
    ) { $0.string(0) ?? "" }
  }

  /// The one node, of whatever prefix, that has this address.
  func key(at text: String) throws -> NodeKey? {
    guard let address = text.trimmed.withBytes({ Address($0)?.text }) else { return nil }
    let keys = try connection.rows(
      "SELECT DISTINCT node FROM shown_address JOIN node ON key = node WHERE text = ? LIMIT 2",
      .text(address)
    ) { $0.int(0) }
    return keys.count == 1 ? keys[0] : nil
  }

  func collections() throws -> [(name: String, kind: NodeKind?)] {
    try connection.rows("SELECT name, kind FROM collection ORDER BY name") {
      ($0.string(0) ?? "", $0.string(1).map(NodeKind.init(stored:)))
    }
  }
}
