import CharacterGraphSupport

/// The nodes that an import has met, each once. Who a stored one is is read when it is first met,
/// so that a small import into a large store stays small.
struct NodeTable: ~Copyable {
  let store: any StoredGraph
  let isStoreEmpty: Bool
  var spaces: SpaceTable
  /// The names that stored nodes have given up, which may now have one bearer left.
  private(set) var formerNames: [NameKey] = []
  /// The index of the input that is being read.
  var input: UInt32 = 0
  private var nodes = FlatArray<Node>()
  private var text = Pool<UInt8>()
  private var attributeLogs: AttributeTable
  private var storedAttributes = Slot()
  /// For stored nodes, whose `name` may be another source's: the names that the input gives them.
  private var statedNames = FlatArray<Slot>()
  /// For the nodes that were merged by hand: the key of each one's keeper.
  private var keepers: [NodeIndex: NodeKey] = [:]
  private var ids = IDIndex()
  private var upcoming = FlatArray<UInt32>()
  /// Made when a name is first looked up. An import with ids throughout never pays for it.
  private var directory: NameDirectory?

  init(_ store: any StoredGraph, prefix: String) throws {
    let lastKey = try store.lastKey()
    self.store = store
    isStoreEmpty = lastKey == 0
    spaces = SpaceTable(prefix: prefix)
    attributeLogs = AttributeTable(folder: store.scratchFolder)
  }

  var indices: Range<NodeIndex> { 0..<NodeIndex(nodes.count) }

  subscript(index: NodeIndex) -> Node {
    @inline(__always) _read { yield nodes[Int(index)] }
    @inline(__always) _modify { yield &nodes[Int(index)] }
  }

  // MARK: Finding

  /// The character with this id: one already met, a stored one, or a new placeholder.
  @inline(__always)
  mutating func node(withID id: RawID, space: SpaceIndex) throws -> NodeIndex {
    let hash = ids.hash(id)
    if let index = ids.find(hash, where: { self.id($0) == id }) { return index }
    return try loadOrAdd(id, hash: hash, space: space)
  }

  /// The character with this id, if the import has met it.
  func metNode(withID id: RawID) -> NodeIndex? { ids.find(ids.hash(id)) { self.id($0) == id } }

  /// The node with this id, if the import has met it or the store has it.
  mutating func knownNode(withID id: RawID) throws -> NodeIndex? {
    try metNode(withID: id) ?? storedNode(withID: id)
  }

  mutating func node(withKey key: NodeKey) throws -> NodeIndex {
    let store = store
    var index: NodeIndex = 0
    try store.withNode(key: key) { index = load($0) }
    return index
  }

  /// Brings the characters of a batch into the processor's cache before they are merged.
  ///
  /// Merging one waits for three loads in a row: its bucket, its node and its text. These loops
  /// have no such chain, so the processor has many of their loads under way at once.
  mutating func warm(for batch: borrowing RecordBatch) {
    guard !nodes.isEmpty else { return }
    upcoming.truncate(to: 0)
    for index in batch.appearances.indices {
      if let id = batch.appearances[index].id { upcoming.append(ids.hash(batch[id])) }
    }
    for index in batch.links.indices {
      upcoming.append(ids.hash(batch[batch.links[index].source.id]))
      upcoming.append(ids.hash(batch[batch.links[index].target.id]))
    }
    let last = NodeIndex(nodes.count - 1)
    for index in upcoming.indices { upcoming[index] = min(ids.likelyNode(upcoming[index]), last) }
    var sum: UInt32 = 0
    for index in upcoming.elements {
      sum &+= UInt32(truncatingIfNeeded: self[index].integerID) &+ self[index].space
    }
    for index in upcoming.elements {
      sum &+= UInt32(name(index)?.first ?? 0) &+ UInt32(avatar(index)?.last ?? 0)
    }
    // Storing the sum keeps the compiler from dropping the loads.
    upcoming.append(sum)
  }

  /// The nodes that have this name, among those met and those stored.
  mutating func bearers(of name: NameKey) throws -> Bearers {
    if directory == nil {
      directory = NameDirectory()
      for index in indices where !self[index].marks.contains(.absorbed) { register(index) }
    }
    if let bearers = directory?[name], bearers.includesStored { return bearers }
    if !isStoreEmpty {
      let (store, prefix) = (store, spaces[name.space].prefixText)
      try store.forEachNode(namedLike: name.folded, prefix: prefix) { load($0) }
    }
    directory?[name].includesStored = true
    return directory?[name] ?? Bearers()
  }

  /// A row that has been met already is left as the import has made it.
  @discardableResult
  mutating func load(_ row: NodeRow) -> NodeIndex {
    let hash = ids.hash(row.id)
    if let index = ids.find(hash, where: { id($0) == row.id }) { return index }
    var node = Node(marks: .stored, knownBy: row.knownBy, key: row.key)
    node.state = row.state.intersection([.hasRecord, .statedName, .standInName, .unsettled])
    node.space = spaces.index(prefix: row.prefix, kind: row.kind)
    node.position = row.position
    if row.standing.isOwn { node.marks.insert(.own) }
    if row.standing.isEdited { node.marks.insert(.edited) }
    if row.standing.sharesName { node.marks.insert(.sharesName) }
    text.set(&node.name, to: row.name)
    let index = add(node, id: row.id, hash: hash)
    if let keeper = row.standing.keeper { keepers[index] = keeper }
    register(index)
    return index
  }

  private mutating func storedNode(withID id: RawID) throws -> NodeIndex? {
    guard !isStoreEmpty else { return nil }
    let store = store
    var index: NodeIndex?
    try store.withNode(id: id) { index = load($0) }
    guard index == nil, case .text(let text) = id, text.count >= CharacterID.uuidLength else {
      return index
    }
    for spelling in id.owned.otherSpellings where index == nil {
      try spelling.withRaw { try store.withNode(id: $0) { index = load($0) } }
    }
    return index
  }

  private mutating func loadOrAdd(_ id: RawID, hash: UInt32, space: SpaceIndex) throws -> NodeIndex
  {
    try storedNode(withID: id) ?? add(Node(space: space), id: id, hash: hash)
  }

  private mutating func add(_ node: Node, id: RawID, hash: UInt32) -> NodeIndex {
    let index = NodeIndex(nodes.count)
    nodes.append(node)
    self[index].input = input
    setID(index, to: id, hash: hash)
    return index
  }

  private mutating func setID(_ index: NodeIndex, to id: RawID, hash: UInt32) {
    switch id {
    case .integer(let integer):
      self[index].integerID = integer
      self[index].textID.truncate(to: 0)
    case .text(let bytes):
      text.set(&nodes[Int(index)].textID, to: bytes)
    }
    ids.insert(index, hash: hash)
  }

  /// Gives back the memory of the indexes. No node can be found after this.
  mutating func endFinding() {
    ids = IDIndex()
    directory = nil
  }

  // MARK: Reading. The text is valid until the table is next changed.

  @inline(__always)
  func id(_ index: NodeIndex) -> RawID {
    text.bytes(self[index].textID).map(RawID.text) ?? .integer(self[index].integerID)
  }

  @inline(__always) func name(_ index: NodeIndex) -> Bytes? { text.bytes(self[index].name) }
  @inline(__always) func avatar(_ index: NodeIndex) -> Bytes? { text.bytes(self[index].avatar) }

  func nameKey(_ index: NodeIndex) -> NameKey? {
    name(index).map { NameKey($0, space: self[index].space) }
  }

  func kind(_ index: NodeIndex) -> NodeKind { spaces[self[index].space].kind }

  /// Its id as an input would give it: without its prefix, and without its kind.
  func bareID(_ index: NodeIndex) -> RawID {
    guard case .text(let id) = id(index) else { return id(index) }
    let space = self[index].space
    let lead = [spaces.idPrefix(space), spaces[space].prefix].first { id.starts(with: $0) }
    return RawID(id.part((lead?.count ?? 0)..<id.count))
  }

  func statedName(_ index: NodeIndex) -> Bytes? {
    index < statedNames.count ? text.bytes(statedNames[Int(index)]) : nil
  }

  /// The key of the node that it was merged into by hand, or else its own.
  func keeper(_ index: NodeIndex) -> NodeKey { keepers[index] ?? self[index].key }

  @inline(__always)
  mutating func attributes(_ part: AttributeTable.Part, of index: NodeIndex) throws -> Bytes? {
    try attributeLogs.object(part, of: self[index].attributes)
  }

  /// Those that the input has given it or, if it has given none, the stored ones.
  mutating func knownAttributes(_ index: NodeIndex) throws -> Bytes? {
    for part in [AttributeTable.Part.stated, .early, .fillers] {
      if let object = try attributes(part, of: index) { return object }
    }
    guard self[index].marks.contains(.stored) else { return nil }
    let (store, key) = (store, self[index].key)
    try store.withNode(key: key) { text.set(&storedAttributes, to: $0.attributes) }
    return text.bytes(storedAttributes)
  }

  // MARK: Changing. The text must not be the table's own.

  mutating func setName(_ index: NodeIndex, to name: Bytes?) {
    guard self.name(index) != name else { return }
    if self[index].marks.intersection([.stored, .renamed]) == .stored, let old = nameKey(index) {
      formerNames.append(old)
    }
    unregister(index)
    text.set(&nodes[Int(index)].name, to: name)
    self[index].marks.formUnion([.touched, .renamed])
    self[index].marks.remove(.sharesName)
    register(index)
  }

  @inline(__always)
  mutating func setStatedName(_ index: NodeIndex, to name: Bytes?, _ state: NodeState) {
    self[index].statedNameState = state
    guard statedName(index) != name else { return }
    statedNames.append(repeating: Slot(), count: max(0, Int(index) + 1 - statedNames.count))
    text.set(&statedNames[Int(index)], to: name)
  }

  mutating func setIdentity(_ index: NodeIndex, knownBy: KnownBy, space: SpaceIndex) {
    unregister(index)
    self[index].knownBy = knownBy
    self[index].space = space
    // To bear its name as a real character is news to those who await one.
    self[index].marks.formUnion([.touched, .renamed])
    if knownBy == .id { self[index].state.remove(.unsettled) }
    register(index)
  }

  /// It has been merged into another, and no longer bears its name.
  mutating func retire(_ index: NodeIndex) {
    unregister(index)
    self[index].marks.insert(.absorbed)
  }

  mutating func setPosition(_ index: NodeIndex, to position: Int?) {
    guard self[index].position != position else { return }
    self[index].position = position
    self[index].marks.insert(.touched)
  }

  @inline(__always)
  mutating func setAvatar(_ index: NodeIndex, to avatar: Bytes?) {
    guard self.avatar(index) != avatar else { return }
    text.set(&nodes[Int(index)].avatar, to: avatar)
  }

  @inline(__always)
  mutating func setState(_ index: NodeIndex, _ flags: NodeState, to isOn: Bool = true) {
    let state = isOn ? self[index].state.union(flags) : self[index].state.subtracting(flags)
    guard state != self[index].state else { return }
    self[index].state = state
    self[index].marks.insert(.touched)
  }

  @inline(__always)
  mutating func addAttributes(_ object: Bytes, to index: NodeIndex, overwriting: Bool) throws {
    try attributeLogs.add(object, overwriting: overwriting, to: &nodes[Int(index)].attributes)
  }

  /// What mentions have set so far is kept apart from what its records will set.
  @inline(__always)
  mutating func beginFirstRecord(of index: NodeIndex) {
    self[index].input = input
    attributeLogs.beginRecord(of: self[index].attributes)
    if self[index].marks.contains(.avatarSet) { self[index].marks.insert(.avatarIsEarly) }
  }

  private mutating func register(_ index: NodeIndex) {
    guard directory != nil, !self[index].marks.contains(.sharesName), let key = nameKey(index)
    else { return }
    let knownBy = self[index].knownBy
    directory?[key].add(index, knownBy: knownBy)
  }

  private mutating func unregister(_ index: NodeIndex) {
    guard directory != nil, !self[index].marks.contains(.sharesName), let key = nameKey(index)
    else { return }
    let knownBy = self[index].knownBy
    directory?[key].remove(index, knownBy: knownBy)
  }
}
