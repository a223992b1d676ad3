import CharacterGraphSupport

/// Which keys mean what in one list of records: its mapping, with the store's relations.
struct Vocabulary: Sendable {
  /// A field whose references are picked out of it, while it stays an attribute.
  struct KeptField: Sendable {
    let mapping: Mapping.RelationField
    let path: FieldPath
    /// An index into `relations`.
    let relation: Int
  }

  // The usual keys. Each list is in order of preference.
  static let idKeys = RecordSigns.idKeys
  static let nameKeys = ["name", "characterName", "fullName"]
  static let standInKeys = ["title", "label"]
  static let avatarKeys = RecordSigns.avatarKeys
  static let studioKeys = ["studio", "studios"]
  static let recordKeys = ["results", "result", "characters", "nodes"]
  /// A list under one of these holds the records even beside an id or a name.
  static let envelopeKeys = ["results", "result", "nodes"]
  static let linkKeys = ["links", "edges", "relationships", "rels"]
  private static let ingredients = ImportOptions.NumberedKeys(
    relation: "ingredients", prefixes: ["strIngredient", "strMeasure"])

  let mapping: Mapping.Records
  let id: FieldPath?
  let idScope: FieldPath?
  let name: [FieldPath]
  let avatar: FieldPath?
  let studio: FieldPath?
  let numberedKeys: [ImportOptions.NumberedKeys]
  /// The stored relations, then those that mappings add.
  let relations: RelationTable
  /// The mapping's fields that are whole lists, by their index in `relations`.
  let listFields: [Int: Mapping.RelationField]
  let keptFields: [KeptField]
  /// The lists that lie at a path, and not under their relation's name.
  private(set) var relationPaths: [(relation: Int, path: FieldPath)] = []
  /// Whether any field may be a relation for holding references.
  let infers: Bool

  /// - Parameter relations: Gains the relations that the mapping names.
  init(_ mapping: Mapping.Records, relations: inout RelationTable) {
    self.mapping = mapping
    id = mapping.id.map(FieldPath.init)
    idScope = mapping.idScope.map(FieldPath.init)
    name = mapping.name.map(FieldPath.init)
    avatar = mapping.avatar.map(FieldPath.init)
    studio = mapping.studio.map(FieldPath.init)
    let readsUsualRelations = mapping.usualKeys.contains(.relations)
    numberedKeys = mapping.numbered + (readsUsualRelations ? [Self.ingredients] : [])

    var (lists, kept) = ([Int: Mapping.RelationField](), [KeptField]())
    for field in mapping.relations {
      let index = relations.define(field)
      if field.isGuess || field.item != nil || field.collection != nil {
        kept.append(KeptField(mapping: field, path: FieldPath(field.path), relation: index))
      } else {
        lists[index] = field
      }
    }
    (self.relations, listFields, keptFields) = (relations, lists, kept)
    infers =
      mapping.references != nil
      || (readsUsualRelations && relations.all.contains { $0.isInferred && !$0.isGuess })
    relationPaths = relations.all.enumerated().compactMap { index, relation in
      readsList(of: index) ? relation.path.map { (index, FieldPath($0)) } : nil
    }
  }

  init(_ mapping: Mapping.Records, storedRelations: [Relation]) {
    var relations = RelationTable(storedRelations)
    self.init(mapping, relations: &relations)
  }

  /// For an input that has no mapping yet.
  init(_ options: ImportOptions, storedRelations: [Relation]) {
    var mapping = Mapping.Records.usual()
    mapping.override(with: options)
    self.init(mapping, storedRelations: storedRelations)
  }

  func readsUsualKeys(of part: Mapping.Records.Part) -> Bool { mapping.usualKeys.contains(part) }

  /// Whether whatever stands at a relation's key is its list.
  func readsList(of index: Int) -> Bool {
    listFields[index] != nil
      || (readsUsualKeys(of: .relations) && !relations[index].isInferred
        && !relations[index].isGuess && !keptFields.contains { $0.relation == index })
  }

  /// Whether a field with this key is a relation if it holds references.
  func mayInfer(_ key: String) -> Bool {
    mapping.references != nil
      || (infers && (key == "relationships" || relations.index(named: key) != nil))
  }
}

extension RelationTable {
  /// Adds a field's relation, or brings the one of its name up to date. A guess changes nothing
  /// that was named.
  @discardableResult
  mutating func define(_ field: Mapping.RelationField) -> Int {
    var new = Relation(name: field.name)
    new.isGuess = field.isGuess
    let index = index(adding: new)
    guard !field.isGuess || self[index].isGuess else { return index }
    self[index].path = field.path.loose == field.name.loose ? nil : field.path
    self[index].targetKind = field.isGuess ? field.kind : field.kind ?? self[index].targetKind
    (self[index].isInferred, self[index].isGuess) = (false, field.isGuess)
    return index
  }
}
