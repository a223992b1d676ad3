import CharacterGraphSQLite
import CharacterGraphSupport

/// A ledger's way to the tables. Every change to a node comes through here, and so into the journal.
final class NodeArchive: Archive {
  private let transaction: Transaction
  private var images: ImageReader?
  private var ahead = ReadAhead()
  private var writer: ImageWriter
  private var oldImages: BulkInserter

  /// What it has written so far.
  var tally: Tally { writer.tally }

  /// - Parameter listsRemovals: Whether the tally names every node and edge that goes.
  init(_ transaction: Transaction, listsRemovals: Bool = false) {
    self.transaction = transaction
    writer = ImageWriter(transaction.backlog, tally: Tally(listsRemovals: listsRemovals))
    oldImages = Journal.imageInserter(transaction.backlog)
  }

  private var connection: Connection { get throws { try transaction.backlog.connection } }

  func lastKey() throws -> NodeKey { try transaction.journal.lastKey(connection) }

  func image(of key: NodeKey) throws -> NodeImage {
    guard let image = try storedImage(of: key) else { throw GraphError.missingEnd }
    return image
  }

  func storedImage(of key: NodeKey) throws -> NodeImage? {
    if let image = ahead.take(key) { return image }
    let connection = try connection
    let reader = try images ?? ImageReader(connection)
    images = reader
    guard try ahead.read(from: key, with: reader) else { return try reader.image(of: key) }
    // SQLite is now free to write the last nodes, while these are worked out.
    try submitRows()
    return ahead.take(key)
  }

  func holders(of key: NodeKey) throws -> [NodeKey] {
    try connection.rows(
      "SELECT source FROM backlink WHERE target = ?1 UNION ALL SELECT holder FROM hidden_link WHERE target = ?1",
      .int(key)
    ) { $0.int(0) }
  }

  func hiddenNodes() throws -> [(key: NodeKey, keeper: NodeKey?)] {
    try connection.rows("SELECT key, keeper FROM hidden_node") {
      ($0.int(0), $0.integer(1).map(Int.init(truncatingIfNeeded:)))
    }
  }

  func edits() throws -> [NodeKey: Edits] {
    try submitRows()
    return try PinReader(connection: connection).edits()
  }

  func keysAwaitingID(namedLike names: Set<String>) throws -> [NodeKey] {
    guard try StoredRows(transaction: transaction).hasNodesAwaitingID() else { return [] }
    let keys = try Set(names.map(SearchName.of)).flatMap { name in
      try connection.rows(
        """
        SELECT key FROM node INDEXED BY node_by_search_name WHERE search_name = ?1 AND known_by <> 0
        UNION ALL SELECT key FROM hidden_name AS h JOIN node ON key = h.node WHERE h.search_name = ?1 AND known_by <> 0
        """, .text(name)
      ) { $0.int(0) }
    }
    return Set(keys).sorted()
  }

  func beginWriting(_ keys: [NodeKey], newNodes: Int, merged: Set<NodeKey>) throws {
    ahead = ReadAhead(keys)
    try writer.begin(newNodes: newNodes, merged: merged)
  }

  func write(_ new: NodeImage?, over old: NodeImage?) throws {
    try transaction.cancellation.check()
    try transaction.journal.keep(old, in: &oldImages, transaction.backlog)
    try writer.write(new, over: old)
  }

  func endWriting() throws {
    try submitRows()
    transaction.journal.count(try writer.end())
    (images, ahead) = (nil, ReadAhead())
    // From here on, a reader that was made before sees every row.
    _ = try connection
  }

  private func submitRows() throws {
    try writer.submitRows()
    try oldImages.finish()
  }
}
