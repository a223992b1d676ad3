import CharacterGraphSQLite
import CharacterGraphSupport

/// Finds one character, or a node of any other kind, and reads it.
struct CharacterReader {
  private static let byKey = "SELECT \(Row.characterColumns) FROM node WHERE key = ?"

  let connection: Connection

  func character(id: CharacterID) throws -> GraphCharacter? {
    try storedKey(of: id).map(character(key:))
  }

  /// The character with this id, else with this address, else with this name.
  ///
  /// - Parameter orWords: Else the one whose name has these words, unless they are a number.
  func character(matching text: String, orWords: Bool = false) throws -> GraphCharacter {
    let key =
      try storedKey(of: CharacterID(text)) ?? AddressReader(connection: connection).key(at: text)
    if let character = try key.map(character(key:)) ?? find(named: text.trimmed) {
      return character
    }
    guard orWords, Double(text.trimmed) == nil || !text.utf8.contains(where: \.isASCIIDigit),
      let key = try NameSearch(connection: connection).onlyKey(withWords: text)
    else { throw try unknown(text.trimmed) }
    return try character(key: key)
  }

  func character(named text: String) throws -> GraphCharacter {
    guard let character = try find(named: text.trimmed) else { throw try unknown(text.trimmed) }
    return character
  }

  /// The one character with exactly this name, else with this name but for case and accents.
  private func find(named name: String) throws -> GraphCharacter? {
    let similar = try connection.rows(
      "SELECT \(Row.characterColumns) FROM node WHERE search_name = ? ORDER BY key",
      .text(SearchName.of(name))
    ) { $0.character(from: 0) }
    var namesakes = similar.filter { $0.name == name }
    if namesakes.isEmpty { namesakes = similar.filter { $0.name?.unaccented == name.unaccented } }
    guard namesakes.count > 1 else { return namesakes.first }
    let ids = try Namesakes(characters: self).labels(of: Array(namesakes.prefix(20)))
    throw GraphError(
      .ambiguousName, "\(namesakes.count) characters are called \(Wording.quoted(name))",
      advice: "Name one by its id: \(Wording.list(ids, "or", limit: 20, total: namesakes.count)).",
      candidates: namesakes)
  }

  func details(of id: CharacterID) throws -> CharacterDetails {
    let key = try key(of: id)
    var edges: [GraphEdge] = []
    try EdgeReader(connection: connection).forEachEdge(from: key, id: id) { edges.append($0) }
    return CharacterDetails(
      character: try character(key: key), attributes: try attributes(key: key),
      studios: try StudioReader(connection: connection).names(of: key), edges: edges)
  }

  func attributes(key: NodeKey) throws -> Attributes {
    try connection.first("SELECT attributes FROM node WHERE key = ?", .int(key)) {
      try $0.attributes(0)
    } ?? Attributes()
  }

  /// A UUID finds its node in either letter case, and a merged id the node that it became.
  func storedKey(of id: CharacterID) throws -> NodeKey? {
    func key(spelled id: CharacterID) throws -> NodeKey? {
      try connection.first("SELECT key FROM node WHERE id = ?", .id(id)) { $0.int(0) }
        ?? PinReader(connection: connection).keeper(ofMergedID: id)?.key
    }
    return try key(spelled: id) ?? id.otherSpellings.compactMap(key(spelled:)).first
  }

  /// As `storedKey(of:)`, or else that of a hidden node, whose id is still taken.
  func anyKey(of id: CharacterID) throws -> NodeKey? {
    try storedKey(of: id) ?? PinReader(connection: connection).hiddenKey(withID: id)
  }

  func key(of id: CharacterID) throws -> NodeKey {
    guard let key = try storedKey(of: id) else {
      throw GraphError(.notFound, "no character has the id \(Wording.quoted(id.description))")
    }
    return key
  }

  func character(key: NodeKey) throws -> GraphCharacter {
    let character = try connection.first(
      Self.byKey, .int(key)
    ) { $0.character(from: 0) }
    guard let character else { throw GraphError.missingEnd }
    return character
  }

  private func unknown(_ name: String) throws -> GraphError {
    let near = try NameSearch(connection: connection).characters(namedNearly: name)
    let names = Wording.list(near.map { Wording.quoted($0.displayName) }, "or")
    return GraphError(
      .notFound, "there is no character \(Wording.quoted(name))",
      advice: near.isEmpty
        ? "To see who there is, use \(.listingCharacters)." : "Did you mean \(names)?",
      candidates: near)
  }
}
