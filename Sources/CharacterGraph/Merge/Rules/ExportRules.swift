import CharacterGraphSupport

/// Finds the nodes of an export, whose ids are as they were stored.
enum ExportRules {
  static func merge(
    _ parcel: Parcel, _ batch: borrowing RecordBatch, _ nodes: inout NodeRules, _ draft: inout Draft
  ) throws {
    var (places, subject, list) = (parcel.places, NodeRules.Subject(), ListIndex.none)
    var item = ListItem(target: 0)
    for event in batch.events.elements {
      switch event {
      case .exportedCharacter(let place):
        subject.node = try merge(batch.provenances[Int(place)], batch, &places, &nodes, &draft)
      case .address(let span, let isFetched):
        nodes.claim(batch[span], for: subject.node, .record, isFetched: isFetched, &draft)
      case .pins(let place):
        try PinUndoing.adopt(batch.pins[Int(place)], for: subject.node, in: parcel, &draft)
      case .beginList(let relation, let mode):
        list = try draft.beginList(Int(relation), in: parcel, of: subject, mode, batch)
      case .beginStudios(let mode):
        list = try draft.beginList(relation: PendingList.studios, of: subject.node, mode).list
      case .edgeAttributes(let span):
        item.attributes = draft.lists.attributes.add(batch[span])
      case .reference(let id):
        item.target = try nodes.ids.node(withStoredID: batch[id], &draft)
        draft.nodes[item.target].marks.insert(.listed)
        if list != .none { draft.lists.append(item, to: list) }
        item.attributes = 0
      case .studio(let span):
        let studio = try draft.catalog.key(ofStudio: batch[span].string)
        if list != .none { draft.lists.append(ListItem(target: studio), to: list) }
      default: break
      }
    }
  }

  /// An exported node has an id however it is known, and brings its own prefix and kind.
  private static func merge(
    _ provenance: RecordBatch.Provenance, _ batch: borrowing RecordBatch,
    _ places: inout PlaceFinder, _ nodes: inout NodeRules, _ draft: inout Draft
  ) throws -> NodeIndex {
    let character = batch.appearances[Int(provenance.appearance)]
    let index = try nodes.ids.node(withStoredID: batch[character.id ?? .integer(0)], &draft)
    draft.nodes[index].marks.insert(.listed)
    guard !provenance.isContinuation else { return index }
    let space = draft.nodes.spaces.index(
      of: Space(
        prefix: Array(draft.options.prefix.utf8) + batch[provenance.prefix],
        kind: provenance.kind.isEmpty ? .character : NodeKind(batch[provenance.kind].string)))
    draft.feed.cover(space)
    let node = draft.nodes[index]
    if !node.marks.contains(.stored) || node.knownBy == .reference {
      draft.nodes.setIdentity(index, knownBy: node.knownBy, space: space)
    }
    if !node.marks.contains(.described) {
      draft.feed.noteExported(index, position: provenance.position)
    }
    if provenance.knownBy.rawValue < node.knownBy.rawValue {
      IDRules.promote(index, to: provenance.knownBy, &draft)
    }
    if character.isRecord {
      nodes.countRecord(of: index, &draft)
    } else {
      draft.report.records += 1
    }
    // A placeholder has nothing to say about a node that is already known.
    if provenance.knownBy != .reference || draft.nodes[index].knownBy == .reference {
      try nodes.fields.apply(character, to: index, batch, &places, &draft)
    }
    return index
  }

}
