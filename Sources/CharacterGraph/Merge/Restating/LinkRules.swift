import CharacterGraphSupport

/// Decides which of a source's links an import replaces.
///
/// A known file replaces its own, and a new one its source's. Rows replace those of their pairs, a
/// graph document those of its nodes, and a sync all. Each rule gives the same answer from both ends
/// of an undirected link, so none is ever left half.
struct LinkRules {
  struct Owner {
    let key: NodeKey
    let prefix: String
    let kind: NodeKind

    init(_ dossier: Dossier) { (key, prefix, kind) = (dossier.key, dossier.prefix, dossier.kind) }
  }

  private struct Pair: Hashable {
    let source: NodeKey
    let relation: Int
    let target: NodeKey
  }

  private let testimony: Testimony
  private let options: ImportOptions
  private let known: Set<InputKey>
  /// The relations of the new files, and of those among them that are graph documents.
  private var newRelations: Set<Int> = []
  private var newGraphRelations: Set<Int> = []
  private var knownGraphs: Set<InputKey> = []
  private var graphs: Set<InputKey> = []
  /// The input of each directed link. It is made if a stored undirected one may be its reverse.
  private var directed: [Pair: InputKey]?
  /// The kinds of the nodes that the links leave.
  private var kinds: Set<NodeKind> = []
  private var counts = (covered: 0, lost: 0, touched: 0, changed: 0, newPairs: 0)

  init(_ testimony: Testimony) {
    self.testimony = testimony
    (options, known) = (testimony.options, testimony.voice.known)
    for (index, scope) in testimony.draft.links.scopes {
      let input = testimony.voice.input(index)
      if scope.isGraph { graphs.insert(input) }
      guard !options.append else { continue }
      if known.contains(input) {
        if scope.isGraph { knownGraphs.insert(input) }
      } else {
        let relations = scope.relations.isEmpty ? [Relation.friendsKey] : scope.relations
        newRelations.formUnion(relations)
        if scope.isGraph { newGraphRelations.formUnion(relations) }
      }
    }
    guard options.sync, !newRelations.isEmpty else { return }
    kinds = Set(
      Set(testimony.draft.links.links.elements.lazy.map { testimony.draft.nodes[$0.source].space })
        .map { testimony.draft.nodes.spaces[$0].kind })
  }

  /// The nodes that may lose links though the import does not name them.
  func ownersOfLostLinks() throws -> [NodeKey] {
    let mayLose = options.sync ? !known.isEmpty || !newRelations.isEmpty : !graphs.isEmpty
    guard mayLose, !testimony.draft.nodes.isStoreEmpty, testimony.draft.exports.sources.isEmpty
    else { return [] }
    return try testimony.draft.nodes.store.ownersOfLinks(of: testimony.voice.source)
  }

  mutating func dropLost(from dossier: inout Dossier) throws {
    guard options.sync || !graphs.isEmpty, testimony.draft.exports.sources.isEmpty else { return }
    let owner = Owner(dossier)
    for index in dossier.statements.indices
    where dossier.statements[index].source == testimony.voice.source
      || dossier.statements[index].input == .earlierFormat
    {
      try replace(in: &dossier.statements[index], of: owner, with: [])
    }
  }

  /// - Parameter new: The import's links from the owner, by relation, and normalized.
  mutating func replace(in statement: inout Statement, of owner: Owner, with new: [StatedList])
    throws
  {
    guard !testimony.draft.links.scopes.isEmpty || options.sync else { return }
    for list in new { count(list.links) }
    var lists = new
    if !statement.lists.isEmpty {
      let relations = Set(new.map(\.relation))
      for list in statement.lists where !list.isStudios && !relations.contains(list.relation) {
        lists.append(StatedList(relation: list.relation))
      }
    }
    for new in lists {
      var list = statement[new.relation]
      if list.links != new.links || statement.input == .earlierFormat {
        try replace(
          in: &list, of: owner, with: new.links, isLoose: statement.input == .earlierFormat)
      } else {
        counts.covered += list.links.count
      }
      if !new.links.isEmpty {
        list.sumKey = new.sumKey ?? (list.links.count > new.links.count ? list.sumKey : nil)
      }
      statement[new.relation] = list
    }
  }

  /// Counts the links whose pair another source has a link for too.
  func countRepeats(of new: [StatedList], in dossier: Dossier) {
    for list in new {
      let others = dossier.statements.filter { $0.source != testimony.voice.source }
      let targets = Set(others.flatMap { $0[list.relation].links }.map(\.target))
      testimony.draft.report.source.repeatedLinks += list.links.count {
        $0.form != .wayBack && targets.contains($0.target)
      }
    }
  }

  /// When all nodes have been through it: throws if what was replaced looks like a mistake.
  func finish() throws {
    if options.sync, testimony.draft.links.scopes.values.contains(where: { !$0.isGraph }) {
      try Sync.check(removing: counts.lost, of: counts.covered, "edge", testimony)
    }
    guard !options.sync, !options.force, counts.newPairs > 0, counts.changed * 2 > counts.touched
    else { return }
    throw GraphError(
      .refused,
      "this looks like another network of the same nodes: it has new links, and would change or remove "
        + "\(Wording.grouped(counts.changed)) of the \(Wording.count(counts.touched, "stored link")) that it touches",
      advice: "To keep both, add \(.append). If it takes the other's place, add \(.sync).")
  }

  private mutating func replace(
    in list: inout StatedList, of owner: Owner, with new: [Edge], isLoose: Bool
  ) throws {
    guard !list.links.isEmpty || (isLoose && !list.items.isEmpty) else {
      counts.newPairs += new.count
      list.links = new
      return list.items.isEmpty ? () : list.normalize()
    }
    var arriving = Dictionary(grouping: new, by: \.target)
    var dropped: [NodeKey: [Edge]] = [:]
    func isDropped(_ old: Edge) throws -> Bool {
      guard try isReplaced(old, in: list.relation, of: owner, by: arriving[old.target] ?? []) else {
        return false
      }
      dropped[old.target, default: []].append(old)
      return true
    }
    // An edge from before there were links may have been one.
    let items = isLoose ? try list.items.filter { try !isDropped($0) } : list.items
    let stays = try list.links.map { try !isDropped($0) }
    let stored = Set(((isLoose ? list.items : []) + list.links).map(\.target))
    counts.newPairs += arriving.keys.count { !stored.contains($0) }
    for (target, old) in dropped {
      if let link = try inheriting(from: old, arriving[target] ?? []) { arriving[target] = [link] }
      try count(old, replacedBy: arriving[target] ?? [])
    }
    // A pair keeps its place, unless the input has replaced them all.
    var links: [Edge] = []
    for (old, stays) in stays.contains(true) ? Array(zip(list.links, stays)) : [] {
      links += stays ? [old] : arriving.removeValue(forKey: old.target) ?? []
    }
    for link in new { links += arriving.removeValue(forKey: link.target) ?? [] }
    (list.items, list.links) = (items, links)
    list.normalize()
  }

  private mutating func isReplaced(_ old: Edge, in relation: Int, of owner: Owner, by new: [Edge])
    throws -> Bool
  {
    var touching = new.map(\.input)
    if old.isUndirected,
      let input = directedInput(Pair(source: old.target, relation: relation, target: owner.key))
    {
      touching.append(input)
    }
    let isInGraph = isInGraph(owner.key) || (old.isUndirected && isInGraph(old.target))
    guard !known.contains(old.input) else {
      return options.sync || !touching.isEmpty || (isInGraph && knownGraphs.contains(old.input))
    }
    if touching.contains(where: { old.form == .item || (!options.append && !known.contains($0)) }) {
      return true
    }
    if isInGraph, newGraphRelations.contains(relation) { return true }
    return options.sync && newRelations.contains(relation) && owner.prefix == options.prefix
      && (old.isUndirected || kinds.contains(owner.kind))
  }

  /// A row sets the attributes that it has, and leaves the others to a sync.
  private func inheriting(from old: [Edge], _ new: [Edge]) throws -> Edge? {
    guard !options.sync, new.count == 1, var link = new.first, !graphs.contains(link.input) else {
      return nil
    }
    let earlier = old.filter { $0.form == .item || $0.isUndirected == link.isUndirected }
    guard earlier.count == 1, earlier[0].attributes != link.attributes else { return nil }
    var members = try Members(earlier[0].attributes)
    members.take(try Members(link.attributes)) { _, _, _ in true }
    link.attributes = members.text
    return link
  }

  private mutating func count(_ old: [Edge], replacedBy new: [Edge]) throws {
    counts.covered += old.count
    if new.isEmpty { counts.lost += old.count }
    let stated = Set(new.map(\.attributes))
    for link in old where !known.contains(link.input) {
      counts.touched += 1
      guard !stated.contains(link.attributes) else { continue }
      let (before, after) = (
        try Members(link.attributes).all, try new.first.map { try Members($0.attributes) }
      )
      if after == nil || !before.allSatisfy({ after?[$0.key] == $0.value }) { counts.changed += 1 }
    }
  }

  private func count(_ links: [Edge]) {
    var (repeats, mirrors) = (0, 0)
    for place in links.indices {
      let isRepeat = place > 0 && links[place - 1].target == links[place].target
      if links[place].form == .wayBack {
        mirrors += isRepeat ? 0 : 1
      } else {
        repeats += isRepeat ? 1 : 0
      }
    }
    testimony.draft.report.repeatedEdges += repeats
    testimony.draft.report.mirroredEdges += mirrors
  }

  private func isInGraph(_ key: NodeKey) -> Bool {
    !graphs.isEmpty
      && testimony.node(withKey: key).map { testimony.draft.nodes[$0].marks.contains(.inGraph) }
        == true
  }

  private mutating func directedInput(_ pair: Pair) -> InputKey? {
    if directed == nil {
      let (keys, voice) = (testimony.keys, testimony.voice)
      let pairs = testimony.draft.links.links.elements.lazy.filter { !$0.isUndirected }.map {
        (
          Pair(
            source: keys[Int($0.source)], relation: Int($0.relation), target: keys[Int($0.target)]),
          voice.input($0.input)
        )
      }
      directed = Dictionary(pairs, uniquingKeysWith: max)
    }
    return directed?[pair]
  }
}
