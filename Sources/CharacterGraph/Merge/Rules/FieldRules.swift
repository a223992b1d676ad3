import CharacterGraphSupport

/// What a record or a mention does to its node's name, avatar and attributes.
struct FieldRules: ~Copyable {
  typealias Appearance = RecordBatch.Appearance

  private(set) var names = NameRules()

  @inline(__always)
  mutating func apply(
    _ character: Appearance, to index: NodeIndex, _ batch: borrowing RecordBatch,
    _ places: inout PlaceFinder, _ draft: inout Draft
  ) throws {
    // A record sets what it states. So does a mention until there is a record; then it only fills.
    let overwrites = character.isRecord || !draft.nodes[index].state.contains(.hasRecord)
    draft.nodes[index].marks.insert(.described)
    if character.isRecord { draft.nodes.setState(index, .hasRecord) }
    try names.apply(character, to: index, overwrites: overwrites, batch, &places, &draft)
    switch character.avatar {
    case .text(let span) where overwrites || !draft.nodes[index].state.contains(.statedAvatar):
      draft.nodes.setAvatar(index, to: batch[span])
      draft.nodes.setState(index, .statedAvatar)
    case .null where character.isRecord:
      draft.nodes.setAvatar(index, to: nil)
      draft.nodes.setState(index, .statedAvatar)
    default:
      break
    }
    if !character.attributes.isEmpty {
      try draft.nodes.changeAttributes(
        index, overwrites ? .set : .fill, batch[character.attributes])
    }
    if character.isRecord, draft.nodes.hasNamesakeRecord(index) {
      draft.laterRecords[index, default: LaterRecords()].note(character, in: batch)
    }
  }

  /// An earlier import, which did not know the relation, kept its list as an attribute.
  ///
  /// - Parameter stated: The attributes that came with the list, which stay.
  static func removeAttribute(
    namedFor relation: Relation, from node: NodeIndex, sparing stated: Bytes, _ draft: inout Draft
  ) throws {
    guard let stored = try draft.nodes.attributes(node), stored != stated else { return }
    let names = relation.plainKeys.map(\.loose)
    func keys(_ object: Bytes) -> [String] {
      AttributeLog.keys(of: object).filter { names.contains($0.loose) }
    }
    for key in keys(stored) where !keys(stated).contains(key) {
      try "{\(key.jsonText):0}".withBytes { try draft.nodes.changeAttributes(node, .remove, $0) }
    }
  }
}

/// The fields that a character's records have stated since a record known by its name was read.
/// If the two are merged, the later record must still win, as it would in a second import.
struct LaterRecords {
  private(set) var statesAvatar = false
  /// Changes in the form of an `AttributeLog`.
  private(set) var attributes: [UInt8] = []

  mutating func note(_ record: RecordBatch.Appearance, in batch: borrowing RecordBatch) {
    if case .absent = record.avatar {} else { statesAvatar = true }
    if !record.attributes.isEmpty {
      attributes += [AttributeLog.Change.set.rawValue] + batch[record.attributes]
    }
  }
}
