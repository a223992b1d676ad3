import StreamingJSON

/// A stretch of one input that a reader has found a use for.
struct Piece: Sendable {
  enum Content: Sendable {
    /// Elements of one of the mapping's lists.
    case records(JSONDocument, RecordSetting)
    /// Elements of a top-level list of studios.
    case studios(JSONDocument)
    /// Elements of a graph's links.
    case links(JSONDocument, GraphDialect, path: String)
    /// Lists of neighbours: that of the node with this id or, with no id, those of the next nodes.
    case neighbors(JSONDocument, of: String?)
    /// Elements of an export's list of sources.
    case sources(JSONDocument)
    /// Elements of an export's list of relations.
    case relations(JSONDocument)
    /// Elements of an export's list of collections.
    case collections(JSONDocument)
    /// The end of a graph's nodes. There are no facts if it had no links.
    case endOfNodes(GraphFacts?)

    var setting: RecordSetting {
      if case .records(_, let setting) = self { setting } else { RecordSetting() }
    }

    var document: JSONDocument? {
      switch self {
      case .records(let document, _), .studios(let document), .links(let document, _, _),
        .neighbors(let document, _), .sources(let document), .relations(let document),
        .collections(let document):
        document
      case .endOfNodes: nil
      }
    }
  }

  let content: Content
  /// An index into the import's sources.
  let source: Int
  /// How much of all the sources has been read so far.
  let bytesRead: Int64

  var size: Int { content.document?.footprint ?? 0 }
}

/// What a record's surroundings say about it.
struct RecordSetting: Sendable {
  enum Place: Sendable, Equatable {
    case listed
    /// One of many top-level values. A mere `title` there is an error page, not a character.
    case topLevel(acceptsTitle: Bool)
    /// A member of an object, whose key is its id unless it has one.
    case keyed(by: String, isGuessed: Bool)
    /// In JSON:API's `included`.
    case included
  }

  /// The path of its list, as the mapping spells it.
  var path = "."
  var place = Place.listed
  /// Set if it may be a node of a graph.
  var dialect: GraphDialect?
  /// Whether the graph's links are in the same list.
  var hasLinksAmongNodes = false
  /// Whether it is in a list inside its list, where a string is a cell and not a name.
  var isInInnerList = false
  /// Whether it is in a format that `export` writes.
  var isExported = false
  /// Whether it stands in for a row of a table, and so has no columns or paths of its own.
  var isTable = false
  /// Whether its response has GraphQL errors, so that a null may be a field that failed.
  var hasFailedFields = false
}
