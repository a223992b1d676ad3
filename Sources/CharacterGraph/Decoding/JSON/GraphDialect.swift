import StreamingJSON

/// How one family of tools spells a graph's nodes and links.
typealias GraphDialect = Mapping.Dialect

extension Mapping.Dialect {
  /// The keys of a link's two ends, in order of preference.
  static let ends = [
    ("source", "target"), ("from", "to"), ("src", "dst"), ("startNode", "endNode"),
    ("start", "end"),
  ]

  /// What the report calls it.
  var name: String {
    switch self {
    case .nodeLink: "D3 or NetworkX"
    case .graphology: "Graphology"
    case .cytoscape: "Cytoscape"
    case .jsonGraph: "JSON Graph Format"
    case .vis: "vis.js"
    case .neo4j: "Neo4j"
    case .map: "a map of lists"
    case .graphFile: "a graph file"
    case .export: "an export"
    }
  }

  /// The key of a node's id, if that is not among its fields.
  var idKey: String? {
    self == .graphology
      ? "key" : self == .jsonGraph || self == .neo4j || self == .graphFile ? "id" : nil
  }

  /// Whether a node with no id and no name is known by its index, if the mapping names no id.
  var numbersNodes: Bool { self == .nodeLink || self == .vis || self == .jsonGraph }

  /// The keys that may name a link's relation.
  var relationKeys: [String] {
    self == .jsonGraph ? ["relation"] : self == .neo4j ? ["label", "type"] : []
  }

  /// What holds unless the document or the link says otherwise.
  var isDirected: Bool { self != .nodeLink && self != .vis }

  /// The object that holds a node's or a link's own fields, if it has one.
  func body(of element: JSONNode) -> JSONNode? {
    let body: JSONNode? =
      switch self {
      case .graphology, .graphFile: element["attributes"]
      case .cytoscape: element["data"]
      case .jsonGraph: element["metadata"]
      case .neo4j: element["properties"]
      case .nodeLink, .vis, .map, .export: nil
      }
    return body?.isObject == true ? body : nil
  }

  /// The dialect that a node gives away, if any.
  ///
  /// - Parameter isInGraph: Whether the document is known to be a graph, so that a lone `key` will do.
  static func of(node: JSONNode, isInGraph: Bool) -> GraphDialect? {
    func has(_ key: String) -> Bool { node[key] != nil }
    if has("labels") || node["type"]?.string == "node", has("id"),
      node["properties"]?.isObject == true
    {
      return .neo4j
    }
    guard !has("id") else { return nil }
    if has("key"), isInGraph || node["attributes"]?.isObject == true { return .graphology }
    return !has("name") && node["data"]?["id"] != nil ? .cytoscape : nil
  }

  /// The dialect that a link gives away, if any.
  static func of(link: JSONNode) -> GraphDialect? {
    if link["source"] == nil, link["data"]?["source"] != nil { return .cytoscape }
    if link["source"] ?? link["from"] == nil, link["startNode"] ?? link["start"]?["id"] != nil {
      return .neo4j
    }
    if link["from"] != nil, link["source"] == nil { return .vis }
    let keys = ["key", "source", "target", "attributes", "undirected"]
    let isGraphology = link.members.allSatisfy { keys.contains($0.key.string ?? "") }
    return isGraphology && link["attributes"]?.isObject == true ? .graphology : nil
  }

  /// Whether an element of a list that has both nodes and links is a link.
  func isLink(_ element: JSONNode) -> Bool {
    if self == .graphFile { return element["source"] != nil }
    return self == .neo4j
      ? element["type"]?.string == "relationship"
      : element["group"]?.string == "edges"
        || (element["group"] == nil && element["data"]?["source"] != nil
          && element["data"]?["target"] != nil)
  }
}
