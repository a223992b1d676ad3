import CharacterGraphSupport

/// Makes a mapping for each input of an import, from their profiles, the options and the store.
///
/// It reads no input and writes nothing, so the same profiles always give the same mappings.
struct MappingGuesser {
  struct Guess {
    var mappings: [Mapping] = []
    /// The fields that look like relations, and stay attributes.
    var leftFields: [ImportReport.LeftField] = []
    /// A collection whose records are newly taken for the characters.
    var takenForCharacters: String?
    /// The families whose real characters have come, so that nothing else is taken for them.
    var settledFamilies: Set<String> = []
  }

  private let inputs: [InputProfile]
  private let options: ImportOptions
  private let store: StoreFacts
  private var lists: [ListGuess] = []
  private var guess = Guess()

  static func guess(
    _ inputs: [InputProfile], options: ImportOptions, store: StoreFacts = StoreFacts()
  ) throws -> Guess {
    var guesser = MappingGuesser(inputs, options: options, store: store)
    guesser.findLinksByHeader()
    try guesser.findLinksByValues()
    for input in inputs.indices { try guesser.chooseMainList(of: input) }
    var kinds = KindGuesser(options: options, store: store)
    kinds.guess(&guesser.lists)
    try guesser.matchEnds()
    guesser.findRelations()
    guesser.leaveUnrelatedLists()
    try guesser.requireNoUnreadLinks()
    return try guesser.finish(kinds)
  }

  private init(_ inputs: [InputProfile], options: ImportOptions, store: StoreFacts) {
    (self.inputs, self.options, self.store) = (inputs, options, store)
    let fit = OptionFit(options: options, lists: inputs.flatMap(\.lists))
    for (index, input) in inputs.enumerated() where !input.isSettled {
      let isEmpty = !input.lists.contains { $0.path == input.mainPath && !$0.isGraphLinks }
      let empty = isEmpty ? input.mainPath.map { [ListProfile(path: $0)] } ?? [] : []
      for profile in empty + input.lists {
        var list = ListGuess(profile, of: input, at: index, options: fit.options(for: profile))
        list.isMain = profile.path == input.mainPath && !profile.isGraphLinks
        list.isAskedFor = options.records != nil && !profile.isGraphLinks
        if !list.isMain, !list.isAskedFor, input.mainPath != nil { list.options.kind = nil }
        list.records.override(with: list.options)
        IdentityGuesser.guess(&list)
        lists.append(list)
      }
    }
  }

  /// Comparing every list with every other would take quadratic time over many pages.
  private func linkGuesser(for index: Int) -> LinkGuesser {
    let others = lists.indices.lazy.filter {
      $0 != index && lists[$0].holdsRecords && lists[$0].hasIdentity
    }
    return LinkGuesser(
      list: lists[index], others: others.prefix(40).map { lists[$0] }, store: store)
  }

  private func isGraph(_ input: Int) -> Bool {
    inputs[input].mapping.dialect != nil
      && (!inputs[input].isWhole || inputs[input].grounds?.basis == .graph
        || inputs[input].lists.contains(where: \.isGraphLinks))
  }

  private func isNodes(_ list: ListGuess) -> Bool { list.isMain && isGraph(list.input) }

  // MARK: Which lists are links

  private mutating func findLinksByHeader() {
    for index in lists.indices where !isNodes(lists[index]) {
      let (guesser, profile) = (linkGuesser(for: index), lists[index].profile)
      lists[index].links = guesser.linksByHeader
      guard profile.isGraphLinks, lists[index].links == nil || profile.rowsAreLists else {
        continue
      }
      // The dialect knows where the ends are, unless these are in no dialect.
      let isPlain =
        inputs[lists[index].input].mapping.dialect == .nodeLink && !profile.rowsAreLists
        && !GraphDialect.ends.contains { profile[$0.0] != nil }
      lists[index].links =
        (isPlain ? (try? guesser.linksByValues(place: ""))?.links : nil)
        ?? Mapping.Links(path: profile.path)
    }
  }

  private mutating func findLinksByValues() throws {
    for index in lists.indices where lists[index].links == nil {
      let (place, mayBeRead) = (
        lists[index].place(in: inputs),
        lists[index].isMain || inputs[lists[index].input].lists.count == 1
      )
      do {
        try IdentityGuesser.scopeIDs(&lists[index], place: place)
        guard !isNodes(lists[index]) else { continue }
        let guesser = linkGuesser(for: index)
        if let found = try guesser.linksByValues(place: place) {
          (lists[index].links, lists[index].ends) = found
        } else {
          IdentityGuesser.borrowID(&lists[index], from: guesser.others)
          IdentityGuesser.matchOwnTies(&lists[index])
        }
      } catch  where !mayBeRead {
        lists[index].isRead = false
      }
    }
  }

  /// Settles by the values what the place of an input's lists left in doubt.
  private mutating func chooseMainList(of input: Int) throws {
    guard let doubt = inputs[input].doubt else { return }
    let own = lists.indices.filter { lists[$0].input == input }
    let (links, candidates) = (
      own.filter { lists[$0].links != nil },
      own.filter { lists[$0].holdsRecords && lists[$0].hasIdentity }
    )
    let ends = links.flatMap(endColumns)
    let linked = candidates.filter { index in
      ends.contains {
        lists[index].share(of: $0) > 0.3 || ($0.isNumeric && lists[index].ids.isEmpty)
      }
    }
    let cast = candidates.filter {
      lists[$0].label.meansCharacters && !["hero", "villain"].contains(lists[$0].label.noun)
    }
    let isSure =
      !inputs[input].envelopeIsNamed || !links.isEmpty
      || cast.contains { lists[$0].label.noun == "character" }
    let main =
      (cast.count == 1 || (!cast.isEmpty && !linked.isEmpty) ? cast.first : nil) ?? linked.first
      ?? (candidates.count == 1 ? candidates.first : nil)
      ?? (candidates.isEmpty ? links.first : nil)
    guard isSure, let main else { throw doubt }
    for index in own {
      lists[index].isMain = lists[index].profile.path == lists[main].profile.path
      if !lists[index].isMain { lists[index].records.kind = nil }
    }
  }

  // MARK: What the links join

  private func endColumns(of index: Int) -> [Column] {
    guard let links = lists[index].links else { return [] }
    let guesser = LinkGuesser(list: lists[index], others: [], store: store)
    let paths: [String?] =
      links.between.map { [$0, $0] } ?? [
        links.source ?? "0", links.target ?? (links.isMatrix ? links.source : "1"),
      ]
    return paths.compactMap(guesser.end)
  }

  private mutating func matchEnds() throws {
    let linkLists = lists.indices.filter { lists[$0].links != nil }
    let ends = linkLists.prefix(40).flatMap(endColumns)
    for index in lists.indices
    where lists[index].holdsRecords && lists[index].isMain && !ends.isEmpty {
      let own =
        isNodes(lists[index])
        ? linkLists.filter { lists[$0].input == lists[index].input }.flatMap(endColumns) : ends
      let place = lists[index].place(in: inputs)
      try IdentityGuesser.match(&lists[index], to: own, place: place)
    }
    for index in linkLists {
      guard var links = lists[index].links else { continue }
      let guesser = linkGuesser(for: index)
      guesser.describe(&links)
      if inputs[lists[index].input].mapping.dialect?.relationKeys.isEmpty == false {
        links.relationFrom = nil
      }
      if !lists[index].profile.isGraphLinks { try setKinds(of: &links, at: index, guesser) }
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
  private func areIndexes(_ index: Int) -> Bool {
    let (list, columns) = (lists[index], endColumns(of: index))
    guard !list.isMain,
      let main = lists.first(where: { $0.input == list.input && $0.isMain && $0.holdsRecords }),
      FieldPath(main.profile.path).steps.dropLast()
        == FieldPath(list.profile.path).steps.dropLast(), !columns.isEmpty
    else { return false }
    return options.ends == .index
      || (columns.contains { main.share(of: $0) < 1 }
        && columns.allSatisfy {
          $0.distinct.allSatisfy { Int($0).map((0..<main.rowCount).contains) == true }
        })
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
          && column.disagreements(among: id.byRow(list.rowCount)) == 0
      }
      guard let name else { continue }
      var end = Mapping.Records(path: list.profile.path)
      (end.id, end.name, end.kind, end.attributes) = (id.path, [name.path], kind, [])
      lists[index].ends.append(end)
    }
  }

  // MARK: What the records refer to

  private mutating func findRelations() {
    let indices = lists.indices.filter { lists[$0].holdsRecords }
    let isGuessing = options.relations.isEmpty || options.allRelations
    let all = indices.map { lists[$0] }
    for index in indices {
      let guesser = RelationGuesser(
        list: lists[index], lists: all.count > 40 ? all.prefix(40) + [lists[index]] : all,
        store: store)
      let named = guesser.namedFields
      let (guessed, left) = guesser.guessedFields(besides: named, isGuessing: isGuessing)
      lists[index].records.relations = named + guessed
      lists[index].records.edgeAttributes = guesser.edgeAttributes(of: named + guessed)
      if lists[index].isMain { guess.leftFields += left }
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
    guess.leftFields = guess.leftFields.filter { !paths.contains($0.path) }.withoutRepeats()
  }

  /// A list beside the main one is read only if it refers to the records, or they to it.
  private mutating func leaveUnrelatedLists() {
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
  private func requireNoUnreadLinks() throws {
    for list in lists where !list.isRead && list.label.meansLinks && !options.force {
      let cast = lists.filter { $0.input == list.input && $0.isMain && $0.holdsRecords }
      let column = list.profile.columns.first { column in
        column.path != list.records.id && cast.contains { $0.share(of: column) > 0.5 }
      }
      guard let column else { continue }
      throw GraphError(
        .unclearShape,
        "the list in \(list.place(in: inputs)) refers to the records by \(Wording.clipped(column.path)), but it is not clear what it joins",
        advice:
          "Name the two ends with \(.source) and \(.target). To leave it out, add \(.records, cast[0].profile.path)."
      )
    }
  }

  // MARK: The mappings

  private consuming func finish(_ kinds: KindGuesser) throws -> Guess {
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
      let list = lists[index]
      guard var links = list.links else {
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
      if links.relationFrom == nil, links.relation == nil, !list.isMain, !list.profile.isGraphLinks,
        list.label.isTie,
        !["relation", "relationship", "connection", "friend"].contains(list.label.noun)
      {
        links.relation = FieldPath(list.profile.path).steps.last
      }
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
