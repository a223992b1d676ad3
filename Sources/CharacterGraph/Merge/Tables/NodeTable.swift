import CharacterGraphSupport
import StreamingJSON

/// The characters that an import has met, each once. A stored one is read when it is first met,
/// so that a small import into a large store stays small.
struct NodeTable: ~Copyable {
  let store: any StoredGraph
  let isStoreEmpty: Bool
  var spaces: SpaceTable
  /// The names that stored nodes have given up, which may now have one bearer left.
  private(set) var formerNames: [NameKey] = []
  private var nodes = FlatArray<Node>()
  private var text = Pool<UInt8>()
  private var ids = IDIndex()
  private var upcoming = FlatArray<UInt32>()
  /// Made when a name is first looked up. An import with ids throughout never pays for it.
  private var directory: NameDirectory?

  init(_ store: any StoredGraph, prefix: String) throws {
    self.store = store
    isStoreEmpty = try store.lastKey() == 0
    spaces = SpaceTable(prefix: prefix)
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

  mutating func knownNode(_ id: CharacterID) throws -> NodeIndex? {
    try id.withRaw { try knownNode(withID: $0) }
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

  /// Whether a record of this import is known by the name that this character bears.
  @inline(__always)
  func hasNamesakeRecord(_ index: NodeIndex) -> Bool {
    guard directory != nil, let key = nameKey(index), let named = directory?[key].named else {
      return false
    }
    return named != index && self[named].marks.contains(.recorded)
  }

  /// Who bears a name, among those met and those stored.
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
    var node = Node(marks: .stored, knownBy: row.knownBy, state: row.state, key: row.key)
    node.space = spaces.index(prefix: row.prefix, kind: row.kind)
    node.position = row.position ?? 0
    text.set(&node.name, to: row.name)
    text.set(&node.avatar, to: row.avatar)
    text.set(&node.attributes, to: row.attributes)
    node.attributesSize = UInt32(node.attributes.count)
    let index = add(node, id: row.id, hash: hash)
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

  func character(_ index: NodeIndex) -> GraphCharacter {
    GraphCharacter(id: id(index).owned, kind: kind(index), name: name(index)?.string)
  }

  /// With every change applied.
  mutating func attributes(_ index: NodeIndex) throws -> Bytes? {
    try applyAttributeChanges(index)
    return text.bytes(self[index].attributes)
  }

  /// Those that the input has given it or, if it has given none, the stored ones.
  mutating func knownAttributes(_ index: NodeIndex) throws -> Bytes? { try attributes(index) }

  mutating func withRow<Result>(_ index: NodeIndex, _ body: (NodeRow) throws -> Result) throws
    -> Result
  {
    let attributes = try attributes(index)
    let node = self[index]
    let space = spaces[node.space]
    return try space.prefix.withBytes { prefix in
      try space.kind.name.withBytes { kind in
        try body(
          NodeRow(
            key: node.key, id: id(index), name: name(index), avatar: avatar(index),
            attributes: attributes, knownBy: node.knownBy, state: node.state, prefix: prefix,
            kind: kind == Bytes("character") ? nil : kind,
            position: node.position == 0 ? nil : node.position))
      }
    }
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
    register(index)
  }

  mutating func setName(_ index: NodeIndex, toText name: String?) {
    (name ?? "").withBytes { setName(index, to: name == nil ? nil : $0) }
  }

  mutating func setFields(_ index: NodeIndex, to fields: NodeFields) {
    setName(index, toText: fields.name)
    (fields.avatar ?? "").withBytes { setAvatar(index, to: fields.avatar == nil ? nil : $0) }
    (fields.attributes ?? "").withBytes { text.set(&nodes[Int(index)].attributes, to: $0) }
    self[index].attributesSize = UInt32(self[index].attributes.count)
    self[index].state = fields.state
    self[index].marks.insert(.touched)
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

  /// Gives a node that is not stored yet an id that no other has.
  mutating func changeID(_ index: NodeIndex, to id: RawID) {
    setID(index, to: id, hash: ids.hash(id))
  }

  /// It has been merged into another, and no longer bears its name.
  mutating func retire(_ index: NodeIndex) {
    unregister(index)
    self[index].marks.insert(.absorbed)
  }

  mutating func setPosition(_ index: NodeIndex, to position: Int) {
    guard self[index].position != position else { return }
    self[index].position = position
    self[index].marks.insert(.touched)
  }

  @inline(__always)
  mutating func setAvatar(_ index: NodeIndex, to avatar: Bytes?) {
    guard self.avatar(index) != avatar else { return }
    text.set(&nodes[Int(index)].avatar, to: avatar)
    self[index].marks.insert(.touched)
  }

  @inline(__always)
  mutating func setState(_ index: NodeIndex, _ flags: NodeState, to isOn: Bool = true) {
    let state = isOn ? self[index].state.union(flags) : self[index].state.subtracting(flags)
    guard state != self[index].state else { return }
    self[index].state = state
    self[index].marks.insert(.touched)
  }

  mutating func changeAttributes(_ index: NodeIndex, _ change: AttributeLog.Change, _ object: Bytes)
    throws
  {
    let log = text.bytes(self[index].attributes)
    guard !AttributeLog.isRedundant(change, object, after: log) else { return }
    self[index].marks.insert(.touched)
    if log == nil {
      self[index].attributesSize = UInt32(object.count)
    } else {
      text.append(change.rawValue, to: &nodes[Int(index)].attributes)
    }
    text.append(object.buffer, to: &nodes[Int(index)].attributes)
    if self[index].attributes.count > 3 * Int(self[index].attributesSize) + 256 {
      try applyAttributeChanges(index)
    }
  }

  private mutating func applyAttributeChanges(_ index: NodeIndex) throws {
    guard self[index].attributes.count > self[index].attributesSize,
      let log = text.bytes(self[index].attributes)
    else { return }
    let object = try AttributeLog.apply(log)
    guard object.count <= JSONLimits.valueSize else {
      throw GraphError(
        .invalidInput,
        "the attributes of \(Wording.clipped(id(index).owned.description)) add up to more than "
          + "the limit of \(JSONLimits.valueSize >> 20) MB")
    }
    object.withBytes { text.set(&nodes[Int(index)].attributes, to: $0) }
    self[index].attributesSize = UInt32(object.count)
  }

  private mutating func register(_ index: NodeIndex) {
    guard directory != nil, let key = nameKey(index) else { return }
    let knownBy = self[index].knownBy
    directory?[key].add(index, knownBy: knownBy)
  }

  private mutating func unregister(_ index: NodeIndex) {
    guard directory != nil, let key = nameKey(index) else { return }
    let knownBy = self[index].knownBy
    directory?[key].remove(index, knownBy: knownBy)
  }
}
