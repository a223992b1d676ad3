import CharacterGraphSupport

/// Changes to records that wait in the ledger, so that thousands of saves are written as one.
///
/// The tables do not show them yet, so it remembers the nodes that it has added.
final class EditBatch {
  let ledger: Ledger
  private let transaction: Transaction
  private var keys: [CharacterID: NodeKey] = [:]
  private var relations: [String: Int] = [:]
  private var position: Int

  init(_ ledger: Ledger, in transaction: Transaction) throws {
    (self.ledger, self.transaction) = (ledger, transaction)
    position = try transaction.snapshot.nodes.lastPosition()
  }

  /// Whether it holds so many nodes that it should be written.
  var isFull: Bool { keys.count >= 20_000 }

  func nextPosition() -> Int {
    position += Feed.stride
    return position
  }

  func key(ofRelation name: String) throws -> Int {
    let key = try relations[name] ?? transaction.catalog.key(ofRelation: name, isInferred: true)
    relations[name] = key
    return key
  }

  /// The node with this id. One that is not stored is added, as a mere reference.
  func key(of id: CharacterID, in space: RecordSpace) throws -> NodeKey {
    guard let key = try keys[id] ?? transaction.snapshot.characters.anyKey(of: id) else {
      let key = ledger.newKey()
      try ledger.add(
        Dossier(
          key: key, id: id, prefix: space.prefix, kind: space.kind,
          statements: [Statement(source: .nobody, input: .nobody)]))
      keys[id] = key
      return key
    }
    keys[id] = key
    let dossier = try ledger.dossier(key)
    guard dossier.kind == space.kind else {
      throw GraphError(
        .refused,
        "a \(space.kind) cannot have the id \(space.json(of: id)), which is that of a \(dossier.kind)"
      )
    }
    if dossier.statements.isEmpty {
      try ledger.change(key) { $0[.nobody] = Statement(source: .nobody, input: .nobody) }
    }
    return key
  }
}
