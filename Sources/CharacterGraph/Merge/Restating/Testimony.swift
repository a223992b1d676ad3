import CharacterGraphSupport

/// A finished draft, read out a node at a time as plain values, with the store's keys in them.
final class Testimony {
  var draft: Draft
  let voice: Voice
  let options: ImportOptions
  /// The key of each node, or of the one that it became. 0 for a guess that fit nobody.
  private(set) var keys: [NodeKey] = []
  /// The nodes that became each survivor.
  private(set) var joined: [NodeIndex: [NodeIndex]] = [:]
  /// The greatest position that the source's records had before.
  let lastPosition: Int
  private var storedNodes: [NodeKey: NodeIndex] = [:]
  private var newNodes: [NodeIndex] = []
  private var firstNewKey = NodeKey.max
  /// Whether each link counts as 1 in a sum, since none has the number.
  private var countsLinks = false
  /// Storing what `warm` reads keeps the compiler from dropping it.
  private var warmed = 0

  init(_ draft: consuming Draft, _ voice: Voice, keysFrom ledger: Ledger) throws {
    let taken = draft.nodes.isStoreEmpty ? 0...0 : try draft.nodes.store.positionRange()
    lastPosition = taken.upperBound
    options = draft.options
    draft.nodes.endFinding()
    draft.feed.place(in: &draft.nodes, draft.survivors, taken: taken, isWhole: options.sync)
    draft.links.group(draft.survivors, nodeCount: draft.nodes.indices.count)
    self.draft = draft
    self.voice = voice
    assignKeys(from: ledger)
    if let key = options.sum {
      countsLinks = try !self.draft.links.links.elements.contains {
        try Members(ExactText?(self.draft.lists.attributes[$0.attributes])).all.contains {
          $0.key.string.loose == key.loose
        }
      }
    }
  }

  /// The node that has a key, if the import has met it.
  func node(withKey key: NodeKey) -> NodeIndex? {
    guard key >= firstNewKey else { return storedNodes[key] }
    return key - firstNewKey < newNodes.count ? newNodes[key - firstNewKey] : nil
  }

  /// The keys of the nodes that may change, in ascending order.
  var changedKeys: [NodeKey] {
    let stored = storedNodes.filter { _, index in
      let marks = draft.nodes[index].marks
      // To be listed again by the one source that has it is no news.
      let isRepeat = marks.contains(.own) && draft.links.scopes.isEmpty && joined[index] == nil
      return !marks.isDisjoint(
        with: isRepeat ? [.touched, .described] : [.touched, .named, .described])
    }
    return stored.keys.sorted() + newNodes.indices.map { firstNewKey + $0 }
  }

  func blankDossier(of index: NodeIndex) -> Dossier {
    Dossier(key: keys[Int(index)], id: draft.nodes.id(index).owned)
  }

  /// The nodes that are now one, in the order in which what is said of them counts.
  @inline(__always)
  func forEachMember(of index: NodeIndex, _ body: (NodeIndex) throws -> Void) rethrows {
    guard !joined.isEmpty, let others = joined[index] else { return try body(index) }
    try (others + [index]).sorted { draft.nodes[$0].lastRecord < draft.nodes[$1].lastRecord }
      .forEach(body)
  }

  /// Brings the edges of the nodes that come next into the processor's cache.
  ///
  /// Reading one node's waits for three loads in a row. These loops have many under way at once.
  func warm(after index: NodeIndex) {
    guard index % 16 == 0 else { return }
    let nodes = (index..<index &+ 16).clamped(to: draft.nodes.indices)
    var (targets, sum) = ([NodeIndex](), 0)
    targets.reserveCapacity(256)
    let lists = nodes.map { draft.nodes[$0].firstList }.filter {
      $0 != .none && draft.lists[$0].relation != PendingList.studios
    }
    for list in lists { sum &+= Int(draft.lists.items(list).first?.target ?? 0) }
    for list in lists {
      for item in draft.lists.items(list).prefix(16) { targets.append(item.target) }
    }
    draft.links.appendTargets(from: nodes, to: &targets)
    warmed = targets.reduce(sum) { [keys] in $0 &+ keys[Int($1)] }
  }

  /// All that is said of a node and of those that became it, in the order in which it counts.
  func allNews(of index: NodeIndex) throws -> [News] {
    var all: [News] = []
    try forEachMember(of: index) { if let news = try earlyNews(of: $0) { all.append(news) } }
    try forEachMember(of: index) { all.append(try news(of: $0)) }
    return all
  }

  /// What mentions set before its first record, if anything.
  private func earlyNews(of index: NodeIndex) throws -> News? {
    var fields = Fields(attributes: ExactText?(try draft.nodes.attributes(.early, of: index)))
    if draft.nodes[index].marks.contains(.avatarIsEarly) {
      fields.setAvatar(ExactText?(draft.nodes.avatar(index)))
    }
    return fields.isBlank ? nil : News(knownBy: .name, mentioned: fields)
  }

  /// What the records, mentions and references say. An export's dossier is not among it.
  func news(of index: NodeIndex) throws -> News {
    let node = draft.nodes[index]
    var news = News(
      knownBy: node.marks.contains(.idSeen)
        ? .id : node.marks.contains(.described) ? .name : .reference)
    if node.marks.contains(.exported), !node.marks.contains(.idSeen) { return News() }
    news.recorded.attributes = ExactText?(try draft.nodes.attributes(.stated, of: index))
    news.mentioned.attributes = ExactText?(try draft.nodes.attributes(.fillers, of: index))
    if node.lastRecord != 0 { news.recorded.state = .hasRecord }

    var name = name(of: index)
    let isJoined = node.marks.contains(.absorbed)
    if isJoined { name.yieldName(to: draft.nodes.name(draft.survivors[index])?.string) }
    let isRecords =
      !isJoined
      && (node.marks.contains(.stored) ? node.marks.contains(.nameSet) : news.hasRecord)
    if isRecords { news.recorded.setName(from: name) } else { news.mentioned.setName(from: name) }

    if node.state.contains(.statedAvatar), !node.marks.contains(.avatarIsEarly) {
      let avatar = ExactText?(draft.nodes.avatar(index))
      if node.marks.contains(.avatarSet) {
        news.recorded.setAvatar(avatar)
      } else {
        news.mentioned.setAvatar(avatar)
      }
    }
    // With no record, all of it is the word of mentions.
    if !news.hasRecord {
      try news.mentioned.take(news.recorded, overwriting: true)
      news.recorded = Fields()
    }
    var list = node.firstList
    while list != .none {
      news.lists.append(items(of: list))
      list = draft.lists[list].next
    }
    return news
  }

  /// The links that leave a node, by relation.
  func links(of index: NodeIndex) throws -> [StatedList] {
    var lists: [StatedList] = []
    var places: [Int32: Int] = [:]
    let count = draft.links.places(from: index..<index + 1).count
    try draft.links.forEachLink(from: index) { link, target, form in
      var place = lists.count - 1
      if place < 0 || lists[place].relation != link.relation {
        if place >= 0 { places[Int32(lists[place].relation)] = place }
        place = places[link.relation] ?? lists.count
        if place == lists.count {
          lists.append(StatedList(relation: Int(link.relation), sumKey: options.sum))
          if place == 0 { lists[0].links.reserveCapacity(count) }
        }
      }
      var attributes = ExactText?(draft.lists.attributes[link.attributes])
      if countsLinks, let key = options.sum {
        var members = try Members(attributes)
        members[ExactText(key)] = "1"
        attributes = members.text
      }
      lists[place].links.append(
        Edge(
          target: keys[Int(target)], attributes: attributes, form: form,
          input: voice.input(link.input)))
    }
    for place in lists.indices { lists[place].normalize() }
    return lists
  }

  /// What an export has for a node, with the store's keys in it.
  func exportedDossier(of index: NodeIndex, sources: SourceTable) -> Dossier? {
    guard draft.nodes[index].marks.contains(.exported), var dossier = draft.exports.dossiers[index]
    else { return nil }
    let own = voice.input(draft.nodes[index].input)
    dossier.statements = dossier.statements.map { exported in
      var statement = exported
      statement.input = exported.input == ExportBatch.ownInput ? own : exported.input
      statement.source = sources.source(of: statement.input)
      statement.position =
        exported.position.map { lastPosition + $0 * Feed.stride }
        ?? (exported.fields.hasRecord ? draft.nodes[draft.survivors[index]].position : nil)
      statement.lists = []
      for var list in exported.lists {
        for place in list.items.indices where !list.isStudios {
          list.items[place].target = keys[list.items[place].target]
        }
        for place in list.links.indices {
          list.links[place].target = keys[list.links[place].target]
          if sources.source(of: list.links[place].input) != statement.source
            || list.links[place].input <= .earlierFormat
          {
            list.links[place].input = statement.input
          }
        }
        if options.append, !list.isStudios { (list.isStated, list.adds) = (false, true) }
        list.normalize()
        statement[list.relation] = list
      }
      return statement
    }
    for place in dossier.edits.links.indices {
      dossier.edits.links[place].edge.target = keys[dossier.edits.links[place].edge.target]
    }
    if let keeper = dossier.edits.merge?.keeper { dossier.edits.merge?.keeper = keys[keeper] }
    return dossier
  }

  private func name(of index: NodeIndex) -> Fields {
    let node = draft.nodes[index]
    guard node.marks.contains(.stored) else {
      return Fields(
        name: ExactText?(draft.nodes.name(index)),
        state: node.state.intersection([.statedName, .standInName]))
    }
    guard node.statedNameState.isEmpty,
      node.marks.contains(.inGraph) || !node.marks.contains(.described),
      let id = draft.nameInID(index)
    else {
      return Fields(name: ExactText?(draft.nodes.statedName(index)), state: node.statedNameState)
    }
    return Fields(name: ExactText(id), state: .standInName)
  }

  private func items(of list: ListIndex) -> StatedList {
    let pending = draft.lists[list]
    var stated = StatedList(
      relation: pending.relation, isStated: pending.isStated,
      adds: pending.alwaysAdds && !pending.isStated)
    stated.items.reserveCapacity(pending.items.count)
    for item in draft.lists.items(list) {
      let target = stated.isStudios ? Int(item.target) : keys[Int(item.target)]
      guard target != 0 || stated.isStudios else { continue }
      stated.items.append(
        Edge(target: target, attributes: ExactText?(draft.lists.attributes[item.attributes])))
    }
    return stated
  }

  /// New nodes get the next keys, in order of appearance.
  private func assignKeys(from ledger: Ledger) {
    for index in Array(draft.feed.exported.elements) + draft.nodes.indices
    where !draft.nodes[index].marks.contains(.absorbed) {
      if draft.nodes[index].marks.contains(.stored) {
        storedNodes[draft.nodes[index].key] = index
      } else if draft.nodes[index].key == 0 {
        draft.nodes[index].key = ledger.newKey()
        firstNewKey = min(firstNewKey, draft.nodes[index].key)
        newNodes.append(index)
      }
    }
    keys = draft.nodes.indices.map { draft.nodes[draft.survivors[$0]].key }
    for index in draft.survivors.absorbed.elements where keys[Int(index)] != 0 {
      joined[draft.survivors[index], default: []].append(index)
    }
  }
}

extension Fields {
  fileprivate mutating func setName(from other: Fields) {
    name = other.name
    state.formUnion(other.state)
  }

  fileprivate mutating func setAvatar(_ text: ExactText?) {
    avatar = text
    state.insert(.statedAvatar)
  }
}
