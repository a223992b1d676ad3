import CharacterGraphSupport

/// For a sync: takes a field or a list from a record that lacks it, if other records of its kind have it.
struct Clearing {
  /// What any record of one space has.
  private struct Stated {
    var state: NodeState = []
    var keys: Set<ExactText> = []
    var relations: Set<Int> = []
  }

  private let testimony: Testimony
  /// Found when a record first lacks something, which in most syncs none does.
  private var stated: [SpaceIndex: Stated]?

  init(_ testimony: Testimony) { self.testimony = testimony }

  mutating func clear(_ statement: inout Statement, lacking news: [News], in space: SpaceIndex)
    throws
  {
    let fields = news.flatMap { [$0.recorded, $0.mentioned] }
    let lostState = fields.reduce(statement.fields.state) { $0.subtracting($1.state) }
    if lostState.contains(.statedAvatar), try stated(in: space).state.contains(.statedAvatar) {
      statement.fields.avatar = nil
      statement.fields.state.remove(.statedAvatar)
    }
    if lostState.contains(.statedName), statement.fields.realName != nil,
      try stated(in: space).state.contains(.statedName)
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
      where try !kept.contains(key) && stated(in: space).keys.contains(key) {
        members[key] = nil
      }
      statement.fields.attributes = members.text
    }
    guard !testimony.options.append else { return }
    let listed = Set(news.flatMap(\.lists).filter { $0.isStated || $0.adds }.map(\.relation))
    try statement.changeLists { list in
      guard !listed.contains(list.relation), try stated(in: space).relations.contains(list.relation)
      else { return }
      (list.items, list.isStated, list.adds) = ([], false, false)
    }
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
