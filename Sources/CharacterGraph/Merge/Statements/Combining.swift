/// Works out what the graph shows of a node, from what its sources and its edits say.
///
/// For each field and list the latest news wins, and a record wins over a mention. A node that was
/// merged into it gives what it lacks. The edits lie above all that.
struct Combining {
  let hidden: HiddenNodes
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

  /// Whether `show` would give just the node's one statement, as it does for most.
  func showsAsStated(_ dossier: borrowing Dossier) throws -> Bool {
    try dossier.isOneStatement
      && !dossier.statements[0].lists.contains { try moves($0, of: dossier.key, in: dossier.key) }
  }

  /// What one node's sources say together. There must be at least one.
  static func combine(_ statements: [Statement]) throws -> Statement {
    guard statements.count > 1 else { return statements[0] }
    var shown = Statement(source: .nobody, input: .nobody)
    var relations: [Int] = []
    for statement in statements {
      shown.knownBy = min(shown.knownBy, statement.knownBy)
      if let position = statement.position {
        shown.position = min(position, shown.position ?? position)
      }
      for list in statement.lists { relations.append(list.relation) }
    }
    shown.fields = try fields(of: statements)
    relations.sort()
    for (place, relation) in relations.enumerated()
    where place == 0 || relations[place - 1] != relation {
      shown[relation] = combine(listsOf: relation, in: statements)
    }
    return shown
  }

  /// The fields of `combine`, which here may be given no statement.
  static func fields(of statements: [Statement]) throws -> Fields {
    guard statements.count > 1 else { return statements.first?.fields ?? Fields() }
    // A placeholder's name is only its id, which says nothing once the node is described.
    let isDescribed = statements.indices.contains { statements[$0].knownBy != .reference }
    let counted = statements.indices.filter { statements[$0].knownBy != .reference || !isDescribed }
    func rank(_ index: Int, _ field: NodeField) -> (Int, Int) {
      (statements[index].fields.hasRecord ? 1 : 0, statements[index].stamp(of: field))
    }
    func latest(_ field: NodeField, _ state: NodeState) -> Fields? {
      counted.lazy.filter { statements[$0].fields.state.contains(state) }
        .max { rank($0, field) < rank($1, field) }.map { statements[$0].fields }
    }
    var fields = Fields()
    for index in counted { fields.state.formUnion(statements[index].fields.state) }
    let name = latest(.name, .statedName)?.realName
    fields.name = name ?? latest(.name, .standInName)?.name
    if name != nil || fields.name == nil { fields.state.remove(.standInName) }
    fields.avatar = latest(.avatar, .statedAvatar)?.avatar

    let stating = counted.filter { statements[$0].fields.attributes != nil }
    fields.attributes = stating.first.flatMap { statements[$0].fields.attributes }
    guard stating.contains(where: { statements[$0].fields.attributes != fields.attributes }) else {
      return fields
    }
    var members = try Members()
    var ranks: [ExactText: (Int, Int)] = [:]
    for index in stating {
      members.take(try Members(statements[index].fields.attributes)) { key, _, _ in
        let rank = rank(index, .attribute([key.string]))
        guard ranks[key].map({ $0 < rank }) ?? true else { return false }
        ranks[key] = rank
        return true
      }
    }
    fields.attributes = members.text
    return fields
  }

  private static func combine(listsOf relation: Int, in statements: [Statement]) -> StatedList {
    let lists = statements.indices.map { statements[$0].lists.list(of: relation) }
    var shown = StatedList(relation: relation)
    shown.isStated = lists.contains { $0.isStated }
    let whole = lists.indices.lazy.filter { lists[$0].isStated && !lists[$0].adds }
    shown.items = whole.max { lists[$0].stamp < lists[$1].stamp }.map { lists[$0].items } ?? []
    for (index, list) in lists.enumerated() {
      let adds =
        list.adds || (list.isStudios && statements[index].fields.hasRecord && !list.isStated)
      if adds || !shown.isStated { shown.items += list.items }
      shown.links += list.links
      shown.sumKey = shown.sumKey ?? list.sumKey
    }
    shown.normalize()
    return shown
  }

  /// With each edge led to the node that shows its target.
  private func following(_ statement: Statement, of own: NodeKey, in keeper: NodeKey) throws
    -> Statement
  {
    var shown = statement
    for var list in statement.lists where try moves(list, of: own, in: keeper) {
      let relation = list.relation
      func moved(_ edge: Edge) throws -> Edge? {
        try target(of: edge, in: relation, of: own, in: keeper).map(edge.leading)
      }
      (list.items, list.links) = try (list.items.compactMap(moved), list.links.compactMap(moved))
      list.normalize()
      shown[relation] = list
    }
    return shown
  }

  private func moves(_ list: StatedList, of own: NodeKey, in keeper: NodeKey) throws -> Bool {
    func isMoved(_ edge: Edge) throws -> Bool {
      try target(of: edge, in: list.relation, of: own, in: keeper) != edge.target
    }
    return try !list.isStudios
      && (list.items.contains(where: isMoved) || list.links.contains(where: isMoved))
  }

  /// An edge between two merged nodes goes, and so does an undirected link that was unlinked from
  /// its other end.
  @inline(__always)
  private func target(of edge: Edge, in relation: Int, of own: NodeKey, in keeper: NodeKey) throws
    -> NodeKey?
  {
    guard let target = hidden.shownKey(edge.target), target != keeper || edge.target == own else {
      return nil
    }
    return try edge.isUndirected && isUnlinked(target, relation, keeper) ? nil : target
  }

  private func apply(_ edits: Edits, to shown: inout Statement, of key: NodeKey) throws {
    try shown.fields.set(edits.orderedFields.map { ($0.key, $0.value.json) })
    if let studios = edits.studios {
      shown[StatedList.studios] = StatedList(
        relation: StatedList.studios, items: studios.map { Edge(target: $0) }, isStated: true)
    }
    for (relation, links) in Dictionary(grouping: edits.links, by: \.relation) {
      var list = shown[relation]
      let unlinked = Set(
        links.filter { !$0.isLinked }.compactMap { hidden.shownKey($0.edge.target) })
      list.items.removeAll { unlinked.contains($0.target) }
      list.links.removeAll { unlinked.contains($0.target) }
      var edges = links.filter(\.isLinked).compactMap {
        hidden.shownKey($0.edge.target).map($0.edge.leading)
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
