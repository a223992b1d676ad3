import CharacterGraphSupport

/// Finds the fields of a list of records that refer to other nodes.
struct RelationGuesser {
  /// How many of a column's distinct values are other nodes of one kind.
  struct Fit {
    let kind: NodeKind
    var split: String?
    var matches = 0
    var total = 0
    var areNumbers = false

    var isMost: Bool { matches * 2 > total }
  }

  static let separators = [";", "|", ",", "/"]
  /// How many values of a column the store is asked about.
  static let storeSample = 12

  let list: ListGuess
  /// All the import's lists of records, this one too.
  let lists: [ListGuess]
  let store: StoreFacts
  /// The store's `kindsByNoun`, which is worked out once for all the lists.
  let storedKinds: [String?: [NodeKind]]
  var profile: ListProfile { list.profile }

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
  func split(of column: Column, kind: NodeKind) -> String? {
    let marks = column.separators(among: Self.separators.dropLast())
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
      fields[fields.count - 1].split = cast.listSeparator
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

  func claimedPaths(_ named: [Mapping.RelationField]) -> [String] {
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
  func tellingKey(of column: Column) -> String {
    let isTelling = { (key: String) in
      key != Mapping.RelationField.keys && !KeyWords(key).isGenericReference
    }
    return column.keys.last(where: isTelling) ?? column.keys.last { KeyWords($0).noun != nil }
      ?? column.keys[0]
  }

  func words(of column: Column) -> KeyWords { KeyWords(tellingKey(of: column)) }

  func guess(name: String, path: String, kind: NodeKind) -> Mapping.RelationField {
    var field = Mapping.RelationField(name: name, path: path, kind: kind == list.kind ? nil : kind)
    field.isGuess = true
    return field
  }
}
