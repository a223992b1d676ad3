import CharacterGraphSupport

extension Edge: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    target.pack(into: &bytes)
    attributes.pack(into: &bytes)
    (origin ?? 0).pack(into: &bytes)
  }

  init(from bytes: inout Unpacker) throws {
    try self.init(target: bytes.next(), attributes: bytes.next(), origin: bytes.next())
  }

  /// - Parameter origin: As in `link.origin`, with 0 for an item.
  init(target: NodeKey, attributes: ExactText?, origin: Int) {
    self.init(
      target: target, attributes: attributes, form: Form(rawValue: origin & 3) ?? .item,
      input: origin >> 2)
  }
}

extension Statement {
  /// Text and edges that the node shows too are not packed a second time, so a source that agrees
  /// with the graph takes a few bytes a node.
  func pack(beneath shown: Statement?, into bytes: inout FlatArray<UInt8>) {
    let (shownFields, shownLists) = (shown?.fields ?? Fields(), shown?.lists ?? [])
    bytes.put(source)
    bytes.put(input)
    bytes.put(otherInputs)
    bytes.put(Int(knownBy.rawValue))
    bytes.put(fields.name, unless: shownFields.name)
    bytes.put(fields.avatar, unless: shownFields.avatar)
    bytes.put(fields.attributes, unless: shownFields.attributes)
    bytes.put(Int(fields.state.rawValue))
    bytes.put(position)
    bytes.put(lists.count)
    for list in lists {
      let shown = shownLists.list(of: list.relation)
      bytes.put(list.relation)
      bytes.put(list.items, unless: shown.items)
      bytes.put(list.links, unless: shown.links)
      bytes.put(list.isStated)
      bytes.put(list.adds)
      bytes.put(list.sumKey)
      bytes.put(list.stamp)
    }
    bytes.put(stamp)
    bytes.put(stamps)
  }

  init(from bytes: inout Unpacker, beneath shown: Statement?) throws {
    let (shownFields, shownLists) = (shown?.fields ?? Fields(), shown?.lists ?? [])
    try self.init(
      source: bytes.next(), input: bytes.next(), otherInputs: bytes.next(), knownBy: bytes.raw(),
      fields: Fields(
        name: bytes.next(or: shownFields.name), avatar: bytes.next(or: shownFields.avatar),
        attributes: bytes.next(or: shownFields.attributes), state: bytes.raw()),
      position: bytes.next())
    lists = try (0..<bytes.nextCount()).map { _ in
      let shown = shownLists.list(of: try bytes.next())
      return try StatedList(
        relation: shown.relation, items: bytes.next(or: shown.items),
        links: bytes.next(or: shown.links), isStated: bytes.next(), adds: bytes.next(),
        sumKey: bytes.next(), stamp: bytes.next())
    }
    (stamp, stamps) = try (bytes.next(), bytes.next())
  }
}

extension FlatArray<UInt8> {
  @inline(__always)
  fileprivate mutating func put<Value: Packable & Equatable>(_ value: Value, unless shown: Value) {
    let differs = value != shown
    put(differs)
    if differs { put(value) }
  }
}

extension Unpacker {
  @inline(__always)
  fileprivate mutating func next<Value: Packable>(or shown: Value) throws -> Value {
    try next() as Bool ? next() : shown
  }
}

extension Edits.Value: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    bytes.put(json)
    bytes.put(isPinned)
  }

  init(from bytes: inout Unpacker) throws {
    try self.init(json: bytes.next(), isPinned: bytes.next())
  }
}

extension Edits.Link: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    bytes.put(relation)
    bytes.put(edge)
    bytes.put(isLinked)
    bytes.put(isPinned)
  }

  init(from bytes: inout Unpacker) throws {
    try self.init(
      relation: bytes.next(), edge: bytes.next(), isLinked: bytes.next(), isPinned: bytes.next())
  }
}

extension Edits.Merge: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    bytes.put(keeper)
    bytes.put(order)
    bytes.put(isPinned)
  }

  init(from bytes: inout Unpacker) throws {
    try self.init(keeper: bytes.next(), order: bytes.next(), isPinned: bytes.next())
  }
}

extension Edits: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    bytes.put(fields)
    bytes.put(links)
    bytes.put(studios)
    bytes.put(merge)
    bytes.put(isRemoved)
  }

  init(from bytes: inout Unpacker) throws {
    try self.init(
      fields: bytes.next(), links: bytes.next(), studios: bytes.next(), merge: bytes.next(),
      isRemoved: bytes.next())
  }
}

extension StoredAddress: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    bytes.put(text)
    bytes.put(Int(form.rawValue))
  }

  init(from bytes: inout Unpacker) throws { try self.init(text: bytes.next(), form: bytes.raw()) }
}

extension NodeImage: Packable {
  func pack(into bytes: inout FlatArray<UInt8>) {
    bytes.put(dossier.key)
    bytes.put(dossier.id.description)
    bytes.put(dossier.prefix)
    bytes.put(dossier.kind.name)
    bytes.put(dossier.addresses)
    bytes.put(dossier.edits)
    bytes.put(dossier.isUnsettled)
    bytes.put(isShown)
    shown?.pack(beneath: nil, into: &bytes)
    bytes.put(isPlain)
    guard !isPlain else { return }
    bytes.put(dossier.statements.count)
    for statement in dossier.statements { statement.pack(beneath: shown, into: &bytes) }
  }

  convenience init(from bytes: inout Unpacker) throws {
    var dossier = try Dossier(
      key: bytes.next(), id: (bytes.next() as String).withBytes { RawID($0).owned },
      prefix: bytes.next(), kind: NodeKind(stored: bytes.next()), addresses: bytes.next(),
      edits: bytes.next(), isUnsettled: bytes.next())
    let shown = try bytes.next() ? Statement(from: &bytes, beneath: nil) : nil
    if try bytes.next() as Bool, let shown {
      dossier.statements = [shown]
    } else {
      dossier.statements = try (0..<bytes.nextCount()).map { _ in
        try Statement(from: &bytes, beneath: shown)
      }
    }
    self.init(dossier: dossier, shown: shown)
  }
}
