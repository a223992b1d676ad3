import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

// A pinned edit outlasts every later import, also one that syncs. A field is `name`, `avatar`, or the
// dotted path of an attribute.

extension GraphEditor {
  /// Sets a field and pins it. `isActive` finds a field that is stored as `is_active`.
  public func pin(
    _ id: some CharacterIdentifier, _ field: String, to value: some Encodable,
    encoder: JSONEncoder = JSONEncoder()
  ) throws {
    let json = String(decoding: try encoder.sortingKeys.encode(value), as: UTF8.self)
    let shown = try change { try $0.shown(key(of: id)).fields }
    try pin(id, shown.path(meantBy: field, encoder: encoder, holding: json), toJSON: json)
  }

  /// - Parameter json: Nil takes the field away.
  package func pin(_ id: some CharacterIdentifier, _ field: String, toJSON json: String?) throws {
    guard
      let document = try? (json ?? "null").withBytes({ try JSONDocument.parse($0, syntax: .strict) }
      )
    else {
      throw GraphError(.invalidInput, "\(Wording.quoted(json ?? "")) is not JSON")
    }
    let (value, isScalar) = document.withFirst { ($0.minified, !$0.isArray && !$0.isObject) }
    let isList = try read { try $0.stored.relations.stored(named: field)?.isInferred == false }
    if isList || ["studio", "studios"].contains(field) {
      throw GraphError(
        .invalidArgument, "\(Wording.quoted(field)) is a list of the graph's own, and not a field",
        advice: isList ? "To change an edge, use \(.linking) or \(.unlinking)." : nil)
    }
    try change { ledger in
      let key = try key(of: id)
      let field = try ledger.shown(key).fields.field(named: field)
      guard isScalar || (field != .name && field != .avatar) else {
        throw GraphError(
          .invalidArgument, "the \(field.typed) is text, and not a list or an object")
      }
      try ledger.set([(field, json == nil ? nil : value)], of: key, pinned: true)
    }
  }

  /// Adds a node, or finds the one with its id, and pins its name, its avatar if it has one, and
  /// each of these attributes. No sync removes it.
  public func pin(_ character: GraphCharacter, attributes: Attributes = Attributes()) throws {
    try pin(character, knownBy: .id, attributes: attributes)
  }

  /// Adds a pinned node that is known by its name, so that it becomes one with whoever an import
  /// later gives that name and an id.
  package func add(named text: String, kind: NodeKind) throws -> GraphCharacter {
    let name = text.trimmed
    try GraphError.require(!name.isEmpty, "a node needs a name")
    var namesake: GraphCharacter?
    try StoredRows(transaction: transaction).forEachNode(namedLike: name, prefix: "") { row in
      if row.character.kind == kind, row.name?.string.folded == name.folded {
        namesake = row.character
      }
    }
    let shown = try StoredRows(transaction: transaction).keys(shownAs: name, prefix: "", kind: kind)
    if let other = try namesake ?? shown.first.map(transaction.snapshot.characters.character(key:))
    {
      throw GraphError(
        .refused,
        "there is a \(kind) \(Wording.quoted(name)) already, with the id \(Wording.clipped(other.id.description))",
        candidates: [other])
    }
    let lead = kind == .character ? "" : "\(kind):"
    // The name "11" must not land on the character whose id is 11.
    let isTaken = try CharacterID(name).integer != nil || anyKey(of: lead + name) != nil
    let character = GraphCharacter(
      id: CharacterID(lead + (isTaken ? "name:" : "") + name), kind: kind, name: name)
    try pin(character, knownBy: .name, attributes: Attributes())
    return character
  }

  /// As `link`, and the edge stays whatever list an import gives its source. A relation that this
  /// brings into being does not make imports read a field of its name as edges.
  public func pinLink(
    _ source: some CharacterIdentifier, to target: some CharacterIdentifier,
    relation: String = "friends",
    attributes: Attributes? = nil, undirected: Bool = false
  ) throws {
    try link(
      source, to: target, relation, attributes, undirected ? .undirected : .directed, pinned: true)
  }

  /// As `unlink`, and no import brings the edge back. Returns whether it was there.
  @discardableResult
  public func pinUnlink(
    _ source: some CharacterIdentifier, from target: some CharacterIdentifier,
    relation: String = "friends"
  ) throws -> Bool {
    try change {
      try $0.unlink(
        key(of: source), from: key(of: target),
        relation: transaction.snapshot.relations.named(relation).key, pinned: true)
    }
  }

  /// As `remove`, and no import brings the node back.
  @discardableResult
  public func pinRemoval(of id: some CharacterIdentifier) throws -> Int {
    try remove(id, pinned: true)
  }

  /// Makes two nodes one, and pins that. The keeper shows the other's edges and the fields that it
  /// lacks, now and from the other's later records, and answers to the other's id too.
  public func merge(_ other: some CharacterIdentifier, into keeper: some CharacterIdentifier) throws
  {
    let (other, keeper) = try step { (try key(of: other), try key(of: keeper)) }
    try GraphError.require(other != keeper, "those are one character already")
    try change { try $0.merge(other, into: keeper) }
  }

  /// Lets the next import win again over all that is pinned to a node, and returns what that was.
  @discardableResult
  public func dropPins(of id: some CharacterIdentifier) throws -> [Pin] {
    try pinsLost { try $0.unpin(editedKey(of: id)) }
  }

  /// Drops a node's edits, so that it shows what its sources say at once, and returns the pins among
  /// them. With a field or a relation, it drops only the edits of that.
  @discardableResult
  public func revert(_ id: some CharacterIdentifier, _ field: String? = nil) throws -> [Pin] {
    try pinsLost { ledger in
      let key = try editedKey(of: id)
      guard let field else { return try ledger.revert(key) }
      if let relation = try transaction.snapshot.relations.stored(named: field) {
        try ledger.revert(relation: relation.key, of: key)
      }
      // The field may be one that only an edit has, or that an edit has taken away.
      let edited = try ledger.dossier(key).edits.fields.keys.first { $0.typed == field }
      try ledger.revert(edited ?? ledger.shown(key).fields.field(named: field), of: key)
    }
  }

  /// Merges each pair from two prefixes whose name nobody else has, and returns the pairs.
  package func mergeNamesakes() throws -> [LikelyDuplicate] {
    let pairs = try step { try transaction.snapshot.nodes.namesakePairs() }
    let merged = try pairs.map { first, second in
      let characters = try transaction.snapshot.characters
      return try LikelyDuplicate(
        first: characters.character(key: first), second: characters.character(key: second),
        reason: "same name")
    }
    try change { for (first, second) in pairs { try $0.merge(second, into: first) } }
    return merged
  }

  private func pin(_ character: GraphCharacter, knownBy: KnownBy, attributes: Attributes) throws {
    try GraphError.require(character.id != "", "a character's id cannot be empty")
    try change { ledger in
      let position = try transaction.snapshot.nodes.lastPosition() + Feed.stride
      let key =
        try storedKey(of: character.id)
        ?? ledger.save(
          character, at: anyKey(of: character.id), knownBy: knownBy, position: position)
      let avatar: [(NodeField, String?)] =
        character.avatarPath.map { [(.avatar, $0.jsonText)] } ?? []
      let members: [(NodeField, String?)] = attributes.members.map {
        (.attribute([$0.key]), $0.json)
      }
      try ledger.set([(.name, character.name.jsonText)] + avatar + members, of: key, pinned: true)
    }
  }

  private func editedKey(of id: some CharacterIdentifier) throws -> NodeKey {
    try anyKey(of: id) ?? key(of: id)
  }

  /// The pins that a change takes away.
  private func pinsLost(by body: (Ledger) throws -> Void) throws -> [Pin] {
    struct Subject: Hashable {
      let parts: [String?]
      init(_ pin: Pin) {
        parts = [
          pin.character.id.description, pin.action.rawValue, pin.key, pin.other?.id.description,
        ]
      }
    }
    let before = try step { try transaction.snapshot.pins.all() }
    try change(body)
    let after = Set(try step { try transaction.snapshot.pins.all() }.map(Subject.init))
    return before.filter { !after.contains(Subject($0)) }
  }
}

extension GraphSnapshot {
  /// A field as the store spells it, where that differs only in case, spaces, `_` and `-`.
  package func spelling(ofField typed: String, in id: CharacterID) throws -> String {
    let own = try attributes(of: id).members.map(\.key)
    guard !own.contains(typed) else { return typed }
    let known = try own + stored.fields.sampledAttributes().filter { $0 != "id" }
    let alike = known.filter { $0.loose == typed.loose }
    return try alike.isEmpty || stored.fields.has(attribute: typed) ? typed : alike[0]
  }

  /// Every pinned edit, by node in order of first appearance.
  public func pins() throws -> [Pin] { try stored.pins.all() }

  /// The pairs of one kind whose names are the same or nearly so, across prefixes too. Of several
  /// with the same name, each is paired with the first.
  public func duplicates() throws -> [LikelyDuplicate] {
    try DuplicateFinder(snapshot: stored).pairs()
  }
}

extension CharacterStore {
  /// Every pinned edit, by node in order of first appearance.
  public func pins() async throws -> [Pin] { try await read { try $0.pins() } }

  /// The pairs of one kind whose names are the same or nearly so.
  public func duplicates() async throws -> [LikelyDuplicate] {
    try await read { try $0.duplicates() }
  }
}
