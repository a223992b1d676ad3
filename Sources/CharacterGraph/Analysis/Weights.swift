import CharacterGraphAlgorithms
import CharacterGraphSupport
import StreamingJSON

/// Reads the strength or the length of links from one of their attributes.
struct Weights {
  private static let strengthWords = ["weight", "value", "count", "strength", "shared"]
  private static let lengthWords = [
    "distance", "dist", "length", "cost", "price", "fare", "km", "miles", "meters", "metres",
  ]
  /// Numbers that say when or which, and not how much.
  private static let placeWords = ["id", "book", "season", "episode", "chapter", "year", "date"]

  let key: String
  /// Whether a larger number is a weaker tie.
  let isLength: Bool
  private let graph: ChosenGraph

  /// Nil if the selection names no attribute.
  init?(_ graph: ChosenGraph) throws {
    let (weight, length) = (graph.selection.weight, graph.selection.length)
    guard let key = weight ?? length else { return nil }
    guard weight == nil || length == nil else {
      throw GraphError(.invalidArgument, "\(.weight) and \(.length) cannot be used together")
    }
    guard weight == nil || !Self.sounds(key, like: Self.lengthWords) else {
      throw GraphError(
        .invalidArgument,
        "\(Wording.quoted(key)) is a length, but a larger weight would make a shorter way",
        advice: "Use \(.length, key).")
    }
    (self.key, isLength, self.graph) = (key, weight == nil, graph)
  }

  private var setting: Setting.Name { isLength ? .length : .weight }

  /// Nil if the link does not say. Throws if it says something that is no weight.
  func number(of link: StoredLink) throws -> Double? {
    try StoredFields.read(link.attributes) { fields in
      guard let value = fields.field(key, anyCase: true), !value.isNull else { return nil }
      let number = value.spelledNumber
      if let number, CompactGraph.weightRange.contains(number) { return number }
      let ends = try [link.source, link.target].map {
        Wording.quoted(try graph.snapshot.characters.character(key: $0).displayName)
      }
      let limits = value.isNumber && (number ?? 1) > 0 ? " from 1e-100 to 1e100" : ""
      throw GraphError(
        .invalidArgument,
        "\(Wording.clipped(key)) is \(Wording.clipped(value.minified)) on the edge from \(ends[0]) to \(ends[1]), but a \(setting.rawValue) is a positive number\(limits)",
        advice: number ?? 1 <= 0
          ? "To leave such edges out, add \(.edgeFilters, key + ">0")."
          : "Mend that edge, or leave out \(setting).")
    }
  }

  /// A short link is a strong one.
  func strength(of link: StoredLink) throws -> Double {
    try number(of: link).map { isLength ? 1 / $0 : $0 } ?? 1
  }

  /// For a key that no chosen link has. Throws unless other links of their relations have it.
  func requireKey() throws {
    let known = try Self.keys(in: graph) { !$0.isNull }
    guard !known.contains(where: { $0.folded == key.folded }) else { return }
    let numbers = try Self.keys(in: graph) { $0.isNumber }
    let others: Phrase =
      numbers.isEmpty
      ? "They carry no numbers, so leave out \(setting)."
      : "Their numbers are \(Wording.list(numbers.map(Wording.quoted)))."
    throw GraphError(
      .notFound,
      "no edge\(graph.selection.relations.isEmpty ? "" : " of those relations") has the attribute \(Wording.quoted(key))",
      advice: Spelling.nearest(to: key, among: known).first.map { "Did you mean \(setting, $0)?" }
        ?? others)
  }

  /// The key that sounds most like a weight, of those that hold positive numbers.
  ///
  /// - Parameter orAny: Whether one that sounds like nothing else will do.
  static func likeliestKey(in graph: ChosenGraph, orAny: Bool = false) throws -> String? {
    let found = try keys(in: graph) { ($0.spelledNumber ?? 0) > 0 }
    let usual = strengthWords.lazy.compactMap { word in found.first { $0.folded == word } }.first
    return usual ?? found.first { orAny && !sounds($0, like: lengthWords + placeWords) }
  }

  /// The setting that would put the links' numbers to use, if they have any.
  static func suggestion(for graph: ChosenGraph) throws -> Setting? {
    if let key = try likeliestKey(in: graph, orAny: true) { return Setting(.weight, key) }
    return try keys(in: graph) { ($0.spelledNumber ?? 0) > 0 }
      .first { sounds($0, like: lengthWords) }.map { Setting(.length, $0) }
  }

  /// Whether one of the words in a key such as `travelCost` or `distance_km` is among these.
  private static func sounds(_ key: String, like words: [String]) -> Bool {
    let spaced = zip(" " + key, key).map { $0.isLowercase && $1.isUppercase ? " \($1)" : "\($1)" }
    return spaced.joined().lowercased().split { !$0.isLetter }.contains { word in
      words.contains { word == $0 || word == $0 + "s" }
    }
  }

  private static func keys(in graph: ChosenGraph, where isWanted: (JSONNode) -> Bool) throws
    -> [String]
  {
    var found: Set<String> = []
    try graph.links.sampleAttributes { attributes in
      try StoredFields.read(attributes) {
        found.formUnion($0.members.filter { isWanted($0.value) }.compactMap(\.key.string))
      }
    }
    return found.sorted()
  }
}
