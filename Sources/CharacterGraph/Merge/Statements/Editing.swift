import CharacterGraphSupport

// The edits, each made to a node that is not merged into another.

extension Ledger {
  /// Adds a node that no source has, or gives a record to one that has had none.
  ///
  /// - Parameter stored: Its key, if there is such a node already.
  func save(_ character: GraphCharacter, at stored: NodeKey?, knownBy: KnownBy = .id, position: Int)
    throws -> NodeKey
  {
    let key = stored ?? newKey()
    if stored == nil { try add(Dossier(key: key, id: character.id)) }
    try change(key) { dossier in
      dossier.kind = character.kind.unlessCharacter ?? dossier.kind
      dossier.edits.isRemoved = false
      guard dossier.knownBy > knownBy || !dossier.statements.contains(where: \.fields.hasRecord)
      else { return }
      var statement = dossier[.nobody] ?? Statement(source: .nobody, input: .nobody)
      (statement.knownBy, statement.position) = (knownBy, statement.position ?? position)
      statement.fields.state.insert(.hasRecord)
      try statement.fields.set([
        (.name, character.name.jsonText), (.avatar, character.avatarPath.jsonText),
      ])
      dossier[.nobody] = statement
    }
    return key
  }

  /// Nil takes a field away.
  func set(_ values: [(field: NodeField, json: String?)], of key: NodeKey, pinned: Bool) throws {
    let spelled = values.map { field, json in
      guard field == .name || field == .avatar, let json else { return (field, json) }
      return (field, (Fields.text(of: json)?.string).jsonText)
    }
    try change(key) { $0.edits.set(spelled, pinned: pinned) }
    // Nothing is stored that is too deep or too large to be read back.
    _ = try shown(key).fields.attributes.map { try Attributes(json: $0.string) }
  }

  /// An edge that is there already keeps its attributes, unless `edge` has some.
  func link(_ source: NodeKey, _ edge: Edge, relation: Int, pinned: Bool) throws {
    let earlier = try dossier(source).edits.links.first { isAbout($0, relation, edge.target) }
    guard pinned || earlier?.isPinned != true else { return }
    var edge = edge
    if let earlier = earlier?.edge {
      edge.attributes = edge.attributes ?? earlier.attributes
      if earlier.isUndirected { edge.form = earlier.form }
    } else if edge.attributes != nil, !edge.isUndirected {
      // Beside an undirected link, a directed one would add to its weight from one end only.
      let links = try shown(source)[relation].links.filter { $0.target == edge.target }
      if let link = links.first, links.allSatisfy(\.isUndirected) { edge.form = link.form }
    }
    try set(.init(relation: relation, edge: edge, isPinned: pinned), of: source)
    guard edge.isUndirected, edge.target != source else { return }
    let back = Edge(
      target: source, attributes: edge.attributes,
      form: edge.form == .undirected ? .wayBack : .undirected, input: .edits)
    try set(.init(relation: relation, edge: back, isPinned: pinned), of: edge.target)
  }

  /// Keeps an edge away, and with it the whole of an undirected link. Returns whether it was there.
  func unlink(_ source: NodeKey, from target: NodeKey, relation: Int, pinned: Bool) throws -> Bool {
    let list = try shown(source)[relation]
    let isThere = (list.items + list.links).contains { $0.target == target }
    let earlier = try dossier(source).edits.links.first { isAbout($0, relation, target) }
    guard pinned || (isThere && earlier?.isPinned != true) else { return false }
    if earlier?.edge.isUndirected == true {
      try change(target) { $0.edits.links.removeAll { isAbout($0, relation, source) } }
    }
    let edge = Edge(target: target, form: .directed, input: .edits)
    try set(.init(relation: relation, edge: edge, isLinked: false, isPinned: pinned), of: source)
    return isThere
  }

  /// Deletes a node with all that was merged into it or, if that is pinned, hides it.
  func remove(_ key: NodeKey, pinned: Bool) throws {
    guard pinned else {
      for node in merged(into: key) + [key] { try delete(node) }
      return
    }
    try changeLinks(to: key) { $0 = nil }
    try change(key) { $0.edits = Edits(isRemoved: true) }
  }

  /// Unpins a node's edits, and the links and unlinks that were made to it.
  func unpin(_ key: NodeKey) throws {
    try changeLinks(to: key) { $0?.isPinned = false }
    for member in merged(into: key) { try change(member) { $0.edits.merge?.isPinned = false } }
    try change(key) { dossier in
      for field in dossier.edits.fields.keys { dossier.edits.fields[field]?.isPinned = false }
      for index in dossier.edits.links.indices { dossier.edits.links[index].isPinned = false }
      // No import would respell the name that a node is known by.
      if dossier.knownBy != .id { dossier.edits.fields[.name] = nil }
    }
    if try dossier(key).edits.isRemoved { try remove(key, pinned: false) }
  }

  /// Drops all of a node's edits, so that it shows what its sources say.
  func revert(_ key: NodeKey) throws {
    try changeLinks(to: key) { $0 = nil }
    for member in merged(into: key) { try change(member) { $0.edits.merge = nil } }
    try change(key) { $0.edits = Edits() }
  }

  /// Drops the edits of one field, and of the fields inside it.
  func revert(_ field: NodeField, of key: NodeKey) throws {
    try change(key) {
      $0.edits.fields = $0.edits.fields.filter { !$0.key.withOuterFields.contains(field) }
    }
  }

  /// Drops a node's links and unlinks of one relation: all of them, or those to one target.
  func revert(relation: Int, of key: NodeKey, to target: NodeKey? = nil) throws {
    func isMeant(_ link: Edits.Link) -> Bool {
      link.relation == relation
        && target ?? keeper(of: link.edge.target) == keeper(of: link.edge.target)
    }
    for link in try dossier(key).edits.links where isMeant(link) && link.edge.isUndirected {
      try change(keeper(of: link.edge.target)) {
        $0.edits.links.removeAll { isAbout($0, relation, key) }
      }
    }
    try change(key) { $0.edits.links.removeAll(where: isMeant) }
  }

  private func isAbout(_ link: Edits.Link, _ relation: Int, _ target: NodeKey) -> Bool {
    link.relation == relation && keeper(of: link.edge.target) == target
  }

  /// It takes the place of the earlier edits of that edge.
  private func set(_ link: Edits.Link, of source: NodeKey) throws {
    try change(source) { dossier in
      let place = dossier.edits.links.firstIndex { isAbout($0, link.relation, link.edge.target) }
      dossier.edits.links.removeAll { isAbout($0, link.relation, link.edge.target) }
      dossier.edits.links.insert(link, at: place ?? dossier.edits.links.count)
    }
  }

  private func changeLinks(to key: NodeKey, _ body: (inout Edits.Link?) -> Void) throws {
    func leadsHere(_ link: Edits.Link) -> Bool { keeper(of: link.edge.target) == key }
    for (holder, edits) in try allEdits() where edits.links.contains(where: leadsHere) {
      try change(holder) { dossier in
        dossier.edits.links = dossier.edits.links.compactMap { link in
          var changed: Edits.Link? = link
          if leadsHere(link) { body(&changed) }
          return changed
        }
      }
    }
  }
}

// Whole records, and single pins.

extension Ledger {
  /// Makes a statement by hand the latest news of a node. The next source that has a record of the
  /// node takes it over.
  ///
  /// - Parameter isOwn: Whether an attribute is one that the statement would have, if it had a value.
  func replace(_ key: NodeKey, with saved: Statement, owning isOwn: (String) -> Bool) throws {
    var isLayered = false
    try change(key) { dossier in
      var statement = saved
      if let old = dossier[.nobody], old.fields != Fields() || !old.lists.isEmpty {
        var members = try Members(old.fields.attributes)
        for (name, _) in members.all where isOwn(name.string) { members[name] = nil }
        statement = old
        statement.fields.attributes = members.text
        try statement.hear(News(saved))
        statement.position = old.position ?? saved.position
      }
      isLayered = dossier.statements.contains { $0.source != .nobody } || !dossier.edits.isEmpty
      if isLayered {
        let stamp = dossier.nextStamp
        (statement.stamp, statement.stamps) = (stamp, [:])
        statement.changeLists { $0.stamp = stamp }
        try dossier.edits.yield(to: News(saved), links: [], hadRecord: true)
        dossier.edits.isRemoved = false
      }
      dossier[.nobody] = statement
    }
    guard isLayered else { return }
    let stated = try Members(saved.fields.attributes)
    let cleared = try Members(shown(key).fields.attributes).all.map(\.key).filter {
      isOwn($0.string) && stated[$0] == nil
    }
    try set(cleared.map { (.attribute([$0.string]), nil) }, of: key, pinned: false)
  }

  // Each of these unpins or drops one edit if it is still pinned as given, and says whether it was.

  func settle(field name: String?, at json: String?, of key: NodeKey, keepsEdit: Bool) throws
    -> Bool
  {
    let pinned = Edits.Value(json: json)
    guard
      let field = try dossier(key).edits.fields.first(where: { $0.typed == name && $1 == pinned })
    else { return false }
    try change(key) {
      $0.edits.fields[field.key] = keepsEdit ? Edits.Value(json: json, isPinned: false) : nil
    }
    return true
  }

  func settle(_ pin: Pin, from key: NodeKey, _ relation: Int, to target: NodeKey, keepsEdit: Bool)
    throws -> Bool
  {
    guard let link = try dossier(key).edits.links.first(where: { isAbout($0, relation, target) }),
      link.isPinned, link.isLinked == (pin.action == .link),
      link.edge.attributes?.string == pin.json
    else { return false }
    guard keepsEdit else {
      try revert(relation: relation, of: key, to: target)
      return true
    }
    for (end, other) in [(key, target)] + (link.edge.isUndirected ? [(target, key)] : []) {
      try change(end) { dossier in
        for (index, link) in dossier.edits.links.enumerated() where isAbout(link, relation, other) {
          dossier.edits.links[index].isPinned = false
        }
      }
    }
    return true
  }

  func settleRemoval(of key: NodeKey, keepsEdit: Bool) throws -> Bool {
    guard try dossier(key).edits.isRemoved else { return false }
    try keepsEdit ? remove(key, pinned: false) : change(key) { $0.edits.isRemoved = false }
    return true
  }

  func settleMerge(of key: NodeKey, keepsEdit: Bool) throws -> Bool {
    guard try dossier(key).edits.merge?.isPinned == true else { return false }
    try change(key) {
      if keepsEdit { $0.edits.merge?.isPinned = false } else { $0.edits.merge = nil }
    }
    return true
  }
}
