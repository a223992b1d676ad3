import CharacterGraphSupport

/// Writes a table of nodes and a table of edges, as RFC 4180 describes, in UTF-8.
struct CSVExport {
  private static let nodeHeader = "id,name,avatar_path,studios,attributes"
  private static let edgeHeader = "src,dst,relation,position,attributes"

  let graph: Subgraph
  let guardsFormulas: Bool

  /// Throws if the folder has a table of the same name that is not an earlier export. The user
  /// named only the folder, and may not expect to lose it.
  static func requireNoOtherTables(in folder: String) throws {
    for (name, header) in [("nodes.csv", nodeHeader), ("edges.csv", edgeHeader)] {
      let path = folder + "/" + name
      guard let status = FileStatus(path: path), status.isRegular, status.size > 0 else { continue }
      let line = FileDescriptor.start(ofFile: path, count: 100).prefix { $0 != 0x0A }
      let known = ["", ",kind", ",undirected"].map { header + $0 }
      if known.contains(String(decoding: line, as: UTF8.self)) { continue }
      throw GraphError(
        .refused, "\(path) is there already, and is not an earlier export",
        advice: "Move it away, or choose another folder for \(.destination).")
    }
  }

  func writeNodes(to output: TextOutput) throws {
    let hasKinds = try graph.snapshot.nodes.countsByKind().keys.contains { $0 != .character }
    try output.line(Self.nodeHeader + (hasKinds ? ",kind" : ""))
    try graph.forEachNode { row, character, attributes in
      let studios = try graph.snapshot.studios.names(of: row.key)
      let cells =
        [
          cell(character.id), cell(character.name), cell(character.avatarPath),
          cell(studios.isEmpty ? nil : studios.jsonText), cell(attributes),
        ] + (hasKinds ? [cell(character.kind.name)] : [])
      try output.line(cells.joined(separator: ","))
    }
  }

  /// An undirected link is a row each way. The column `undirected` makes it one link again.
  func writeEdges(to output: TextOutput) throws {
    let marksLinks = try graph.snapshot.edges.hasUndirectedLinks()
    try output.line(Self.edgeHeader + (marksLinks ? ",undirected" : ""))
    try graph.forEachEdge { edge in
      var cells = [
        cell(edge.source.id), cell(edge.target.id), cell(edge.relation), String(edge.position),
        cell(edge.attributes),
      ]
      if marksLinks {
        cells.append(edge.form == .directed ? "" : "true")
      }
      try output.line(cells.joined(separator: ","))
    }
  }

  private func cell(_ id: CharacterID) -> String {
    id.integer.map(String.init) ?? cell(id.description)
  }

  private func cell(_ attributes: Attributes) -> String {
    attributes.isEmpty ? "" : cell(attributes.json)
  }

  private func cell(_ text: String?) -> String {
    guard let text = guardsFormulas ? text.map(FormulaGuard.added) : text else { return "" }
    // Where a comma is the decimal mark, spreadsheets split at semicolons.
    guard text.utf8.contains(where: { $0 < 0x20 || "\",;".utf8.contains($0) }) else { return text }
    return "\"" + text.replacingScalars { $0 == "\"" ? "\"\"" : nil } + "\""
  }
}
