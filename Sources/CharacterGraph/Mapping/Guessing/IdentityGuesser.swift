import CharacterGraphSupport

/// Finds the id and the name in a list of records.
struct IdentityGuesser {
  /// The keys of a whole name inside an object of names.
  private static let wholeNames = [
    "full", "english", "en", "en-US", "display", "romaji", "default",
  ]

  private let list: ListGuess
  private var profile: ListProfile { list.profile }

  /// Fills in what the options leave open.
  static func guess(_ list: inout ListGuess) {
    let guesser = IdentityGuesser(list: list)
    if list.records.name.isEmpty { list.records.name = guesser.name }
    if list.records.id == nil { list.records.id = guesser.id(besides: list.records.name) }
    if list.records.id == nil, list.records.name.isEmpty, let column = guesser.leadingColumn {
      list.records.name = [column.path]
    }
    list.readIdentities()
    // The scenes of a play may be known only by their number.
    guard !list.hasIdentity, list.castColumn != nil,
      let number = list.profile.plainColumns.first(where: { $0.words.isWork && list.isKey($0) })
    else { return }
    list.records.id = number.path
    list.readIdentities()
  }

  // MARK: Names

  private func text(_ path: String) -> Column? {
    profile[path].flatMap { $0.isSingle && !$0.cells.isEmpty ? $0 : nil }
  }

  private var name: [String] {
    // In German, `Name` is the last name when it stands beside a first one.
    if text("nachname") == nil, let first = text("vorname"), let last = text("name") {
      return [first.path, last.path]
    }
    let typed = typedKeys.map { [$0.name] } ?? []
    if let usual = (Vocabulary.nameKeys + typed).lazy.compactMap(text).first { return [usual.path] }
    let wrappers = profile.columns.filter {
      $0.keys.count == 1 && $0.isSingle && $0.objectCount * 2 > list.rowCount && $0.path != "result"
        && ($0.words.noun == nil || $0.words.meansCharacters
          || ["profile", "title"].contains($0.words.noun) || $0.path == "_source")
    }
    let leads = wrappers.flatMap {
      [$0.path + "."] + ($0.words.all.count == 1 ? [$0.path + ".en."] : [])
    }
    for lead in [""] + leads {
      let whole = lead.isEmpty ? [] : Vocabulary.nameKeys + Self.wholeNames
      if let column = whole.lazy.compactMap({ text(lead + $0) }).first { return [column.path] }
      for (first, last) in Glossary.nameParts {
        if let first = text(lead + first), let last = text(lead + last) {
          return [first.path, last.path]
        }
      }
    }
    let hasTitle = Vocabulary.standInKeys.contains { text($0) != nil }
    let candidates = profile.plainColumns.filter { column in
      column.isText && column.isShort() && column.count * 2 > list.rowCount && !column.words.isID
        && !column.words.isTie && !isRelation(column) && column.words.all.first != "other"
        && column.listSeparator == nil
    }
    let own = candidates.first { column in
      (column.words.isName || (column.words.all.count == 1 && !(hasTitle && column.words.isPlural)))
        && (column.words.meansCharacters
          || (column.words.noun == nil
            ? column.words.isName : column.words.noun == list.label.noun))
    }
    let other = candidates.filter {
      ($0.words.isName || $0.path == "login") && $0.distinct.count * 2 > $0.count
    }
    let display = other.first { ["display", "real", "common", "english"].contains($0.words.noun) }
    if let column = own ?? (hasTitle ? nil : display ?? other.first) { return [column.path] }
    let title = wrappers.lazy.flatMap { wrapper in
      Vocabulary.standInKeys.compactMap { text(wrapper.path + "." + $0) }
    }
    // Half a name is better than none.
    let parts = Glossary.nameParts.lazy.flatMap { [$0, $1] }.filter { KeyWords($0).isName }
    return (title.first ?? (hasTitle ? nil : parts.compactMap(text).first)).map { [$0.path] } ?? []
  }

  /// In a list with no other sign, a first column of text that differs from row to row.
  private var leadingColumn: Column? {
    guard list.rowCount > 2, profile.outerIDs.count == 0,
      !(Vocabulary.standInKeys + ["url"]).contains(where: { text($0) != nil }),
      let first = profile.plainColumns.prefix(2).first(where: \.isText), first.isShort(),
      first.listSeparator == nil,
      first.count == list.rowCount, first.distinct.count * 10 >= first.count * 9
    else { return nil }
    return first
  }

  // MARK: Ids

  /// TheMealDB's `idMeal` and `strMeal`.
  private var typedKeys: (id: String, name: String)? {
    profile.plainColumns.lazy.filter { $0.path.hasPrefix("id") }.compactMap { id in
      profile["str" + id.path.dropFirst(2)].map { (id.path, $0.path) }
    }.first
  }

  private func isRelation(_ column: Column) -> Bool {
    list.records.relations.contains { $0.path.loose == column.path.loose }
  }

  private func id(besides name: [String]) -> String? {
    let typed = typedKeys.map { [$0.id] } ?? []
    if let usual = (Vocabulary.idKeys + typed).lazy.compactMap(text).first { return usual.path }
    guard text("url") == nil, profile.outerIDs.count == 0 else { return nil }
    let plain = profile.plainColumns
    let candidates = plain.filter {
      $0.words.isID && !$0.words.isTie && !isRelation($0) && !name.contains($0.path)
        && $0.count * 4 >= list.rowCount * 3
        && !$0.cells.contains {
          $0.text.utf8.contains(UInt8(ascii: ".")) && $0.value == $0.text && Double($0.text) != nil
        }
    }
    // A key that is named for the records is their id even where rows repeat it, or a few lack it.
    let own = candidates.filter {
      $0.words.meansCharacters || ($0.words.noun != nil && $0.words.noun == list.label.noun)
    }
    let bare = candidates.filter { $0.words.noun == nil }
    // In a few rows, a `house_id` may be unique by chance.
    let other = candidates.filter {
      list.rowCount >= 10 || ($0.path == plain.first?.path && list.rowCount > 1)
    }
    return ((own + bare + other).first(where: list.isKey) ?? own.first)?.path
  }

  /// Gives records the id that links refer to, if that is not the one that they have.
  ///
  /// - Throws: If the links refer to a key that several records share.
  static func match(_ list: inout ListGuess, to ends: [Column], place: String) throws {
    func share(_ fit: (Column) -> Double) -> Double { ends.map(fit).max() ?? 0 }
    guard list.options.id == nil, list.profile.outerIDs.count == 0, list.records.idScope == nil
    else { return }
    let present = share(list.share)
    let keys = list.profile.plainColumns.filter { column in
      // Numbers fit too easily, so their key must say that it is the one.
      let isNamed =
        column.words.isID && column.words.noun != nil && ends.contains { $0.path == column.path }
      let isNumbering =
        column.words.isID || ["index", "number", "column 1", "#"].contains(column.path.folded)
      let fit = share { $0.share(in: column.values) }
      return column.path != list.records.id && !column.words.isTie
        && column.distinct.count * 2 > list.rowCount
        && fit > 0.8
        && (isNamed
          || (fit > present + 0.25 && (column.isText || (isNumbering && list.records.id == nil))))
    }
    let name = list.records.name.first.flatMap { list.profile[$0] }
    let key = keys.first { key in
      key.count == list.rowCount
        && (key.isUnique || name?.disagreements(among: key.byRow(list.rowCount)) == 0)
    }
    if let key {
      list.records.id = key.path
      return list.readIdentities()
    }
    guard let key = keys.first, !list.options.force else { return }
    let called = Wording.clipped(key.path)
    throw Doubt(
      message: "the links refer to \(called) in \(place), which some records share or lack",
      ways: [
        "To make one character of each \(called), add \(.id, key.path).",
        "If each record is a character, give each its own \(called).",
      ])
  }

  /// Prefers to a guessed id the key that the records' own ties refer to.
  static func matchOwnTies(_ list: inout ListGuess) {
    guard !Vocabulary.idKeys.contains(where: { $0.loose == list.records.id?.loose }) else { return }
    let ties = list.profile.columns.filter { $0.words.isTie && $0.isText && $0.distinct.count > 2 }
    // A key that is not unique is no reason to refuse here, since the ties stay attributes.
    if !ties.isEmpty { try? match(&list, to: ties, place: "") }
  }

  /// Takes a first column for the id if it holds the ids of other records, one for each row.
  static func borrowID(_ list: inout ListGuess, from others: [ListGuess]) {
    guard !list.hasIdentity, let first = list.profile.plainColumns.first, list.isKey(first),
      first.words.isTie || first.words.isID || first.words.meansCharacters,
      others.contains(where: { first.share(in: $0.ids) > 0.8 })
    else { return }
    list.records.id = first.path
    list.readIdentities()
  }

  /// Finds the column within which ids that repeat under different names are unique.
  ///
  /// - Throws: If most ids stand for several names, and no column tells them apart.
  static func scopeIDs(_ list: inout ListGuess, place: String) throws {
    guard list.records.idScope == nil, let id = list.idColumn, !id.isUnique,
      list.profile.signs.addressCollections.count < 2, list.profile.signs.typeNames.count < 2
    else { return }
    var first: [String: String] = [:]
    var clashing: [String] = []
    for case (let id?, let name?) in zip(list.rowIDs, list.rowNames) {
      if first[id] == nil {
        first[id] = name
      } else if !Names.areRelated(first[id] ?? "", name) {
        clashing.append(id)
      }
    }
    let count = Set(clashing).count
    guard count > 1, count * 2 > list.ids.count || clashing.count * 5 > list.rowCount else {
      return
    }
    let scope = list.profile.plainColumns.filter { column in
      guard column.count == list.rowCount, column.distinct.count * 2 <= column.count else {
        return false
      }
      let keys = zip(column.byRow(list.rowCount), list.rowIDs).map { "\($0 ?? ""):\($1 ?? "")" }
      return Set(keys).count == Set(zip(keys, list.rowNames).map { "\($0):\($1 ?? "")" }).count
    }.min {
      ($0.words.isID || $0.words.isWork ? 0 : 1, $0.distinct.count) < (
        $1.words.isID || $1.words.isWork ? 0 : 1, $1.distinct.count
      )
    }
    guard !list.options.force, list.options.id == nil || scope != nil else { return }
    if let scope, list.options.id == nil {
      list.records.idScope = scope.path
      return
    }
    let example = clashing.first.map { id in
      zip(list.rowIDs, list.rowNames).filter { $0.0 == id }.compactMap(\.1).withoutRepeats().prefix(
        2)
    }
    let way: Phrase =
      scope.map { "To make one id of the two, use \(.id, $0.path + "," + id.path)." }
      ?? "To tell them apart by name, add \(.id, list.records.name.count == 1 ? list.records.name[0] : "name")."
    throw Doubt(
      code: .refused,
      message:
        "in \(place), \(Wording.count(count, "value")) of \(Wording.clipped(id.path)) each stand for several names, such as \(Wording.list((example ?? []).map(Wording.quoted)))",
      ways: [way, "To let the last record win, add \(.force)."])
  }
}
