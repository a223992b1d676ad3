import CharacterGraphSupport

/// Changes the graph inside one `CharacterStore.write`.
///
/// The changes here last until an import states what they are about. Those that are pinned outlast
/// every import. A method that is given a node that is not stored throws `.notFound`.
public struct GraphEditor: ~Copyable {
  private final class State {
    /// A failure part of the way through a change, which dooms the transaction even if it is caught.
    var failure: (any Error)?
    var ledger: Ledger?
    /// The changes that have not been written yet.
    var batch: EditBatch?
  }

  let transaction: Transaction
  private let state: State

  static func edit<Result>(
    _ transaction: Transaction, _ body: (borrowing GraphEditor) throws -> Result
  ) throws -> Result {
    let state = State()
    let editor = GraphEditor(transaction: transaction, state: state)
    let result = try body(editor)
    try editor.step {}
    return result
  }

  /// Runs queries on the graph as the transaction has it so far.
  public func read<Result>(_ body: (borrowing GraphSnapshot) throws -> Result) throws -> Result {
    try step {}
    return try body(GraphSnapshot(stored: transaction.snapshot))
  }

  /// Adds a character, or sets the name and avatar of the one with its id. A nil one is cleared.
  ///
  /// - Parameters:
  ///   - character: Who it is.
  ///   - attributes: If given, they replace the stored ones.
  ///   - studios: If given, they replace the stored ones.
  public func save(
    _ character: GraphCharacter, attributes: Attributes? = nil, studios: [String]? = nil
  ) throws {
    try GraphError.require(character.id != "", "a character's id cannot be empty")
    try change { ledger in
      let position = try transaction.snapshot.nodes.lastPosition() + Feed.stride
      let key = try ledger.save(character, at: anyKey(of: character.id), position: position)
      let shown = try ledger.shown(key).fields
      var values: [(field: NodeField, json: String?)] = [
        (.name, character.name.jsonText), (.avatar, character.avatarPath.jsonText),
      ]
      values.removeAll {
        Fields.text(of: $0.json ?? "null") == ($0.field == .name ? shown.realName : shown.avatar)
      }
      if let attributes {
        let (old, new) = try (Members(shown.attributes), Members(ExactText(attributes.json)))
        values += (new.all + old.all).map(\.key).withoutRepeats().map {
          (.attribute([$0.string]), new[$0])
        }
      }
      let keys = try studios?.map(\.trimmed).filter { !$0.isEmpty }.map(
        transaction.catalog.key(ofStudio:))
      try ledger.set(values, of: key, pinned: false)
      try ledger.change(key) { $0.edits.studios = keys?.withoutRepeats() ?? $0.edits.studios }
    }
  }

  /// Sets some fields and keeps the others as they are, digit for digit.
  public func update(_ id: some CharacterIdentifier, merging attributes: Attributes) throws {
    try change { ledger in
      let key = try key(of: id)
      let shown = try ledger.shown(key).fields
      try ledger.set(
        attributes.members.map { (try shown.field(forKey: $0.key, holding: $0.json), $0.json) },
        of: key, pinned: false)
    }
  }

  /// Puts an edge at the end of the source's list. One that is there keeps its place, and its
  /// attributes unless others are given.
  public func link(
    _ source: some CharacterIdentifier, to target: some CharacterIdentifier,
    relation: String = "friends",
    attributes: Attributes? = nil
  ) throws {
    try link(source, to: target, relation, attributes, .directed, pinned: false)
  }

  /// Removes an edge, and returns whether it was there.
  @discardableResult
  public func unlink(
    _ source: some CharacterIdentifier, from target: some CharacterIdentifier,
    relation: String = "friends"
  ) throws -> Bool {
    try change { ledger in
      guard let from = try storedKey(of: source), let to = try storedKey(of: target),
        let relation = try transaction.snapshot.relations.stored(named: relation)?.key
      else { return false }
      return try ledger.unlink(from, from: to, relation: relation, pinned: false)
    }
  }

  /// Deletes a node with its edits and its edges, in both directions, and returns how many edges
  /// those were.
  @discardableResult
  public func remove(_ id: some CharacterIdentifier) throws -> Int { try remove(id, pinned: false) }

  /// Takes back all that a source said. What others said shows again.
  public func dropSource(_ name: String) throws {
    let source = try step { try transaction.snapshot.sources.key(named: name) }
    try change { ledger in
      var claims: [Claim] = []
      try transaction.snapshot.sources.forEachClaim { if $0.source == source { claims.append($0) } }
      try Retraction(ledger).retract(claims, isWhole: true)
    }
    try step {
      var table = try transaction.snapshot.sources.table()
      table.remove(source)
      try transaction.catalog.save(table)
      try transaction.catalog.dropStudios(of: source)
    }
  }

  /// Makes an index on an attribute, unless it has one, for the queries that sort or filter by it.
  /// It lasts until it is dropped, and slows every import a little.
  public func createIndex(on field: String) throws {
    try step { try transaction.indexes.createIndex(on: field) }
  }

  /// Drops the index on an attribute, if it has one.
  public func dropIndex(on field: String) throws {
    try step { try transaction.indexes.dropIndex(on: field) }
  }

  /// What the transaction has done so far, in words.
  package var summary: String { transaction.journal.tally.summary }

  func link(
    _ source: some CharacterIdentifier, to target: some CharacterIdentifier, _ relation: String,
    _ attributes: Attributes?, _ form: Edge.Form, pinned: Bool
  ) throws {
    try GraphError.require(!relation.loose.isEmpty, "a relation needs a name")
    try change { ledger in
      let (source, target) = (try key(of: source), try key(of: target))
      let edge = Edge(
        target: target, attributes: attributes.map { ExactText($0.json) }, form: form, input: .edits
      )
      try ledger.link(
        source, edge, relation: transaction.catalog.key(ofRelation: relation, isInferred: pinned),
        pinned: pinned)
    }
  }

  func remove(_ id: some CharacterIdentifier, pinned: Bool) throws -> Int {
    let before = try step { transaction.journal.tally.removedEdges }
    try change { try $0.remove(key(of: id), pinned: pinned) }
    return transaction.journal.tally.removedEdges - before
  }

  func storedKey(of id: some CharacterIdentifier) throws -> NodeKey? {
    try transaction.snapshot.characters.storedKey(of: id.characterID)
  }

  func anyKey(of id: some CharacterIdentifier) throws -> NodeKey? {
    try transaction.snapshot.characters.anyKey(of: id.characterID)
  }

  func key(of id: some CharacterIdentifier) throws -> NodeKey {
    try transaction.snapshot.characters.key(of: id.characterID)
  }

  /// Makes one edit, and writes it.
  func change<Result>(_ body: (Ledger) throws -> Result) throws -> Result {
    try step {
      let ledger = try ledger()
      let result = try body(ledger)
      try ledger.commit()
      return result
    }
  }

  /// Makes one edit, which is written before the next step.
  func batch(_ body: (EditBatch) throws -> Void) throws {
    if state.batch?.isFull == true { try step {} }
    try attempt {
      let batch = try state.batch ?? EditBatch(ledger(), in: transaction)
      state.batch = batch
      try body(batch)
    }
  }

  /// Runs `body` on tables that show every edit so far.
  func step<Result>(_ body: () throws -> Result) throws -> Result {
    try attempt {
      try state.batch.take()?.ledger.commit()
      return try body()
    }
  }

  private func ledger() throws -> Ledger {
    let ledger = try state.ledger ?? transaction.ledger()
    state.ledger = ledger
    return ledger
  }

  private func attempt<Result>(_ body: () throws -> Result) throws -> Result {
    if let error = state.failure { throw error }
    do {
      try transaction.cancellation.check()
      return try body()
    } catch {
      // Looking up comes before any change, so that error leaves nothing half done.
      if (error as? GraphError)?.code != .notFound { state.failure = error }
      throw error
    }
  }
}
