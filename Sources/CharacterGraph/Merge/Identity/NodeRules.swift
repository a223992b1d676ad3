import CharacterGraphSupport

/// Finds the node that each record, mention and reference is, and has its fields applied.
struct NodeRules: ~Copyable {
  /// The node that a list would belong to, and what it came with.
  struct Subject: BitwiseCopyable {
    var node: NodeIndex = 0
    var space: SpaceIndex = 0
    var attributes = RecordBatch.Span.none
  }

  /// The list that a mention is in.
  struct ListContext: BitwiseCopyable {
    /// An index into the parcel's relations, or -1 outside any list.
    var relation: Int32 = -1
    var kinds = KindRules.Context(space: 0)
  }

  var ids: IDRules
  var kinds: KindRules
  var fields = FieldRules()
  private(set) var clashes = ClashGuard()
  private(set) var renames = RenameGuard()
  /// Stored characters that have turned out to be of another kind, each with what it becomes.
  private(set) var miscast: [(character: NodeIndex, node: NodeIndex)] = []

  init(_ kinds: consuming KindRules, _ options: ImportOptions) {
    self.kinds = kinds
    ids = IDRules(options)
  }

  @inline(__always)
  mutating func merge(
    _ character: RecordBatch.Appearance, in list: ListContext, _ parcel: Parcel,
    _ batch: borrowing RecordBatch, _ places: inout PlaceFinder, _ draft: inout Draft
  ) throws -> Subject {
    let collection = kinds.collection(of: character, batch, &draft)
    let space =
      character.isRecord
      ? space(ofRecordIn: collection, parcel, &draft)
      : collection == 0
        ? list.kinds.space : kinds.space(of: collection, in: list.kinds, &draft)
    let index: NodeIndex
    if let id = character.id {
      if character.hasNamesake {
        try keepFirstApart(batch[character.name.span ?? .none], in: space, &draft)
      }
      index = try node(withID: batch[id], in: space, &draft)
      renames.note(character, of: index, parcel, batch, &places, draft.nodes)
      if collection != 0 || draft.nodes[index].space != space {
        try reconcile(character, of: collection, in: space, with: index, batch, &places, &draft)
      }
      if draft.nodes[index].knownBy != .id { IDRules.promote(index, to: .id, &draft) }
      if list.relation >= Relation.usual.count, let name = character.name.span {
        clashes.noteMention(of: index, named: batch[name], in: Int(list.relation), parcel)
      }
    } else {
      let name = batch[character.name.span ?? .none]
      index = try ids.node(named: name, in: space, isRecord: character.isRecord, &draft)
    }
    if !character.address.isEmpty, !character.idIsURL {
      claim(batch[character.address], for: index, character.isRecord ? .record : .mention, &draft)
    }
    if character.isRecord { noteRecord(of: index, in: space, parcel, &draft) }
    try fields.apply(character, to: index, batch, &places, &draft)
    return Subject(node: index, space: space, attributes: character.attributes)
  }

  /// Makes the name of a character its id, so that a namesake with an id does not absorb it.
  private mutating func keepFirstApart(_ name: Bytes, in space: SpaceIndex, _ draft: inout Draft)
    throws
  {
    draft.report.namesakes += 1
    let named = try draft.nodes.bearers(of: NameKey(name, space: space)).named
    guard let first = try named ?? ids.knownNode(withID: .text(name), in: space, &draft),
      draft.nodes[first].marks.contains(.described)
    else { return }
    IDRules.promote(first, to: .id, &draft)
    draft.nodes[first].marks.insert(.idSeen)
  }

  /// The node with an id. A UUID is one id in either case, and keeps its first spelling.
  @inline(__always)
  mutating func node(withID id: RawID, in space: SpaceIndex, _ draft: inout Draft) throws
    -> NodeIndex
  {
    guard case .text(let text) = id, text.count == CharacterID.uuidLength else {
      return try ids.node(withID: id, in: space, &draft)
    }
    // Most are repeats of the same spelling.
    guard try ids.knownNode(withID: id, in: space, &draft) == nil, text.isUUID else {
      return try ids.node(withID: id, in: space, &draft)
    }
    let typed = text.string
    let known = try [typed.lowercased(), typed.uppercased()].first { spelling in
      try spelling.withBytes { try ids.knownNode(withID: .text($0), in: space, &draft) != nil }
    }
    return try (known ?? typed).withBytes { try ids.node(withID: .text($0), in: space, &draft) }
  }

  private mutating func space(
    ofRecordIn collection: KindRules.Collection, _ parcel: Parcel, _ draft: inout Draft
  ) -> SpaceIndex {
    guard parcel.role == .supplement else {
      return kinds.space(ofRecordIn: collection, &draft)
    }
    // A record is what the reference to it was taken for.
    let referred =
      parcel.followedAddress?.withBytes {
        kinds.collection(spelled: Address($0)?.collection, &draft)
      } ?? 0
    return kinds.space(
      of: referred == 0 ? collection : referred, in: kinds.main, &draft)
  }

  /// Checks that a record or a mention is the same thing as the node with its id.
  private mutating func reconcile(
    _ character: RecordBatch.Appearance, of collection: KindRules.Collection, in space: SpaceIndex,
    with index: NodeIndex, _ batch: borrowing RecordBatch, _ places: inout PlaceFinder,
    _ draft: inout Draft
  ) throws {
    try clashes.compare(
      character, of: collection, in: space, with: index, kinds, batch, &places, &draft)
    guard character.isRecord, space != 0 else { return }
    if draft.nodes.kind(index) != draft.nodes.spaces[space].kind {
      draft.nodes.setIdentity(index, knownBy: draft.nodes[index].knownBy, space: space)
    }
    guard kinds.mayBeStoredAsCharacter(collection), !draft.nodes[index].marks.contains(.recorded),
      let id = character.id, let stored = try ids.knownNode(withID: batch[id], in: 0, &draft),
      stored != index, draft.nodes[stored].marks.isDisjoint(with: [.described]),
      try ClashGuard.storedCollection(of: stored, &draft.nodes) == kinds.name(of: collection)
    else { return }
    miscast.append((stored, index))
  }

  private mutating func noteRecord(
    of index: NodeIndex, in space: SpaceIndex, _ parcel: Parcel, _ draft: inout Draft
  ) {
    guard parcel.role == .supplement else {
      draft.feed.cover(space)
      return countRecord(of: index, &draft)
    }
    parcel.followedAddress?.withBytes { claim($0, for: index, .record, isFetched: true, &draft) }
    if draft.nodes[index].marks.insert(.recorded).inserted { draft.feed.noteRecord(of: index) }
  }

  mutating func countRecord(of index: NodeIndex, _ draft: inout Draft) {
    draft.report.records += 1
    draft.feed.noteRecord(in: draft.nodes.input)
    if draft.nodes[index].marks.insert(.recorded).inserted {
      return draft.feed.noteRecord(of: index)
    }
    draft.report.repeats += 1
    let id = draft.nodes.id(index).owned
    draft.report.examples.repeats.noteOnce(id)
  }

  mutating func claim(
    _ text: Bytes, for node: NodeIndex, _ role: AddressTable.Role, isFetched: Bool = false,
    _ draft: inout Draft
  ) {
    guard let address = Address(text) else { return }
    let claimed = draft.addresses.index(of: address)
    draft.addresses.claim(claimed, for: node, role, address.form.union(isFetched ? .fetched : []))
  }

  /// The node that a list's bare item, or an end of an edge, stands for.
  @inline(__always)
  mutating func node(
    referredToBy id: RawID, _ context: KindRules.Context, _ batch: borrowing RecordBatch,
    _ draft: inout Draft
  ) throws -> NodeIndex {
    guard case .text(let text) = id, let address = Address(text) else {
      return try node(withID: id, in: context.space, &draft)
    }
    let claimed = draft.addresses.index(of: address)
    if let node = draft.addresses.node(withID: claimed) { return node }
    let collection = kinds.collection(spelled: address.collection, &draft)
    return try ids.node(
      withID: id, in: kinds.space(of: collection, in: context, &draft), &draft)
  }

  mutating func context(of relation: Relation, from source: SpaceIndex, _ draft: inout Draft)
    -> KindRules.Context
  {
    KindRules.Context(
      space: relation.targetKind.map { draft.nodes.spaces.index(of: $0) } ?? source,
      isGiven: relation.targetKind != nil, infers: relation.isInferred || kinds.main.infers)
  }

}

extension Bytes {
  fileprivate var isUUID: Bool {
    [8, 13, 18, 23].allSatisfy { self[$0] == UInt8(ascii: "-") }
      && count {
        $0.isASCIIDigit || (UInt8(ascii: "a")...UInt8(ascii: "f")).contains($0.asciiLowercased)
      } == 32
  }
}
