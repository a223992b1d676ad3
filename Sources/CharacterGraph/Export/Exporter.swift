import CharacterGraphSupport

/// Hands an export to the writer of its format.
struct Exporter {
  let snapshot: Snapshot
  let format: ExportFormat

  /// Streams any format that is one file.
  func write(to output: TextOutput) throws {
    let graph = try Subgraph(snapshot, for: format)
    switch format.kind {
    case .json: try JSONExport(graph, to: output).writeDocument()
    case .jsonl: try JSONExport(graph, to: output).writeLines()
    case .graphml: try GraphMLExport.write(graph, to: output)
    case .dot: try DOTExport.write(graph, to: output)
    case .mermaid: try MermaidExport.write(graph, to: output)
    case .csv:
      throw GraphError(
        .invalidArgument, "csv is two files, and needs a folder",
        advice: "Name one with \(.destination)."
      )
    }
    try output.flush()
  }

  /// What whoever gets this export should know: what it loses, and what its reader will refuse.
  func warnings() throws -> [Phrase] {
    let graph = try Subgraph(snapshot, for: format)
    var warnings: [Phrase] = []
    if case let clashes = try graph.clashCount(), clashes > 0 {
      warnings.append(
        "The two edges have different attributes in \(Wording.count(clashes, "mutual pair")). Only those of the first edge are written."
      )
    }
    if format.kind == .jsonl, try graph.hasParallelLinks() {
      warnings.append(
        "Some pairs have several links, and JSON Lines has only the first of each. JSON, CSV and GraphML have them all."
      )
    }
    if format.kind == .mermaid, let warning = try MermaidExport.sizeWarning(for: graph) {
      warnings.append(warning)
    }
    return warnings
  }

  /// Writes a file, or for CSV two files in a folder, that appear whole or not at all.
  static func write(
    _ format: ExportFormat, from database: any Database, toPath path: String,
    _ cancellation: Cancellation
  ) throws {
    guard format.kind == .csv else {
      let file = try OutputFile(path: path, sparing: database)
      try database.read(cancellation) {
        try Exporter(snapshot: $0, format: format).write(to: file.output)
      }
      return try OutputFile.commit([file], cancellation)
    }
    try OutputFile.inFolder(path) {
      let nodes = try OutputFile(path: path + "/nodes.csv", sparing: database)
      let edges = try OutputFile(path: path + "/edges.csv", sparing: database)
      try database.read(cancellation) { snapshot in
        let export = CSVExport(
          graph: try Subgraph(snapshot, for: format), guardsFormulas: format.guardsFormulas)
        try export.writeNodes(to: nodes.output)
        try export.writeEdges(to: edges.output)
      }
      try OutputFile.commit([nodes, edges], cancellation)
    }
  }
}
