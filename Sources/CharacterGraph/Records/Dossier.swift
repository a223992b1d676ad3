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

  var knownBy: KnownBy { statements.lazy.map(\.knownBy).min() ?? .reference }

  /// Whether it is a node of the graph in its own right.
  var isShown: Bool { !statements.isEmpty && edits.merge == nil && !edits.isRemoved }

  /// The stamp of the next news.
  var nextStamp: Int {
    let stamps = statements.lazy.map {
      max($0.stamp, $0.stamps.values.max() ?? 0, $0.lists.lazy.map(\.stamp).max() ?? 0)
    }
    return stamps.max().map { $0 + 1 } ?? 0
  }

  subscript(source: SourceKey) -> Statement? {
    get { statements.first { $0.source == source } }
    set {
      statements.removeAll { $0.source == source }
      guard let newValue else { return }
      statements.insert(
        newValue, at: statements.firstIndex { $0.source > source } ?? statements.count)
    }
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

/// A node as it is stored: its dossier, and what the graph shows of it.
struct NodeImage: Equatable {
  var dossier: Dossier
  /// Nil if it is hidden. Else it includes what the nodes merged into it give.
  var shown: Statement?

  /// Whether the shown rows tell all, so that no statement is stored beneath them.
  var isPlain: Bool {
    dossier.statements.count == 1 && dossier.statements[0] == shown && dossier.edits.isEmpty
      && shown?.otherInputs.isEmpty == true
  }

  var character: GraphCharacter {
    GraphCharacter(
      id: dossier.id, kind: dossier.kind,
      name: (shown?.fields.name ?? dossier.statements.lazy.compactMap(\.fields.name).first)?.string,
      avatarPath: shown?.fields.avatar?.string)
  }

  /// The names that a source knows it by, and that the graph does not show.
  var hiddenNames: Set<ExactText> {
    Set(dossier.statements.compactMap(\.fields.name).filter { $0 != shown?.fields.name })
  }

  /// The nodes, and as -1 less their keys the studios, that it refers to and shows no edge to.
  var hiddenTargets: Set<Int> {
    func targets(of lists: some Sequence<StatedList>) -> [Int] {
      lists.flatMap { list in
        (list.items + list.links).map { list.isStudios ? -1 - $0.target : $0.target }
      }
    }
    let differing = dossier.statements.flatMap(\.lists).filter {
      let list = shown?[$0.relation]
      return $0.items != list?.items || $0.links != list?.links
    }
    let stated = targets(of: differing) + dossier.edits.links.map(\.edge.target)
    return stated.isEmpty ? [] : Set(stated).subtracting(targets(of: shown?.lists ?? []))
  }
}
