import CharacterGraphSupport

/// The dossiers that an export has brought. In them a node is an index into the draft's nodes.
struct ExportedDossiers {
  var dossiers: [NodeIndex: Dossier] = [:]
  /// The fields in which a record differs from what its statements and edits give.
  var differences: [NodeIndex: [Dossier.Difference]] = [:]
  /// The store's key for each of the export's inputs.
  var inputs: [InputKey: InputKey] = [:]
  /// The sources that it speaks for, besides the import's own.
  var sources: Set<SourceKey> = []
}

/// Finds the nodes of an export, whose ids are as they were stored.
enum ExportRules {
  static func merge(
    _ parcel: Parcel, _ batch: borrowing RecordBatch, _ nodes: inout NodeRules, _ draft: inout Draft
  ) throws {
    for (source, inputs) in batch.exported.sources where draft.options.sourceName == nil {
      let key = draft.sources.source(for: source)
      let recipe = draft.sources.sources[key]?.recipe
      draft.sources.sources[key]?.recipe = recipe ?? source.recipe
      for (number, var input) in inputs.sorted(by: { $0.key < $1.key }) {
        input.source = key
        draft.exports.inputs[number] = draft.sources.input(for: input, key: number)
      }
    }
    for node in batch.exported.nodes {
      let index = try find(node.dossier.id, &nodes, &draft)
      if !node.isContinuation { identify(index, as: node.dossier, &nodes, &draft) }
      var dossier = node.dossier
      if let shown = node.shown, dossier.isShown,
        case let differences = try dossier.differences(to: shown), !differences.isEmpty
      {
        draft.exports.differences[index] = differences
      }
      // Under a name of its own, an export is one source that says what the graph showed.
      if draft.options.sourceName != nil, dossier.statements.count > 1 {
        dossier.statements = [try Combining.combine(dossier.statements)]
      }
      try translate(&dossier, of: parcel, batch.exported, &nodes, &draft)
      if var earlier = draft.exports.dossiers.removeValue(forKey: index) {
        try earlier.continue(with: dossier, listsOnly: node.isContinuation)
        dossier = earlier
      }
      draft.exports.dossiers[index] = dossier
    }
  }

  /// A record that someone has changed in the file is edited so in the graph. But what a keeper
  /// lacks, it may have from a node that was merged into it.
  static func pinChangedFields(_ draft: inout Draft) {
    guard !draft.exports.differences.isEmpty else { return }
    let keepers = Set(draft.exports.dossiers.values.compactMap { $0.edits.merge?.keeper })
    for (index, differences) in draft.exports.differences {
      let changed = differences.filter { !$0.wasLacking || !keepers.contains(Int(index)) }
      draft.exports.dossiers[index]?.edits.set(changed.map { ($0.field, $0.json) }, pinned: true)
    }
  }

  /// Lines and tables do not define their relations. A new one whose targets are all of one other
  /// kind points at that kind, as it did where they were exported.
  static func learnTargetKinds(_ draft: inout Draft) {
    guard !draft.exports.dossiers.isEmpty, draft.exports.sources.isEmpty else { return }
    var ends: [Int: Set<[SpaceIndex]>] = [:]
    func note(_ source: NodeIndex, _ relation: Int, _ target: NodeIndex) {
      ends[relation, default: []].insert([draft.nodes[source].space, draft.nodes[target].space])
    }
    for (index, dossier) in draft.exports.dossiers {
      for list in dossier.statements.flatMap(\.lists) where !list.isStudios {
        for item in list.items { note(index, list.relation, NodeIndex(item.target)) }
      }
    }
    for link in draft.links.links.elements { note(link.source, Int(link.relation), link.target) }
    for var relation in draft.catalog.changedRelations where relation.targetKind == nil {
      let kinds = (ends[relation.key] ?? []).map { $0.map { draft.nodes.spaces[$0].kind } }
      guard Set(kinds.map { $0[1] }).count == 1, kinds.contains(where: { $0[0] != $0[1] }) else {
        continue
      }
      relation.targetKind = kinds[0][1]
      draft.catalog.define(relation)
    }
  }

  private static func find(_ id: CharacterID, _ nodes: inout NodeRules, _ draft: inout Draft) throws
    -> NodeIndex
  {
    let index = try id.withRaw { try nodes.ids.node(withStoredID: $0, &draft) }
    draft.nodes[index].marks.insert(.listed)
    return index
  }

  /// An exported node has an id however it is known, and brings its own prefix and kind.
  private static func identify(
    _ index: NodeIndex, as dossier: Dossier, _ nodes: inout NodeRules, _ draft: inout Draft
  ) {
    let node = draft.nodes[index]
    let space = draft.nodes.spaces.index(
      of: Space(prefix: Array((draft.options.prefix + dossier.prefix).utf8), kind: dossier.kind))
    draft.feed.cover(space)
    if !node.marks.contains(.stored) || node.knownBy == .reference {
      draft.nodes.setIdentity(index, knownBy: node.knownBy, space: space)
    }
    if dossier.knownBy < node.knownBy { IDRules.promote(index, to: dossier.knownBy, &draft) }
    if draft.nodes[index].marks.insert(.exported).inserted { draft.feed.noteExported(index) }
    draft.nodes[index].marks.insert(.described)
    if draft.nodes.name(index) == nil,
      let fields = dossier.statements.map(\.fields).first(where: { $0.name != nil })
    {
      fields.name.withBytes { draft.nodes.setName(index, to: $0) }
      draft.nodes.setState(index, fields.state.intersection([.statedName, .standInName]))
    }
    if dossier.statements.contains(where: \.fields.hasRecord) {
      draft.nodes.setState(index, .hasRecord)
      nodes.countRecord(of: index, &draft)
    } else if dossier.isShown {
      draft.report.records += 1
    }
    // In a store that has nodes of its own, one of those may be known only by this address.
    for address in dossier.addresses
    where !draft.nodes.isStoreEmpty && !node.marks.contains(.stored) {
      address.written.withBytes {
        nodes.claim($0, for: index, .record, isFetched: address.form.contains(.fetched), &draft)
      }
    }
  }

  /// Puts the draft's own numbers in the place of the batch's.
  private static func translate(
    _ dossier: inout Dossier, of parcel: Parcel, _ export: ExportBatch, _ nodes: inout NodeRules,
    _ draft: inout Draft
  ) throws {
    func input(_ number: InputKey) -> InputKey {
      let isFixed =
        [.nobody, .edits, .earlierFormat].contains(number) && draft.options.sourceName == nil
      return isFixed ? number : draft.exports.inputs[number] ?? ExportBatch.ownInput
    }
    func studio(_ index: Int) throws -> Int {
      Int(try draft.catalog.key(ofStudio: export.studios[index]))
    }
    func node(_ index: Int) throws -> Int { Int(try find(export.ids[index], &nodes, &draft)) }
    for index in dossier.statements.indices {
      var statement = dossier.statements[index]
      (statement.input, statement.otherInputs) = (
        input(statement.input), statement.otherInputs.map(input).filter { $0 > 0 }
      )
      try statement.changeLists { list in
        for place in list.items.indices {
          let target = list.items[place].target
          list.items[place].target = try list.isStudios ? studio(target) : node(target)
        }
        for place in list.links.indices {
          list.links[place].target = try node(list.links[place].target)
          list.links[place].input = input(list.links[place].input)
        }
        if !list.isStudios {
          list.relation = draft.catalog.key(ofRelation: list.relation, in: parcel)
        }
      }
      if statement.input != ExportBatch.ownInput {
        draft.exports.sources.insert(draft.sources.source(of: statement.input))
      }
      dossier.statements[index] = statement
    }
    for place in dossier.edits.links.indices {
      let link = dossier.edits.links[place]
      dossier.edits.links[place].relation = draft.catalog.key(ofRelation: link.relation, in: parcel)
      dossier.edits.links[place].edge.target = try node(link.edge.target)
    }
    dossier.edits.studios = try dossier.edits.studios?.map(studio)
    if let keeper = dossier.edits.merge?.keeper { dossier.edits.merge?.keeper = try node(keeper) }
  }
}

extension Dossier {
  struct Difference {
    let field: NodeField
    let json: String?
    let wasLacking: Bool
  }

  fileprivate func differences(to shown: Fields) throws -> [Difference] {
    var own = try Combining.fields(of: statements)
    try own.set(edits.orderedFields.map { ($0.key, $0.value.json) })
    guard (own.name, own.avatar, own.attributes) != (shown.name, shown.avatar, shown.attributes)
    else { return [] }
    let (old, new) = try (Members(own.attributes), Members(shown.attributes))
    let named = try [NodeField.name, .avatar].filter {
      try own.value(of: $0) != shown.value(of: $0)
    }
    let keys = (new.all + old.all).map(\.key).withoutRepeats().filter { old[$0] != new[$0] }
    return try named.map {
      try Difference(field: $0, json: shown.value(of: $0), wasLacking: own.lacks($0))
    }
      + keys.map {
        Difference(
          field: .attribute([$0.string]), json: new[$0], wasLacking: old[$0] ?? "null" == "null")
      }
  }

  /// Adds a later record of the same export.
  fileprivate mutating func `continue`(with other: Dossier, listsOnly: Bool) throws {
    guard listsOnly else {
      (statements, addresses) = (statements + other.statements, other.addresses)
      return edits.adopt(other.edits)
    }
    guard let last = statements.indices.last else { return }
    for list in other.statements.flatMap(\.lists) {
      if let place = statements[last].lists.firstIndex(where: { $0.relation == list.relation }) {
        statements[last].lists[place].items += list.items
      } else {
        statements[last].lists.append(StatedList(relation: list.relation, items: list.items))
      }
    }
  }
}
