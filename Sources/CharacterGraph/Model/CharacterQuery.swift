/// A question whose answer is a list of characters.
///
///     let adults = CharacterQuery.records.where("age", .atLeast(18)).sorted(by: "age")
public struct CharacterQuery: Sendable, Hashable {
  enum Basis: Sendable, Hashable {
    case all
    case records
    case studio(String)
    case search(String)
    case ids([CharacterID])
    case friends(CharacterID, shared: CharacterID?, relations: [String], EdgeDirection)
  }

  let basis: Basis
  /// Nil is every kind.
  private(set) var kind: NodeKind?
  private(set) var filters: [FieldFilter] = []
  private(set) var edgeFilters: [FieldFilter] = []
  /// The one source whose nodes and links count.
  private(set) var sourceName: String?
  private(set) var sortField: String?
  private(set) var isReversed = false

  /// Every character, in order of first appearance.
  public static let all = CharacterQuery(basis: .all, kind: .character)

  /// The characters that have had a record, and not only a mention, in the order of their feed.
  public static let records = CharacterQuery(basis: .records, kind: .character)

  /// The characters of a studio, in order of first appearance.
  public static func studio(_ name: String) -> CharacterQuery { .init(basis: .studio(name)) }

  /// The characters with a word in their name for each word of `text` to start, ignoring case and
  /// accents. Any part of a run of Chinese, Japanese or Korean matches. The best come first.
  public static func search(_ text: String) -> CharacterQuery { .init(basis: .search(text)) }

  /// Those of these nodes that are stored, in this order.
  public static func ids(_ ids: [some CharacterIdentifier]) -> CharacterQuery {
    .init(basis: .ids(ids.map(\.characterID)))
  }

  /// A character's list, in its order; with `.incoming`, who lists it, in order of first appearance.
  ///
  /// - Parameter other: If given, only those that are in this character's answer too.
  public static func friends(
    of id: some CharacterIdentifier, sharedWith other: (any CharacterIdentifier)? = nil,
    relation: String = "friends", direction: EdgeDirection = .outgoing
  ) -> CharacterQuery {
    friends(
      of: id.characterID, sharedWith: other?.characterID, relations: [relation],
      direction: direction)
  }

  /// As for one relation, with the lists one after another and nobody twice.
  package static func friends(
    of id: CharacterID, sharedWith other: CharacterID? = nil, relations: [String],
    direction: EdgeDirection = .outgoing
  ) -> CharacterQuery {
    .init(basis: .friends(id, shared: other, relations: relations, direction))
  }

  /// Only the nodes of this kind. `all` and `records` then give it in the place of characters.
  public func ofKind(_ kind: NodeKind) -> CharacterQuery { changed { $0.kind = kind } }

  /// Only those whose field passes, besides passing the earlier filters.
  public func `where`(_ field: String, _ comparison: FieldComparison) -> CharacterQuery {
    self.where([FieldFilter(field, comparison)])
  }

  /// Only those that pass all of these too.
  package func `where`(_ filters: [FieldFilter]) -> CharacterQuery {
    changed { $0.filters += filters }
  }

  /// In a list of friends, only by the links that pass these.
  package func whereEdge(_ filters: [FieldFilter]) -> CharacterQuery {
    changed { $0.edgeFilters += filters }
  }

  /// Only the nodes and links of one source. `all` and `records` then come in its order.
  public func from(_ source: String) -> CharacterQuery { changed { $0.sourceName = source } }

  /// In the order of a field: numbers, then text, then those without it. Names are ordered without
  /// regard to case and accents, and equal values in order of first appearance.
  public func sorted(by field: String) -> CharacterQuery { changed { $0.sortField = field } }

  /// In the opposite order, except that numbers stay before text, and those without the field to
  /// sort by stay last.
  public func reversed() -> CharacterQuery { changed { $0.isReversed.toggle() } }

  private func changed(_ change: (inout CharacterQuery) -> Void) -> CharacterQuery {
    var query = self
    change(&query)
    return query
  }
}

/// Which edges of a character to follow.
public enum EdgeDirection: Sendable {
  /// To those that it lists.
  case outgoing
  /// To those that list it.
  case incoming
  /// To those that it lists and that list it.
  case mutual
  /// To those that it lists, and then to the others that list it.
  case either
}
