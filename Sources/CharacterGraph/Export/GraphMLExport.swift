import CharacterGraphSupport

/// Writes GraphML, for Gephi and NetworkX.
enum GraphMLExport {
  static func write(_ graph: Subgraph, to output: TextOutput) throws {
    var nodeKeys = GraphMLKeys(
      for: "node",
      reserved: ["id", "name", "label", "kind", "avatar_path", "studios", "attributes"])
    var edgeKeys = GraphMLKeys(
      for: "edge", reserved: ["id", "key", "relation", "position", "attributes", "undirected"])
    // Keys are declared before the graph, so it is read twice.
    try graph.forEachNode { try nodeKeys.note($2) }
    // NetworkX reads no graph of mixed directions, so there an undirected link goes each way.
    let isUndirected = try graph.lacksDirection()
    var isMixed = false
    try graph.forEachEdge(withWaysBack: false) {
      try edgeKeys.note($0.attributes)
      isMixed = isMixed || !isUndirected && $0.form != .directed
    }

    try output.line(
      """
      <?xml version="1.0" encoding="UTF-8"?>
      <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
        <key id="name" for="node" attr.name="name" attr.type="string"/>
        <key id="label" for="node" attr.name="label" attr.type="string"/>
        <key id="kind" for="node" attr.name="kind" attr.type="string"/>
        <key id="avatar" for="node" attr.name="avatar_path" attr.type="string"/>
        <key id="studios" for="node" attr.name="studios" attr.type="string"/>
        <key id="fields" for="node" attr.name="attributes" attr.type="string"/>
        <key id="relation" for="edge" attr.name="relation" attr.type="string"/>
        <key id="position" for="edge" attr.name="position" attr.type="long"/>
        <key id="edgeFields" for="edge" attr.name="attributes" attr.type="string"/>
      """)
    if isMixed {
      try output.line(
        #"  <key id="undirected" for="edge" attr.name="undirected" attr.type="boolean"/>"#)
    }
    for keys in [nodeKeys, edgeKeys] {
      for (id, name, type) in keys.declarations {
        try output.line(
          "  <key id=\"\(id)\" for=\"\(keys.element)\" attr.name=\"\(escaped(name))\" attr.type=\"\(type)\"/>"
        )
      }
    }
    try output.line("  <graph edgedefault=\"\(isUndirected ? "undirected" : "directed")\">")
    try graph.forEachNode { row, character, attributes in
      let studios = try graph.snapshot.studios.names(of: row.key)
      let fields =
        try [
          data("name", character.name), data("label", character.displayName),
          data("kind", character.kind.name), data("avatar", character.avatarPath),
          data("studios", studios.isEmpty ? nil : studios.jsonText.terminalSafeJSON),
          data("fields", attributes),
        ] + nodeKeys.values(in: attributes).map { data($0.id, $0.text) }
      try output.line("    <node id=\"\(nodeID(row.key, character.id))\">\(fields.joined())</node>")
    }
    try graph.forEachEdge(withWaysBack: isMixed) { edge in
      let source = nodeID(edge.source.key, edge.source.id)
      let target = nodeID(edge.target.key, edge.target.id)
      let fields =
        try [
          data("relation", edge.relation), data("position", String(edge.position)),
          data("edgeFields", edge.attributes),
          data("undirected", isMixed && edge.form != .directed ? "true" : nil),
        ] + edgeKeys.values(in: edge.attributes).map { data($0.id, $0.text) }
      try output.line(
        "    <edge source=\"\(source)\" target=\"\(target)\">\(fields.joined())</edge>")
    }
    try output.line("  </graph>\n</graphml>")
  }

  private static func data(_ key: String, _ text: String?) -> String {
    text.map { "<data key=\"\(key)\">\(escaped($0))</data>" } ?? ""
  }

  private static func data(_ key: String, _ attributes: Attributes) -> String {
    attributes.isEmpty ? "" : data(key, attributes.json.terminalSafeJSON)
  }

  /// An id that XML cannot carry gets its row's number too, so that it stays distinct.
  private static func nodeID(_ key: NodeKey, _ id: CharacterID) -> String {
    let text = id.description
    return escaped(text) + (text.unicodeScalars.contains(where: isForbidden) ? "#\(key)" : "")
  }

  private static func escaped(_ text: String) -> String {
    text.replacingScalars { scalar in
      switch scalar {
      case "&": "&amp;"
      case "<": "&lt;"
      case ">": "&gt;"
      case "\"": "&quot;"
      case _ where isForbidden(scalar): scalar.symbol
      default: scalar.isDisruptive ? "&#\(scalar.value);" : nil
      }
    }
  }

  /// XML 1.0 has no way to write these, even as references.
  private static func isForbidden(_ scalar: Unicode.Scalar) -> Bool {
    (scalar.value < 0x20 && !"\t\n\r".unicodeScalars.contains(scalar))
      || (0xFFFE...0xFFFF).contains(scalar.value)
  }
}
