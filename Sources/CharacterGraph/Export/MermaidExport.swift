import CharacterGraphSupport

/// Writes a Mermaid flowchart.
enum MermaidExport {
  private struct TooLarge: Error {}

  static func write(_ graph: Subgraph, to output: TextOutput) throws {
    try output.line("flowchart LR")
    // Nodes go by row, so that no id or name is ever read as a keyword such as `end`.
    try graph.forEachNode { row, character, _ in
      let name = character.displayName
      let shape = character.kind.unlessCharacter.map { "([\(quoted("\(name)\n\($0)"))])" }
      try output.line("  \(DOTExport.node(row.key))\(shape ?? "[\(quoted(name))]")")
    }
    try graph.forEachEdge(withWaysBack: false) { edge in
      let label = edge.relation == "friends" ? "" : "|\(quoted(edge.relation))|"
      let arrow = graph.isUndirected || edge.form != .directed ? "---" : "-->"
      try output.line(
        "  \(DOTExport.node(edge.source.key)) \(arrow)\(label) \(DOTExport.node(edge.target.key))")
    }
  }

  /// Nil if Mermaid's default limits allow the chart. It stops looking as soon as they do not.
  static func sizeWarning(for graph: Subgraph) throws -> Phrase? {
    var (edges, length) = (0, 0)
    let counter = TextOutput { bytes in
      length += String(decoding: bytes, as: UTF8.self).utf16.count
      if length > 50_000 { throw TooLarge() }
    }
    do {
      try write(graph, to: counter)
      try counter.flush()
      try graph.forEachEdge(withWaysBack: false) { _ in edges += 1 }
      if edges <= 500 { return nil }
    } catch is TooLarge {}
    return
      "Mermaid refuses a chart of over 500 edges or 50,000 characters, as this is. Raise its maxEdges and maxTextSize, or export less with \(.filters)."
  }

  /// Mermaid decodes `ﬂ°` as `&` and `¶ß` as `;` even in its finished picture, so no entity code
  /// can hide them. An invisible word joiner after their first scalars does.
  private static let entityMarkers: [Unicode.Scalar] = ["\u{FB02}", "¶"]

  /// A label may hold HTML, Markdown and directives, so all punctuation goes as entity codes.
  private static func quoted(_ text: String) -> String {
    // Even in quotes, `direction TB` turns its whole line into a statement.
    let hasKeyword = text.utf8.contains("direction".utf8)
    let escaped = text.replacingScalars { scalar in
      if scalar == "\n" { return "<br>" }
      if scalar.isDisruptive { return scalar.symbol }
      if entityMarkers.contains(scalar) { return "\(scalar)\u{2060}" }
      let byte = UInt8(truncatingIfNeeded: scalar.value)
      let isPlain = !scalar.isASCII || scalar == " " || byte.isASCIILetter || byte.isASCIIDigit
      return isPlain && !(hasKeyword && scalar == "d") ? nil : "#\(byte);"
    }
    return "\"\(escaped)\""
  }
}
