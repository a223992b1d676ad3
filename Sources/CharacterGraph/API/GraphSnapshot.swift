import CharacterGraphSupport
import StreamingJSON

/// One unchanging state of the graph, inside `CharacterStore.read`.
///
///     let (count, friends) = try await store.read { graph in
///       (try graph.statistics().characters, try graph.friends(of: 1))
///     }
///
/// It cannot write, and cannot outlive the closure. A method that is given an id, a relation, a
/// kind or a studio that is not in the store throws `.notFound`.
public struct GraphSnapshot: ~Copyable {
  let stored: Snapshot

  // Swift 6.3's optimizer crashes on this once it is inlined into a specialized `read`.
  @inline(never)
  init(stored: Snapshot) { self.stored = stored }

  /// The node with this id, or nil.
  public func character(id: some CharacterIdentifier) throws -> GraphCharacter? {
    try stored.characters.character(id: id.characterID)
  }

  /// The one node with exactly this name, else with this name but for case and accents.
  ///
  /// Throws `.ambiguousName` or `.notFound`, with those that may be meant as `candidates`.
  public func character(named name: String) throws -> GraphCharacter {
    try stored.characters.character(named: name)
  }

  /// The node that someone means by what they typed: an id, an address, or as `character(named:)`.
  public func character(matching text: String) throws -> GraphCharacter {
    try stored.characters.character(matching: text)
  }

  /// As `character(matching:)`, or else the one node whose name has these whole words: "daffy" for
  /// Daffy Duck. That is a guess, so use it to read and not to change.
  package func character(resembling text: String) throws -> GraphCharacter {
    try stored.characters.character(matching: text, orWords: true)
  }

  /// A node with its attributes, studios and edges.
  public func details(of id: some CharacterIdentifier) throws -> CharacterDetails {
    try stored.characters.details(of: id.characterID)
  }

  /// A node's other fields, which `Attributes.decode` turns into a type of your own.
  public func attributes(of id: some CharacterIdentifier) throws -> Attributes {
    try stored.characters.attributes(key: stored.characters.key(of: id.characterID))
  }

  /// The names of a character's studios, in their order.
  package func studios(of id: CharacterID) throws -> [String] {
    try stored.studios.names(of: stored.characters.key(of: id))
  }

  /// A node's outgoing edges, by relation and then in the order of each list.
  package func forEachEdge(from id: CharacterID, _ body: (GraphEdge) throws -> Void) throws {
    try stored.edges.forEachEdge(from: stored.characters.key(of: id), id: id, body)
  }

  /// The edges that point at a node, by relation and then in order of first appearance.
  package func forEachEdge(to id: CharacterID, _ body: (IncomingEdge) throws -> Void) throws {
    try stored.edges.forEachEdge(to: stored.characters.key(of: id), body)
  }

  /// The answer to a query, or with `limit` and `offset` one page of it.
  public func characters(_ query: CharacterQuery = .all, limit: Int? = nil, offset: Int = 0) throws
    -> [GraphCharacter]
  {
    var characters: [GraphCharacter] = []
    try stored.lists.forEachCharacter(in: query, fields: [], limit: limit, offset: offset) {
      character, _ in characters.append(character)
    }
    return characters
  }

  /// Streams the answer to a query, with the values of some fields. One that a node lacks is null.
  package func forEachCharacter(
    in query: CharacterQuery, fields: [String], limit: Int? = nil,
    _ body: (GraphCharacter, [JSONValue]) throws -> Void
  ) throws {
    try stored.lists.forEachCharacter(in: query, fields: fields, limit: limit, offset: 0, body)
  }

  /// The length of a query's answer.
  public func count(_ query: CharacterQuery) throws -> Int { try stored.lists.count(query) }

  /// Each value that a field has in a query's answer, and how many have it; the most first. A list
  /// counts for each of its items.
  public func counts(of field: String, in query: CharacterQuery = .all) throws -> [ValueCount] {
    try stored.lists.counts(of: field, in: query)
  }

  /// For a query that someone typed: throws, with near names, if nothing has a kind or a field that
  /// it names. Unchecked, such a query has an empty answer, as an app's must before its first import.
  public func validate(_ query: CharacterQuery, fields: [String] = []) throws {
    try stored.lists.require(query, columns: fields)
  }

  /// Those who have a neighbour in common with a node by these relations, whichever way they point:
  /// the same films, or the same house. Those who share the most come first.
  public func characters(sharing relations: [String], with id: some CharacterIdentifier) throws
    -> [SharingCharacter]
  {
    try characters(sharing: EdgeSelection(relations: relations), with: id.characterID)
  }

  package func characters(sharing edges: EdgeSelection, with id: CharacterID) throws
    -> [SharingCharacter]
  {
    try LinkReader(stored, edges).sharers(with: stored.characters.key(of: id))
      .map { SharingCharacter(character: try stored.characters.character(key: $0), shared: $1) }
  }

  /// A character's list, in its order. `CharacterQuery.friends` has the variations.
  public func friends(of id: some CharacterIdentifier, relation: String = "friends") throws
    -> [GraphCharacter]
  {
    try characters(.friends(of: id, relation: relation))
  }

  /// Everyone within `depth` steps, nearest first, leaving out the character itself.
  public func neighbors(
    of id: some CharacterIdentifier, depth: Int, relation: String = "friends",
    direction: EdgeDirection = .outgoing
  ) throws -> [Neighbor] {
    try neighbors(
      of: id.characterID, depth: depth, along: EdgeSelection(relations: [relation]),
      direction: direction)
  }

  package func neighbors(
    of id: CharacterID, depth: Int, along edges: EdgeSelection, direction: EdgeDirection
  ) throws -> [Neighbor] {
    try LinkReader(stored, edges).neighborhood(of: id, depth: depth, direction)
  }

  /// In order of first appearance.
  public func studios() throws -> [Studio] { try stored.studios.all() }

  /// The names of the relations that the store knows, and that an import reads without being told.
  public func relations() throws -> [String] { try stored.relations.all().map(\.name) }

  /// The kinds that have any nodes, in alphabetical order.
  package func kinds() throws -> [NodeKind] {
    try stored.nodes.countsByKind().keys.sorted { $0.name < $1.name }
  }

  /// What is wrong with the database, in words. A sound one has no problems.
  public func check() throws -> [String] { try Checker(connection: stored.connection).problems() }
}
