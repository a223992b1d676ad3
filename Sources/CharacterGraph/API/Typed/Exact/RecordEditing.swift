import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension GraphEditor {
  /// Adds a record, or replaces the one with its id. A nil field is cleared.
  ///
  /// It lasts until an import brings that record, and pinned fields still show above it.
  public func save<Record: StoredRecord>(_ record: Record) throws {
    let schema = try RecordSchema.of(Record.self)
    let encoded = try EncodedRecord(record, schema)
    try batch { batch in
      var statement = Statement(source: .nobody, input: .nobody, knownBy: .id)
      (statement.fields, statement.position) = (encoded.fields, batch.nextPosition())
      let key = try batch.key(of: encoded.id, in: schema.space)
      for (reference, ids) in zip(schema.references, encoded.lists) {
        let relation = try batch.key(ofRelation: reference.key)
        // Nil is no list, unless there is one to clear.
        if ids == nil, try batch.ledger.shown(key)[relation].isBlank { continue }
        let targets = try (ids ?? []).map { try batch.key(of: $0, in: reference.target) }
          .withoutRepeats()
        statement[relation] = StatedList(
          relation: relation, items: targets.map { Edge(target: $0) }, isStated: true)
      }
      try batch.ledger.replace(key, with: statement, owning: schema.owns)
    }
  }

  /// Deletes a record, and takes it out of every relation. Returns whether it was there.
  ///
  /// - Parameters:
  ///   - type: Its type.
  ///   - id: Its own id.
  ///   - pinned: Whether to keep it away, whatever an import says.
  @discardableResult
  public func remove<Record: StoredRecord>(
    _ type: Record.Type, _ id: Record.ID, pinned: Bool = false
  ) throws -> Bool {
    let schema = try RecordSchema.of(type)
    guard let key = try storedKey(of: schema.nodeID(id), in: schema.space) else { return false }
    try change { try $0.remove(key, pinned: pinned) }
    return true
  }

  /// Sets one field of a record and pins it. Of a relation, it pins the links and unlinks that
  /// make the difference.
  public func pin<Record: StoredRecord, Value: Encodable>(
    _ type: Record.Type, _ id: Record.ID, _ field: KeyPath<Record, Value>, to value: Value
  ) throws {
    let schema = try RecordSchema.of(type)
    let json = String(decoding: try schema.coding.data(value), as: UTF8.self)
    try pin([(schema.key(of: Property(field)), json)], of: key(of: id, schema), schema)
  }

  /// Pins each field in which a record differs from the stored one, or adds it with all of them
  /// pinned.
  public func pin<Record: StoredRecord>(_ record: Record) throws {
    let schema = try RecordSchema.of(Record.self)
    func members(_ record: Record) throws -> Members {
      try Members(ExactText(String(decoding: schema.coding.data(record), as: UTF8.self)))
    }
    let stored: Record?
    do { stored = try read { try $0.fetch(Record.self, id: record.id) } } catch is DecodingError {
      stored = nil
    }
    if stored == nil { try save(record) }
    let (old, new) = try (stored.map(members) ?? Members(), members(record))
    let changed = (new.all + old.all).map(\.key).withoutRepeats().filter {
      $0.string != schema.idKey && old[$0].map(ExactText.init) != new[$0].map(ExactText.init)
    }
    try pin(
      changed.map { ($0.string, new[$0] ?? "null") }, of: key(of: record.id, schema), schema,
      isNew: stored == nil)
  }

  /// Puts an id at the end of a record's relation, unless it is there.
  public func link<Record: StoredRecord, Target: Encodable>(
    _ type: Record.Type, _ id: Record.ID, _ relation: KeyPath<Record, [Target]>, to target: Target,
    pinned: Bool = false
  ) throws {
    try relate(type, id, Property(relation), target, isLinked: true, pinned: pinned)
  }

  /// Takes an id out of a record's relation.
  public func unlink<Record: StoredRecord, Target: Encodable>(
    _ type: Record.Type, _ id: Record.ID, _ relation: KeyPath<Record, [Target]>,
    from target: Target, pinned: Bool = false
  ) throws {
    try relate(type, id, Property(relation), target, isLinked: false, pinned: pinned)
  }

  /// As `createIndex(on:)` with a field's name, for a field of a record type.
  public func createIndex<Record: StoredRecord>(on field: PartialKeyPath<Record>) throws {
    let schema = try RecordSchema.of(Record.self)
    let key = try schema.key(of: Property(field))
    guard key != schema.idKey, key != schema.nameKey, schema.reference(key) == nil else { return }
    try createIndex(on: NodeField.attribute([key]).typed)
  }

  private func relate<Record: StoredRecord>(
    _ type: Record.Type, _ id: Record.ID, _ property: Property, _ target: some Encodable,
    isLinked: Bool, pinned: Bool
  ) throws {
    let schema = try RecordSchema.of(type)
    let (reference, key) = try (schema.reference(property), key(of: id, schema))
    let target = try schema.coding.withJSON(of: target, reference.target.nodeID)
    try batch { batch in
      let relation = try batch.key(ofRelation: reference.key)
      let other = try batch.key(of: target, in: reference.target)
      try batch.ledger.set(key, isLinked: isLinked, to: other, relation: relation, pinned: pinned)
    }
  }

  /// - Parameter isNew: Whether the links that it has already are to be pinned too.
  private func pin(
    _ values: [(key: String, json: String)], of key: NodeKey, _ schema: RecordSchema,
    isNew: Bool = false
  ) throws {
    guard !values.contains(where: { $0.key == schema.idKey }) else {
      throw GraphError(.invalidArgument, "a record's id cannot be changed")
    }
    try batch { batch in
      for (name, json) in values {
        if let reference = schema.reference(name) {
          let targets = try json.withJSON { try reference.targets(in: $0) }
          try batch.ledger.pinList(
            of: key, relation: batch.key(ofRelation: name),
            to: targets.map { try batch.key(of: $0, in: reference.target) }, pinsAll: isNew)
        } else if name == schema.nameKey {
          try batch.ledger.pinName(of: key, to: json, under: name)
        } else {
          let field = try batch.ledger.field(name, of: key, isPath: !schema.owns(name))
          try batch.ledger.set([(field, json)], of: key, pinned: true)
        }
      }
    }
  }

  private func storedKey(of id: CharacterID, in space: RecordSpace) throws -> NodeKey? {
    try step {
      try storedKey(of: id).flatMap {
        try transaction.snapshot.nodes.withNode(key: $0, space.holds) ? $0 : nil
      }
    }
  }

  private func key(of id: some Encodable, _ schema: RecordSchema) throws -> NodeKey {
    let id = try schema.nodeID(id)
    if let key = try storedKey(of: id, in: schema.space) { return key }
    throw GraphError(.notFound, "no \(schema.space.kind) has the id \(schema.space.json(of: id))")
  }
}

extension Ledger {
  fileprivate func set(
    _ key: NodeKey, isLinked: Bool, to target: NodeKey, relation: Int, pinned: Bool
  ) throws {
    if isLinked {
      let edge = Edge(target: target, form: .directed, input: .edits)
      try link(key, edge, relation: relation, pinned: pinned)
    } else {
      _ = try unlink(key, from: target, relation: relation, pinned: pinned)
    }
  }

  fileprivate func pinList(of key: NodeKey, relation: Int, to targets: [NodeKey], pinsAll: Bool)
    throws
  {
    let list = try shown(key)[relation]
    let old = (list.items + list.links).map(\.target)
    let (before, after) = (Set(old), Set(targets))
    for target in old + targets
    where pinsAll || before.contains(target) != after.contains(target) {
      try set(key, isLinked: after.contains(target), to: target, relation: relation, pinned: true)
    }
  }

  /// A name that the graph would respell is pinned as an attribute too, as `EncodedRecord` has it.
  fileprivate func pinName(of key: NodeKey, to json: String, under name: String) throws {
    let (shown, isPlain) = try json.withJSON { ($0.shownName, $0.isPlainName || $0.isNull) }
    let attribute = NodeField.attribute([name])
    try revert(attribute, of: key)
    try set([(.name, shown.jsonText)], of: key, pinned: true)
    if try !isPlain || self.shown(key).fields.value(of: attribute) != nil {
      try set([(attribute, isPlain ? nil : json)], of: key, pinned: !isPlain)
    }
  }

  /// - Parameter isPath: Whether dots in the name lead into an object.
  fileprivate func field(_ name: String, of key: NodeKey, isPath: Bool) throws -> NodeField {
    let fields = try shown(key).fields
    return try isPath ? fields.field(named: "." + name) : .attribute([name])
  }
}
