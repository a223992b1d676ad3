/// A character in the graph, or a node of another kind.
public struct GraphCharacter: Sendable, Hashable, Identifiable, Codable {
  public var id: CharacterID
  /// What sort of node it is, such as a character or a film.
  public var kind: NodeKind
  /// Nil if no source has named it.
  public var name: String?
  /// The path or address of its picture, as the source wrote it.
  public var avatarPath: String?

  /// Makes a node to save, or for a preview or a mock.
  public init(
    id: CharacterID, kind: NodeKind = .character, name: String? = nil, avatarPath: String? = nil
  ) {
    self.id = id
    self.kind = kind
    self.name = name
    self.avatarPath = avatarPath
  }

  /// One with no kind is a character, as in the answers to queries.
  public init(from decoder: any Decoder) throws {
    let container = try decoder.container(keyedBy: CodingKeys.self)
    id = try container.decode(CharacterID.self, forKey: .id)
    kind = try container.decodeIfPresent(NodeKind.self, forKey: .kind) ?? .character
    name = try container.decodeIfPresent(String.self, forKey: .name)
    avatarPath = try container.decodeIfPresent(String.self, forKey: .avatarPath)
  }

  /// The name, or the id of a character that has none.
  public var displayName: String { name ?? id.description }
}

/// A character with everything that the store holds about it.
public struct CharacterDetails: Sendable, Hashable, Identifiable, Codable {
  /// Its id, kind, name and avatar.
  public let character: GraphCharacter
  /// All its other fields.
  public let attributes: Attributes
  /// The names of its studios.
  public let studios: [String]
  /// Its outgoing edges, by relation and then in the order of each list.
  public let edges: [GraphEdge]

  /// Makes one by hand, for a preview or a mock.
  public init(
    character: GraphCharacter, attributes: Attributes = Attributes(), studios: [String] = [],
    edges: [GraphEdge] = []
  ) {
    self.character = character
    self.attributes = attributes
    self.studios = studios
    self.edges = edges
  }

  public var id: CharacterID { character.id }
}

/// A directed edge, seen from its source.
public struct GraphEdge: Sendable, Hashable, Identifiable, Codable {
  /// What makes an edge distinct.
  public struct ID: Sendable, Hashable, Codable {
    package let source: CharacterID
    package let relation: String
    package let target: CharacterID
  }

  /// The node that the edge leaves.
  public let source: CharacterID
  /// The name of its relation, such as `friends`.
  public let relation: String
  /// The node that the edge reaches.
  public let target: GraphCharacter
  /// What the source said of the edge itself, such as its weight.
  public let attributes: Attributes

  /// Makes one by hand, for a preview or a mock.
  public init(
    source: CharacterID, relation: String, target: GraphCharacter,
    attributes: Attributes = Attributes()
  ) {
    self.source = source
    self.relation = relation
    self.target = target
    self.attributes = attributes
  }

  public var id: ID { ID(source: source, relation: relation, target: target.id) }
}

/// A character that lies some steps away from another.
public struct Neighbor: Sendable, Hashable, Identifiable, Codable {
  /// Who is reached.
  public let character: GraphCharacter
  /// The number of steps, from 1.
  public let distance: Int
  /// The character one step nearer, through which this one was first reached.
  public let via: CharacterID

  /// Makes one by hand, for a preview or a mock.
  public init(character: GraphCharacter, distance: Int, via: CharacterID) {
    self.character = character
    self.distance = distance
    self.via = via
  }

  public var id: CharacterID { character.id }
}

/// A character with its score in a ranking.
public struct RankedCharacter: Sendable, Hashable, Identifiable, Codable {
  /// Who has the score.
  public let character: GraphCharacter
  /// Its value by the ranking's measure.
  public let score: Double

  /// Makes one by hand, for a preview or a mock.
  public init(character: GraphCharacter, score: Double) {
    self.character = character
    self.score = score
  }

  public var id: CharacterID { character.id }
}

/// A node that has neighbours in common with another.
public struct SharingCharacter: Sendable, Hashable, Identifiable, Codable {
  /// Who has something in common with the one asked about.
  public let character: GraphCharacter
  /// How many they have in common.
  public let shared: Int

  /// Makes one by hand, for a preview or a mock.
  public init(character: GraphCharacter, shared: Int) {
    self.character = character
    self.shared = shared
  }

  public var id: CharacterID { character.id }
}
