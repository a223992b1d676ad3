import CharacterGraphSupport

/// Notes what a record or a mention says of its node's name, avatar and attributes.
struct FieldRules: ~Copyable {
  typealias Appearance = RecordBatch.Appearance

  private(set) var names = NameRules()
  private var records: UInt32 = 0

  @inline(__always)
  mutating func apply(
    _ character: Appearance, to index: NodeIndex, _ batch: borrowing RecordBatch,
    _ places: inout PlaceFinder, _ draft: inout Draft
  ) throws {
    // A record sets what it states. So does a mention until there is a record; then it only fills.
    let overwrites = character.isRecord || !draft.nodes[index].state.contains(.hasRecord)
    draft.nodes[index].marks.formUnion(character.id == nil ? .described : [.described, .idSeen])
    if character.isRecord { noteRecord(of: index, &draft.nodes) }
    try names.apply(character, to: index, overwrites: overwrites, batch, &places, &draft)
    if draft.nodes[index].marks.contains(.stored) {
      Self.noteName(of: character, index, overwrites: overwrites, batch, &draft.nodes)
    }
    switch character.avatar {
    case .text where overwrites || !draft.nodes[index].state.contains(.statedAvatar),
      .null where character.isRecord:
      draft.nodes.setAvatar(index, to: character.avatar.span.map { batch[$0] })
      draft.nodes[index].state.insert(.statedAvatar)
      if overwrites { draft.nodes[index].marks.insert(.avatarSet) }
      draft.nodes[index].marks.remove(.avatarIsEarly)
    default:
      break
    }
    if !character.attributes.isEmpty {
      try draft.nodes.addAttributes(
        batch[character.attributes], to: index, overwriting: overwrites)
    }
  }

  @inline(__always)
  private mutating func noteRecord(of index: NodeIndex, _ nodes: inout NodeTable) {
    if nodes[index].lastRecord == 0 { nodes.beginFirstRecord(of: index) }
    records = min(records, .max - 1) + 1
    nodes[index].lastRecord = records
    nodes.setState(index, .hasRecord)
  }

  /// A stored node may have its name from another source, so what this one calls it is kept apart.
  @inline(__always)
  private static func noteName(
    of character: Appearance, _ index: NodeIndex, overwrites: Bool, _ batch: borrowing RecordBatch,
    _ nodes: inout NodeTable
  ) {
    let (state, isStated) = (nodes[index].statedNameState, overwrites && character.id != nil)
    switch character.name {
    case .text(let span) where character.nameIsStandIn:
      guard
        character.clearsName || state.isEmpty
          || (state.contains(.standInName) && isStated)
      else { return }
      nodes.setStatedName(
        index, to: batch[span], character.clearsName ? [.standInName, .statedName] : .standInName)
    case .text(let span) where character.id != nil:
      guard isStated || !state.contains(.statedName) else { return }
      nodes.setStatedName(index, to: batch[span], .statedName)
    case .text(let span) where !state.contains(.statedName):
      // A name that serves to find a node does not respell it.
      Array(nodes.name(index) ?? batch[span]).withBytes {
        nodes.setStatedName(index, to: $0, .statedName)
      }
    case .null where character.isRecord:
      nodes.setStatedName(index, to: nil, .statedName)
    default:
      return
    }
    if isStated { nodes[index].marks.insert(.nameSet) }
  }
}
