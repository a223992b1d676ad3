import CharacterGraphSupport

/// Finds the node of each record, mention, reference and link, and refuses what looks like a mistake.
struct RecordRules: ~Copyable {
  var nodes: NodeRules
  private var edges = EdgeRules()
  private var events = EventRules()

  init(_ draft: inout Draft) throws { nodes = NodeRules(try KindRules(&draft), draft.options) }

  /// The collections to remember, each with its kind.
  var collections: [String: NodeKind?] { nodes.kinds.learned }

  /// The space that a sync covers if the input has no records at all.
  var mainSpace: SpaceIndex { nodes.kinds.main.space }

  mutating func merge(_ parcel: Parcel, _ draft: inout Draft) throws {
    if !parcel.batch.events.isEmpty || !parcel.batch.links.isEmpty {
      nodes.kinds.begin(parcel.kinds, &draft)
    }
    switch parcel.role {
    case .records, .supplement:
      try events.merge(parcel, parcel.batch, &nodes, &edges.graph, &draft)
    case .graph:
      try events.merge(parcel, parcel.batch, &nodes, &edges.graph, &draft)
      if !parcel.batch.links.isEmpty { edges.graph.addLinks(of: parcel) }
    case .endOfGraph(let facts):
      nodes.kinds.begin(parcel.kinds, &draft)
      try edges.finishGraph(facts, &nodes, &draft)
    case .edgeRows:
      try events.merge(parcel, parcel.batch, &nodes, &edges.graph, &draft)
      try edges.mergeRows(of: parcel, parcel.batch, &nodes, &draft)
    case .exported:
      try ExportRules.merge(parcel, parcel.batch, &nodes, &draft)
      try edges.mergeRows(of: parcel, parcel.batch, &nodes, &draft)
    case .definitions(let collections):
      for relation in parcel.relations { draft.catalog.define(relation) }
      nodes.kinds.learn(collections)
    }
  }

  /// When the input has ended: settles which nodes are one, and throws if a guard objects.
  mutating func settle(_ draft: inout Draft) throws {
    let clash = try nodes.clashes.verdict(&draft)
    if !draft.options.force {
      try Safeguards.check(
        nodes.fields.names, example: draft.report.examples.conflicts.first, otherwise: clash)
      try IDSafeguards.checkPrefixes(draft)
    }
    for (character, node) in nodes.miscast { try draft.join(character, into: node) }
    try AliasSettling.settle(&draft)
    if draft.options.id == nil { try IDSafeguards.checkSecondIDs(&draft) }
    try NameSettling.settle(&draft)
    guard !draft.options.force else { return }
    // The server behind an app's own list may rename anyone.
    if !draft.feed.mayBeEmpty { try nodes.renames.check(files: draft.files, otherwise: clash) }
    if let clash { throw clash }
  }
}
