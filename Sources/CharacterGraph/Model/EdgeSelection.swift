/// Which links an analysis, a drawing or an export takes, and how it reads them.
///
///     EdgeSelection(filters: [FieldFilter("book", .equals(1))], weight: "scenes")
///
/// Once it leaves any link out, an analysis is of the nodes that have one of those that are left.
public struct EdgeSelection: Sendable, Hashable {
  /// Joins the nodes of one kind that have a neighbour in common, such as a scene or a film.
  public struct Via: Sendable, Hashable {
    let relations: [String]
    let kind: NodeKind

    /// The relations lead to or from the neighbours. How many a pair has is the attribute `shared`.
    public init(_ relations: [String], joining kind: NodeKind = .character) {
      self.relations = relations
      self.kind = kind
    }
  }

  /// Every link, with equal weights.
  public static let all = EdgeSelection()

  /// The relations to follow. None is all of them.
  public var relations: [String]
  /// What a link's attributes must pass.
  public var filters: [FieldFilter]
  /// The one source whose links count. Nil is all of them.
  public var source: String?
  /// Takes the place of `relations`.
  public var via: Via?
  /// The attribute that holds each link's strength. A link without it weighs 1, and a pair weighs
  /// the sum of its links.
  public var weight: String?
  /// In the place of `weight`, an attribute that holds a distance or a cost.
  public var length: String?
  /// Whether each joined pair is one edge that runs both ways, as strong as its stronger direction.
  public var undirected: Bool
  /// Only what this query returns.
  package var match: PatternMatch?

  /// Each argument sets the property of its name.
  public init(
    relations: [String] = [], filters: [FieldFilter] = [], source: String? = nil, via: Via? = nil,
    weight: String? = nil, length: String? = nil, undirected: Bool = false
  ) {
    self.relations = relations
    self.filters = filters
    self.source = source
    self.via = via
    self.weight = weight
    self.length = length
    self.undirected = undirected
  }

  /// Whether it names links by what they are, and not by who states or returns them.
  var picksLinks: Bool { !relations.isEmpty || !filters.isEmpty || via != nil }

  /// Whether it leaves nothing out.
  var isWhole: Bool { !picksLinks && source == nil && match == nil }
}
