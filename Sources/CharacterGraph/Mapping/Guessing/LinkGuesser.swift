import CharacterGraphSupport

/// Tells whether the rows of a list are links, and which of their columns is what.
struct LinkGuesser {
  /// The words that tell a link's ends apart, as in `source_id` and `target_id`.
  private static let clearMarks = (
    source: ["source", "src", "from", "origin", "sender", "subject", "head", "parent"],
    target: [
      "target", "tgt", "dst", "dest", "destination", "to", "receiver", "recipient", "object",
      "tail", "child",
    ]
  )
  /// Those that records have too, as in `type1` and `type2`.
  private static let weakMarks = [
    ("1", "2"), ("0", "1"), ("a", "b"), ("u", "v"), ("x", "y"), ("one", "two"), ("start", "end"),
    ("left", "right"), ("out", "in"),
  ]
  private static let relationWords: Set = [
    "rel", "predicate", "verb", "relacion", "relación", "relazione", "relação", "beziehung", "关系",
    "関係",
  ]
  /// What a link's `type` says when it is about the drawing.
  private static let styles: Set = [
    "directed", "undirected", "mixed", "line", "arrow", "curve", "curvedarrow", "dashed", "dotted",
    "default", "straight", "step", "smoothstep", "bezier", "edge", "link", "relationship",
  ]

  let list: ListGuess
  /// The import's other lists that may be records.
  let others: [ListGuess]
  let store: StoreFacts
  private var profile: ListProfile { list.profile }

  // MARK: By the header

  /// The links that the names of two columns make of the rows, if any.
  var linksByHeader: Mapping.Links? {
    if profile.rowsAreLists { return linksOfLists }
    if let matrix { return matrix }
    let options = list.options
    if options.source != nil || options.target != nil {
      let pairs = GraphDialect.ends.map { (options.source ?? $0, options.target ?? $1) }
      return pairs.lazy.compactMap(links).first
    }
    guard options.id == nil, options.name.isEmpty || profile.isGraphLinks else { return nil }
    if let usual = GraphDialect.ends.prefix(3).lazy.compactMap(links).first,
      let source = end(usual.source), let target = end(usual.target)
    {
      // A letter or a flight goes from and to somewhere, and is a thing itself.
      let isThing =
        hasOwnName || (!list.isTable && usual.source?.loose == "from" && profile["id"] != nil)
      let areLinks =
        areReferences(source, target)
        || (overlap(source, target) > 0.3 && list.share(of: target) < 0.5)
      return !isThing || areLinks || profile.isGraphLinks ? usual : nil
    }
    guard options.relations.isEmpty || !options.relations.contains(where: isKey) else { return nil }
    let pairs = markedPairs
    let best =
      pairs.first { areReferences($0.source, $0.target) } ?? pairs.first { $0.source.words.isID }
      ?? pairs.first
    return best.map { links(from: $0.source, to: $0.target) }
  }

  private func isKey(_ relation: String) -> Bool {
    profile[Relation.parts(of: relation).path] != nil
  }

  private func links(_ source: String, _ target: String) -> Mapping.Links? {
    guard let source = profile[source], let target = profile[target] else { return nil }
    return Mapping.Links(path: profile.path, source: source.path, target: target.path)
  }

  private func links(from source: Column, to target: Column) -> Mapping.Links {
    var links = Mapping.Links(path: profile.path, source: source.path, target: target.path)
    if target.words.isTie, target.words.noun != source.words.noun {
      links.relation = relation(named: target)
    }
    return links
  }

  /// The values of an end, which may be an object with an id or a name.
  func end(_ path: String?) -> Column? {
    guard let path, let column = profile[path] else { return nil }
    return column.objectCount == 0
      ? column : profile[path + ".id"] ?? profile[path + ".name"] ?? column
  }

  /// Whether the rows have names, and not only a few words for their relation.
  private var hasOwnName: Bool {
    let paths = list.records.name
    return paths.count > 1
      || paths.contains { path in
        (Vocabulary.nameKeys.contains { $0.loose == path.loose } || path.contains("."))
          && profile[path].map(namesRelations) == false
      }
  }

  private var markedPairs: [(source: Column, target: Column)] {
    guard !hasOwnName || profile.isGraphLinks else { return [] }
    let columns = profile.plainColumns.filter { $0.count * 2 > list.rowCount }.prefix(60)
    func rest(_ column: Column, without marks: [String]) -> KeyWords? {
      column.words.all.lastIndex(where: marks.contains).map { index in
        KeyWords(words: column.words.all.enumerated().filter { $0.offset != index }.map(\.element))
      }
    }
    var (clear, weak) = ([(Column, Column)](), [(Column, Column)]())
    for source in columns {
      for target in columns where source.path != target.path && source.isNumeric == target.isNumeric
      {
        if let left = rest(source, without: Self.clearMarks.source),
          let right = rest(target, without: Self.clearMarks.target), left.all == right.all,
          left.isGenericReference || areReferences(source, target)
        {
          clear.append((source, target))
        }
        if let right = rest(target, without: ["other", "related"]), right.all == source.words.all,
          right.isID || right.isGenericReference
        {
          weak.append((source, target))
        }
        for (first, second) in Self.weakMarks {
          guard let left = rest(source, without: [first]),
            left.all == rest(target, without: [second])?.all
          else { continue }
          let isNamed = !left.all.isEmpty && left.isGenericReference
          let isAlike =
            source.isText && overlap(source, target) > 0.2 && list.records.id == nil
            && !hasOtherName(than: source, target)
          if isNamed || isAlike || (!left.isTie && areReferences(source, target)) {
            weak.append((source, target))
          }
        }
      }
    }
    return clear + weak
  }

  private func hasOtherName(than source: Column, _ target: Column) -> Bool {
    list.records.name.contains { $0 != source.path && $0 != target.path }
  }

  /// Pairs, and triples with their relation in the middle or at the end.
  private var linksOfLists: Mapping.Links? {
    guard let first = profile["0"], let second = profile["1"], profile["3"] == nil else {
      return nil
    }
    guard let third = profile["2"], third.isText else { return Mapping.Links(path: profile.path) }
    let target = overlap(first, third) > overlap(first, second) ? 2 : 1
    var links = Mapping.Links(path: profile.path, source: "0", target: String(target))
    links.relationFrom = String(3 - target)
    return links
  }

  private var matrix: Mapping.Links? {
    guard list.isTable, let first = profile.columns.first, first.isUnique, first.count > 1 else {
      return nil
    }
    let header = Set(profile.columns.dropFirst().map { $0.path.withBytes(Column.value) })
    guard first.share(in: header) >= 0.8 else { return nil }
    var links = Mapping.Links(path: profile.path, source: first.path)
    links.isMatrix = true
    return links
  }

  // MARK: By the values

  private func overlap(_ one: Column, _ other: Column) -> Double {
    max(one.share(in: other.values), other.share(in: one.values))
  }

  /// The list whose records a column's values mostly are. A number must also be called an id.
  func target(of column: Column, trustsNumbers: Bool = false) -> ListGuess? {
    let fitting = others.map { (list: $0, share: $0.share(of: column)) }.filter { $0.share > 0.5 }
    let named = fitting.first {
      $0.list.label.noun == column.words.noun && column.words.noun != nil
    }
    guard named == nil else { return named?.list }
    guard column.isText else {
      let isReference =
        trustsNumbers || column.words.isTie
        || (column.words.isGenericReference && column.words.noun != nil)
      return isReference
        ? (fitting.first { $0.list.label.meansCharacters } ?? fitting.first)?.list : nil
    }
    return fitting.max { $0.share < $1.share }?.list
  }

  private func areReferences(_ source: Column, _ target: Column) -> Bool {
    [source, target].allSatisfy {
      self.target(of: $0, trustsNumbers: $0.words.isID || !hasOwnName) != nil
    }
  }

  /// The links that the values make of rows whose header says nothing, if any.
  func linksByValues(place: String) throws -> (links: Mapping.Links, ends: [Mapping.Records])? {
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

  private func linksOfColumns(place: String) throws -> (
    links: Mapping.Links, ends: [Mapping.Records]
  )? {
    let columns: [Column] = profile.plainColumns
    let references = columns.filter {
      $0.path != ownID?.path
        && self.target(of: $0, trustsNumbers: list.label.meansLinks && !$0.words.isMeasure) != nil
    }

    // Rows that are nothing themselves, or have only a serial number, and refer to two records.
    let hasName = list.records.name.contains { name in
      !references.contains { $0.path == name } && profile[name].map(namesRelations) == false
    }
    let isAboutOne = references.first.map {
      list.isKey($0) && ([list.records.id] + list.records.name).contains($0.path)
        && ($0.words.isName || $0.words.isID || $0.words.meansCharacters)
    }
    let hasLists = profile.columns.contains { $0.isList && self.target(of: $0) != nil }
    if references.count == 2, !hasName, isAboutOne == false, !hasLists,
      references.allSatisfy({ $0.count == list.rowCount })
    {
      let isReversed =
        references[1].words.meansCharacters && !references[0].words.meansCharacters
        && !references[0].words.isTie
      return (links(from: references[isReversed ? 1 : 0], to: references[isReversed ? 0 : 1]), [])
    }
    guard let subject = subjectColumn, subject.count == list.rowCount else { return nil }
    return try links(
      of: subject, among: columns.filter { $0.path != subject.path && $0.path != ownID?.path },
      place: place)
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

  /// Rows that each join their subject to one more character, or to something that it shares.
  private func links(of subject: Column, among columns: [Column], place: String) throws
    -> (links: Mapping.Links, ends: [Mapping.Records])?
  {
    let owners = subject.byRow(list.rowCount)
    let isOwnKey =
      subject.words.isName || subject.words.isID || subject.words.meansCharacters
      || Vocabulary.standInKeys.contains(subject.path.loose)
    let varying = subject.isUnique ? [] : columns.filter { $0.disagreements(among: owners) > 0 }
    let repeatsOften = subject.distinct.count > 1 && subject.distinct.count * 3 <= subject.count * 2
    let alike = columns.filter { column in
      let isPossible =
        column.isText || column.words.isTie
        || (column.words.isID
          && (column.words.isGenericReference || column.words.noun == subject.words.noun))
      return isPossible && column.isNumeric == subject.isNumeric
        && !list.records.name.contains(column.path)
        && (overlap(subject, column) > 0.2
          || (column.words.isTie || column.words.meansCharacters) && repeatsOften)
        && column.cells.count { $0.value == owners[$0.row] } * 2 < column.count
    }
    if alike.count == 1, alike[0].count == list.rowCount, alike[0].cells.count == list.rowCount {
      let isNext = profile.plainColumns.drop { $0.path != subject.path }.dropFirst().prefix(2)
        .contains { $0.path == alike[0].path }
      let isBare = list.names.isEmpty && !subject.isUnique
      if (repeatsOften || isBare)
        && (subject.isUnique || varying.contains { $0.path == alike[0].path }) || ownID != nil
        || (!isOwnKey && isNext && columns.count <= 3)
      {
        var links = self.links(from: subject, to: alike[0])
        if !alike[0].words.isGenericReference, alike[0].words.noun != subject.words.noun,
          alike[0].words.isTie
        {
          links.relation = relation(named: alike[0])
        }
        return (links, describedEnd(subject, among: columns, kind: nil).map { [$0] } ?? [])
      }
    }
    let unexplained = varying.filter { column in !alike.contains { $0.path == column.path } }
    guard !unexplained.isEmpty,
      repeatsOften
        || unexplained.allSatisfy({
          $0.words.isID || $0.words.isWork && list.isTable && columns.count == 1
        })
    else { return nil }

    let shared = unexplained.filter {
      !namesRelations($0) && $0.distinct.count < $0.count && $0.isShort() && $0.words.noun != nil
    }
    let ranked = [
      shared.filter(\.words.isID), shared.filter { self.target(of: $0) != nil },
      shared.filter(\.words.isWork), columns.count == 1 ? shared.filter(\.isText) : [],
    ]
    let object = ranked.first { !$0.isEmpty }?.max { $0.distinct.count < $1.distinct.count }
    guard let object, let noun = object.words.noun, object.count == list.rowCount else {
      if list.options.force || !repeatsOften || (list.idColumn != nil && !list.isTable) {
        return nil
      }
      throw repeats(
        of: subject, differingIn: object ?? shared.first(where: \.isText) ?? unexplained[0],
        place: place)
    }
    var links = Mapping.Links(path: profile.path, source: subject.path, target: object.path)
    (links.relation, links.targetKind) = (
      noun, self.target(of: object)?.kind.unlessCharacter ?? NodeKind(noun)
    )
    let source = describedEnd(subject, among: columns.filter { $0.path != object.path }, kind: nil)
    let rest = columns.filter { $0.path != object.path && source?.uses($0) != true }
    let target = describedEnd(object, among: rest, kind: links.targetKind)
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

  private func repeats(of subject: Column, differingIn column: Column, place: String) -> GraphError
  {
    let (key, other) = (Wording.clipped(subject.path), Wording.clipped(column.path))
    let asEdges: Phrase =
      column.distinct.count < column.count && column.isShort()
      ? "To make each \(other) a node that they share, add \(.relations, "\(column.path)=\(NodeKind(naming: column.path))") \(.id, subject.path). "
      : ""
    return GraphError(
      .unclearShape,
      "in \(place), \(Wording.count(subject.count, "row")) have only \(Wording.count(subject.distinct.count, "value")) of \(key), and those with the same one differ in \(other)",
      advice:
        "\(asEdges)To make one character of each \(key), with its last row's fields, add \(.id, subject.path). If they are edges, add \(.source) and \(.target)."
    )
  }

  // MARK: The other columns

  /// `friends` for `friend_id`, and otherwise the key without its `id`.
  private func relation(named column: Column) -> String {
    let name = column.words.all.filter { column.words.subject.contains(KeyWords.singular($0)) }
      .joined(separator: "_")
    return Relation.usual.first { KeyWords.singular($0.name) == KeyWords.singular(name) }?.name
      ?? name
  }

  /// Whether a column holds a few words that say how a link's ends are related.
  func namesRelations(_ column: Column) -> Bool {
    let words = column.words.all
    let isRelation =
      words.first?.hasPrefix("relation") == true
      || Self.relationWords.contains(words.first ?? "")
    let isType =
      ["type", "kind"].contains(words.last)
      && words.dropLast().allSatisfy(["edge", "link", "tie", "connection", "interaction"].contains)
    let isPlain = words.count == 1 || ["type", "kind", "name", "label"].contains(words.last)
    guard (isRelation && isPlain) || isType || words == ["name"], column.isText, column.isShort(40),
      column.distinct.allSatisfy({ $0.contains(where: \.isLetter) }),
      list.isTable || !column.cells.contains(where: { $0.text.loose.isEmpty }),
      column.share(in: Self.styles) < 0.5
    else { return false }
    return words == ["name"]
      ? column.distinct.count * 2 <= column.count && column.distinct.count <= 64
      : column.distinct.count <= max(64, column.count / 3)
  }

  /// Fills in where the links have their relation and their direction.
  func describe(_ links: inout Mapping.Links) {
    guard !links.isMatrix, !profile.rowsAreLists else { return }
    let columns = profile.plainColumns.filter { $0.path != links.source && $0.path != links.target }
    let words = columns.filter(namesRelations)
    links.relationFrom =
      (profile["relation"].flatMap { $0.objectCount == 0 && !$0.isList ? $0 : nil } ?? words.first {
        $0.words.all.first?.hasPrefix("rel") == true
      } ?? words.first)?.path
    links.directionFrom =
      columns.first { $0.path.loose == "type" && $0.values.contains("undirected") }?.path
      ?? profile["directed"]?.path
  }
}

extension Mapping.Records {
  fileprivate func uses(_ column: Column) -> Bool {
    name.contains(column.path) || attributes?.contains(column.path) == true
  }
}
