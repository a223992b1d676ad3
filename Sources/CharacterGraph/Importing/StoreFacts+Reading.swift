import CharacterGraphSupport

extension StoreFacts {
  /// What the guesser may ask of the nodes that have one prefix.
  init(_ store: StoredRows, prefix: String) throws {
    self.init(
      relations: try store.relations(), collections: try store.collections(),
      hasCharacters: try store.hasCharacters())
    guard try store.lastKey() > 0 else { return }
    var answers: [NodeKind: [String: Bool]] = [:]
    has = { reference, kind in
      if let known = answers[kind]?[reference] { return known }
      // A fault of the store's is met again, and reported, by the merge.
      let answer =
        (try? store.has(reference, in: Space(prefix: Array(prefix.utf8), kind: kind))) == true
      answers[kind, default: [:]][reference] = answer
      return answer
    }
  }
}

extension StoredRows {
  /// Whether a node that was described, and not only listed, has this id or name.
  fileprivate func has(_ reference: String, in space: Space) throws -> Bool {
    var isFound = false
    try (space.idPrefix + reference.utf8).withBytes { id in
      try withNode(id: RawID(id)) { isFound = $0.knownBy != .reference }
    }
    guard !isFound, Int(reference) == nil else { return isFound }
    try forEachNode(namedLike: reference.folded, prefix: space.prefixText) { row in
      let isOfKind = row.kind?.string == space.kind.unlessCharacter?.name
      isFound = isFound || (isOfKind && row.name?.string.folded == reference.folded)
    }
    return isFound
  }
}
