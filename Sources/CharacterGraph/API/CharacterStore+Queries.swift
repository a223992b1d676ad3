// Each of these is a `read` of the `GraphSnapshot` method of the same name.
extension CharacterStore {
  /// The character with this id, or nil.
  public func character(id: some CharacterIdentifier) async throws -> GraphCharacter? {
    try await read { try $0.character(id: id) }
  }

  /// The one character with exactly this name, else with this name but for case and accents.
  ///
  /// Throws `.ambiguousName` or `.notFound`, with those that may be meant as `candidates`.
  public func character(named name: String) async throws -> GraphCharacter {
    try await read { try $0.character(named: name) }
  }

  /// The character that someone means by what they typed: an id, else as `character(named:)`.
  public func character(matching text: String) async throws -> GraphCharacter {
    try await read { try $0.character(matching: text) }
  }

  /// A character with its attributes, studios and edges.
  public func details(of id: some CharacterIdentifier) async throws -> CharacterDetails {
    try await read { try $0.details(of: id) }
  }

  /// A character's other fields, which `Attributes.decode` turns into a type of your own.
  public func attributes(of id: some CharacterIdentifier) async throws -> Attributes {
    try await read { try $0.attributes(of: id) }
  }

  /// The answer to a query, or with `limit` and `offset` one page of it.
  public func characters(
    _ query: CharacterQuery = .all, limit: Int? = nil, offset: Int = 0
  ) async throws -> [GraphCharacter] {
    try await read { try $0.characters(query, limit: limit, offset: offset) }
  }

  /// The length of a query's answer.
  public func count(_ query: CharacterQuery) async throws -> Int {
    try await read { try $0.count(query) }
  }

  /// Those who have a neighbour in common with a node, with those who share the most first.
  public func characters(sharing relations: [String], with id: some CharacterIdentifier)
    async throws
    -> [SharingCharacter]
  {
    try await read { try $0.characters(sharing: relations, with: id) }
  }

  /// A character's list, in its order. `CharacterQuery.friends` has the variations.
  public func friends(of id: some CharacterIdentifier, relation: String = "friends") async throws
    -> [GraphCharacter]
  {
    try await characters(.friends(of: id, relation: relation))
  }

  /// Everyone within `depth` steps, nearest first, leaving out the character itself.
  public func neighbors(
    of id: some CharacterIdentifier, depth: Int, relation: String = "friends",
    direction: EdgeDirection = .outgoing
  ) async throws -> [Neighbor] {
    try await read {
      try $0.neighbors(of: id, depth: depth, relation: relation, direction: direction)
    }
  }

  /// In order of first appearance.
  public func studios() async throws -> [Studio] { try await read { try $0.studios() } }

  /// The names of the relations that the store knows, and that an import reads without being told.
  public func relations() async throws -> [String] {
    try await read { try $0.relations() }
  }

  /// What is wrong with the database, in words. A sound one has no problems.
  public func check() async throws -> [String] { try await read { try $0.check() } }
}
