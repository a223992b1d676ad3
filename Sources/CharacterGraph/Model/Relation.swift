import CharacterGraphSupport

/// A kind of edge.
struct Relation: Sendable, Hashable {
  /// The row of `friends`, which every database has.
  static let friendsKey = 1

  /// 0 until it is stored.
  var key = 0
  let name: String
  /// Where its list lies inside a character, when that is not under its name.
  var path: String?
  /// The kind of its targets. Nil is the kind of each edge's source.
  var targetKind: NodeKind?
  /// Whether nobody named it, so that its key is a relation only where it holds references.
  var isInferred = false
  /// Whether only its values suggested it. Its field stays an attribute, and a bare reference
  /// makes an edge only to a node that exists or has an address.
  var isGuess = false

  /// The keys that hold its list without any path.
  var plainKeys: [String] { [name, name + "Connection"] }
}

extension Relation {
  /// Those that every store has, and that join characters.
  static let usual = ["friends", "allies", "enemies"].enumerated().map {
    Relation(key: $0 + friendsKey, name: $1)
  }
}

/// Relations in order, found by name whatever its case, spaces, `_` and `-`.
struct RelationTable: Sendable {
  private(set) var all: [Relation] = []
  private var byName: [String: Int] = [:]
  private var byLooseName: [String: Int] = [:]

  init(_ relations: [Relation]) { for relation in relations { append(relation) } }

  /// The name must stay as it is.
  subscript(index: Int) -> Relation {
    get { all[index] }
    set { all[index] = newValue }
  }

  func index(named name: String) -> Int? { byName[name] ?? byLooseName[name.loose] }

  /// Where the relation of that name is, after appending it if it is new.
  mutating func index(adding relation: Relation) -> Int {
    if let index = index(named: relation.name) { return index }
    append(relation)
    return all.count - 1
  }

  private mutating func append(_ relation: Relation) {
    byName[relation.name] = all.count
    if byLooseName[relation.name.loose] == nil { byLooseName[relation.name.loose] = all.count }
    all.append(relation)
  }
}
