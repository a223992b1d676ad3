import CharacterGraphSupport

// What the links join: which lists their ends refer to, and by which key.
extension MappingGuesser {
  func endColumns(of index: Int) -> [Column] {
    guard let links = lists[index].links else { return [] }
    let guesser = LinkGuesser(list: lists[index], others: [], store: store)
    let paths: [String?] =
      links.between.map { [$0, $0] } ?? [
        links.source ?? "0", links.target ?? (links.isMatrix ? links.source : "1"),
      ]
    return paths.compactMap(guesser.end)
  }

  mutating func matchEnds() throws {
    let linkLists = lists.indices.filter { lists[$0].links != nil }
    // An end such as `ship_id` says nothing about the ids of any list but the ships.
    let things = Set(
      lists.filter { $0.holdsRecords && $0.kind != .character }.compactMap(\.label.noun)
    )
    .union(linkLists.compactMap { lists[$0].links?.targetKind?.name })
    let ends = linkLists.prefix(40).flatMap(endColumns)
    for index in lists.indices
    where lists[index].holdsRecords && lists[index].isMain && !ends.isEmpty {
      let own =
        isNodes(lists[index])
        ? linkLists.filter { lists[$0].input == lists[index].input }.flatMap(endColumns) : ends
      let (place, noun) = (lists[index].place(in: inputs), lists[index].label.noun)
      let fitting = own.filter { $0.words.noun == noun || !things.contains($0.words.noun ?? "") }
      try IdentityGuesser.match(&lists[index], to: fitting, place: place)
    }
    for index in linkLists {
      guard var links = lists[index].links else { continue }
      let guesser = linkGuesser(for: index)
      guesser.describe(&links)
      if inputs[lists[index].input].mapping.dialect?.relationKeys.isEmpty == false {
        links.relationFrom = nil
      }
      if lists[index].profile.isGraphLinks {
        let input = inputs[lists[index].input]
        links.ends = formOfEnds(at: index)
        if input.mapping.dialect == .nodeLink, !input.statesDirection {
          links.oneWay = guesser.oneWayRelations(of: links)
        }
      } else {
        try setKinds(of: &links, at: index, guesser)
      }
      try scope(&links, at: index)
      nameEnds(of: links, at: index)
      lists[index].links = links
    }
  }

  private mutating func setKinds(
    of links: inout Mapping.Links, at index: Int, _ guesser: LinkGuesser
  ) throws {
    let (columns, list) = (endColumns(of: index), lists[index])
    guard columns.count == 2, !links.isMatrix else { return }
    // One end that holds the records of two lists makes them one kind.
    for column in columns
    where column.isText && guesser.others.allSatisfy({ $0.share(of: column) < 0.9 }) {
      let joined = lists.indices.filter {
        lists[$0].holdsRecords && lists[$0].share(of: column) > 0.05
      }
      guard Set(joined.map { lists[$0].kind }).count > 1, options.kind == nil else { continue }
      for other in joined where lists[other].profile.collection == nil {
        (lists[other].kind, lists[other].records.kind) = (.character, nil)
      }
    }
    let current = linkGuesser(for: index)
    let kinds = columns.map { current.target(of: $0)?.kind }
    let source = list.options.kind ?? kinds[0] ?? .character
    links.kind = source.unlessCharacter
    if let target = kinds[1]
      ?? (kinds[0] == nil || links.targetKind != nil
        ? nil : columns[1].words.meansCharacters ? .character : nil)
    {
      links.targetKind =
        target == source || (list.options.kind != nil && target == kinds[0]) ? nil : target
      if links.targetKind != nil, links.relation == nil {
        links.relation =
          columns[1].words.isGenericReference
          ? target.name : columns[1].words.subject.joined(separator: "_")
      }
    }
    for end in lists[index].ends.indices {
      lists[index].ends[end].kind =
        lists[index].ends[end].kind == nil ? links.kind : links.targetKind
    }
    try requireEndsToFit(columns, at: index, current)
  }

  /// Links that join none of the records beside them would make a second graph of placeholders.
  private func requireEndsToFit(_ columns: [Column], at index: Int, _ guesser: LinkGuesser) throws {
    let (list, cast) = (lists[index], guesser.others.filter(\.isMain))
    guard !options.force, !cast.isEmpty, cast.allSatisfy(\.isWhole), columns[0].count > 0,
      !areIndexes(index),
      list.isMain,
      !columns.contains(where: { column in
        guesser.others.contains { $0.share(of: column) > 0 }
          || column.cells.prefix(12).contains {
            store.has($0.text, list.links?.kind ?? .character) || $0.text.hasPrefix("http")
          }
      })
    else { return }
    throw GraphError(
      .refused,
      "no end of a link in \(list.place(in: inputs)), such as \(Wording.quoted(columns[0].cells[0].text)), is the id or the name of a record in \(cast[0].place(in: inputs))",
      advice:
        "Say which key the links refer to, with \(.id). If they are about others, add \(.force).")
  }

  /// Whether the ends of the links beside a main list are places in it.
  func areIndexes(_ index: Int) -> Bool {
    let (list, columns) = (lists[index], endColumns(of: index))
    guard !list.isMain,
      let main = lists.first(where: { $0.input == list.input && $0.isMain && $0.holdsRecords }),
      FieldPath(main.profile.path).steps.dropLast()
        == FieldPath(list.profile.path).steps.dropLast(), !columns.isEmpty
    else { return false }
    // Digits in quotes are an index only where there are no ids to mean.
    return options.ends == .index
      || (columns.contains { main.share(of: $0) < 1 }
        && columns.allSatisfy {
          (!$0.hasStrings || main.ids.isEmpty)
            && $0.distinct.allSatisfy { Int($0).map((0..<main.rowCount).contains) == true }
        })
  }

  /// What the ends of a graph's links are, if numbers could be either and all of them were seen.
  private func formOfEnds(at index: Int) -> LinkEnds? {
    guard lists[index].isWhole, options.id == nil,
      let nodes = lists.first(where: { $0.input == lists[index].input && $0.isMain })
    else { return nil }
    if inputs[nodes.input].mapping.dialect == .nodeLink, areIndexes(index) { return .index }
    return nodes.ids.contains { Int($0) != nil } ? .id : nil
  }

  /// Links must tell ids apart in the way that their records do.
  private func scope(_ links: inout Mapping.Links, at index: Int) throws {
    guard let records = lists.first(where: { $0.holdsRecords && $0.records.idScope != nil }),
      let key = records.records.idScope,
      endColumns(of: index).contains(where: { $0.share(in: records.ids) > 0.5 })
    else { return }
    guard let column = lists[index].profile[key] else {
      throw GraphError(
        .unclearShape,
        "the ids in \(records.place(in: inputs)) start again in each \(Wording.clipped(key)), and the links in \(lists[index].place(in: inputs)) do not say which is meant",
        advice:
          "Add the column \(Wording.clipped(key)) to the links, or import one \(Wording.clipped(key)) at a time, each with its own \(.prefix, "TEXT")."
      )
    }
    links.idScope = column.path
  }

  /// Rows such as `source_id,source_name,target_id,target_name` name their ends as well.
  private mutating func nameEnds(of links: Mapping.Links, at index: Int) {
    let list = lists[index]
    guard list.ends.isEmpty, !list.profile.isGraphLinks, links.idScope == nil else { return }
    if links.isMatrix, let asides = links.attributes {
      var end = Mapping.Records(path: list.profile.path)
      (end.id, end.attributes) = (links.source, asides)
      if endColumns(of: index).first?.isText == true { (end.id, end.name) = (nil, [end.id ?? ""]) }
      return lists[index].ends.append(end)
    }
    for (path, kind) in [
      (links.source, links.kind), (links.target, links.targetKind ?? links.kind),
    ] {
      guard let id = path.flatMap({ list.profile[$0] }), !id.words.isName,
        !lists.contains(where: { $0.holdsRecords && !$0.names.isEmpty && $0.share(of: id) > 0.5 })
      else { continue }
      let words = id.words.all.filter { $0 != "id" }
      let name = list.profile.plainColumns.first { column in
        column.path != id.path && column.isText && !words.isEmpty
          && column.words.all.filter { $0 != "name" && $0 != "label" } == words
          && column.disagreements(among: id.byRow(list.rowCount)) * 20 <= id.distinct.count
      }
      guard let name else { continue }
      var end = Mapping.Records(path: list.profile.path)
      (end.id, end.name, end.kind, end.attributes) = (id.path, [name.path], kind, [])
      lists[index].ends.append(end)
    }
  }
}
