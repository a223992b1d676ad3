import CharacterGraphSupport
import StreamingJSON

/// Recognizes a graph document from its start.
enum GraphFinder {
  /// Where tools put the object with the nodes and the links.
  private static let homes = [
    [], ["graph"], ["graphs"], ["elements"], ["results", "data", "graph"],
  ]

  /// - Parameter isComplete: False if `top` is only the start of the value.
  static func outline(of top: JSONNode, isComplete: Bool) -> Outline? {
    func route(_ keys: [String], mixing dialect: GraphDialect? = nil) -> Outline {
      var outline = Outline(main: keys, .graph, dialect)
      outline.hasLinksAmongNodes = dialect != nil
      return outline
    }
    if top.isArray {
      return mixedDialect(of: top, isComplete: isComplete).map { route([], mixing: $0) }
    }
    if DocumentReader.isGraphFile(top) {
      return top["elements"] == nil
        ? Outline(dialect: .export) : route(["elements"], mixing: .graphFile)
    }
    if isNeo4jLine(top) { return route([], mixing: .neo4j) }
    if let dialect = top["elements"].flatMap({ mixedDialect(of: $0, isComplete: isComplete) }) {
      return route(["elements"], mixing: dialect)
    }
    for home in homes {
      // A list of results beside a graph is the main list, as it is in any envelope.
      if home.first != "results", hasRecordsOfItsOwn(top) { continue }
      let object = home.reduce(top as JSONNode?) { object, key in
        object?[key].flatMap { $0.isArray ? $0.elements.first(where: \.isObject) : $0 }
      }
      if let object, isGraph(object, isComplete: isComplete) { return route(home + ["nodes"]) }
    }
    return isMap(top) ? Outline(dialect: .map) : nil
  }

  private static func hasRecordsOfItsOwn(_ top: JSONNode) -> Bool {
    Vocabulary.recordKeys.contains { $0 != "nodes" && top[loosely: $0]?.isLeaf == false }
  }

  private static func isGraph(_ object: JSONNode, isComplete: Bool) -> Bool {
    let hasLinks = (Vocabulary.linkKeys + ["adjacency"]).contains {
      object[$0].map(GraphEnvelope.areLinks) == true
    }
    guard let nodes = object["nodes"] else {
      // The links may be so many that the nodes are out of sight.
      return hasLinks && !isComplete
        && ["directed", "multigraph", "options"].contains { object[$0] != nil }
    }
    guard nodes.isArray || RecordFinder.holdsOnlyObjects(nodes) else { return false }
    guard !hasLinks, let first = GraphEnvelope.sample(of: nodes).first(where: \.isObject) else {
      return hasLinks
    }
    return GraphDialect.of(node: first, isInGraph: false) != nil
      || (!isComplete
        && ["id", "name", "pk", "uuid", "url"].allSatisfy { first[loosely: $0] == nil })
  }

  private static func mixedDialect(of list: JSONNode, isComplete: Bool) -> GraphDialect? {
    guard let first = list.elements.first(where: \.isObject) else { return nil }
    if isNeo4jLine(first) { return .neo4j }
    guard first["data"]?.isObject == true, first["id"] ?? first["name"] == nil else { return nil }
    let isCytoscape =
      first["group"] ?? first["position"] != nil
      || list.elements.contains(where: GraphDialect.cytoscape.isLink)
      || (!isComplete && first["data"]?["id"] != nil
        && first.members.allSatisfy { $0.key.string == "data" })
    return isCytoscape ? .cytoscape : nil
  }

  private static func isNeo4jLine(_ object: JSONNode) -> Bool {
    switch object["type"]?.string {
    case "node": object["id"] != nil && object["labels"] ?? object["properties"] != nil
    case "relationship": object["start"]?["id"] != nil
    default: false
    }
  }

  /// Every value is a list of strings or numbers, and some item is also a key; or every value is an
  /// object whose keys mostly are.
  private static func isMap(_ object: JSONNode) -> Bool {
    if object.members.allSatisfy(\.value.isObject) {
      let keys = Set(object.members.compactMap(\.key.string))
      let inner = Set(object.members.flatMap { $0.value.members.compactMap(\.key.string) })
      return keys.count > 1
        && inner.intersection(keys).count > max(1, min(inner.count, keys.count) / 2)
    }
    guard object.members.allSatisfy({ $0.value.isArray }) else { return false }
    let items = object.members.flatMap(\.value.elements)
    guard items.allSatisfy({ $0.isString || $0.isNumber }) else { return false }
    let keys = Set(object.members.compactMap(\.key.string))
    return items.contains { keys.contains($0.string ?? $0.source.string) }
  }
}
