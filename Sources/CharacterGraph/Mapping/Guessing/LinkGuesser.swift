import CharacterGraphSupport

/// Tells whether the rows of a list are links, and which of their columns is what.
struct LinkGuesser {
  /// Links, with the nodes that their rows describe as well.
  typealias Found = (links: Mapping.Links, ends: [Mapping.Records])

  /// What a link's `type` says when it is about the drawing.
  private static let styles: Set = [
    "directed", "undirected", "mixed", "line", "arrow", "curve", "curvedarrow", "dashed", "dotted",
    "default", "straight", "step", "smoothstep", "bezier", "edge", "link", "relationship",
  ]

  /// What keys such as `relationship_type` and `edgeKind` are made of.
  private static let wordsOfRelationKeys = Glossary.relations.union(Glossary.types)
    .union(Glossary.links).union(["interaction", "name", "label"])

  let list: ListGuess
  /// The import's other lists that may be records.
  let others: [ListGuess]
  let store: StoreFacts
  var profile: ListProfile { list.profile }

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

  func areReferences(_ source: Column, _ target: Column) -> Bool {
    [source, target].allSatisfy {
      self.target(of: $0, trustsNumbers: $0.words.isID || !hasOwnName) != nil
    }
  }

  func links(from source: Column, to target: Column) -> Mapping.Links {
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
  var hasOwnName: Bool {
    let paths = list.records.name
    return paths.count > 1
      || paths.contains { path in
        (Vocabulary.nameKeys.contains { $0.loose == path.loose } || path.contains("."))
          && profile[path].map(namesRelations) == false
      }
  }

  // MARK: The other columns

  /// `friends` for `friend_id`, and otherwise the key without its `id`.
  func relation(named column: Column) -> String {
    let name = column.words.all.filter { column.words.subject.contains(KeyWords.singular($0)) }
      .joined(separator: "_")
    return Relation.usual.first { KeyWords.singular($0.name) == KeyWords.singular(name) }?.name
      ?? name
  }

  /// Whether a column holds a few words that say how a link's ends are related.
  func namesRelations(_ column: Column) -> Bool {
    let words = column.words.all.filter { $0 != "of" && $0 != "de" }
    let says = { (list: Set<String>) in words.contains { list.contains(KeyWords.singular($0)) } }
    let isCalledSo =
      (says(Glossary.relations) || says(Glossary.types))
      && words.map(KeyWords.singular).allSatisfy(Self.wordsOfRelationKeys.contains)
    guard isCalledSo || words == ["name"], column.isText, column.isShort(40),
      column.distinct.allSatisfy({ $0.contains(where: \.isLetter) }),
      list.isTable || !column.cells.contains(where: { $0.text.loose.isEmpty }),
      column.share(in: Self.styles) < 0.5
    else { return false }
    return words == ["name"]
      ? column.distinct.count * 2 <= column.count && column.distinct.count <= 64
      : column.distinct.count <= max(64, column.count / 3)
  }

  /// Whether a column with any key, such as `role`, mostly holds words such as `father` and `rival`.
  private func holdsTies(_ column: Column) -> Bool {
    guard column.isText, (2...64).contains(column.distinct.count), column.isShort(25),
      column.cells.allSatisfy({ !$0.text.loose.isEmpty || list.isTable })
    else { return false }
    return column.share(in: column.values.filter { KeyWords($0).isTie }) >= 0.5
  }

  /// The relations that cannot run both ways. There are none unless a word such as `father` shows
  /// that the order of the ends matters.
  func oneWayRelations(of links: Mapping.Links) -> [String] {
    let names = links.relationFrom.flatMap { profile[$0] }?.cells.map(\.text).withoutRepeats() ?? []
    let oneWay = names.filter { !KeyWords($0).isTie(among: Glossary.mutualTies) }
    return oneWay.contains { KeyWords($0).isTie(among: Glossary.oneWayTies) } ? oneWay : []
  }

  /// Fills in where the links have their relation and their direction.
  func describe(_ links: inout Mapping.Links) {
    guard !links.isMatrix, !profile.rowsAreLists else { return }
    let columns = profile.plainColumns.filter { $0.path != links.source && $0.path != links.target }
    let words = columns.filter(namesRelations)
    // Signs such as + and - are no names.
    let usual = profile["relation"].flatMap { column in
      column.objectCount == 0 && !column.isList
        && column.distinct.allSatisfy { $0.contains { $0.isLetter || $0.isNumber } } ? column : nil
    }
    links.relationFrom =
      (usual ?? words.first { $0.words.all.contains(where: Glossary.relations.contains) }
      ?? words.first ?? columns.first(where: holdsTies))?.path
    links.directionFrom =
      columns.first { $0.path.loose == "type" && $0.values.contains("undirected") }?.path
      ?? profile["directed"]?.path
  }
}
