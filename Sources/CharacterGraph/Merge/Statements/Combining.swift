/// Works out what the graph shows of a node, from what its sources and its edits say.
///
/// For each field and list the latest news wins, and a record wins over a mention. A node that was
/// merged into it gives what it lacks. The edits lie above all that.
struct Combining {
  /// The node that shows the one with a key: itself, its keeper, or none if it is hidden.
  let shownKey: (NodeKey) -> NodeKey?
  /// Whether an edit of the first node keeps its edge of a relation to the second away.
  let isUnlinked: (NodeKey, Int, NodeKey) throws -> Bool

  /// - Parameter merged: The nodes that were merged into it, the earliest first.
  func show(_ keeper: Dossier, with merged: [Dossier] = []) throws -> Statement {
    var shown = try following(Self.combine(keeper.statements), of: keeper.key, in: keeper.key)
    for other in merged where !other.statements.isEmpty {
      try shown.fill(from: following(Self.combine(other.statements), of: other.key, in: keeper.key))
    }
    if !keeper.edits.isEmpty { try apply(keeper.edits, to: &shown, of: keeper.key) }
    return shown
  }

  /// What one node's sources say together. There must be at least one.
  static func combine(_ statements: [Statement]) throws -> Statement {
    guard statements.count > 1 else { return statements[0] }
    var shown = Statement(source: .nobody, input: .nobody)
    shown.knownBy = statements.lazy.map(\.knownBy).min() ?? .reference
    shown.position = statements.lazy.compactMap(\.position).min()
    // A placeholder's name is only its id, which says nothing once the node is described.
    let described = statements.filter { $0.knownBy != .reference || shown.knownBy == .reference }
    shown.fields = try combineFields(of: described)
    for relation in Set(statements.lazy.flatMap(\.lists).map(\.relation)).sorted() {
      shown[relation] = combine(statements.map { ($0[relation], $0.fields.hasRecord) })
    }
    return shown
  }

  private static func combineFields(of statements: [Statement]) throws -> Fields {
    func rank(_ statement: Statement, _ field: NodeField) -> (Int, Int) {
      (statement.fields.hasRecord ? 1 : 0, statement.stamp(of: field))
    }
    func latest(_ field: NodeField, where states: (Fields) -> Bool) -> Fields? {
      statements.filter { states($0.fields) }.max { rank($0, field) < rank($1, field) }?.fields
    }
    var fields = Fields()
    for statement in statements { fields.state.formUnion(statement.fields.state) }
    let name = latest(.name) { $0.state.contains(.statedName) }?.realName
    fields.name = name ?? latest(.name) { $0.state.contains(.standInName) }?.name
    if name != nil || fields.name == nil { fields.state.remove(.standInName) }
    fields.avatar = latest(.avatar) { $0.state.contains(.statedAvatar) }?.avatar

    let stating = statements.filter { $0.fields.attributes != nil }
    fields.attributes = stating.first?.fields.attributes
    guard stating.contains(where: { $0.fields.attributes != fields.attributes }) else {
      return fields
    }
    var members = try Members()
    var ranks: [ExactText: (Int, Int)] = [:]
    for statement in stating {
      members.take(try Members(statement.fields.attributes)) { key, _, _ in
        let rank = rank(statement, .attribute([key.string]))
        guard ranks[key].map({ $0 < rank }) ?? true else { return false }
        ranks[key] = rank
        return true
      }
    }
    fields.attributes = members.text
    return fields
  }

  private static func combine(_ lists: [(list: StatedList, hasRecord: Bool)]) -> StatedList {
    var shown = StatedList(relation: lists[0].list.relation)
    shown.isStated = lists.contains(where: \.list.isStated)
    let whole = lists.lazy.map(\.list).filter { $0.isStated && !$0.adds }
    shown.items = whole.max { $0.stamp < $1.stamp }?.items ?? []
    for (list, hasRecord) in lists {
      let adds = list.adds || (list.isStudios && hasRecord && !list.isStated)
      if adds || !shown.isStated { shown.items += list.items }
      shown.links += list.links
      shown.sumKey = shown.sumKey ?? list.sumKey
    }
    shown.normalize()
    return shown
  }

  /// With each edge led to the node that shows its target. One between two merged nodes goes, and so
  /// does an undirected link that was unlinked from its other end.
  private func following(_ statement: Statement, of own: NodeKey, in keeper: NodeKey) throws
    -> Statement
  {
    func target(of edge: Edge, in relation: Int) throws -> NodeKey? {
      guard let target = shownKey(edge.target), target != keeper || edge.target == own else {
        return nil
      }
      return try edge.isUndirected && isUnlinked(target, relation, keeper) ? nil : target
    }
    var shown = statement
    for var list in statement.lists where !list.isStudios {
      let relation = list.relation
      func isMoved(_ edge: Edge) throws -> Bool {
        try target(of: edge, in: relation) != edge.target
      }
      func moved(_ edge: Edge) throws -> Edge? {
        try target(of: edge, in: relation).map(edge.leading)
      }
      guard try list.items.contains(where: isMoved) || list.links.contains(where: isMoved) else {
        continue
      }
      (list.items, list.links) = try (list.items.compactMap(moved), list.links.compactMap(moved))
      list.normalize()
      shown[relation] = list
    }
    return shown
  }

  private func apply(_ edits: Edits, to shown: inout Statement, of key: NodeKey) throws {
    try shown.fields.set(edits.orderedFields.map { ($0.key, $0.value.json) })
    if let studios = edits.studios {
      shown[StatedList.studios] = StatedList(
        relation: StatedList.studios, items: studios.map { Edge(target: $0) }, isStated: true)
    }
    for (relation, links) in Dictionary(grouping: edits.links, by: \.relation) {
      var list = shown[relation]
      let unlinked = Set(links.filter { !$0.isLinked }.compactMap { shownKey($0.edge.target) })
      list.items.removeAll { unlinked.contains($0.target) }
      list.links.removeAll { unlinked.contains($0.target) }
      var edges = links.filter(\.isLinked).compactMap {
        shownKey($0.edge.target).map($0.edge.leading)
      }
      edges.removeAll { $0.form == .wayBack && $0.target == key }
      list.add(byHand: edges)
      shown[relation] = list
    }
  }
}

extension Edge {
  fileprivate func leading(to target: NodeKey) -> Edge {
    Edge(target: target, attributes: attributes, form: form, input: input)
  }
}

extension StatedList {
  /// A link with no attributes adds nothing to a pair that is joined that way already. One that has
  /// some takes the place of the links that it would repeat.
  fileprivate mutating func add(byHand edges: [Edge]) {
    var joined = Set((items + links).map(\.target))
    var joinedBothWays = Set(links.filter(\.isUndirected).map(\.target))
    for var edge in edges {
      let isJoined = !joined.insert(edge.target).inserted
      let isRepeat = edge.isUndirected ? !joinedBothWays.insert(edge.target).inserted : isJoined
      guard edge.attributes != nil || !isRepeat else { continue }
      let place = isJoined ? links.firstIndex { $0.target == edge.target } : nil
      if isJoined, edge.attributes != nil {
        links.removeAll { $0.target == edge.target && (edge.isUndirected || !$0.isUndirected) }
        for index in items.indices where items[index].target == edge.target {
          items[index].attributes = nil
        }
      }
      if edge.attributes?.string == "{}" { edge.attributes = nil }
      links.insert(edge, at: place ?? links.count)
    }
    normalize()
  }
}

extension Statement {
  /// Gains the other's edges, the fields that it lacks or has as null, and its studios if it has none.
  fileprivate mutating func fill(from other: Statement) throws {
    if fields.name == nil || (fields.realName == nil && other.fields.realName != nil) {
      fields.name = other.fields.name
      fields.state.remove(.standInName)
      fields.state.formUnion(other.fields.state.intersection([.statedName, .standInName]))
    }
    fields.avatar = fields.avatar ?? other.fields.avatar
    fields.state.formUnion(other.fields.state.intersection([.hasRecord, .statedAvatar]))
    var members = try Members(fields.attributes)
    members.take(try Members(other.fields.attributes)) { _, own, new in
      own ?? "null" == "null" && new != "null"
    }
    fields.attributes = members.text
    position = position ?? other.position
    for list in other.lists {
      var own = self[list.relation]
      guard !list.isStudios || own.items.isEmpty else { continue }
      (own.items, own.links) = (own.items + list.items, own.links + list.links)
      (own.isStated, own.sumKey) = (own.isStated || list.isStated, own.sumKey ?? list.sumKey)
      own.normalize()
      self[list.relation] = own
    }
  }
}
