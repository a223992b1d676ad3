import CharacterGraphSupport
import StreamingJSON

/// What is gathered inside the object that holds a graph's nodes and links.
///
/// A large document may have either beyond what was profiled, so their spelling is checked here.
struct GraphEnvelope {
  private static let sampleSize = 200

  private(set) var dialect: GraphDialect
  private(set) var hasLinks = false
  /// Whether the links are bare pairs, which say nothing of their direction.
  private var hasPairs = false
  private var directionInOptions: Bool?

  init(_ dialect: GraphDialect) { self.dialect = dialect }

  /// The first few elements of a list, or of an object keyed by their ids.
  static func sample(of list: JSONNode) -> [JSONNode] {
    Array(list.elements.prefix(sampleSize)) + list.members.prefix(sampleSize).map(\.value)
  }

  /// Links, as opposed to a connection's edges or a page's hyperlinks.
  static func areLinks(_ list: JSONNode) -> Bool {
    guard let first = sample(of: list).first(where: { !$0.isNull }) else { return list.isArray }
    guard list.isArray else {
      return GraphDialect.ends.contains { first[$0] != nil && first[$1] != nil }
    }
    return first["target"] != nil
      || (["node", "cursor", "href"].allSatisfy { first[$0] == nil }
        && !PageFacts.isPager(key: "links", list))
  }

  /// - Parameter isDirected: What the document's `directed` says.
  func facts(isDirected: Bool?) -> GraphFacts? {
    guard hasLinks else { return nil }
    let inOptions = dialect == .graphology || dialect == .vis ? directionInOptions : nil
    let usual = dialect.isDirected && !(dialect == .graphology && hasPairs)
    return GraphFacts(isDirected: isDirected ?? inOptions ?? usual)
  }

  mutating func look(atNodes nodes: JSONNode) {
    let first = Self.sample(of: nodes).first(where: \.isObject)
    dialect = first.flatMap { GraphDialect.of(node: $0, isInGraph: true) } ?? dialect
  }

  mutating func look(atLinks links: JSONNode, under key: String) {
    let first = Self.sample(of: links).first { !$0.isNull }
    (hasLinks, hasPairs) = (true, first?.isArray == true)
    // D3's word for them, inside an object that only happens to be called `graph`.
    if dialect == .jsonGraph, key != "edges" { dialect = .nodeLink }
    guard dialect == .nodeLink || dialect == .jsonGraph, let first, first.isObject else { return }
    dialect = GraphDialect.of(link: first) ?? dialect
  }

  mutating func read(options: JSONNode) {
    directionInOptions =
      options["type"]?.string.map { $0 != "undirected" }
      ?? options["edges"]?["arrows"].map { Arrows($0).isOneWay }
  }
}

/// Which ends of a vis.js link have an arrowhead: `"to, from"`, or `{"to": {"enabled": true}}`.
struct Arrows {
  let to: Bool
  let from: Bool

  init(_ value: JSONNode) {
    func has(_ end: String) -> Bool {
      if let text = value.string {
        return text.lowercased().split { !$0.isLetter }.contains(end[...])
      }
      return value[end].map { ($0["enabled"] ?? $0).kind != .false && !$0.isNull } ?? false
    }
    (to, from) = (has("to") || has("middle"), has("from"))
  }

  var isOneWay: Bool { to != from }
}
