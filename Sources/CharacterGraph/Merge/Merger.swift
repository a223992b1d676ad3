import CharacterGraphSupport

/// Applies the merge rules to parcels of records, in their order, in memory.
///
///     var merger = try Merger(store, options: options, files: ["cast.json"])
///     for parcel in parcels { try merger.merge(parcel) }
///     var changes = try merger.finish()
struct Merger: ~Copyable {
  var draft: Draft
  private var nodes: NodeRules
  private var edges: EdgeRules
  private var events = EventRules()

  init(
    _ store: any StoredGraph, options: ImportOptions, files: [String],
    report: ImportReport = ImportReport()
  ) throws {
    var draft = try Draft(store, options: options, files: files, report: report)
    let kinds = try KindRules(&draft)
    try PinUndoing.undoStoredEdits(&draft)
    self.draft = draft
    nodes = NodeRules(kinds, options)
    edges = EdgeRules(options)
  }

  mutating func merge(_ parcel: Parcel) throws {
    switch parcel.role {
    case .records, .supplement:
      try events.merge(parcel, parcel.batch, &nodes, &edges.graph, &draft)
    case .graph:
      try events.merge(parcel, parcel.batch, &nodes, &edges.graph, &draft)
      if !parcel.batch.links.isEmpty { edges.graph.addLinks(of: parcel) }
    case .endOfGraph(let facts):
      try edges.finishGraph(facts, &nodes, &draft)
    case .exported:
      try ExportRules.merge(parcel, parcel.batch, &nodes, &draft)
      try edges.mergeRows(of: parcel, parcel.batch, &nodes, &draft)
    case .edgeRows:
      try events.merge(parcel, parcel.batch, &nodes, &edges.graph, &draft)
      try edges.mergeRows(of: parcel, parcel.batch, &nodes, &draft)
    case .definitions(let collections):
      for relation in parcel.relations { draft.catalog.define(relation) }
      nodes.kinds.learn(collections)
    }
  }

  /// Settles which nodes are one, and throws if the import looks like a mistake.
  consuming func finish() throws -> ChangeSet {
    try nodes.findCharacters(&draft)
    let clash = try nodes.clashes.verdict(&draft)
    if !draft.options.force {
      try Safeguards.check(
        nodes.fields.names, example: draft.report.examples.conflicts.first, otherwise: clash)
      try IDSafeguards.checkPrefixes(draft)
    }
    let absorption = Absorption(laterRecords: nodes.fields.laterRecords)
    for (character, node) in nodes.miscast { try absorption.absorb(character, into: node, &draft) }
    try AliasSettling.settle(&draft, with: absorption)
    if draft.options.id == nil { try IDSafeguards.checkSecondIDs(&draft) }
    var pins = PinRedoing(absorption: absorption)
    pins.retireNamesakes(&draft)
    try NameSettling(absorption: absorption).settle(&draft)
    draft.dropUnmatchedGuesses()
    try pins.redoNodes(&draft)
    if !draft.options.force { try Safeguards.checkRenames(&draft, otherwise: clash) }
    if let clash, !draft.options.force { throw clash }
    try draft.feed.place(in: &draft.nodes, draft.survivors, isWhole: draft.options.sync)
    let sync =
      try draft.options.sync
      ? Sync(&draft, edges.rowRelations, mainSpace: nodes.kinds.main.space) : nil
    try edges.pour(into: &draft)
    try pins.redoLinks(&draft)
    return ChangeSet(draft, collections: nodes.kinds.learned, sync: sync)
  }

}
