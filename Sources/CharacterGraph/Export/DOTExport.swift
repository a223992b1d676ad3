import CharacterGraphSupport

/// Writes nodes and links in Graphviz's language, with no styling but a box for other kinds.
enum DOTExport {
  /// Graphviz refuses a string of 16 KB, and cannot lay out a label nearly that long.
  private static let longestText = 1000

  static func write(_ graph: Subgraph, to output: TextOutput) throws {
    let isUndirected = try graph.lacksDirection()
    try output.line("\(isUndirected ? "graph" : "digraph") characters {")
    try graph.forEachNode { row, character, _ in
      let (name, id) = (label(character.displayName), value(character.id.description))
      let kind = character.kind.unlessCharacter.map { ", kind=\(value($0.name)), shape=box" } ?? ""
      try output.line("  \(node(row.key)) [label=\(name), character_id=\(id)\(kind)];")
    }
    try graph.forEachEdge(withWaysBack: false) { edge in
      let ends =
        "\(node(edge.source.key)) \(isUndirected ? "--" : "->") \(node(edge.target.key))"
      let name = edge.relation == "friends" ? "" : ", label=\(label(edge.relation))"
      let arrow = isUndirected || edge.form == .directed ? "" : ", dir=none"
      try output.line("  \(ends) [relation=\(value(edge.relation))\(name)\(arrow)];")
    }
    try output.line("}")
  }

  /// Nodes go by row, since DOT cannot spell every id.
  static func node(_ key: NodeKey) -> String { "n\(key.magnitude)" }

  /// A string that Graphviz shows as `text`. It reads backslashes and entities in labels.
  static func label(_ text: String) -> String {
    let escaped = Wording.clipped(text, to: longestText).replacingScalars { scalar in
      switch scalar {
      case "\"": #"\""#
      case "\\": #"\\"#
      case "\n": #"\n"#
      case "&": "&amp;"
      default: standIn(for: scalar)
      }
    }
    return "\"\(escaped)\""
  }

  /// What is drawn for a scalar that cannot be. After a noncharacter, Cairo draws no more text.
  static func standIn(for scalar: Unicode.Scalar) -> String? {
    scalar.isDisruptive || (scalar.value >= 0xFDD0 && scalar.properties.isNoncharacterCodePoint)
      ? scalar.symbol : nil
  }

  /// A string that reads back as `text`. Outside labels only a quote has an escape, so an odd run
  /// of backslashes before one cannot be spelled, and gains a backslash.
  private static func value(_ text: String) -> String {
    var spelled = ""
    var isEscaping = false
    for scalar in Wording.clipped(text, to: longestText).unicodeScalars {
      spelled +=
        scalar == "\""
        ? (isEscaping ? #"\\""# : #"\""#) : scalar.isDisruptive ? scalar.symbol : String(scalar)
      isEscaping = scalar == "\\" && !isEscaping
    }
    return "\"\(spelled)\(isEscaping ? "\\" : "")\""
  }
}
