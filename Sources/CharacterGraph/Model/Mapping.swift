import CharacterGraphSupport

/// How one input is read: where its records and links are, and what their keys mean.
///
/// An import guesses a mapping for each input, and returns them in its report. Pass them back in
/// ``ImportOptions/mapping``, edited or not, and nothing is guessed.
///
///     var people = Mapping.Records(path: "data.people")
///     (people.id, people.name) = ("uid", ["first", "last"])
///     people.relations = [.init(name: "boss", path: "manager_id")]
///     options.mapping = [Mapping(records: [people])]
///
/// A path is dotted, and `.` is the top of the input. A mapping holds no value of any record. Its
/// JSON has more keys than are public here, such as how the cells of a table are read.
public struct Mapping: Sendable, Hashable, Codable {
  /// Whether the input is JSON or a table.
  public var format: ImportFormat
  /// The encoding of the text, as iconv calls it. Nil is Unicode.
  var encoding: String?
  /// How the rows and cells of a table are written.
  var table: Table?
  /// Set for a graph document, whose nodes are the first of `records` and whose links are the first
  /// of `links`, and for an export.
  var dialect: Dialect?
  /// The first is the main list.
  @Omittable public var records: [Records]
  /// The lists of links.
  @Omittable public var links: [Links]
  /// The collections, such as `wizards`, whose records are the characters for want of any others.
  @Omittable var takenForCharacters: [String] = []

  /// A mapping with these lists.
  public init(format: ImportFormat = .json, records: [Records] = [], links: [Links] = []) {
    self.format = format
    self.records = records
    self.links = links
  }

  /// The path of each list that is read, the main one first.
  var paths: [String] { records.map(\.path) + links.map(\.path) }
}

extension Mapping {
  /// A family of tools with its own way of writing a graph.
  enum Dialect: String, Sendable, Codable {
    /// D3 and NetworkX.
    case nodeLink
    /// Graphology and sigma.
    case graphology
    /// Cytoscape.
    case cytoscape
    /// JSON Graph Format.
    case jsonGraph
    /// vis.js.
    case vis
    /// Neo4j and APOC.
    case neo4j
    /// An object whose keys are nodes, and whose values list their neighbours.
    case map
    /// GraphML, GEXF, GML, Pajek or GEDCOM.
    case graphFile
    /// What this library exports.
    case export
  }

  /// A list whose elements are nodes.
  public struct Records: Sendable, Hashable, Codable {
    /// Something that a record has under a usual key, such as its avatar under `image`.
    enum Part: String, Sendable, Codable, CaseIterable {
      /// Its id.
      case id
      /// Its name.
      case name
      /// Its picture.
      case avatar
      /// Its studios.
      case studio
      /// A title or a label, which names a record that has no name.
      case title
      /// `friends`, and the other relations that the store knows.
      case relations
      /// Its own address and type, and the signs that it is only a server's error.
      case signs
    }

    /// Whether a relation that nobody named is still a guess.
    enum Certainty: String, Sendable, Codable {
      /// Its field stays an attribute.
      case guessed
      /// It counts as if it had been named.
      case named
    }

    /// Where the list is.
    public var path: String
    /// Nil is the kind of their collection if `references` is set, and otherwise `character`.
    public var kind: NodeKind?
    /// The path of the id.
    public var id: String?
    /// The key within which ids are unique, such as the book. Its value goes before each id.
    var idScope: String?
    /// The paths of the parts of the name, which are joined by spaces.
    @Omittable public var name: [String] = []
    /// Whether an element that is a string is a record with that name.
    @Omittable var hasBareNames = false
    /// The path of the picture.
    public var avatar: String?
    /// The path of the studios.
    public var studio: String?
    /// What parts several studios in one text.
    var studioSplit: String?
    /// The parts that are also looked for under their usual keys.
    @Omittable var usualKeys: [Part] = []
    /// The fields that refer to other nodes.
    @Omittable public var relations: [RelationField] = []
    /// The numbered keys that make up lists.
    @Omittable var numbered: [ImportOptions.NumberedKeys] = []
    /// If set, any field of addresses or typed objects is a relation, and collections are kinds.
    var references: Certainty?
    /// The keys of a nested character that describe the edge to it.
    @Omittable var edgeAttributes: [String] = []
    /// The keys to keep as attributes. Nil is all that have no other use.
    var attributes: [String]?

    /// Records in which no key means anything until it is named.
    public init(path: String = ".") { self.path = path }
  }

  /// A field of a record that refers to other nodes.
  public struct RelationField: Sendable, Hashable, Codable {
    /// The value of `item` for an object whose keys are the references.
    static let keys = "(keys)"

    /// The name of the relation.
    public var name: String
    /// Where the field is in a record.
    public var path: String
    /// The kind of the targets. Nil is the record's own.
    public var kind: NodeKind?
    /// A guess stays an attribute too, and joins only nodes that exist or have an address.
    @Omittable var isGuess = false
    /// What parts several references in one text. If it is empty, nothing does.
    var split: String?
    /// The key of the reference in each item. The item's other fields describe the edge.
    var item: String?
    /// The key in each item that names its relation.
    var relationFrom: String?
    /// The collection of the addresses among the references, such as `people`.
    var collection: String?
    /// Whether such an address stands for the id that it ends in.
    @Omittable var addressEndsInID = false
    /// Whether the items are records themselves, as in a tree.
    @Omittable var holdsRecords = false
    /// Whether null is an empty list. If not, it keeps what is stored.
    @Omittable var nullIsEmpty = false

    /// A field that is named, and so no guess. Its path is its name unless one is given.
    public init(name: String, path: String? = nil, kind: NodeKind? = nil) {
      self.name = name
      self.path = path ?? name
      self.kind = kind
    }
  }

  /// A list whose elements are links.
  public struct Links: Sendable, Hashable, Codable {
    /// Where the list is.
    public var path: String
    /// The key of the end that a link starts at. Nil is the dialect's own, or a list's first item.
    public var source: String?
    /// The key of the other end.
    public var target: String?
    /// The key of a list that holds the ends, in place of `source` and `target`.
    var between: String?
    /// Whether each key but `source` and `attributes` is a target, with the link's weight as its value.
    @Omittable var isMatrix = false
    /// What the ends of a graph's links are. If nil, a number is an index when no id is a number.
    var ends: LinkEnds?
    /// The key within which the ends' ids are unique.
    var idScope: String?
    /// The kind of the sources. Nil is `character`.
    public var kind: NodeKind?
    /// Nil is the kind of the sources.
    var targetKind: NodeKind?
    /// Nil is `friends`.
    public var relation: String?
    /// The key that names each link's relation.
    var relationFrom: String?
    /// Nil goes by each link, and then by the document.
    public var directed: Bool?
    /// The relations that run one way in a document whose other links run both.
    @Omittable var oneWay: [String] = []
    /// The key that says `Undirected` or false for a link that runs both ways.
    var directionFrom: String?
    /// The keys to keep as attributes. Nil is all that have no other use.
    var attributes: [String]?

    /// Links from one key to another.
    public init(path: String = ".", source: String? = nil, target: String? = nil) {
      self.path = path
      self.source = source
      self.target = target
    }
  }

  /// How the rows and cells of a table are written.
  struct Table: Sendable, Hashable, Codable {
    /// How the cells of one column are read.
    enum Cells: String, Sendable, Codable, BitwiseCopyable {
      /// A number if it spells one as JSON does, and otherwise text.
      case value
      /// Text, whatever it spells.
      case text
      /// As `value`, but digits may be grouped and `missing` is absent.
      case number
      /// An id or a name: `2.0` is 2, `['a', 'b']` is a list, and `missing` is absent.
      case reference
    }

    /// One ASCII character. A space is any run of spaces and tabs.
    var delimiter: String
    /// How many rows that are not blank stand above the header.
    @Omittable var titleRows = 0
    /// The names of the columns, if there is no header.
    var columnNames: [String]?
    /// Whether the header has no cell for the first column, as in a matrix that R wrote.
    @Omittable var headerIsShort = false
    /// Whether rows that start with `#` or `%` are passed over.
    @Omittable var hasComments = false
    /// Whether a quote is an ordinary character.
    @Omittable var quotesAreText = false
    /// Whether `1.200,5` is how a number is written.
    @Omittable var hasDecimalCommas = false
    /// The words for an absent value, such as `NA`.
    @Omittable var missing: [String] = []
    /// The first filled cell of a row of totals, which is passed over.
    var totals: String?
    /// A column that is not here is read as `value`.
    @Omittable var columns: [String: Cells] = [:]

    /// A table with a header in its first row.
    init(delimiter: String = ",") { self.delimiter = delimiter }
  }
}

extension Mapping.Records {
  /// Records in which every usual key has its usual meaning.
  static func usual(at path: String = ".") -> Self {
    var records = Self(path: path)
    records.usualKeys = Part.allCases
    return records
  }
}

extension Mapping {
  /// Throws if no input could be read with it.
  func validate() throws {
    func require(_ condition: Bool, _ problem: String) throws {
      if !condition { throw GraphError(.invalidArgument, "in \(.mapping), \(problem)") }
    }
    if let delimiter = table?.delimiter.utf8 {
      try require(
        delimiter.count == 1 && !delimiter.contains(where: "\"\r\n".utf8.contains),
        "a delimiter must be one ASCII character, and no quote or line end")
    }
    try require(table?.columnNames?.isEmpty != true, "columnNames is empty")
    try require(format == .json || paths.allSatisfy { $0 == "." }, "a table's only path is .")
    try require(
      dialect == nil || dialect == .export || !records.isEmpty, "a graph needs its records")
    let fields = records.flatMap(\.relations)
    try require(
      (fields.map(\.name) + links.compactMap(\.relation) + links.flatMap(\.oneWay)).allSatisfy {
        !$0.loose.isEmpty
      },
      "a relation needs a name")
    try require(
      links.allSatisfy {
        $0.isMatrix ? $0.source != nil : ($0.source == nil) == ($0.target == nil)
      },
      "links need both a source and a target")
    let kinds =
      records.map(\.kind) + fields.map(\.kind) + links.flatMap { [$0.kind, $0.targetKind] }
    try require(
      kinds.allSatisfy { $0.map { !$0.name.isEmpty && !$0.name.contains(":") } ?? true },
      "a kind needs a name, with no colon in it")
  }
}
