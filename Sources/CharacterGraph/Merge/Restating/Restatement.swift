import CharacterGraphSupport

/// Holds an import's news against what its source said before, in the dossier of each node.
final class Restatement {
  private let testimony: Testimony
  private let ledger: Ledger
  private let relations: [Int: Relation]
  private var links: LinkRules
  private var clearing: Clearing
  private let addresses: AddressClaims
  private var done: Set<NodeKey> = []
  private var usedInputs: Set<InputKey> = []
  private lazy var exportedInputs = Set(testimony.draft.exports.inputs.values)
  private lazy var keys = testimony.changedKeys
  private var hasSpoken = false
  private var table: SourceTable

  init(_ testimony: Testimony, sources: SourceTable, in ledger: Ledger) {
    self.testimony = testimony
    self.ledger = ledger
    table = sources
    relations = testimony.draft.catalog.relationsByKey
    links = LinkRules(testimony)
    clearing = Clearing(testimony)
    addresses = AddressClaims(testimony.draft)
  }

  /// After `commit`: the sources, with the inputs that the import has spoken for.
  var sources: SourceTable {
    var sources = table
    for input in usedInputs { sources.inputs[input]?.isUsed = true }
    // An export speaks for the sources that it has, and not for itself.
    for input in testimony.voice.inputs where !hasSpoken && !testimony.draft.feed.exported.isEmpty {
      sources.inputs[input] = testimony.draft.sources.inputs[input]
    }
    sources.prune()
    return sources
  }

  /// Joins the stored nodes that have turned out to be others.
  func joinNodes() throws {
    for index in Array(testimony.draft.survivors.absorbed.elements)
    where testimony.draft.nodes[index].marks.contains(.stored) {
      let survivor = testimony.draft.survivors[index]
      try open(survivor)
      try ledger.join(
        testimony.draft.nodes[index].key, into: testimony.keys[Int(survivor)],
        named: testimony.draft.nodes.name(survivor)?.string)
    }
  }

  /// The import may hide or show these, or end their merges. What else stays depends on that.
  func reviseEditedNodes() throws {
    let edited = keys.compactMap(testimony.node).filter(isEdited)
    for index in edited {
      try open(index)
      try ledger.change(testimony.keys[Int(index)]) { try revise(&$0) }
      done.insert(testimony.keys[Int(index)])
    }
    for index in edited { try restoreMerge(of: index) }
  }

  func commit() throws {
    let owners = try links.ownersOfLostLinks()
    try ledger.commit(
      owners.isEmpty ? keys : Set(keys).union(owners).sorted(),
      make: { [testimony] in testimony.node(withKey: $0).map(testimony.blankDossier) },
      revise: { if done.isEmpty || !done.contains($0.key) { try revise(&$0) } })
    try links.finish()
  }

  private func isEdited(_ index: NodeIndex) -> Bool {
    let marks = testimony.draft.nodes[index].marks
    guard marks.contains(.exported), let dossier = testimony.draft.exports.dossiers[index] else {
      return marks.contains(.edited) || ledger.isOpen(testimony.keys[Int(index)])
    }
    return marks.contains(.edited) || !dossier.edits.isEmpty || dossier.statements.isEmpty
  }

  private func open(_ index: NodeIndex) throws {
    guard !testimony.draft.nodes[index].marks.contains(.stored),
      !ledger.isOpen(testimony.keys[Int(index)])
    else { return }
    try ledger.add(testimony.blankDossier(of: index), isSettled: true)
  }

  private func revise(_ dossier: inout Dossier) throws {
    guard let index = testimony.node(withKey: dossier.key) else {
      return try links.dropLost(from: &dossier)
    }
    testimony.warm(after: index)
    let node = testimony.draft.nodes[index]
    let space = testimony.draft.nodes.spaces[node.space]
    (dossier.prefix, dossier.kind) = (space.prefixText, space.kind)
    dossier.isUnsettled = node.state.contains(.unsettled)
    try testimony.forEachMember(of: index) { try restore($0, in: &dossier) }
    addresses.apply(to: &dossier, of: index, testimony.draft)

    let newLinks = try testimony.links(of: index)
    let isRestored =
      node.marks.contains(.exported) && !node.marks.contains(.idSeen)
      && testimony.joined[index] == nil
    guard node.marks.contains(.named), !isRestored || !newLinks.isEmpty else {
      return try links.dropLost(from: &dossier)
    }
    try hear(testimony.allNews(of: index), newLinks, of: index, in: &dossier)
  }

  private func hear(
    _ news: [News], _ newLinks: [StatedList], of index: NodeIndex, in dossier: inout Dossier
  ) throws {
    let (source, node) = (testimony.voice.source, testimony.draft.nodes[index])
    let input = testimony.voice.input(node.input)
    let hasRecord = news.indices.contains { news[$0].hasRecord }
    let (owner, earlier) = (LinkRules.Owner(dossier), dossier[source])
    if !dossier.statements.isEmpty { links.countRepeats(of: newLinks, in: dossier) }
    try dossier.restate(as: source, from: input, hasRecord: hasRecord) { statement in
      try links.replace(in: &statement, of: owner, with: newLinks)
      if hasRecord { note(input, in: &statement) }
      if hasRecord, testimony.options.sync {
        try clearing.clear(&statement, lacking: news, of: node)
      }
      for news in news {
        try dropAttributes(namedForListsOf: news, from: &statement)
        try statement.hear(news)
      }
      if statement.fields.hasRecord { statement.position = node.position ?? statement.position }
    }
    hasSpoken = true
    if !usedInputs.contains(input), earlier?.input != input, let now = dossier[source],
      now.input == input || now.otherInputs.contains(input)
    {
      usedInputs.insert(input)
    }
    for list in newLinks {
      for link in list.links where link.input != input { usedInputs.insert(link.input) }
      usedInputs.insert(input)
    }
    guard !dossier.edits.isEmpty else { return }
    for news in news {
      try dossier.edits.yield(
        to: news, links: newLinks, hadRecord: earlier?.fields.hasRecord == true)
    }
    try noteHiddenChanges(in: dossier, since: earlier)
  }

  /// A record belongs to the first input that brings it, unless that is only a filter.
  private func note(_ input: InputKey, in statement: inout Statement) {
    guard statement.input != input else { return }
    let isFiltered = table.inputs[statement.input]?.form == .filter
    if !statement.fields.hasRecord || statement.isLoose
      || (isFiltered && table.inputs[input]?.form != .filter)
    {
      (statement.input, statement.otherInputs) = (input, [])
    } else if isFiltered, !statement.otherInputs.contains(input) {
      statement.otherInputs.append(input)
    }
  }

  /// An earlier import, which did not know a relation, kept its list as an attribute.
  private func dropAttributes(namedForListsOf news: News, from statement: inout Statement) throws {
    guard let stored = statement.fields.attributes, stored != news.recorded.attributes else {
      return
    }
    let named = news.lists.compactMap { relations[$0.relation] }.filter {
      $0.path == nil && !$0.isGuess
    }
    guard !named.isEmpty else { return }
    let names = Set(named.flatMap(\.plainKeys).map(\.loose))
    var members = try Members(stored)
    for (key, _) in members.all where names.contains(key.string.loose) { members[key] = nil }
    statement.fields.attributes = members.text
  }

  private func noteHiddenChanges(in dossier: Dossier, since earlier: Statement?) throws {
    guard let now = dossier[testimony.voice.source], now.fields != earlier?.fields else { return }
    for (field, pin) in dossier.edits.orderedFields where pin.isPinned {
      let (old, new) = try (earlier?.fields.value(of: field), now.fields.value(of: field))
      guard new != nil, new != old, new != pin.json else { continue }
      let character = GraphCharacter(
        id: dossier.id, kind: dossier.kind, name: now.fields.name?.string)
      testimony.draft.report.source.hiddenChanges.note(
        GraphChange(of: field.typed, from: old, to: new, in: character),
        always: testimony.options.listsEverything)
      testimony.draft.report.source.hiddenChangeCount += 1
    }
  }

  // MARK: Exports

  /// What the store has already wins over an export's edits.
  private func restore(_ index: NodeIndex, in dossier: inout Dossier) throws {
    guard let exported = testimony.exportedDossier(of: index, sources: table) else { return }
    let isNew = dossier.statements.isEmpty
    for var statement in exported.statements {
      if testimony.draft.nodes[index].marks.contains(.absorbed) {
        statement.fields.yieldName(
          to: testimony.draft.nodes.name(testimony.draft.survivors[index])?.string)
      }
      hasSpoken =
        hasSpoken
        || testimony.voice.inputs.contains(statement.input)
          && !exportedInputs.contains(statement.input)
      usedInputs.insert(statement.input)
      guard !isNew || dossier[statement.source] != nil else {
        dossier[statement.source] = statement
        continue
      }
      try dossier.restate(
        as: statement.source, from: statement.input,
        hasRecord: statement.fields.hasRecord && !statement.isLoose
      ) {
        try $0.restore(statement, besides: exportedInputs)
      }
    }
    if dossier.addresses.isEmpty { dossier.addresses = exported.addresses }
    dossier.isUnsettled = dossier.isUnsettled || (isNew && exported.isUnsettled)
    guard dossier.edits.merge == nil, !dossier.edits.isRemoved else { return }
    dossier.edits.isRemoved = exported.edits.isRemoved && dossier.edits.isEmpty
    dossier.edits.adopt(exported.edits)
  }

  private func restoreMerge(of index: NodeIndex) throws {
    let key = testimony.keys[Int(index)]
    guard let merge = testimony.draft.exports.dossiers[index]?.edits.merge,
      try ledger.dossier(key).edits.isEmpty,
      ledger.merged(into: key).isEmpty
    else { return }
    let keeper = ledger.keeper(of: testimony.keys[merge.keeper])
    guard keeper != key else { return }
    try ledger.change(key) {
      $0.edits.merge = Edits.Merge(keeper: keeper, order: merge.order, isPinned: merge.isPinned)
    }
  }
}
