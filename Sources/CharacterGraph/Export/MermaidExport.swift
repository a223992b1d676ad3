/// Writes a Mermaid flowchart.
enum MermaidExport {
  static func write(_ graph: Graph, to output: TextOutput) throws {
    try output.line("flowchart LR")
    // Nodes go by row, so that no id or name is ever read as a keyword such as `end`.
    try graph.forEachExportedCharacter { row, character, _ in
      try output.line("  \(DOTExport.node(row.key))[\(quoted(character.displayName))]")
    }
    try graph.forEachEdge { edge in
      let label = edge.relation == "friends" ? "" : "|\(quoted(edge.relation))|"
      try output.line(
        "  \(DOTExport.node(edge.source.key)) -->\(label) \(DOTExport.node(edge.target.key))")
    }
  }

  /// A label may hold HTML, Markdown and directives, so all punctuation goes as entity codes.
  private static func quoted(_ text: String) -> String {
    let escaped = text.replacingScalars { scalar in
      if scalar == "\n" { return "<br>" }
      if scalar.isDisruptive { return scalar.symbol }
      let byte = UInt8(truncatingIfNeeded: scalar.value)
      let isPlain = !scalar.isASCII || scalar == " " || byte.isASCIILetter || byte.isASCIIDigit
      return isPlain ? nil : "#\(byte);"
    }
    return "\"\(escaped)\""
  }
}
