import CharacterGraphSupport

/// Makes edges of edge rows, and of the links of graphs.
struct EdgeRules: ~Copyable {
  /// The graph that is being read.
  var graph = NodeLinkGraph()
  /// The relations of the edge rows, by key.
  private(set) var rowRelations: Set<Int> = []
  private var links: LinkTable
  /// The edge of each row of the batch at hand.
  private var rowEdges = FlatArray<LinkTable.Edge>()

  init(_ options: ImportOptions) { links = LinkTable(summing: options.sum) }

  mutating func mergeRows(
    of parcel: Parcel, _ batch: borrowing RecordBatch, _ nodes: inout NodeRules,
    _ draft: inout Draft
  ) throws {
    let (isExport, sources) = (parcel.role == .exported, nodes.kinds.main)
    rowEdges.truncate(to: 0)
    var recent: (index: Int32, key: Int32, targets: KindRules.Context) = (-1, 0, sources)
    for place in batch.links.indices {
      let row = batch.links[place]
      if row.relation != recent.index {
        let key = draft.catalog.key(ofRelation: Int(row.relation), in: parcel)
        recent = (
          row.relation, Int32(key),
          nodes.context(of: parcel.relations[Int(row.relation)], from: sources.space, &draft)
        )
        rowRelations.insert(key)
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
      rowEdges.append(.init(source: source, target: target, relation: recent.key, isRow: true))
    }
    links.warm(for: rowEdges)
    let direction = draft.options.directed
    for place in batch.links.indices {
      let row = batch.links[place]
      try links.add(
        rowEdges[place], as: row, batch,
        bothWays: direction.map(!) ?? (row.direction == .bothWays), &draft)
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
    try restateLists(of: graph, &draft)
    try graph.forEachLink(&draft) { link, parcel, source, target, draft in
      let edge = LinkTable.Edge(
        source: try source
          ?? nodes.ids.node(withID: parcel.batch[link.source.id], in: space, &draft),
        target: try target
          ?? nodes.ids.node(withID: parcel.batch[link.target.id], in: space, &draft),
        relation: Int32(draft.catalog.key(ofRelation: Int(link.relation), in: parcel)), isRow: false
      )
      let isOneWay = link.direction == .unstated ? facts.isDirected : link.direction == .oneWay
      try links.add(
        edge, as: link, parcel.batch, bothWays: !(draft.options.directed ?? isOneWay), &draft)
    }
  }

  /// The graph states its nodes' lists, for the relations that its links have.
  private func restateLists(of graph: NodeLinkGraph, _ draft: inout Draft) throws {
    var relations: Set<Int> = []
    for parcel in graph.parcels {
      for index in parcel.batch.links.indices {
        relations.insert(
          draft.catalog.key(ofRelation: Int(parcel.batch.links[index].relation), in: parcel))
      }
    }
    let statesFriends = relations.remove(Relation.friendsKey) != nil || relations.isEmpty
    for case let node? in graph.nodes {
      draft.nameByID(node)
      if statesFriends,
        try draft.lists.list(of: node, relation: Relation.friendsKey, in: &draft.nodes).isNew
      {
        _ = try draft.beginList(relation: Relation.friendsKey, of: node, .replace)
      }
      guard !relations.isEmpty, draft.nodes[node].marks.contains(.stored) else { continue }
      for relation in try draft.nodes.store.listedRelations(of: draft.nodes[node].key)
      where relations.contains(relation) && !draft.options.append {
        let (list, isNew) = try draft.lists.list(of: node, relation: relation, in: &draft.nodes)
        if isNew { draft.lists.clear(list) }
      }
    }
  }

  /// Appends the edges to their sources' lists, once it is known which nodes are one.
  consuming func pour(into draft: inout Draft) throws { try links.pour(into: &draft) }
}
