import CharacterGraphFormats
import CharacterGraphSupport
import StreamingJSON

// The document that a `GraphWriter` makes of GraphML, GML and the like.
extension DocumentReader {
  /// How to read the links of an export that comes back as GraphML.
  static var exportedLinks: Mapping.Links {
    var links = Mapping.Links(path: "exportedLinks", source: "source", target: "target")
    (links.relationFrom, links.directionFrom) = ("relation", "directed")
    return links
  }

  static func isGraphFile(_ top: JSONNode) -> Bool { top[GraphWriter.formatKey] != nil }

  mutating func readGraphFile() throws {
    try reader.enter()
    while try reader.next(), let key = reader.key {
      // Like the rows of a table, its values have a line and no column or path.
      var setting = RecordSetting(path: key, isTable: true)
      switch key {
      case GraphWriter.formatKey:
        findings.dialects.noteOnce(try reader.read().withFirst { $0.string ?? "" })
      case "omitted":
        let parts = try reader.read().withFirst { $0.elements.compactMap(\.string) }
        findings.omissions = Array((findings.omissions + parts).withoutRepeats().prefix(20))
      case "elements":
        guard mapping.dialect == .graphFile, mapping.paths.first == key else { throw misfit }
        (setting.dialect, setting.hasLinksAmongNodes) = (.graphFile, true)
        try readElements { .records($0, setting) }
        try emit(.endOfNodes(GraphFacts(isDirected: true)))
      default:
        guard mapping.dialect == .export else { throw misfit }
        setting.isExported = true
        try readElements { .records($0, setting) }
      }
    }
  }

  private var misfit: GraphError {
    GraphError(
      .invalidArgument, "\(file) is a graph file, whose nodes and links have their own places",
      advice: "Leave out \(.records) or \(.mapping).")
  }
}
