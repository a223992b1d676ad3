import CharacterGraphSupport

/// Makes edges of edge rows, and of the links of graphs.
struct EdgeRules: ~Copyable {
  /// The graph that is being read.
  var graph = NodeLinkGraph()
  mutating func mergeRows(
    of parcel: Parcel, _ batch: borrowing RecordBatch, _ nodes: inout NodeRules,
    _ draft: inout Draft
  ) throws {
    let (isExport, sources) = (parcel.role == .exported, nodes.kinds.main)
    var recent: (index: Int32, key: Int32, targets: KindRules.Context) = (-1, 0, sources)
    for place in batch.links.indices {
      let row = batch.links[place]
      if row.relation != recent.index {
        let key = draft.catalog.key(ofRelation: Int(row.relation), in: parcel)
        recent = (
          row.relation, Int32(key),
          nodes.context(of: parcel.relations[Int(row.relation)], from: sources.space, &draft)
        )
      }
      let (from, to) = (batch[row.source.id], batch[row.target.id])
      let source =
        try isExport
        ? nodes.ids.node(withStoredID: from, &draft)
        : nodes.node(referredToBy: from, sources, batch, &draft)
      let target =
        try isExport
        ? nodes.ids.node(withStoredID: to, &draft)
        : nodes.node(referredToBy: to, recent.targets, batch, &draft)
      try draft.addLink(
        row, of: parcel, from: source, to: target, relation: Int(recent.key),
        bothWays: row.direction == .bothWays, isRow: true)
    }
    draft.report.records += batch.links.count
    draft.report.edgeRows += batch.links.count
  }

  mutating func finishGraph(_ facts: GraphFacts?, _ nodes: inout NodeRules, _ draft: inout Draft)
    throws
  {
    let (graph, space) = (graph, nodes.kinds.main.space)
    self.graph = NodeLinkGraph()
    guard let facts else { return }
    try draft.noteGraph(of: graph.nodes.compactMap(\.self))
    try graph.forEachLink(ends: facts.ends, &draft) { link, parcel, source, target, draft in
      let from =
        try source ?? nodes.node(withID: parcel.batch[link.source.id], in: space, &draft)
      let to = try target ?? nodes.node(withID: parcel.batch[link.target.id], in: space, &draft)
      let isOneWay = link.direction == .unstated ? facts.isDirected : link.direction == .oneWay
      try draft.addLink(
        link, of: parcel, from: from, to: to,
        relation: draft.catalog.key(ofRelation: Int(link.relation), in: parcel),
        bothWays: !isOneWay, isRow: false)
    }
  }
}
