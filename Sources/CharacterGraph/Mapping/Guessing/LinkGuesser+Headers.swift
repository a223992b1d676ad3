import CharacterGraphSupport

// Links that the names of their columns give away.
extension LinkGuesser {
  /// Words that tell two ends apart, but that records have too, as in `type1` and `type2`.
  private static let weakMarks = [
    ("1", "2"), ("0", "1"), ("a", "b"), ("u", "v"), ("x", "y"), ("one", "two"), ("start", "end"),
    ("left", "right"), ("out", "in"),
  ]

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
        || (source.overlap(with: target) > 0.3 && list.share(of: target) < 0.5)
      return !isThing || areLinks || profile.isGraphLinks ? usual : nil
    }
    guard options.relations.isEmpty || !options.relations.contains(where: isKey) else { return nil }
    let pairs = markedPairs
    let best =
      pairs.first { areReferences($0.source, $0.target) } ?? pairs.first { $0.source.words.isID }
      ?? pairs.first
    return best.map { links(from: $0.source, to: $0.target) }
  }

  func isKey(_ relation: String) -> Bool {
    profile[Relation.parts(of: relation).path] != nil
  }

  func links(_ source: String, _ target: String) -> Mapping.Links? {
    guard let source = profile[source], let target = profile[target] else { return nil }
    return Mapping.Links(path: profile.path, source: source.path, target: target.path)
  }

  private var markedPairs: [(source: Column, target: Column)] {
    guard !hasOwnName || profile.isGraphLinks else { return [] }
    let columns = profile.plainColumns.filter { $0.count * 2 > list.rowCount }.prefix(60)
    func rest(_ column: Column, without marks: Set<String>) -> KeyWords? {
      column.words.all.lastIndex(where: marks.contains).map { index in
        KeyWords(words: column.words.all.enumerated().filter { $0.offset != index }.map(\.element))
      }
    }
    var (clear, weak) = ([(Column, Column)](), [(Column, Column)]())
    for source in columns {
      for target in columns where source.path != target.path && source.isNumeric == target.isNumeric
      {
        if let left = rest(source, without: Glossary.sources),
          let right = rest(target, without: Glossary.targets), left.all == right.all,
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
          // `start` and `end` alone are dates as often as ends, but not beside a relation.
          let isNamed =
            left.isGenericReference
            && (!left.all.isEmpty || (source.isText && columns.contains(where: namesRelations)))
          let isAlike =
            source.isText && source.overlap(with: target) > 0.2 && list.records.id == nil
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
    let target = first.overlap(with: third) > first.overlap(with: second) ? 2 : 1
    var links = Mapping.Links(path: profile.path, source: "0", target: String(target))
    links.relationFrom = String(3 - target)
    return links
  }

  /// A column with a label for each row, which the header repeats.
  private var matrix: Mapping.Links? {
    guard list.isTable, let first = profile.columns.first else { return nil }
    let header = Set(profile.columns.map { $0.path.withBytes(Column.value) })
    let labels = profile.columns.first {
      ($0.isText || $0.path == first.path) && $0.isUnique && $0.count > 1
        && $0.share(in: header.union(Glossary.totals)) >= 0.8
    }
    guard let labels else { return nil }
    var links = Mapping.Links(path: profile.path, source: labels.path)
    links.isMatrix = true
    // Remarks and totals beside the matrix are no nodes.
    let asides = profile.columns.filter { column in
      let label = column.path.withBytes(Column.value)
      return column.path != labels.path && !labels.values.contains(label)
        && (column.isText || Glossary.totals.contains(label))
    }
    links.attributes = asides.isEmpty ? nil : asides.map(\.path)
    return links
  }
}
