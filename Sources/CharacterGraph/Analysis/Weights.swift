import CharacterGraphAlgorithms
import CharacterGraphSupport
import StreamingJSON

/// Reads the strength of edges from one of their attributes.
struct Weights {
  /// Edges are much alike, so the keys of the first few speak for them all.
  private static let edgesSurveyed = 1000

  let key: String
  let snapshot: Snapshot

  /// Nil if the edge does not say. Throws if it says something that is no weight.
  func weight(of link: StoredLink) throws -> Double? {
    try StoredFields.read(link.attributes) { fields in
      guard let value = fields.field(key), !value.isNull else { return nil }
      let number = value.finiteNumber
      if let number, CompactGraph.weightRange.contains(number) { return number }
      let ends = try [link.source, link.target].map {
        Wording.quoted(try snapshot.characters.character(key: $0).displayName)
      }
      let limits = value.isNumber && (number ?? 1) > 0 ? " from 1e-100 to 1e100" : ""
      throw GraphError(
        .invalidArgument,
        "\(Wording.clipped(key)) is \(Wording.clipped(value.minified)) on the edge from \(ends[0]) to \(ends[1]), but a weight is a positive number\(limits)",
        advice: "Mend that edge, or leave out \(.weight).")
    }
  }

  /// The error for a key that none of the edges has.
  func absence(among links: LinkReader) throws -> GraphError {
    let numbers = try Self.keys(among: links) { $0.isNumber }
    let near = Spelling.nearest(to: key, among: try Self.keys(among: links) { !$0.isNull }).first
    let others: Phrase =
      numbers.isEmpty
      ? "They carry no numbers, so leave out \(.weight)."
      : "Their numbers are \(Wording.list(numbers.map(Wording.quoted)))."
    return GraphError(
      .notFound,
      "no edge\(links.relations == nil ? "" : " of those relations") has the attribute \(Wording.quoted(key))",
      advice: near.map { "Did you mean \(.weight, $0)?" } ?? others)
  }

  /// The keys that hold positive numbers, those that sound most like a weight first.
  static func candidates(among links: LinkReader) throws -> [String] {
    let usual = ["weight", "value", "count", "strength"]
    let found = try keys(among: links) { ($0.finiteNumber ?? 0) > 0 }
    return usual.flatMap { word in found.filter { $0.folded == word } }
      + found.filter { !usual.contains($0.folded) }
  }

  private static func keys(among links: LinkReader, where isWanted: (JSONNode) -> Bool) throws
    -> [String]
  {
    var found: Set<String> = []
    try links.forEachLinkWithAttributes(limit: edgesSurveyed) { link in
      try StoredFields.read(link.attributes) {
        found.formUnion($0.members.filter { isWanted($0.value) }.compactMap(\.key.string))
      }
    }
    return found.sorted()
  }
}
