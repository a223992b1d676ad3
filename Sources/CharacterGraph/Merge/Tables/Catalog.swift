import CharacterGraphSupport

/// Gives keys to the relations and the studios that an import uses.
struct Catalog {
  private let store: any StoredGraph
  private var relations: RelationTable
  private var nextRelationKey: Int
  /// The key of each of the decoder's relations that has been used, or 0.
  private var relationKeys: [Int] = []
  private var studioKeys: [String: NodeIndex] = [:]
  private(set) var changedRelations: [Relation] = []
  private(set) var newStudios: [(name: String, key: Int)] = []

  init(_ store: any StoredGraph) throws {
    self.store = store
    relations = RelationTable(try store.relations())
    let last = relations.all.map(\.key).max() ?? 0
    guard last < Int32.max / 4, relations.all.allSatisfy({ $0.key >= 0 }) else {
      throw GraphError.damagedKey
    }
    nextRelationKey = last + 1
  }

  var relationsByKey: [Int: Relation] {
    Dictionary(relations.all.map { ($0.key, $0) }) { first, _ in first }
  }

  /// A relation is stored, and so remembered, once the input uses it.
  @inline(__always)
  mutating func key(ofRelation index: Int, in parcel: Parcel) -> Int {
    if index < relationKeys.count, relationKeys[index] != 0 { return relationKeys[index] }
    while relationKeys.count <= index { relationKeys.append(0) }
    relationKeys[index] = define(parcel.relations[index])
    return relationKeys[index]
  }

  /// Adds a relation, or gives the one of its name this path and kind. Returns its key.
  @discardableResult
  mutating func define(_ wanted: Relation) -> Int {
    let index = relations.index(adding: Relation(name: wanted.name))
    let old = relations[index]
    let new = Relation(
      key: old.key == 0 ? nextRelationKey : old.key, name: old.name, path: wanted.path,
      targetKind: wanted.targetKind, isInferred: wanted.isInferred, isGuess: wanted.isGuess)
    if old.key == 0 { nextRelationKey += 1 }
    if new != old { changedRelations.append(new) }
    relations[index] = new
    return new.key
  }

  mutating func key(ofStudio name: String) throws -> NodeIndex {
    if let key = studioKeys[name.folded] { return key }
    let stored = try store.studioKey(named: name)
    let number = try stored ?? newStudios.last.map { $0.key + 1 } ?? store.nextStudioKey()
    guard let key = NodeIndex(exactly: number) else { throw GraphError.damagedKey }
    if stored == nil { newStudios.append((name, number)) }
    studioKeys[name.folded] = key
    return key
  }
}
