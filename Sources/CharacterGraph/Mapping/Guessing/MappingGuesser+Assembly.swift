import CharacterGraphSupport

// Putting what was decided about each list together, as a mapping for each input.
extension MappingGuesser {
  func finish(_ kinds: KindGuesser) throws -> Guess {
    var guess = found
    let names = Set(
      lists.filter(\.holdsRecords).flatMap { list in
        list.records.name.compactMap { list.profile[$0] }.flatMap {
          $0.cells.lazy.map(\.text).filter(CellText.missing.contains)
        }
      })
    let byInput = Dictionary(grouping: lists.indices.filter { lists[$0].isRead }) {
      lists[$0].input
    }
    for (index, input) in inputs.enumerated() {
      var mapping = input.mapping
      (mapping.records, mapping.takenForCharacters) = ([], kinds.taken)
      if mapping.dialect == .map {
        (mapping.records, mapping.links) = ([.usual()], [Mapping.Links()])
        mapping.records[0].kind = options.kind
        mapping.links[0].directed = options.directed
      } else if !input.isSettled {
        try assemble(&mapping, of: index, from: byInput[index] ?? [])
      }
      if let table = mapping.table, let list = input.lists.first, !input.isSettled {
        mapping.table = CellGuesser.table(table, of: list, read: mapping, names: names)
      }
      guess.mappings.append(mapping)
    }
    let inferring = lists.filter { $0.holdsRecords && $0.records.references != nil }
    let typeNames = inferring.flatMap(\.profile.signs.typeNames)
    guess.takenForCharacters = kinds.taken.first {
      store.collections[$0] == nil && (options.allRelations || !typeNames.contains($0))
        && !KeyWords($0).meansCharacters
    }
    if kinds.hasRealCharacters {
      guess.settledFamilies = Set(inferring.flatMap(\.profile.signs.families))
    }
    return guess
  }

  private func assemble(_ mapping: inout Mapping, of input: Int, from indices: [Int]) throws {
    let ordered =
      indices.filter { lists[$0].isMain } + indices.filter { lists[$0].profile.isGraphLinks }
      + indices.filter { !lists[$0].isMain && !lists[$0].profile.isGraphLinks }
    let mixed = inputs[input].mapping.links.first
    mapping.links = []
    if !isGraph(input) { mapping.dialect = nil }
    for index in ordered {
      var list = lists[index]
      guard var links = list.links else {
        // One string among records is a fault, unless there are links that may need the node.
        let names = list.profile.bareNameCount
        list.records.hasBareNames =
          names > 0 && (names == list.rowCount || ordered.contains { lists[$0].links != nil })
        if let same = mapping.records.firstIndex(where: { $0.path == list.records.path }) {
          mapping.records[same].adopt(list.records)
        } else {
          mapping.records.append(list.records)
        }
        continue
      }
      var options = list.options
      if list.profile.isGraphLinks { (options.relations, options.kind) = ([], nil) }
      guard options.relations.count <= 1 || links.relationFrom ?? options.relationFrom != nil else {
        throw GraphError(
          .invalidArgument,
          "each edge in \(list.place(in: inputs)) has one relation, and several are named",
          advice: "Name one with \(.relations), or a column with \(.relationFrom).")
      }
      links.override(with: options)
      if links.relationFrom == nil, links.relation == nil { links.relation = list.relationOfLabel }
      // Each link of a graph may spell its ends in any of the usual ways.
      if list.profile.isGraphLinks,
        GraphDialect.ends.contains(where: { $0 == links.source && $1 == links.target }),
        options.source == nil
      {
        (links.source, links.target) = (nil, nil)
      }
      if mapping.dialect == nil, mapping.links.isEmpty, areIndexes(index) {
        (mapping.dialect, links.ends) = (.nodeLink, .index)
      }
      mapping.links.append(links)
      mapping.records += list.ends.map { end in
        var end = end
        if end.kind != nil, end.kind == list.links?.targetKind { end.kind = links.targetKind }
        return end
      }
    }
    guard mapping.dialect != nil, !ordered.contains(where: { lists[$0].profile.isGraphLinks }),
      mapping.links.first?.ends == nil
    else { return }
    // The links of a large graph may lie beyond what was profiled.
    var (links, options) = (mixed ?? Mapping.Links(path: "links"), options)
    (options.relations, options.kind) = ([], nil)
    links.override(with: options)
    mapping.links.insert(links, at: 0)
  }
}

extension Mapping.Records {
  /// Adds what holds for another collection in the same list.
  fileprivate mutating func adopt(_ other: Mapping.Records) {
    relations += other.relations.filter { new in !relations.contains { $0.path == new.path } }
    references = references ?? other.references
    // Each then has its name under one of the usual keys.
    if name != other.name, usualKeys.contains(.name) { name = [] }
  }
}
