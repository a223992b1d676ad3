import CharacterGraphSupport

/// What one import says about one node, before it is held against what its source said earlier.
struct News {
  var knownBy = KnownBy.reference
  var mentioned = Fields()
  /// It has `hasRecord` if there was a record.
  var recorded = Fields()
  /// Items only. A list that is neither stated nor adds is a mention's.
  var lists: [StatedList] = []

  var hasRecord: Bool { recorded.hasRecord }
}

extension News {
  init(_ statement: Statement) {
    self.init(knownBy: statement.knownBy, lists: statement.lists)
    if statement.fields.hasRecord {
      recorded = statement.fields
    } else {
      mentioned = statement.fields
    }
  }
}

// The merge rules within one source.

extension Statement {
  /// A record sets what it states. So does a mention until there is a record; then it only fills.
  mutating func hear(_ news: News) throws {
    // A placeholder is named by its id only for as long as nothing describes it.
    if knownBy == .reference, news.knownBy != .reference, fields.state.contains(.standInName) {
      (fields.name, fields.state) = (nil, fields.state.subtracting(.standInName))
    }
    if news.knownBy != .reference || (knownBy == .reference && fields.name == nil) {
      let isOpen = !fields.hasRecord
      try fields.take(news.recorded, overwriting: true)
      try fields.take(news.mentioned, overwriting: isOpen && !news.hasRecord)
    }
    knownBy = min(knownBy, news.knownBy)
    for list in news.lists { self[list.relation].take(list) }
  }

  /// Takes in another statement that has turned out to be about the same node, by the same source.
  /// Its fields win only if it had a record and this had none.
  mutating func absorb(_ other: Statement) throws {
    var news = News(other)
    if fields.hasRecord || !news.hasRecord {
      // As a mention after a record, which only fills.
      (news.mentioned, news.recorded) = (other.fields, Fields(state: .hasRecord))
    }
    news.lists.removeAll { $0.isStated && self[$0.relation].isStated }
    let hasRecord = fields.hasRecord || other.fields.hasRecord
    try hear(news)
    if !hasRecord { fields.state.remove(.hasRecord) }
    for list in other.lists where !list.links.isEmpty {
      var own = self[list.relation]
      (own.links, own.sumKey) = (own.links + list.links, own.sumKey ?? list.sumKey)
      own.normalize()
      self[list.relation] = own
    }
    if position == nil, other.position != nil { (position, input) = (other.position, other.input) }
  }
}

extension Fields {
  mutating func take(_ other: Fields, overwriting: Bool) throws {
    guard !other.isBlank else { return }
    guard !isBlank else {
      self = other
      return
    }
    takeName(of: other, overwriting: overwriting)
    if other.state.contains(.statedAvatar), overwriting || !state.contains(.statedAvatar) {
      avatar = other.avatar
    }
    state.formUnion(other.state.intersection([.statedAvatar, .hasRecord]))
    guard other.attributes != nil, other.attributes != attributes else { return }
    var members = try Members(attributes)
    members.take(try Members(other.attributes)) { _, own, _ in overwriting || own == nil }
    attributes = members.text
    try AttributeLog.requireWithinLimit(
      attributes?.string.utf8.count ?? 0, of: name?.string ?? "a node")
  }

  private mutating func takeName(of other: Fields, overwriting: Bool) {
    if other.state.contains(.statedName), overwriting || !state.contains(.statedName) {
      name = other.realName
      state = state.subtracting(.standInName).union(.statedName)
    }
    // A title or a label names only a node that has no name.
    guard other.state.contains(.standInName),
      name == nil ? other.hasRecord || !state.contains(.statedName) : overwriting && realName == nil
    else { return }
    name = other.name
    state.insert(.standInName)
  }

  /// For a node that becomes one with the bearer of `kept`: its own name must not respell that.
  mutating func yieldName(to kept: String?) {
    guard let kept else { return }
    if name?.string.folded == kept.folded {
      name = ExactText(kept)
    } else {
      state = state.subtracting(.statedName).union(name == nil ? [] : .standInName)
    }
  }
}

extension StatedList {
  fileprivate mutating func take(_ other: StatedList) {
    if other.isStated {
      (items, isStated, adds) = (other.items, true, other.adds)
    } else if other.adds || !isStated {
      items += other.items
      adds = adds || (other.adds && !other.items.isEmpty)
    }
    // A list of studios that no record has stated adds anyway.
    if isStudios { adds = false }
    normalize()
  }
}

extension Dossier {
  /// Changes what a source says, and stamps whatever differs afterwards as the latest news.
  ///
  /// - Parameter hasRecord: Whether the source has a record of it, and so takes over what is loose.
  @inline(__always)
  mutating func restate(
    as source: SourceKey, from input: InputKey, hasRecord: Bool,
    _ change: (inout Statement) throws -> Void
  ) throws {
    var new = Statement(source: source, input: input)
    guard !statements.isEmpty else {
      try change(&new)
      return statements.append(consume new)
    }
    let (old, stamp) = (self[source], nextStamp)
    new = old ?? new
    for loose in statements
    where loose.isLoose && loose.source != source && !new.isLoose
      && (hasRecord || !loose.fields.hasRecord)
    {
      self[loose.source] = nil
      if old == nil { (new, new.source) = (loose, source) } else { try new.absorb(loose) }
    }
    try change(&new)
    if new.isLoose, new.input != old?.input { new.input = input }
    guard new != old else { return }
    if statements.count > 1 || place(of: source) == nil && !statements.isEmpty {
      try new.stampNews(since: old, stamp)
    }
    self[source] = new
  }
}

extension Statement {
  fileprivate mutating func stampNews(since old: Statement?, _ now: Int) throws {
    for index in lists.indices {
      let earlier = old?[lists[index].relation]
      if lists[index].items != earlier?.items || lists[index].isStated != earlier?.isStated {
        lists[index].stamp = now
      }
    }
    guard let old, old.fields.hasRecord == fields.hasRecord else {
      (stamp, stamps) = (now, [:])
      return
    }
    let changed = fields.state.symmetricDifference(old.fields.state)
    if fields.name != old.fields.name || changed.contains(.statedName) { stamps[.name] = now }
    if fields.avatar != old.fields.avatar || changed.contains(.statedAvatar) {
      stamps[.avatar] = now
    }
    guard fields.attributes != old.fields.attributes else { return }
    let earlier = try Members(old.fields.attributes)
    for (key, value) in try Members(fields.attributes).all
    where earlier[key]?.hasSameBytes(as: value) != true {
      stamps[.attribute([key.string])] = now
    }
  }
}

extension Edits {
  /// Drops the edits that are not pinned, and whose field or edge an import has now stated.
  mutating func yield(to news: News, links: [StatedList], hadRecord: Bool) throws {
    guard !isEmpty else { return }
    if merge?.isPinned == false { merge = nil }
    var stated = news.recorded
    try stated.take(news.mentioned, overwriting: false)
    if hadRecord, !news.hasRecord { stated = Fields() }
    let members = try Members(hadRecord ? news.recorded.attributes : stated.attributes)
    fields = fields.filter { field, value in
      switch field {
      case _ where value.isPinned: true
      case .name: stated.state.isDisjoint(with: [.statedName, .standInName])
      case .avatar: !stated.state.contains(.statedAvatar)
      case .attribute(let path): members[ExactText(path[0])] == nil
      }
    }
    for list in news.lists + links {
      if list.isStudios, list.isStated { studios = nil }
      let targets = Set((list.items + list.links).map(\.target))
      self.links.removeAll {
        !$0.isPinned && $0.relation == list.relation && !$0.edge.isUndirected
          && (list.isStated || targets.contains($0.edge.target))
      }
    }
  }
}
