import CharacterGraphAlgorithms
import CharacterGraphSupport

/// What is drawn, for a picture and for the explorer alike. Nodes and relations go by index.
struct Scene {
  struct Node {
    let key: NodeKey
    let character: GraphCharacter
    /// From 0 for the lowest score to 1 for the highest.
    let prominence: Double
    /// Its community's place in the chosen graph, or nil if it is alone in it.
    let community: Int?
  }

  struct Link: Hashable {
    /// Nil unless weights were asked for.
    let weight: Double?
    /// JSON.
    let attributes: String?
  }

  struct Edge: Hashable {
    let source: Int
    let target: Int
    var relation: Int
    var links: [Link] = []

    /// The sum of its links'.
    var weight: Double? {
      links.first?.weight == nil ? nil : links.reduce(0) { $0 + ($1.weight ?? 0) }
    }
  }

  let options: DrawingOptions
  /// The centre first if there is one, then the nearest, and among those the best-ranked.
  let nodes: [Node]
  let edges: [Edge]
  /// Those that have an edge here.
  let relations: [(name: String, stroke: Palette.Stroke)]
  /// How many nodes there were to choose from.
  let total: Int
  /// Their kinds, `character` first.
  let kinds: [NodeKind]

  /// "12 characters", or "The 150 best-ranked of 389 nodes".
  var headcount: String {
    let everyone = Wording.count(
      total, kinds.allSatisfy { $0 == .character } ? "character" : "node")
    return nodes.count < total
      ? "The \(Wording.grouped(nodes.count)) best-ranked of \(everyone)" : everyone
  }

  /// What sizes and widths stand for.
  var notes: [String] {
    let names: [Ranking: String] = [
      .pageRank: "PageRank", .incoming: "incoming edges", .outgoing: "outgoing edges",
    ]
    let size = "Size shows \(names[options.sizeBy] ?? options.sizeBy.rawValue)."
    let width = options.edges.weight ?? options.edges.length.map { "1 / " + $0 }
    return [size] + (width.map { ["Width shows \(Wording.clipped($0, to: 40))."] } ?? [])
  }

  init(
    _ graph: ChosenGraph, _ options: DrawingOptions, nodeLimit: Int, edgeLimit: Int = .max,
    progress: AnalysisProgress.Handler?
  ) throws {
    let snapshot = graph.snapshot
    // A mistyped key should not have to wait for the scores.
    if case .field(let name) = options.colorBy { try snapshot.fields.require(field: name) }
    let passing = try snapshot.keys(passing: options.filters)
    let center = try options.center.map(snapshot.characters.key(of:))
    let kept = try graph.statedNodes().union(center.map { [$0] } ?? [])
    let directed = try LoadedGraph(graph, keeping: kept)
    let loaded = directed.undirected
    let measured =
      options.edges.length != nil && options.sizeBy.takesSample
      ? try LoadedGraph(graph, for: options.sizeBy, keeping: kept).undirected
      : [.incoming, .outgoing].contains(options.sizeBy) ? directed : loaded
    let scores = try measured.scores(
      by: options.sizeBy, sample: options.sample, workers: Workers(snapshot, progress: progress))

    let picker = try NodePicker(
      graph, graph: loaded, center: center, depth: options.depth, passing: passing)
    var chosen = picker.best(max(nodeLimit, 1), by: scores)
    var edges = try picker.edges(among: chosen)
    if edges.count > edgeLimit {
      // An edge appears with the later of its ends, so this is the first node that has no room.
      let end = max(edges.map { max($0.source, $0.target) }.sorted()[edgeLimit], 1)
      chosen.removeSubrange(end...)
      edges.removeAll { max($0.source, $0.target) >= end }
    }

    var communities = [Int?](repeating: nil, count: loaded.keys.count)
    let groups = try loaded.compact.communities(workers: Workers(snapshot, progress: nil)).groups
    for (place, members) in groups.enumerated() where members.count > 1 {
      for member in members { communities[member] = place }
    }
    nodes = try zip(chosen, Self.prominences(of: chosen.map { scores[$0] })).map {
      node, prominence in
      Node(
        key: loaded.keys[node],
        character: try snapshot.characters.character(key: loaded.keys[node]),
        prominence: prominence, community: communities[node])
    }

    let (stored, used) = (try snapshot.relations.all(), Set(edges.map(\.relation)))
    let (drawn, strokes) = (stored.filter { used.contains($0.key) }, Palette.strokes(for: stored))
    let places = Dictionary(zip(drawn.map(\.key), 0...)) { first, _ in first }
    for index in edges.indices {
      guard let place = places[edges[index].relation] else { throw GraphError.damagedKey }
      edges[index].relation = place
    }
    relations = drawn.compactMap { relation in strokes[relation.key].map { (relation.name, $0) } }
    kinds = Set(nodes.map(\.character.kind)).sorted {
      ($0.unlessCharacter?.name ?? "") < ($1.unlessCharacter?.name ?? "")
    }
    (self.options, self.edges, total) = (options, edges, picker.total)
  }

  /// Area follows the score. Scores that hardly differ should not look as though they did.
  private static func prominences(of scores: [Double]) -> [Double] {
    let (lowest, highest) = (scores.min() ?? 0, scores.max() ?? 0)
    let range = max(highest - lowest, lowest * 2)
    return scores.map { range > 0 ? (($0 - lowest) / range).squareRoot() : 0 }
  }
}
