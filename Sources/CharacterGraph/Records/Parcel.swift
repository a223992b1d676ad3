/// A finished batch with what its events refer to: the one seam between decoders and the merger.
final class Parcel: @unchecked Sendable {  // It never changes.
  enum Role: Sendable, Equatable {
    /// Records of a main list, or studios.
    case records
    /// Records that came along with a main list, because it refers to them.
    case supplement
    /// Nodes and links of a graph.
    case graph
    /// The end of a graph's nodes and links. Nil if it turned out to have no links.
    case endOfGraph(GraphFacts?)
    case edgeRows
    /// An export's nodes or edges, whose ids are as they were stored.
    case exported
    /// An export's definitions: `relations`, and the kinds of these collections.
    case definitions(collections: [String: NodeKind?])
  }

  /// What the mapping says about the kind of the records, or of the links' sources.
  struct Kinds: Sendable, Equatable {
    var kind: NodeKind?
    /// Whether a collection is a kind, even if the store has never met it.
    var infers = false
    var takenForCharacters: [String] = []
  }

  let role: Role
  let kinds: Kinds
  /// Which of the import's inputs it is from. The pages of a download are one.
  let input: Int
  /// Whether its ids were guessed from only the start of the input.
  let hasUnprovenIDs: Bool
  let batch: RecordBatch
  /// What the batch's relation indexes refer to. A later parcel only adds to them.
  let relations: [Relation]
  let places: PlaceFinder
  /// The address that its record was fetched from, because another referred to it.
  let followedAddress: String?

  init(
    _ role: Role, _ batch: consuming RecordBatch, relations: [Relation], places: PlaceFinder,
    followedAddress: String? = nil, kinds: Kinds = Kinds(), input: Int = 0,
    hasUnprovenIDs: Bool = false
  ) {
    self.kinds = kinds
    self.input = input
    self.hasUnprovenIDs = hasUnprovenIDs
    self.role = role
    self.batch = batch
    self.relations = relations
    self.places = places
    self.followedAddress = followedAddress
  }
}

/// What a graph document says about all its links.
struct GraphFacts: Sendable, Equatable {
  var isDirected: Bool
  /// Nil is ids, unless only indexes fit.
  var ends: LinkEnds?
}
