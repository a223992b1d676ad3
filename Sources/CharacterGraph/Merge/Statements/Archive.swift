/// Where a `Ledger` reads and writes nodes.
protocol Archive: AnyObject {
  /// The greatest key that a node has or has lately had, or 0.
  func lastKey() throws -> NodeKey
  func image(of key: NodeKey) throws -> NodeImage
  /// The nodes whose statements or edits refer to this one, and perhaps a few more.
  func holders(of key: NodeKey) throws -> [NodeKey]
  /// Each hidden node, with the one that it was merged into.
  func hiddenNodes() throws -> [(key: NodeKey, keeper: NodeKey?)]
  func edits() throws -> [NodeKey: Edits]
  /// The shown nodes that have no real id, and a name like one of these.
  func keysAwaitingID(namedLike names: Set<String>) throws -> [NodeKey]

  /// - Parameters:
  ///   - keys: The nodes that will be asked for, in ascending order.
  ///   - merged: The nodes that go only because they became one with another.
  func beginWriting(_ keys: [NodeKey], newNodes: Int, merged: Set<NodeKey>) throws
  /// Nil for a node that is new, or that goes.
  func write(_ new: NodeImage?, over old: NodeImage?) throws
  /// Until this, nothing that was written can be looked up by id, by name or from an edge's target.
  func endWriting() throws
}
