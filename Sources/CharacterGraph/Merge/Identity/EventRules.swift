import CharacterGraphSupport

/// Steps through a batch's events, and puts each record, mention and reference in its list.
struct EventRules: ~Copyable {
  /// A list that is being read.
  struct OpenList: BitwiseCopyable {
    /// None when its items are read and the list itself is ignored.
    var list = ListIndex.none
    var context = NodeRules.ListContext()
    var owner = NodeRules.Subject()
    var isGuess = false
  }

  private var openLists = FlatArray<OpenList>()

  mutating func merge(
    _ parcel: Parcel, _ batch: borrowing RecordBatch, _ nodes: inout NodeRules,
    _ graph: inout NodeLinkGraph, _ draft: inout Draft
  ) throws {
    if draft.options.prefix.isEmpty { draft.nodes.warm(for: batch) }
    let isGraph = parcel.role == .graph
    var places = parcel.places
    var (subject, open) = (NodeRules.Subject(), OpenList())
    var edgeAttributes: TextTable.Index = 0
    for index in batch.events.indices {
      let target: NodeIndex
      switch batch.events[index] {
      case .character(let place):
        let character = batch.appearances[Int(place)]
        subject = try nodes.merge(character, in: open.context, parcel, batch, &places, &draft)
        target = subject.node
        if isGraph, character.isRecord, openLists.isEmpty { graph.add(target, character) }
      case .reference(let id):
        target = try nodes.node(referredToBy: batch[id], open.context.kinds, batch, &draft)
        if !open.isGuess { draft.nodes[target].marks.insert(.listed) }
      case .edgeAttributes(let span):
        edgeAttributes = draft.lists.attributes.add(batch[span])
        continue
      case .studio(let span):
        target = try draft.catalog.key(ofStudio: batch[span].string)
      case .beginList(let relation, let mode):
        openLists.append(open)
        open = try beginList(relation, of: subject, mode, parcel, batch, &nodes, &draft)
        continue
      case .beginStudios(let mode):
        openLists.append(open)
        let list = try draft.beginList(relation: PendingList.studios, of: subject.node, mode)
        open = OpenList(list: list, owner: subject)
        continue
      case .endList:
        (subject, open) = (open.owner, openLists[openLists.count - 1])
        openLists.truncate(to: openLists.count - 1)
        continue
      case .gap:
        graph.addGap()
        continue
      }
      if open.list != .none {
        draft.lists.append(ListItem(target: target, attributes: edgeAttributes), to: open.list)
      }
      edgeAttributes = 0
    }
  }

  private func beginList(
    _ index: Int32, of subject: NodeRules.Subject, _ mode: RecordBatch.ListMode, _ parcel: Parcel,
    _ batch: borrowing RecordBatch, _ nodes: inout NodeRules, _ draft: inout Draft
  ) throws -> OpenList {
    let relation = parcel.relations[Int(index)]
    let list = try draft.beginList(Int(index), in: parcel, of: subject, mode, batch)
    let kinds = nodes.context(of: relation, from: subject.space, &draft)
    return OpenList(
      list: list, context: .init(relation: index, kinds: kinds), owner: subject,
      isGuess: relation.isGuess)
  }
}
