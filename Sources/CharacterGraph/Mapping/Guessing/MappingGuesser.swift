import CharacterGraphSupport

/// Makes a mapping for each input of an import, from their profiles, the options and the store.
///
/// It reads no input and writes nothing, so the same profiles always give the same mappings.
struct MappingGuesser {
  struct Guess {
    var mappings: [Mapping] = []
    /// The fields that look like relations, and stay attributes.
    var leftFields: [ImportReport.LeftField] = []
    /// The settings that would make relations of some of those.
    var remedies: [Setting] = []
    /// A collection whose records are newly taken for the characters.
    var takenForCharacters: String?
    /// The families whose real characters have come, so that nothing else is taken for them.
    var settledFamilies: Set<String> = []
  }

  let inputs: [InputProfile]
  let options: ImportOptions
  let store: StoreFacts
  var lists: [ListGuess] = []
  var found = Guess()

  /// - Throws: A `Doubt` if the values do not settle something.
  mutating func guess() throws -> Guess {
    findLinksByHeader()
    try findLinksByValues()
    for input in inputs.indices { try chooseMainList(of: input) }
    var kinds = KindGuesser(options: options, store: store)
    kinds.guess(&lists)
    try matchEnds()
    findRelations()
    leaveUnrelatedLists()
    try requireNoUnreadLinks()
    return try finish(kinds)
  }

  init(_ inputs: [InputProfile], options: ImportOptions, store: StoreFacts) {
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
  func linkGuesser(for index: Int) -> LinkGuesser {
    let others = lists.indices.lazy.filter {
      $0 != index && lists[$0].holdsRecords && lists[$0].hasIdentity
    }
    return LinkGuesser(
      list: lists[index], others: others.prefix(40).map { lists[$0] }, store: store)
  }

  func isGraph(_ input: Int) -> Bool {
    inputs[input].mapping.dialect != nil
      && (!inputs[input].isWhole || inputs[input].grounds?.basis == .graph
        || inputs[input].lists.contains(where: \.isGraphLinks))
  }

  func isNodes(_ list: ListGuess) -> Bool { list.isMain && isGraph(list.input) }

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
}
