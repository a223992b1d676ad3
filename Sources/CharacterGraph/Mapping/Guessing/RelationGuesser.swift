import CharacterGraphSupport

/// Finds the fields of a list of records that refer to other nodes.
struct RelationGuesser {
  /// How many of a column's distinct values are other nodes of one kind.
  private struct Fit {
    let kind: NodeKind
    var split: String?
    var matches = 0
    var total = 0
    var areNumbers = false

    var isMost: Bool { matches * 2 > total }
  }

  private static let separators = [";", "|", ",", "/"]
  /// How many values of a column the store is asked about.
  private static let storeSample = 12

  let list: ListGuess
  /// All the import's lists of records, this one too.
  let lists: [ListGuess]
  let store: StoreFacts
  private var profile: ListProfile { list.profile }

  /// The relations that the options or the store name, with what parts their lists.
  var namedFields: [Mapping.RelationField] {
    var fields = list.records.relations
    for relation in store.relations where !relation.isGuess && !relation.isInferred {
      let paths = relation.path.map { [$0] } ?? relation.plainKeys
      guard paths.contains(where: { profile[$0] != nil }),
        !fields.contains(where: { $0.name.loose == relation.name.loose })
      else { continue }
      fields.append(.init(name: relation.name, path: relation.path, kind: relation.targetKind))
    }
    return fields.map { field in
      var field = field
      let isAskedFor = list.records.relations.contains { $0.name == field.name }
      field.holdsRecords =
        profile.treeKeys.contains(field.path) && !(isAskedFor && !list.ids.isEmpty)
        && field.kind == nil
      field.split =
        field.split ?? list.options.split
        ?? profile[field.path].flatMap { split(of: $0, kind: field.kind ?? list.kind) }
      return field
    }
  }

  /// Nil unless the values settle what parts a named relation's text. Empty if nothing does.
  private func split(of column: Column, kind: NodeKind) -> String? {
    let marks = Self.separators.dropLast().filter { mark in
      column.cells.contains { $0.text.utf8.contains(mark.utf8.first ?? 0) }
    }
    guard !marks.isEmpty else { return nil }
    let marked = column.cells.filter { cell in
      marks.contains { cell.text.utf8.contains($0.utf8.first ?? 0) }
    }
    let whole = fit(marked, kind: kind, split: nil)
    guard !whole.isMost, !column.isList else { return list.isTable ? "" : nil }
    let best = marks.map { fit(marked, kind: kind, split: $0) }.max { $0.matches < $1.matches }
    return best.flatMap { $0.matches * 3 > $0.total ? $0.split : nil }
  }

  /// The fields that the values show to be relations, and the likely ones that they do not.
  ///
  /// - Parameter isGuessing: False if only what the store has guessed before counts.
  func guessedFields(besides named: [Mapping.RelationField], isGuessing: Bool)
    -> (fields: [Mapping.RelationField], left: [ImportReport.LeftField])
  {
    var fields: [Mapping.RelationField] = []
    var left: [ImportReport.LeftField] = []
    let claimed = Set(claimedPaths(named).map(\.loose))
    for key in profile.treeKeys where isGuessing && !claimed.contains(key.loose) {
      fields.append(.init(name: key))
      fields[fields.count - 1].holdsRecords = true
    }
    // With no other characters in sight, those that its rows list are the characters.
    let hasCast = lists.contains { $0.kind == .character && $0.hasIdentity }
    if isGuessing, list.kind != .character, !hasCast, let cast = list.castColumn,
      !claimed.contains(cast.path.loose),
      cast.objectCount > 0 || !store.hasCharacters
    {
      fields.append(.init(name: cast.path, kind: .character))
    }
    for column in profile.columns where column.words.all.first != "str" {
      let prefixes = column.keys.indices.map { column.keys[...$0].joined(separator: ".") }
      guard
        !prefixes.contains(where: { path in
          claimed.contains(path.loose) || fields.contains { $0.path == path }
        })
      else { continue }
      let earlier = store.relations.first {
        $0.isGuess && ($0.path ?? $0.name).loose == column.path.loose
      }
      guard isGuessing || earlier != nil else { continue }
      if var field = column.objectCount > 0
        ? fieldOfObjects(column) : field(of: column, words: words(of: column))
      {
        if fields.contains(where: { $0.name.loose == field.name.loose })
          || named.contains(where: { $0.name.loose == field.name.loose })
        {
          field.name = column.keys.joined(separator: "_")
        }
        fields.append(field)
      } else if let earlier, column.objectCount == 0,
        !(column.isNumeric && column.words.isPlural && column.isSingle)
      {
        fields.append(
          guess(name: earlier.name, path: column.path, kind: earlier.targetKind ?? list.kind))
      } else if isGuessing, let note = note(on: column) {
        left.append(note)
      }
    }
    return (fields, left)
  }

  private func claimedPaths(_ named: [Mapping.RelationField]) -> [String] {
    let records = list.records
    let numbered = profile.columns.map(\.path).filter { path in
      records.numbered.flatMap(\.prefixes).contains { path.loose.hasPrefix($0.loose) }
    }
    return [records.id, records.idScope, records.avatar, records.studio].compactMap(\.self)
      + records.name
      + Vocabulary.idKeys + Vocabulary.nameKeys + Vocabulary.standInKeys + Vocabulary.avatarKeys
      + Vocabulary.studioKeys
      + RecordSigns.addressKeys + named.flatMap { [$0.path, $0.name + "Connection"] } + numbered
      + (records.references == nil ? [] : profile.signs.referenceKeys)
      + store.relations.filter {
        $0.isInferred && !$0.isGuess && profile.signs.referenceKeys.contains($0.name)
      }.map(\.name)
  }

  /// The last key that says more than that it is a reference: `kin` in `kin.members`.
  private func tellingKey(of column: Column) -> String {
    let isTelling = { (key: String) in
      key != Mapping.RelationField.keys && !KeyWords(key).isGenericReference
    }
    return column.keys.last(where: isTelling) ?? column.keys.last { KeyWords($0).noun != nil }
      ?? column.keys[0]
  }

  private func words(of column: Column) -> KeyWords { KeyWords(tellingKey(of: column)) }

  private func guess(name: String, path: String, kind: NodeKind) -> Mapping.RelationField {
    var field = Mapping.RelationField(name: name, path: path, kind: kind == list.kind ? nil : kind)
    field.isGuess = true
    return field
  }

  // MARK: Ids, names and addresses

  private func field(of column: Column, words: KeyWords) -> Mapping.RelationField? {
    guard column.count > 0, column.keys.last != Mapping.RelationField.keys || words.noun != nil
    else { return nil }
    if let field = fieldOfAddresses(column) { return field }
    guard let fit = bestFit(of: column, words: words) else { return nil }
    var field = guess(name: tellingKey(of: column), path: column.path, kind: fit.kind)
    field.split = fit.split
    return field
  }

  private func bestFit(of column: Column, words: KeyWords) -> Fit? {
    let stored = (store.relations.map(\.targetKind) + store.collections.values).compactMap(\.self)
    let own = store.hasCharacters ? [.character] + (words.noun.map { [NodeKind($0)] } ?? []) : []
    let named = (lists.map(\.kind) + stored + own).withoutRepeats().filter {
      $0.isNamed(by: words) || $0.isNamed(by: column.words) && column.keys.count > 1
    }
    // A tie is between people or, among houses, between houses.
    let usual =
      column.isNumeric || words.isTie
      ? (words.isTie ? [list.kind, .character] : []) : [list.kind] + lists.map(\.kind)
    let splits =
      [nil]
      + (list.options.split.map { [$0] } ?? Self.separators).filter { mark in
        column.isText
          && column.cells.prefix(2000).contains { $0.text.utf8.firstRange(of: mark.utf8) != nil }
      }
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

  private func fit(_ cells: [Column.Cell], kind: NodeKind, split: String?) -> Fit {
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

  // MARK: Nested objects

  private func fieldOfObjects(_ parent: Column) -> Mapping.RelationField? {
    let (inner, words) = (profile.columns(under: parent), words(of: parent))
    // The fields in a wrapper, such as Django's, are each looked at by themselves.
    guard parent.isList || parent.words.noun != nil else { return nil }
    let name = tellingKey(of: parent)
    let candidates = inner.filter {
      $0.count > 0
        && ($0.keys.last == Mapping.RelationField.keys
          || ($0.words.isGenericReference && (parent.isList || !$0.isList))
          || (parent.isList && !$0.isList && $0.words.isTie))
    }
    let fits = candidates.compactMap { column in
      // A list of roles, as in {"father": …}, has keys that are no references.
      bestFit(of: column, words: words).flatMap {
        column.keys.last == Mapping.RelationField.keys && !$0.isMost
          ? nil : (column: column, fit: $0)
      }
    }
    let relationKey = inner.first {
      LinkGuesser(list: list, others: [], store: store).namesRelations($0)
        && $0.words.all != ["name"]
    }
    let ownName =
      list.records.name.first.flatMap { profile[parent.path + "." + $0] }
      ?? profile[parent.path + ".name"]
    let ownID = profile[parent.path + ".id"]
    let best = fits.max {
      ($0.fit.matches, $0.column.words.isID ? 1 : 0) < (
        $1.fit.matches, $1.column.words.isID ? 1 : 0
      )
    }
    // Numbers that fit prove nothing if the names beside them are other names.
    let namesAgree =
      best?.fit.areNumbers != true
      || ownName.map { name in
        lists.contains {
          $0.kind == best?.fit.kind && ($0.names.isEmpty || $0.share(of: name) > 0.5)
        }
      } != false
    let describesPeople =
      words.isTie && parent.keys.count == 1 && ownName?.cells.count == parent.objectCount
      && parent.count == 0
      && ownID.map { $0.share(in: list.ids) == 0 } != false
    if let best, namesAgree, best.fit.isMost || relationKey != nil || !describesPeople {
      var field = guess(name: name, path: parent.path, kind: best.fit.kind)
      field.item = best.column.keys.last
      field.split = best.fit.split
      field.relationFrom = relationKey.flatMap { $0.path == best.column.path ? nil : $0.keys.last }
      if field.item == Mapping.RelationField.keys {
        field.relationFrom = relationOfKeyedItems(inner)
      }
      return field
    }
    guard describesPeople, relationKey == nil,
      store.relations.allSatisfy({ $0.name.loose != name.loose || $0.isGuess })
    else { return nil }
    var field = Mapping.RelationField(name: name, path: parent.path)
    field.holdsRecords = !profile.treeKeys.isEmpty || list.rowCount == 1
    return field
  }

  /// Where the items of {"Bo": "brother"} or {"Bo": {"type": "brother"}} name their relation.
  private func relationOfKeyedItems(_ items: [Column]) -> String? {
    let values = items.filter { $0.keys.last != Mapping.RelationField.keys }
    if values.allSatisfy({ $0.objectCount == 0 }) {
      return values.allSatisfy { $0.isText && $0.isShort(25) }
        && Set(values.flatMap(\.distinct)).count <= 64 ? "value" : nil
    }
    let guesser = LinkGuesser(list: list, others: [], store: store)
    return values.lazy.flatMap(profile.columns(under:)).first {
      guesser.namesRelations($0) && $0.words.all != ["name"]
    }?.keys.last
  }

  /// The keys that only mentions have, with different values for one character.
  func edgeAttributes(of fields: [Mapping.RelationField]) -> [String] {
    let own = Set(
      (profile.columns.filter { $0.keys.count == 1 }.map(\.path) + claimedPaths(fields)
        + store.relations.map(\.name)).map(\.loose))
    return fields.filter { !$0.isGuess && !$0.holdsRecords }.compactMap { profile[$0.path] }.flatMap
    { parent -> [String] in
      let inner = profile.columns(under: parent)
      let keys =
        [list.records.id].compactMap(\.self)
        + (list.records.usualKeys.contains(.id) ? Vocabulary.idKeys : []) + Vocabulary.nameKeys
      guard let identity = keys.lazy.compactMap({ profile[parent.path + "." + $0] }).first else {
        return []
      }
      let owners = Dictionary(identity.cells.map { ($0.object, $0.value) }) { first, _ in first }
      return inner.filter { column in
        var seen: [String: String] = [:]
        return !column.isList && !own.contains(column.keys.last?.loose ?? "")
          && column.keys.last != Mapping.RelationField.keys && column.keys.last != "__typename"
          && column.cells.contains { cell in
            owners[cell.object].flatMap { seen.updateValue(cell.value, forKey: $0) } ?? cell.value
              != cell.value
          }
      }.compactMap(\.keys.last)
    }.withoutRepeats()
  }

  /// Why a field that looks like a relation is none.
  private func note(on column: Column) -> ImportReport.LeftField? {
    let words = words(of: column)
    if column.objectCount > 0 {
      guard column.keys.count == 1, column.count == 0, let id = profile[column.path + ".id"],
        id.count == column.objectCount,
        profile[column.path + ".name"] ?? profile[column.path + ".title"] != nil,
        id.distinct.count < id.count || column.isList, !column.path.contains("=")
      else { return nil }
      let remedy = Setting.relations.set(to: "\(column.path)=\(NodeKind(naming: column.path))")
      return .init(path: column.path, reason: .otherThings, remedy: remedy)
    }
    guard column.count > 0, column.keys.count < 3, column.keys.last != Mapping.RelationField.keys
    else { return nil }
    if column.isNumeric {
      let isReference = words.isID && words.noun != nil && column.distinct.count < column.count
      return isReference ? .init(path: column.path, reason: .idsOfNoList) : nil
    }
    return words.isTie && column.isShort() && column.keys.count == 1
      ? .init(path: column.path, reason: .namesOfNoRecords) : nil
  }
}
