import CharacterGraphSupport

/// What the guesser knows of the store.
struct StoreFacts {
  var relations = Relation.usual
  /// The kind of each collection that the store has met. Nil if it was only taken for characters.
  var collections: [String: NodeKind?] = [:]
  var hasCharacters = false
  /// Whether a node of a kind has this id or, if it is no number, this name.
  var has: (_ reference: String, NodeKind) -> Bool = { _, _ in false }

  /// The kinds of its relations' targets and of its collections.
  var kindsByNoun: [String?: [NodeKind]] {
    let ofCollections = collections.sorted { $0.key < $1.key }.compactMap { $0.value }
    let kinds = relations.compactMap { $0.targetKind } + ofCollections
    return Dictionary(grouping: kinds) { KeyWords($0.name).noun }
  }
}

/// One list of an input, and what has been decided about it so far.
struct ListGuess {
  /// An index into the import's inputs.
  let input: Int
  let profile: ListProfile
  let isTable: Bool
  let isWhole: Bool
  /// What it is called: its collection, its key, or its file's name.
  let label: KeyWords
  /// The options that fit it.
  var options: ImportOptions
  /// How it is read, unless it is links.
  var records: Mapping.Records
  var links: Mapping.Links?
  /// The nodes that its links describe as well.
  var ends: [Mapping.Records] = []
  var isMain = false
  /// Whether an option or its place makes it a list of the same things as the main one.
  var isAskedFor = false
  var isRead = true
  /// The kind that its records will have.
  var kind = NodeKind.character
  /// The id and the name of each row, as references are compared.
  private(set) var rowIDs: [String?] = []
  private(set) var rowNames: [String?] = []
  private(set) var ids: Set<String> = []
  private(set) var names: Set<String> = []

  init(_ profile: ListProfile, of input: InputProfile, at index: Int, options: ImportOptions) {
    (self.input, self.profile, self.options) = (index, profile, options)
    (isTable, isWhole) = (input.mapping.format == .csv, input.isWhole)
    records = .usual(at: profile.path)
    let file = FilePaths.split(input.name).name.split(separator: ".").first.map(String.init)
    let labels = [profile.collection] + FieldPath(profile.path).steps.reversed() + [file]
    label =
      labels.lazy.compactMap { $0.map(KeyWords.init) }.first { $0.noun != nil } ?? KeyWords("")
  }

  var holdsRecords: Bool { isRead && links == nil }
  var rowCount: Int { profile.rowCount }
  var idColumn: Column? { records.id.flatMap { profile[$0] } }
  var hasIdentity: Bool { !ids.isEmpty || !names.isEmpty }
  /// The list of names or of named objects that nearly every row has under a key such as `cast` or
  /// `members`. It shows that the rows are films or houses, and not the characters themselves.
  var castColumn: Column? {
    guard !label.meansCharacters, profile.collection == nil else { return nil }
    return profile.columns.first { column in
      guard column.keys.count == 1, column.isList || column.listSeparator != nil,
        column.words.subject.count == 1,
        ["character", "member", "cast", "person"].contains(column.words.noun),
        let names = column.objectCount > 0 ? profile[column.path + ".name"] : column
      else { return false }
      return names.isText && share(of: names) < 0.5
        && !names.distinct.contains { $0.hasPrefix("http") }
        && Set(names.cells.map(\.row)).count * 5 >= rowCount * 4
    }
  }

  /// Columns such as `Friend 1` and `Friend 2`, which are one of the usual relations between them.
  var numberedRelations: [ImportOptions.NumberedKeys] {
    Relation.usual.compactMap { relation in
      let word = KeyWords.singular(relation.name)
      let count = profile.plainColumns.count {
        $0.words.all.count == 2 && $0.words.all[0] == word && Int($0.words.all[1]) != nil
      }
      let isNew = profile[relation.name] == nil && records.numbered.isEmpty
      return count > 1 && isNew ? .init(relation: relation.name, prefixes: [word]) : nil
    }
  }

  /// The relation that links have by what their list is called, as in `enemies` or `partner_links`.
  var relationOfLabel: String? {
    let words = KeyWords(
      words: label.all.filter { !Glossary.links.contains(KeyWords.singular($0)) })
    // A file called `students` holds the ties among students.
    let isFile = profile.path == "."
    guard !profile.isGraphLinks, words.noun != "friend", !words.isTie(among: Glossary.relations),
      words.isTie(among: isFile ? Glossary.mutualTies : Glossary.ties)
    else { return nil }
    if isFile { return words.all.last { KeyWords.singular($0) == words.noun } }
    return words.all == label.all
      ? FieldPath(profile.path).steps.last : words.all.joined(separator: "_")
  }

  /// What messages call it.
  func place(in inputs: [InputProfile]) -> String {
    inputs[input].name + (profile.path == "." ? "" : " at \(Wording.clipped(profile.path))")
  }

  /// Whether every row has a value of its own there.
  func isKey(_ column: Column) -> Bool { column.isUnique && column.count == rowCount }

  /// Reads the ids and the names again, after `records` has changed.
  mutating func readIdentities() {
    let url = records.usualKeys.contains(.id) ? profile["url"] : nil
    let id = profile.outerIDs.count > 0 && idColumn == nil ? profile.outerIDs : idColumn ?? url
    rowIDs = id?.byRow(rowCount) ?? Array(repeating: nil, count: rowCount)
    let title = Vocabulary.standInKeys.lazy.compactMap { [profile] in profile[$0] }.first(
      where: \.isText)
    let parts = (records.name.isEmpty ? [title] : records.name.map { profile[$0] })
      .compactMap { $0?.byRow(rowCount) }
    rowNames = (0..<rowCount).map { row in
      let words = parts.compactMap { $0[row] }
      return words.count < 2 ? words.first : words.joined(separator: " ")
    }
    (ids, names) = (Set(rowIDs.compactMap(\.self)), Set(rowNames.compactMap(\.self)))
  }

  /// Whether a value is the id or, unless it is a number, the name of one of its rows.
  func has(_ value: String) -> Bool {
    ids.contains(value) || (names.contains(value) && Int(value) == nil)
  }

  /// The share of a column's distinct values that are its ids or names.
  func share(of column: Column) -> Double {
    column.distinct.isEmpty
      ? 0 : Double(column.distinct.count(where: has)) / Double(column.distinct.count)
  }
}
