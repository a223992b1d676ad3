import CharacterGraphSupport

/// Decides which lists are the characters, and what the others are.
struct KindGuesser {
  let options: ImportOptions
  let store: StoreFacts
  /// The collections whose records are the characters for want of any others.
  private(set) var taken: [String] = []
  /// Whether the import or the store has a collection that is called people or the like.
  private(set) var hasRealCharacters = false

  init(options: ImportOptions, store: StoreFacts) {
    self.options = options
    self.store = store
  }

  mutating func guess(_ lists: inout [ListGuess]) {
    let indices = lists.indices.filter { lists[$0].holdsRecords }
    guessCollections(&lists, indices)
    let cast = indices.first {
      lists[$0].isMain && lists[$0].label.meansCharacters && lists[$0].kind == .character
    }
    for index in indices {
      let list = lists[index]
      if list.records.kind == nil, list.options.relations.isEmpty, collection(of: list) == nil,
        list.castColumn != nil
      {
        let noun = list.idColumn?.words.noun ?? list.label.noun.flatMap { $0.count > 2 ? $0 : nil }
        (lists[index].kind, lists[index].records.kind) = (
          NodeKind(noun ?? "group"), NodeKind(noun ?? "group")
        )
        continue
      }
      guard list.records.kind == nil, !list.isAskedFor,
        list.records.references == nil || collection(of: list) == nil,
        let noun = list.label.noun, noun.count > 2, !list.label.meansCharacters
      else {
        lists[index].kind = list.records.kind ?? list.kind
        continue
      }
      let others = indices.filter { $0 != index }.map { lists[$0] }
      let isOwnKind =
        list.isMain
        ? cast.map { areOtherThings(list, than: lists[$0]) } == true
          || isNamedByKey(list, in: others)
        : !others.contains { $0.isMain && $0.input == list.input && areSameThings(list, $0) }
      if isOwnKind {
        (lists[index].kind, lists[index].records.kind) = (NodeKind(noun), NodeKind(noun))
      }
    }
  }

  private func areSameThings(_ list: ListGuess, _ cast: ListGuess) -> Bool {
    guard !list.names.isEmpty else {
      return list.idColumn?.words.meansCharacters == true
        || list.ids.isSubset(of: cast.ids) && list.idColumn?.isText == true
    }
    return list.names.count(where: cast.names.contains) * 2 > list.names.count
  }

  private func areOtherThings(_ list: ListGuess, than cast: ListGuess) -> Bool {
    guard !areSameThings(list, cast) else { return false }
    let (own, other) = (keys(of: list), keys(of: cast))
    let isAlike = own.intersection(other).count * 3 >= own.union(other).count * 2
    return list.names.isEmpty && list.profile.outerIDs.count == 0
      ? !list.ids.isSubset(of: cast.ids) : !isAlike || !list.ids.isDisjoint(with: cast.ids)
  }

  private func keys(of list: ListGuess) -> Set<String> {
    Set(list.profile.columns.filter { $0.keys.count == 1 }.map(\.path.loose))
  }

  /// Whether another list has a key such as `house_id` that holds its ids or names.
  private func isNamedByKey(_ list: ListGuess, in others: [ListGuess]) -> Bool {
    others.contains { other in
      other.label.noun != list.label.noun
        && other.profile.columns.contains {
          $0.words.noun == list.label.noun && list.share(of: $0) > 0.5
        }
    }
  }

  // MARK: Collections

  private func collection(of list: ListGuess) -> String? {
    list.profile.collection ?? list.profile.signs.addressCollections.first
      ?? (options.allRelations ? list.profile.signs.firstTypeName : nil)
  }

  private mutating func guessCollections(_ lists: inout [ListGuess], _ indices: [Int]) {
    let own = indices.flatMap {
      [collection(of: lists[$0])].compactMap(\.self) + lists[$0].profile.signs.addressCollections
    }.withoutRepeats()
    let typeNames = Set(indices.flatMap { lists[$0].profile.signs.typeNames })
    let all = own + typeNames + indices.flatMap { lists[$0].profile.signs.referredCollections }
    let refersToCharacters = all.contains(where: RecordSigns.characterCollections.contains)
    hasRealCharacters =
      refersToCharacters
      || store.collections.keys.contains(where: RecordSigns.characterCollections.contains)

    for index in indices where lists[index].records.references == nil && options.relations.isEmpty {
      let profile = lists[index].profile
      let isOneOfSeveral =
        profile.signs.addressesAreNumbered && (hasRealCharacters || own.count > 1)
      if profile.collection != nil || !profile.signs.referenceKeys.isEmpty || isOneOfSeveral {
        lists[index].records.references = .guessed
      }
    }
    guard indices.contains(where: { lists[$0].records.references != nil }) else { return }

    let unknown = own.filter {
      store.collections[$0].flatMap(\.self) == nil && !RecordSigns.characterCollections.contains($0)
    }
    let provisional = store.collections.filter { $0.value == nil }.keys.sorted()
    taken = (unknown + provisional).filter {
      KeyWords($0).meansCharacters && (!options.allRelations || !hasRealCharacters)
    }
    if !hasRealCharacters { taken += provisional }
    if taken.isEmpty, !refersToCharacters, !store.hasCharacters, options.kind == nil,
      let first = own.first, unknown.contains(first)
    {
      taken = [first]
    }
    // A `__typename` alone gives the records and their friends no other kind.
    if !options.allRelations {
      taken += typeNames.sorted().filter {
        store.collections[$0].flatMap(\.self) == nil
          && !RecordSigns.characterCollections.contains($0)
      }
    }
    taken = taken.withoutRepeats()

    for index in indices {
      guard let name = collection(of: lists[index]) else { continue }
      let isOwn =
        lists[index].records.references != nil && !taken.contains(name)
        && !RecordSigns.characterCollections.contains(name)
      lists[index].kind =
        store.collections[name].flatMap(\.self) ?? (isOwn ? NodeKind(name) : .character)
    }
  }
}
