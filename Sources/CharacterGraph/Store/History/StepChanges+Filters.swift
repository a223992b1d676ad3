import CharacterGraphSupport

extension StepChanges {
  /// The step's nodes that passed the filters before it or after it.
  ///
  /// Filters are SQL, so each of the two states is put into a small database of its own.
  func keys(passing filters: [FieldFilter], in snapshot: Snapshot) throws -> Set<NodeKey> {
    let results = [true, false].map { isBefore in
      Result {
        try MemoryDatabase().write(WriteRequest(snapshot.cancellation)) { copy in
          try fill(copy, from: snapshot, isBefore: isBefore)
          return try copy.snapshot.keys(passing: filters) ?? []
        }
      }
    }
    // A field that neither state has is an error only if nothing in the store has it either.
    let found = results.compactMap { try? $0.get() }
    if found.isEmpty { _ = try snapshot.keys(passing: filters) }
    try snapshot.cancellation.check()
    return found.reduce([]) { $0.union($1) }
  }

  private func fill(_ copy: Transaction, from snapshot: Snapshot, isBefore: Bool) throws {
    for relation in try snapshot.relations.all() { try copy.catalog.save(relation) }
    let archive = NodeArchive(copy)
    var (written, targets, studios) = (Set<NodeKey>(), Set<NodeKey>(), Set<Int>())
    func write(_ image: NodeImage, keepingLists: Bool) throws {
      guard var shown = image.shown else { return }
      (shown.otherInputs, shown.lists) = ([], keepingLists ? shown.lists : [])
      let dossier = image.dossier
      let plain = Dossier(
        key: dossier.key, id: dossier.id, prefix: dossier.prefix, kind: dossier.kind,
        statements: [shown])
      try archive.write(NodeImage(dossier: plain, shown: shown), over: nil)
      written.insert(dossier.key)
      for list in shown.lists {
        let keys = (list.items + list.links).map(\.target)
        if list.isStudios { studios.formUnion(keys) } else { targets.formUnion(keys) }
      }
    }
    try archive.beginWriting([], newNodes: 0, merged: [])
    try forEachImage(before: isBefore) { try write($0, keepingLists: true) }
    // A filter on a relation looks at the names of its targets.
    for key in targets.subtracting(written) {
      if let image = try image(of: key, since: isBefore ? 0 : 1) {
        try write(image, keepingLists: false)
      }
    }
    try archive.endWriting()
    for key in studios {
      try copy.catalog.addStudio(snapshot.studios.name(of: key), key: key, source: .nobody)
    }
  }
}
