import CharacterGraphSupport

/// What the merge rules may ask about the nodes that are stored already, hidden ones too.
///
/// A row is the node as the import's source knows it, with no edits. It is valid only during the
/// call that it is passed to.
protocol StoredGraph {
  /// With the import's own source, which may be new.
  var sources: SourceTable { get }
  /// Where there is room for what does not fit in memory.
  var scratchFolder: String { get }

  /// The greatest key in use, or 0 if there are no nodes.
  func lastKey() throws -> NodeKey
  /// From the least position of any record to the greatest.
  func positionRange() throws -> ClosedRange<Int>
  func hasCharacters() throws -> Bool

  func withNode(id: RawID, _ body: (NodeRow) throws -> Void) throws
  func withNode(key: NodeKey, _ body: (NodeRow) throws -> Void) throws
  /// Those with this name, and perhaps a few more.
  func forEachNode(namedLike name: String, prefix: String, _ body: (NodeRow) throws -> Void) throws
  func forEachUnsettledNode(_ body: (NodeRow) throws -> Void) throws
  /// Whether any node has a name and no real id.
  func hasNodesAwaitingID() throws -> Bool
  func hasIDs(startingWith text: String) throws -> Bool
  /// Those that an edit or another source gives this name.
  func keys(shownAs name: String, prefix: String, kind: NodeKind) throws -> [NodeKey]

  func bearers(ofAddress text: String, prefix: String) throws -> [NodeKey]
  /// A nil kind is that of records which were taken for characters, for want of any other.
  func collections() throws -> [String: NodeKind?]
  func relations() throws -> [Relation]
  func studioKey(named name: String) throws -> Int?
  func nextStudioKey() throws -> Int

  /// One for each node and each source that has it.
  func forEachClaim(_ body: (Claim) throws -> Void) throws
  /// The nodes that have a link of a source or a loose edge, and perhaps more.
  func ownersOfLinks(of source: SourceKey) throws -> [NodeKey]
}
