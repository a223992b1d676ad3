import CharacterGraphSupport

// Links that only their values give away.
extension LinkGuesser {

  /// The links that the values make of rows whose header says nothing, if any.
  func linksByValues(place: String) throws -> Found? {
    let options = list.options
    guard options.id == nil, profile.collection == nil, profile.treeKeys.isEmpty,
      list.records.idScope == nil,
      profile.outerIDs.count == 0 || list.names.isEmpty, !isReferredTo
    else { return nil }
    if let group { return (group, []) }
    let lists = list.records.relations.map(\.path) + Relation.usual.map(\.name)
    guard !lists.contains(where: { profile[$0] != nil }),
      let found = try linksOfColumns(place: place)
    else { return nil }
    // The store may know the column as a list, and then by another name than these links would have.
    let isKnown = store.relations.contains { known in
      !known.isGuess && known.name.loose == found.links.target?.loose
        && known.name.loose != found.links.relation?.loose
    }
    return isKnown && list.hasIdentity ? nil : found
  }

  private func linksOfColumns(place: String) throws -> Found? {
    let columns = profile.plainColumns.filter { $0.path != ownID?.path }
    if let links = linksBetweenRecords(among: columns) { return (links, []) }
    guard let subject = subjectColumn else { return linksOfBareNumbers.map { ($0, []) } }
    // A few rows that lack an end are refused by their line, which says more than a wrong guess.
    guard subject.count * 10 >= list.rowCount * 9 else { return nil }
    let rows = SubjectRows(subject, columns.filter { $0.path != subject.path }, in: list)
    return try linksToOthers(rows) ?? linksToSharedThings(rows, place: place)
  }

  /// Rows with no id and no name, whose first two columns draw on the same whole numbers.
  private var linksOfBareNumbers: Mapping.Links? {
    let ends = profile.plainColumns.prefix(2).filter { column in
      column.count == list.rowCount && !column.words.isMeasure
        && column.distinct.allSatisfy { Int($0) != nil }
    }
    guard list.isTable, !list.hasIdentity, ends.count == 2, ends[0].overlap(with: ends[1]) > 0.3
    else { return nil }
    return links(from: ends[0], to: ends[1])
  }

  /// Rows that are nothing themselves, or have only a serial number, and refer to two records.
  private func linksBetweenRecords(among columns: [Column]) -> Mapping.Links? {
    let ends = columns.filter {
      target(of: $0, trustsNumbers: list.label.meansLinks && !$0.words.isMeasure) != nil
    }
    guard ends.count == 2, ends.allSatisfy({ $0.count == list.rowCount }) else { return nil }
    let hasName = list.records.name.contains { name in
      !ends.contains { $0.path == name } && profile[name].map(namesRelations) == false
    }
    // A row for each character, under its own key, only adds a field to that character.
    let describesFirst =
      list.isKey(ends[0]) && ([list.records.id] + list.records.name).contains(ends[0].path)
      && ends[0].words.identifies
    let hasLists = profile.columns.contains { $0.isList && target(of: $0) != nil }
    guard !hasName, !describesFirst, !hasLists else { return nil }
    let isReversed =
      ends[1].words.meansCharacters && !ends[0].words.meansCharacters && !ends[0].words.isTie
    return isReversed ? links(from: ends[1], to: ends[0]) : links(from: ends[0], to: ends[1])
  }

  /// A serial number of the row, as opposed to the id of a character that it is about.
  private var ownID: Column? {
    list.idColumn.flatMap { $0.words.meansCharacters || !list.isKey($0) ? nil : $0 }
  }

  /// Whether another list has a key that is named for this one, and holds its ids.
  private var isReferredTo: Bool {
    others.contains { other in
      other.profile.columns.contains {
        $0.words.noun != nil && $0.words.noun == list.label.noun && $0.share(in: list.ids) > 0.5
      }
    }
  }

  /// Objects whose one list of references mostly holds two.
  private var group: Mapping.Links? {
    guard list.names.isEmpty || list.label.isTie || profile.isGraphLinks else { return nil }
    let lists = profile.columns.filter { column in
      column.isList && column.keys.count == 1 && column.count > 0
        && (target(
          of: column,
          trustsNumbers: list.label.isTie || profile.isGraphLinks || column.path == "between")
          != nil
          || (!list.hasIdentity && column.isText && column.distinct.count < column.count))
    }
    guard lists.count == 1, list.share(of: lists[0]) < 0.5 else { return nil }
    let pairs = Dictionary(grouping: lists[0].cells, by: \.row).count { $0.value.count == 2 }
    guard pairs * 3 >= list.rowCount * 2 else { return nil }
    var links = Mapping.Links(path: profile.path)
    links.between = lists[0].path
    return links
  }

  /// The column that says whom a row is about.
  private var subjectColumn: Column? {
    if ownID != nil {
      return list.names.isEmpty ? profile.plainColumns.first { $0.words.meansCharacters } : nil
    }
    if let id = list.idColumn { return list.isTable || list.names.isEmpty ? id : nil }
    if list.records.name.count == 1 { return profile[list.records.name[0]] }
    guard list.records.name.isEmpty else { return nil }
    return profile.plainColumns.prefix(2).first { $0.isText || $0.words.isID }
  }

  /// Rows that each join their subject to one more character, as `killer,victim` do.
  private func linksToOthers(_ rows: SubjectRows) -> Found? {
    guard rows.others.count == 1, let other = rows.others.first, other.count == list.rowCount else {
      return nil
    }
    let repeats = rows.repeatsOften || (list.names.isEmpty && !rows.subject.isUnique)
    let explainsRepeats = repeats && rows.varying.contains { $0.path == other.path }
    let isNext = profile.plainColumns.drop { $0.path != rows.subject.path }.prefix(3).contains {
      $0.path == other.path
    }
    let rest = rows.columns.filter { $0.path != other.path }
    let saysHow = rest.contains {
      namesRelations($0) && $0.words.all.contains(where: Glossary.relations.contains)
    }
    // A row with a father and a mother describes their child.
    let hasOtherTies = rest.contains { $0.words.isTie && !namesRelations($0) }
    // A first column that is called neither a name nor an id is not what its row describes.
    let words = rows.subject.words
    let isPlain = !words.identifies || (!words.isName && !rows.subject.isUnique)
    let isPair = isNext && !hasOtherTies && (saysHow || (isPlain && rest.count <= 2))
    guard explainsRepeats || isPair || ownID != nil else { return nil }
    let source = describedEnd(rows.subject, among: rest.filter { !namesRelations($0) }, kind: nil)
    return (links(from: rows.subject, to: other), source.map { [$0] } ?? [])
  }

  /// Rows that each join their subject to something that it shares, as `character,scene` do.
  ///
  /// - Throws: If subjects repeat with different values, and none of those is such a thing.
  private func linksToSharedThings(_ rows: SubjectRows, place: String) throws -> Found? {
    let differing = rows.varying.filter { column in !rows.others.contains { $0.path == column.path }
    }
    let isAlone = rows.columns.count == 1
    let areReferences = differing.allSatisfy {
      $0.words.isID || ($0.words.isWork && list.isTable && isAlone)
    }
    guard !differing.isEmpty, rows.repeatsOften || areReferences else { return nil }

    let shared = differing.filter {
      !namesRelations($0) && !$0.isUnique && $0.isShort() && $0.words.noun != nil
    }
    let likeliestFirst = [
      shared.filter(\.words.isID), shared.filter { self.target(of: $0) != nil },
      shared.filter(\.words.isWork), isAlone ? shared.filter(\.isText) : [],
    ]
    let thing = likeliestFirst.first { !$0.isEmpty }?.max { $0.distinct.count < $1.distinct.count }
    guard let thing, let noun = thing.words.noun, thing.count >= rows.subject.count else {
      // JSON records that repeat an id are updates, of which the last counts.
      let areUpdates = list.idColumn != nil && !list.isTable
      guard rows.repeatsOften, !areUpdates, !list.options.force else { return nil }
      throw repeats(
        of: rows.subject, differingIn: thing ?? shared.first(where: \.isText) ?? differing[0],
        place: place)
    }
    var links = Mapping.Links(path: profile.path, source: rows.subject.path, target: thing.path)
    links.relation = noun
    links.targetKind = self.target(of: thing)?.kind.unlessCharacter ?? NodeKind(noun)
    // Each other column goes to the subject, to the thing or to the link, by what it varies with.
    var rest = rows.columns.filter { $0.path != thing.path }
    let source = describedEnd(rows.subject, among: rest, kind: nil)
    rest.removeAll { source?.uses($0) == true }
    let target = describedEnd(thing, among: rest, kind: links.targetKind)
    links.attributes = rest.filter { target?.uses($0) != true }.map(\.path)
    return (links, [source, target].compactMap(\.self))
  }

  /// An end as a record, if some columns have one value for each of its own.
  private func describedEnd(_ end: Column, among columns: [Column], kind: NodeKind?) -> Mapping
    .Records?
  {
    guard !end.isUnique else { return nil }
    let owners = end.byRow(list.rowCount)
    let own = columns.filter {
      $0.disagreements(among: owners) == 0 && (kind != nil || $0.distinct.count > 1)
    }
    var records = Mapping.Records(path: profile.path)
    records.kind = kind
    if end.isText, !end.words.isID {
      records.name = [end.path]
    } else {
      let names = own.filter { $0.isText && ($0.words.isName || $0.words.all.last == "title") }
      records.id = end.path
      records.name =
        kind == nil && !list.records.name.isEmpty
        ? list.records.name
        : ((names.first { $0.words.subject.first == end.words.noun } ?? names.first).map {
          [$0.path]
        } ?? [])
    }
    records.attributes = own.map(\.path).filter { !records.name.contains($0) }
    return own.isEmpty ? nil : records
  }

  private func repeats(of subject: Column, differingIn column: Column, place: String) -> Doubt {
    let (key, other) = (Wording.clipped(subject.path), Wording.clipped(column.path))
    let kind = NodeKind(naming: column.path)
    return Doubt(
      message:
        "in \(place), \(Wording.count(subject.count, "row")) have only \(Wording.count(subject.distinct.count, "value")) of \(key), and those with the same one differ in \(other)",
      ways: [
        "To make each row a link to its \(other), add \(.source, subject.path) \(.target, column.path) \(.relations, "\(kind)=\(kind)").",
        "For other links, name their ends with \(.source) and \(.target).",
        "To take the rows for records all the same, add \(.force).",
      ])
  }
}

extension Mapping.Records {
  fileprivate func uses(_ column: Column) -> Bool {
    name.contains(column.path) || attributes?.contains(column.path) == true
  }
}
