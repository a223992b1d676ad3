import CharacterGraphSupport

/// A list's place in a `ListTable`.
struct ListIndex: Hashable, BitwiseCopyable {
  static let none = ListIndex(rawValue: .max)

  let rawValue: UInt32
}

/// One edge of a list.
struct ListItem: BitwiseCopyable {
  var target: NodeIndex
  var attributes: TextTable.Index = 0
}

/// What an import says of one character's list for one relation, or of its studios.
struct PendingList: BitwiseCopyable {
  /// The `relation` of a list of studios, whose targets are studio keys and not nodes.
  static let studios = StatedList.studios

  /// In document order, perhaps with repeats.
  var items = Slot()
  /// Twice its relation, plus 1 if it has only what mentions list.
  let rank: Int32
  let owner: NodeIndex
  /// The owner's next list, in order of rank.
  var next: ListIndex
  /// Repeats are next taken out when its length is two to this power.
  var repeatLimit: UInt8 = 5
  /// Whether a record has stated them, so that they take the place of the stored ones.
  var isStated = false
  /// Whether they were added in a way that a stated list does not refuse.
  var alwaysAdds = false

  var relation: Int { Int(rank >> 1) }
}

/// The lists that an import has touched.
struct ListTable: ~Copyable {
  private var lists = FlatArray<PendingList>()
  private var pool = Pool<ListItem>()
  /// The edges' attributes.
  var attributes = TextTable()
  /// Where the last search ended, since a node may have thousands of lists.
  private var recent = ListIndex.none

  subscript(index: ListIndex) -> PendingList {
    @inline(__always) _read { yield lists[Int(index.rawValue)] }
    @inline(__always) _modify { yield &lists[Int(index.rawValue)] }
  }

  /// Valid until any list grows.
  func items(_ list: ListIndex) -> UnsafeMutableBufferPointer<ListItem> { pool[self[list].items] }

  /// Finds a character's list, or starts one that changes nothing.
  mutating func list(
    of owner: NodeIndex, relation: Int, ofMentions: Bool, in nodes: inout NodeTable
  ) -> ListIndex {
    let rank = Int32(relation * 2 + (ofMentions ? 1 : 0))
    var previous = ListIndex.none
    var next = nodes[owner].firstList
    if recent != .none, self[recent].owner == owner, self[recent].rank <= rank {
      next = recent
    }
    while next != .none, self[next].rank <= rank {
      if self[next].rank == rank { return next }
      (previous, next) = (next, self[next].next)
    }
    let index = ListIndex(rawValue: UInt32(lists.count))
    lists.append(
      PendingList(rank: rank, owner: owner, next: next))
    if previous == .none { nodes[owner].firstList = index } else { self[previous].next = index }
    recent = index
    return index
  }

  /// Empties a list, as a record does that states it.
  mutating func restate(_ list: ListIndex) {
    self[list].items.truncate(to: 0)
    self[list].isStated = true
  }

  /// An edge keeps its first place in the list, and the first attributes that it is given.
  @inline(__always)
  mutating func append(_ item: ListItem, to list: ListIndex) {
    pool.append(item, to: &lists[Int(list.rawValue)].items)
    // Mentions repeat the same list many times over, which must not take memory each time.
    if self[list].items.count >= 1 << self[list].repeatLimit {
      removeRepeats(list)
      if self[list].items.count * 2 > 1 << self[list].repeatLimit { self[list].repeatLimit += 1 }
    }
  }

  private mutating func removeRepeats(_ list: ListIndex) {
    let items = items(list)
    var places: [NodeIndex: Int] = [:]
    var count = 0
    for item in items {
      // Looking back through a short list is quicker than hashing.
      let isShort = items.count <= 64
      let place =
        isShort ? items[..<count].firstIndex { $0.target == item.target } : places[item.target]
      if let place {
        if items[place].attributes == 0 { items[place].attributes = item.attributes }
        continue
      }
      if !isShort { places[item.target] = count }
      items[count] = item
      count += 1
    }
    self[list].items.truncate(to: count)
  }
}
