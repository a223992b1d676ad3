import CharacterGraphSupport

/// All that one source says about one node. What the graph shows of a node has the same form.
struct Statement: Equatable {
  var source: SourceKey
  /// The file or the filter that brought it.
  var input: InputKey
  /// The other filters that have brought it, if `input` is one.
  var otherInputs: [InputKey] = []
  var knownBy = KnownBy.reference
  var fields = Fields()
  /// Its place among the source's records, if it has had one.
  var position: Int?
  /// In order of relation, so the studios come first.
  var lists: [StatedList] = []
  /// Orders the news about a node: the greater, the later. It is 0 while a node has one source.
  var stamp = 0
  /// The stamps of the fields that have changed since. An attribute's is under its key.
  var stamps: [NodeField: Int] = [:]

  /// Whether the first source to speak of the node takes it over.
  var isLoose: Bool { input == .nobody || input == .earlierFormat }

  var lastStamp: Int {
    let ofLists = lists.indices.reduce(stamp) { max($0, lists[$1].stamp) }
    return stamps.isEmpty ? ofLists : stamps.values.reduce(ofLists, max)
  }

  func stamp(of field: NodeField) -> Int { stamps.isEmpty ? stamp : stamps[field] ?? stamp }

  /// A list that it does not have is an empty one, and an empty one takes no room.
  subscript(relation: Int) -> StatedList {
    get { lists.list(of: relation) }
    set {
      let (index, isThere) = lists.place(of: relation)
      switch (isThere, newValue.isBlank) {
      case (true, true): lists.remove(at: index)
      case (true, false): lists[index] = newValue
      case (false, false): lists.insert(newValue, at: index)
      case (false, true): break
      }
    }
  }

  /// Changes each list, and drops those that are left blank.
  mutating func changeLists(_ change: (inout StatedList) throws -> Void) rethrows {
    for index in lists.indices { try change(&lists[index]) }
    lists.removeAll(where: \.isBlank)
  }

  /// Whether any edge to a node passes the test.
  @inline(__always)
  func hasEdge(where test: (Edge) throws -> Bool) rethrows -> Bool {
    try lists.contains {
      try !$0.isStudios && ($0.items.contains(where: test) || $0.links.contains(where: test))
    }
  }
}

extension [StatedList] {
  /// An empty one, if there is none. They must be in order of relation.
  func list(of relation: Int) -> StatedList {
    let (index, isThere) = place(of: relation)
    return isThere ? self[index] : StatedList(relation: relation)
  }

  fileprivate func place(of relation: Int) -> (index: Int, isThere: Bool) {
    let index = indices.partitionPoint { self[$0].relation >= relation }
    return (index, index < count && self[index].relation == relation)
  }
}

/// A node's edges of one relation, or its studios: a list's items and links, side by side.
struct StatedList: Equatable {
  /// The `relation` of a list of studios, whose targets are studios and not nodes.
  static let studios = -1

  var relation: Int
  var items: [Edge] = []
  var links: [Edge] = []
  /// Whether a record has stated the items, so that a mention no longer adds to them.
  var isStated = false
  /// Whether the items add to those of other sources.
  var adds = false
  /// The attribute that each edge adds up over its links.
  var sumKey: String?
  /// When the items last changed, as `Statement.stamp` counts.
  var stamp = 0

  var isStudios: Bool { relation == Self.studios }
  var isBlank: Bool { items.isEmpty && links.isEmpty && !isStated }

  /// Each pair's links, or its item if it has none, as the view `links` shows them.
  var linksByTarget: [NodeKey: [Edge]] {
    let shown = [items, links].map { edges in
      Dictionary(
        grouping: edges.map {
          Edge(
            target: $0.target, attributes: $0.attributes,
            form: $0.isUndirected ? .undirected : .directed)
        }, by: \.target)
    }
    return shown[0].merging(shown[1]) { $1 }
  }

  /// Puts it in the one form that its rows are read back in. An item keeps its first place and
  /// its first attributes, and the links of a pair stand together, in the order of their inputs.
  mutating func normalize() {
    let edges = items.isEmpty ? links : links.isEmpty ? items : items + links
    guard let firsts = edges.firstPlaces else { return }
    let itemCount = items.count
    for place in items.indices where items[firsts[place]].attributes == nil {
      items[firsts[place]].attributes = items[place].attributes
    }
    items = items.indices.compactMap { firsts[$0] == $0 ? items[$0] : nil }
    let ranks = links.indices.map { (firsts[itemCount + $0], links[$0].input) }
    guard ranks.indices.dropFirst().contains(where: { ranks[$0] < ranks[$0 - 1] }) else { return }
    links = links.indices.sorted { ranks[$0] < ranks[$1] }.map { links[$0] }
  }
}

/// An item of a list, or a link as one of its ends has it.
struct Edge: Equatable {
  enum Form: Int, CaseIterable {
    case item, directed, undirected
    /// An undirected link, from the end that was written second.
    case wayBack
  }

  var target: NodeKey
  var attributes: ExactText?
  var form = Form.item
  /// For a link: where it came from.
  var input = InputKey.nobody

  /// As `link.origin` has it.
  var origin: Int? { form == .item ? nil : input * 4 + form.rawValue }
  var isUndirected: Bool { form == .undirected || form == .wayBack }
}

extension [Edge] {
  /// For each edge, the place of the first that has its target. Nil if no two have one target.
  fileprivate var firstPlaces: [Int]? {
    var firsts: [Int]?
    var seen: [NodeKey: Int] = [:]
    withUnsafeBufferPointer { edges in
      for place in edges.indices {
        let target = edges[place].target
        var first = 0
        // Looking through a short list is quicker than hashing.
        if edges.count <= 48 {
          while edges[first].target != target { first += 1 }
        } else {
          first = seen[target] ?? place
          if first == place { seen[target] = place }
        }
        guard first != place else { continue }
        if firsts == nil { firsts = [Int](edges.indices) }
        firsts?[place] = first
      }
    }
    return firsts
  }
}
