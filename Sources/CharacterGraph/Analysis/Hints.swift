import CharacterGraphSupport
import StreamingJSON

/// Says what would give an answer, where a question got none or only a part.
package struct Hints {
  let snapshot: Snapshot

  /// The relations in which a node has edges, with how many. Its own lists come first.
  package func ties(of id: CharacterID) throws -> [(relation: String, isIncoming: Bool, count: Int)]
  {
    let (key, names) = (try snapshot.characters.key(of: id), try snapshot.relations.namesByKey())
    return try [false, true].flatMap { isIncoming in
      try snapshot.edges.countsByRelation(at: key, isIncoming: isIncoming).compactMap {
        relation, count in
        names[relation].map { ($0, isIncoming, count) }
      }
    }
  }

  /// For a filter that asks for text that nothing has: the spelling that was meant.
  package func spelling(of filters: [FieldFilter], onEdges edgeFilters: [FieldFilter]) throws
    -> Phrase?
  {
    for (reader, setting, filters) in [
      (snapshot.fields, Setting.Name.filters, filters),
      (snapshot.linkFields, .edgeFilters, edgeFilters),
    ] {
      for filter in filters where filter.comparison.test == .equals {
        guard let typed = filter.comparison.value.string else { continue }
        let values = try reader.sampledValues(of: filter.field)
        guard !values.isEmpty, try !reader.anyRow(reader.condition(filter)) else { continue }
        let near =
          values.first { $0.unaccented == typed.unaccented }
          ?? Spelling.nearest(to: typed, among: values).first
          ?? values.first { $0.folded.contains(typed.folded) }
        let absence = "No \(Wording.clipped(filter.field)) is \(Wording.quoted(typed))."
        return near.map { "\(absence) Did you mean \(setting, "\(filter.field)=\($0)")?" }
          ?? "\(absence) Some are \(Wording.list(values.prefix(5).map(Wording.quoted)))."
      }
    }
    return nil
  }

  /// For each filter that orders numbers, a word on the values that it could not read as one.
  package func unreadNumbers(of filters: [FieldFilter], onEdges edgeFilters: [FieldFilter]) throws
    -> [String]
  {
    let readers =
      filters.map {
        ($0, $0.field.hasPrefix(FieldReader.edgePrefix) ? snapshot.linkFields : snapshot.fields)
      }
      + edgeFilters.map { ($0, snapshot.linkFields) }
    return try readers.compactMap { filter, reader in
      try reader.unreadNumber(for: filter).map {
        "The filter on \(Wording.quoted(filter.field)) passes over text that is not a number, such as \(Wording.quoted($0))."
      }
    }.withoutRepeats()
  }

  /// The other kind that has the most nodes for which `count` is not 0.
  package func otherKind(than kind: NodeKind, count: (NodeKind) throws -> Int) throws -> Phrase? {
    let others = try snapshot.nodes.countsByKind().keys.filter { $0 != kind }.sorted {
      $0.name < $1.name
    }
    guard let best = try others.map({ ($0, try count($0)) }).max(by: { $0.1 < $1.1 }), best.1 > 0
    else { return nil }
    return "For the \(best.0.name) nodes, add \(.kind, best.0.name)."
  }

  /// For a ranking that is empty, or in which every score is 0.
  package func ranking(of kind: NodeKind, along edges: EdgeSelection) throws -> Phrase? {
    if let spelling = try spelling(of: [], onEdges: edges.filters) { return spelling }
    let (graph, names) = (try ChosenGraph(snapshot, edges), try snapshot.relations.namesByKey())
    let members = Set(try snapshot.nodes.keys(of: kind))
    var (within, across, ends) = (0, [Int: Int](), Set<NodeKey>())
    var isDirected = false
    try graph.links.forEachLink { link in
      let inside = [link.source, link.target].count(where: members.contains)
      if inside == 2 { within += 1 } else if inside == 1 { across[link.relation, default: 0] += 1 }
      if inside == 0 { ends.insert(link.source) }
      isDirected = isDirected || link.form == .directed
    }
    if within == 0,
      let relation = across.max(by: { ($0.value, $1.key) < ($1.value, $0.key) }).flatMap({
        names[$0.key]
      })
    {
      return
        "No edge joins two \(kind.name) nodes. To join those that share a neighbour, use \(.via, relation)."
    }
    guard within == 0 else {
      return isDirected && !edges.undirected
        ? "Edges were followed one way. To follow them both ways, add \(.bothWays)." : nil
    }
    if let other = try otherKind(
      than: kind, count: { try snapshot.nodes.keys(of: $0).count(where: ends.contains) })
    {
      return other
    }
    let used = try GraphStatistics(ChosenGraph(snapshot, .all)).relations.keys.sorted()
    return used.isEmpty
      ? "There are no edges." : "No edge was chosen. There are edges in \(Wording.list(used))."
  }

  /// The weight or the length that the links have, if the selection names none.
  package func weight(for edges: EdgeSelection) throws -> Setting? {
    guard edges.weight == nil, edges.length == nil else { return nil }
    guard edges.via == nil else { return Setting(.weight, "shared") }
    return try Weights.suggestion(
      for: ChosenGraph(snapshot, EdgeSelection(relations: edges.relations)))
  }
}
