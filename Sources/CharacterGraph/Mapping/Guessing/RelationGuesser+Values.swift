import CharacterGraphSupport

// Fields of ids, names or addresses.
extension RelationGuesser {
  func field(of column: Column, words: KeyWords) -> Mapping.RelationField? {
    guard column.count > 0, column.keys.last != Mapping.RelationField.keys || words.noun != nil
    else { return nil }
    if let field = fieldOfAddresses(column) { return field }
    guard let fit = bestFit(of: column, words: words) else { return nil }
    var field = guess(name: tellingKey(of: column), path: column.path, kind: fit.kind)
    field.split = fit.split
    return field
  }

  func bestFit(of column: Column, words: KeyWords) -> Fit? {
    let stored = [words.noun, column.words.noun].flatMap { storedKinds[$0] ?? [] }
    let own = store.hasCharacters ? [.character] + (words.noun.map { [NodeKind($0)] } ?? []) : []
    let named = (lists.map(\.kind) + stored + own).withoutRepeats().filter {
      $0.isNamed(by: words) || $0.isNamed(by: column.words) && column.keys.count > 1
    }
    // A tie is between people or, among houses, between houses.
    let usual =
      words.isTie
      ? [list.kind, .character] : column.isNumeric ? [] : [list.kind] + lists.map(\.kind)
    guard !(named + usual).isEmpty else { return nil }
    let splits =
      [nil] + column.separators(among: list.options.split.map { [$0] } ?? Self.separators)
    guard column.isShort(words.isTie || !named.isEmpty ? 5000 : splits.count > 1 ? 300 : 100) else {
      return nil
    }
    let fits = (named + usual).withoutRepeats().flatMap { kind in
      splits.map { fit(column.cells, kind: kind, split: $0) }
    }
    let likely = fits.filter { isRelation($0, column, words, isNamed: named.contains($0.kind)) }
    let isPersonal = { (fit: Fit) in
      fit.areNumbers && words.isTie && fit.kind == .character
        && !["parent", "child", "ally", "enemy", "overlord"].contains(words.noun)
    }
    return likely.first { named.contains($0.kind) && $0.split == nil && splits.count == 1 }
      ?? likely.first(where: isPersonal).flatMap { splits.count == 1 ? $0 : nil }
      ?? likely.max { $0.matches < $1.matches }
  }

  private func isRelation(_ fit: Fit, _ column: Column, _ words: KeyWords, isNamed: Bool) -> Bool {
    // The rest of a large input may hold the records that its start refers to.
    let mayComeLater =
      !list.isWhole && words.isTie && fit.kind == list.kind
      && (fit.areNumbers == (list.idColumn?.isNumeric == true))
    guard fit.areNumbers else {
      if words.isTie { return mayComeLater || (fit.matches > 0 && fit.matches * 10 >= fit.total) }
      if !list.isWhole, fit.matches > 20, fit.matches * 10 >= fit.total, !words.isWork {
        return true
      }
      return fit.isMost
        && (isNamed || (fit.matches > 1 && !(words.isWork && fit.kind == .character)))
    }
    // `children: 2` is a count, and `boss: 0` or 1 a yes or a no.
    let isList = !column.isSingle || fit.split != nil
    let isCount = words.isPlural && !isList && !words.isID
    let isFlag = column.values == ["0", "1"] && !words.isID
    let isOwnKey =
      isNamed && fit.kind == list.kind && !isList && !words.isTie && words.subject.count < 2
    return (fit.isMost || mayComeLater) && (words.isTie || isNamed) && !isCount && !isFlag
      && !isOwnKey && !words.isCount
  }

  func fit(_ cells: [Column.Cell], kind: NodeKind, split: String?) -> Fit {
    let targets = lists.filter { $0.kind == kind }
    var fit = Fit(kind: kind, split: split)
    var (seen, matched, unmatched, numbers) = (Set<String>(), Set<String>(), [String](), 0)
    func note(_ value: String, _ text: String, in row: Int) {
      guard !value.isEmpty, !Column.isFiller(value), !matched.contains(value) else { return }
      let isOwn = kind == list.kind && (value == list.rowIDs[row] || value == list.rowNames[row])
      let isNew = seen.insert(value).inserted
      if isNew, Int(value) != nil { numbers += 1 }
      if !isOwn, targets.contains(where: { $0.has(value) }) {
        matched.insert(value)
      } else if isNew, !isOwn {
        unmatched.append(text)
      }
    }
    for cell in cells {
      if split == nil { note(cell.value, cell.text, in: cell.row) }
      for part in split == nil ? [] : cell.text.parts(between: split) {
        note(part.withBytes(Column.value), part, in: cell.row)
      }
    }
    let asked = unmatched.prefix(Self.storeSample)
    let found = asked.count { $0.utf8.count <= 120 && store.has($0, kind) }
    fit.matches = matched.count + (found == 0 ? 0 : found * unmatched.count / asked.count)
    (fit.total, fit.areNumbers) = (seen.count, numbers * 2 > seen.count)
    return fit
  }

  /// Addresses of records under one collection, wherever the field lies.
  private func fieldOfAddresses(_ column: Column) -> Mapping.RelationField? {
    guard column.distinct.contains(where: { $0.hasPrefix("http") }) else { return nil }
    let addresses = column.cells.compactMap { cell in
      cell.text.withBytes { text in
        Address(text).flatMap { address in
          address.collection.map {
            (collection: $0.string, id: Column.value(of: address.lastPart), row: cell.row)
          }
        }
      }
    }
    let groups = Dictionary(grouping: addresses, by: \.collection)
    guard
      let (collection, found) = groups.max(by: {
        ($0.value.count, $0.key) < ($1.value.count, $1.key)
      }), found.count * 2 > addresses.count
    else { return nil }
    let (words, name) = (KeyWords(collection), collection.lowercased())
    let home =
      lists.first { $0.profile.signs.addressCollections.contains(name) }
      ?? lists.first {
        $0.kind.isNamed(by: words) || ($0.label.noun != nil && $0.label.noun == words.noun)
      }
    var field = guess(
      name: tellingKey(of: column), path: column.path,
      kind: home?.kind ?? store.collections[name].flatMap(\.self)
        ?? (words.meansCharacters ? .character : NodeKind(name)))
    field.collection = collection
    let others = found.filter { home?.kind != list.kind || $0.id != list.rowIDs[$0.row] }
    guard others.count * 2 > found.count else { return nil }
    if let home, home.profile.signs.addressCollections.contains(name) {
      // A second address of each record's own is no relation.
      return column.isSingle && column.isUnique && !self.words(of: column).isTie
        && home.kind == list.kind ? nil : field
    }
    if let home, others.count(where: { home.ids.contains($0.id) }) * 2 > others.count {
      field.addressEndsInID = true
      return field
    }
    // Numbered things that several records list are nodes, though they have no records here.
    let areShared =
      Set(found.map(\.id)).count < found.count && found.allSatisfy { Int($0.id) != nil }
    return !column.isSingle && areShared && !words.meansCharacters ? field : nil
  }
}
