import CharacterGraph
import Foundation

/// Record types as a server with snake case and ISO dates has them.
enum Show {
  protocol Model: StoredRecord, Equatable {}

  struct Person: Model {
    static let kind = NodeKind.character
    static let roles: [FieldRole<Self>] = [.relation(\.debut, to: Episode.self)]
    var id: Int, name: String
    var debut: Episode.ID?
  }

  struct Episode: Model {
    static let kind: NodeKind = "episode"
    static let roles: [FieldRole<Self>] = [
      .name(\.title), .relation(\.cast, to: Person.self), .relation(\.guests, to: Person.self),
    ]
    var id: Int, title: String
    var cast: [Person.ID] = []
    var guests: [Person.ID]?
    var airDate: Date?
    var isSeen: Bool?
    var token: UUID?
    var tags: [String]?
    var posterURL: String?

    var shout: String { title.uppercased() }
  }
}

extension Show.Model {
  static var decoder: StreamingJSONDecoder {
    let decoder = StreamingJSONDecoder()
    (decoder.keyDecodingStrategy, decoder.dateDecodingStrategy) = (.convertFromSnakeCase, .iso8601)
    return decoder
  }
}
