import CharacterGraphSupport

/// For a sync: takes a field or a list from a record that lacks it, if other records of its kind have it,
/// or its table has such a column.
struct Clearing {
  /// What any record of one space has, or a header.
  private struct Stated {
    var state: NodeState = []
    var keys: Set<ExactText> = []
    var relations: Set<Int> = []
  }

  private let testimony: Testimony
  /// Found when a record first lacks something, which in most syncs none does.
  private var stated: [SpaceIndex: Stated]?
  /// What each table's header has.
  private let headers: [Int: Stated]

  init(_ testimony: Testimony) {
    self.testimony = testimony
    let relations = testimony.draft.catalog.relationsByKey.values
    let avatarKeys = testimony.options.avatar.map { [$0] } ?? Array(RecordSigns.avatarKeys)
    headers = testimony.draft.feed.columns.mapValues { names in
      let columns = Set(names.map(\.loose))
      func has(_ keys: [String]) -> Bool { keys.contains { columns.contains($0.loose) } }
      let lists = relations.filter { has([$0.path ?? $0.name]) }.map(\.key)
      return Stated(
        state: has(avatarKeys) ? .statedAvatar : [], keys: Set(names.map(ExactText.init)),
        relations: Set(lists + (has(["studio", "studios"]) ? [StatedList.studios] : [])))
    }
  }

  mutating func clear(_ statement: inout Statement, lacking news: [News], of node: Node) throws {
    let fields = news.flatMap { [$0.recorded, $0.mentioned] }
    let lostState = fields.reduce(statement.fields.state) { $0.subtracting($1.state) }
    if lostState.contains(.statedAvatar),
      try isStated(for: node, { $0.state.contains(.statedAvatar) })
    {
      statement.fields.avatar = nil
      statement.fields.state.remove(.statedAvatar)
    }
    if lostState.contains(.statedName), statement.fields.realName != nil,
      try isStated(for: node, { $0.state.contains(.statedName) })
    {
      statement.fields.name = nil
      statement.fields.state.remove(.statedName)
    }
    if let stored = statement.fields.attributes,
      !fields.contains(where: { $0.attributes == stored })
    {
      var members = try Members(stored)
      let kept = Set(try fields.flatMap { try Members($0.attributes).all.map(\.key) })
      for (key, _) in members.all
      where try !kept.contains(key) && isStated(for: node, { $0.keys.contains(key) }) {
        members[key] = nil
      }
      statement.fields.attributes = members.text
    }
    guard !testimony.options.append else { return }
    let listed = Set(news.flatMap(\.lists).filter { $0.isStated || $0.adds }.map(\.relation))
    try statement.changeLists { list in
      let relation = list.relation
      guard !listed.contains(relation), try isStated(for: node, { $0.relations.contains(relation) })
      else { return }
      (list.items, list.isStated, list.adds) = ([], false, false)
    }
  }

  private mutating func isStated(for node: Node, _ test: (Stated) -> Bool) throws -> Bool {
    try headers[Int(node.input)].map(test) == true || test(stated(in: node.space))
  }

  private mutating func stated(in space: SpaceIndex) throws -> Stated {
    if stated == nil {
      var found: [SpaceIndex: Stated] = [:]
      for index in testimony.draft.nodes.indices where testimony.draft.nodes[index].lastRecord != 0
      {
        let (news, space) = (try testimony.news(of: index), testimony.draft.nodes[index].space)
        found[space, default: Stated()].state.formUnion(news.recorded.state)
        found[space]?.keys.formUnion(try Members(news.recorded.attributes).all.map(\.key))
        found[space]?.relations.formUnion(news.lists.filter(\.isStated).map(\.relation))
      }
      stated = found
    }
    return stated?[space] ?? Stated()
  }
}
