/// Everything that is known of one node: who it is, what each source says, and its edits.
struct Dossier: Equatable {
  var key: NodeKey
  var id: CharacterID
  var prefix = ""
  var kind = NodeKind.character
  /// In order of text.
  var addresses: [StoredAddress] = []
  /// In order of source. A node that only an unlink still refers to has none.
  var statements: [Statement] = []
  var edits = Edits()
  /// Whether the next import looks again for the one character that bears its name.
  var isUnsettled = false

  var knownBy: KnownBy { statements.indices.reduce(.reference) { min($0, statements[$1].knownBy) } }

  /// Whether it is a node of the graph in its own right.
  var isShown: Bool { !statements.isEmpty && edits.merge == nil && !edits.isRemoved }

  /// The stamp of the next news.
  var nextStamp: Int { statements.indices.reduce(0) { max($0, statements[$1].lastStamp + 1) } }

  subscript(source: SourceKey) -> Statement? {
    get { place(of: source).map { statements[$0] } }
    set {
      if let place = place(of: source) { statements.remove(at: place) }
      guard let newValue else { return }
      let place = statements.indices.first { statements[$0].source > source }
      statements.insert(newValue, at: place ?? statements.count)
    }
  }

  /// Where a source's statement is among `statements`.
  func place(of source: SourceKey) -> Int? {
    statements.indices.first { statements[$0].source == source }
  }

  /// Gives each node that it refers to another key. Nil takes the edges to that node away.
  mutating func retarget(_ change: (NodeKey) throws -> NodeKey?) rethrows {
    let own = key
    func moved(_ edge: Edge) throws -> Edge? {
      guard let target = try change(edge.target), target != own || edge.form != .wayBack else {
        return nil
      }
      var edge = edge
      edge.target = target
      return edge
    }
    for index in statements.indices
    where try statements[index].hasEdge(where: { try change($0.target) != $0.target }) {
      try statements[index].changeLists { list in
        guard !list.isStudios else { return }
        (list.items, list.links) = try (list.items.compactMap(moved), list.links.compactMap(moved))
        list.normalize()
      }
    }
    edits.links = try edits.links.compactMap { link in
      try moved(link.edge).map {
        Edits.Link(
          relation: link.relation, edge: $0, isLinked: link.isLinked, isPinned: link.isPinned)
      }
    }
  }
}

extension [StoredAddress] {
  var inStoredOrder: [StoredAddress] {
    sorted { $0.text.utf8.lexicographicallyPrecedes($1.text.utf8) }
  }
}
