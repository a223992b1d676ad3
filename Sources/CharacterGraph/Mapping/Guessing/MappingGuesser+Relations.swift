import CharacterGraphSupport

// What the records refer to, and so which other lists are read.
extension MappingGuesser {
  mutating func findRelations() {
    let indices = lists.indices.filter { lists[$0].holdsRecords }
    let isGuessing = options.relations.isEmpty || options.allRelations
    let (all, storedKinds) = (indices.map { lists[$0] }, store.kindsByNoun)
    for index in indices {
      if isGuessing { lists[index].records.numbered += lists[index].numberedRelations }
      let guesser = RelationGuesser(
        list: lists[index], lists: all.count > 40 ? all.prefix(40) + [lists[index]] : all,
        store: store, storedKinds: storedKinds)
      let named = guesser.namedFields
      let (guessed, left) = guesser.guessedFields(besides: named, isGuessing: isGuessing)
      lists[index].records.relations = named + guessed
      lists[index].records.edgeAttributes = guesser.edgeAttributes(of: named + guessed)
      if lists[index].isMain { found.leftFields += left }
    }
    // What one page shows holds for the others of its kind.
    var shown: [NodeKind: [Mapping.RelationField]] = [:]
    for index in indices {
      shown[lists[index].kind] =
        (shown[lists[index].kind, default: []] + lists[index].records.relations.filter(\.isGuess))
        .withoutRepeats()
    }
    for index in indices {
      for field in shown[lists[index].kind] ?? []
      where lists[index].profile[field.path] != nil
        && !lists[index].records.relations.contains(where: {
          $0.path == field.path || $0.name == field.name
        }) && lists[index].records.id != field.path
        && !lists[index].records.name.contains(field.path)
      {
        lists[index].records.relations.append(field)
      }
    }
    let paths = Set(shown.values.joined().map(\.path))
    found.leftFields = Array(
      found.leftFields.filter { !paths.contains($0.path) }.withoutRepeats().prefix(12))
  }

  /// A list beside the main one is read only if it refers to the records, or they to it.
  mutating func leaveUnrelatedLists() {
    let known = lists
    func targets(_ list: ListGuess) -> [NodeKind] {
      list.links.map { [$0.kind ?? .character, $0.targetKind ?? $0.kind ?? .character] }
        ?? list.records.relations.map { $0.kind ?? list.kind }
    }
    for (index, list) in known.enumerated()
    where !list.isMain && !list.isAskedFor && !list.profile.isGraphLinks && list.isRead {
      let others = known.indices.filter { $0 != index && known[$0].isRead }.map { known[$0] }
      guard list.links == nil else {
        let cast = others.filter(\.holdsRecords)
        let fits = endColumns(of: index).contains { column in
          cast.contains { !$0.isWhole || $0.share(of: column) > 0 }
        }
        lists[index].isRead = cast.isEmpty || fits || areIndexes(index)
        continue
      }
      let isEnd = known.indices.contains {
        known[$0].links != nil
          && endColumns(of: $0).contains { $0.isText && list.share(of: $0) > 0.05 }
      }
      let isReferredTo =
        list.kind != .character && others.contains { targets($0).contains(list.kind) }
      lists[index].isRead =
        list.hasIdentity && (isEnd || isReferredTo || targets(list).contains { $0 != list.kind })
    }
  }

  /// Throws if a list that is not read is called links or the like, and refers to the records.
  func requireNoUnreadLinks() throws {
    for list in lists where !list.isRead && list.label.meansLinks && !options.force {
      let cast = lists.filter { $0.input == list.input && $0.isMain && $0.holdsRecords }
      let column = list.profile.columns.first { column in
        column.path != list.records.id && cast.contains { $0.share(of: column) > 0.5 }
      }
      guard let column else { continue }
      throw Doubt(
        message:
          "the list in \(list.place(in: inputs)) refers to the records by \(Wording.clipped(column.path)), but it is not clear what it joins",
        ways: [
          "Name the two ends with \(.source) and \(.target).",
          "To leave it out, add \(.records, cast[0].profile.path).",
        ]
      )
    }
  }
}
