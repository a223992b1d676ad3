import CharacterGraphFormats
import CharacterGraphSupport

/// Reads GraphML, with the labels that yEd keeps in its drawing.
final class GraphMLHandler: XMLHandler {
  static let root = (tag: "graphml", format: "GraphML")

  private let writer: GraphWriter
  private var declarations = XMLDeclarations()
  /// Whether the edges of each open graph are directed.
  private var graphs: [Bool] = []
  private var hasHadGraph = false
  private var elements: [OpenElement] = []
  /// The attribute of the open `data`, and how many elements are open inside that.
  private var data: (attribute: XMLAttribute, depth: Int, isPlain: Bool)?

  init(_ writer: GraphWriter) { self.writer = writer }

  func start(_ tag: XMLTag) throws -> XMLContent {
    if data != nil { return startInsideData(tag) }
    switch tag.name {
    case "data" where !elements.isEmpty:
      let isOfEdge = elements[elements.count - 1].target != nil
      data = (declarations.attribute(try tag.required("key"), ofEdge: isOfEdge), 0, true)
      return .text
    case "edge":
      var edge = try OpenElement(edge: tag)
      edge.isDirected = try direction(of: tag)
      if let label = tag["label"] { edge.fields["label"] = .text(label) }
      elements.append(edge)
    case "node": elements.append(try OpenElement(node: tag, inside: elements.last?.id))
    case "key":
      let id = try tag.required("id")
      let attribute = XMLAttribute(name: tag["attr.name"] ?? id, type: tag["attr.type"])
      try declarations.declare(attribute, id: id, for: tag["for"] ?? "all", line: tag.line)
      if id == "fields", attribute.name == "attributes", !hasHadGraph { writer.isExport = true }
    case "default", "desc": return .text
    case "graph" where hasHadGraph && graphs.isEmpty: return omitting("the graphs after the first")
    case "graph":
      if !graphs.isEmpty { writer.omit("the nesting of graphs (see the field inside)") }
      graphs.append(tag["edgedefault"].map { $0 != "undirected" } ?? graphs.last ?? true)
      hasHadGraph = true
    case "graphml": break
    case "data": return .skip
    default: return omitting("<\(tag.name)>")
    }
    return .elements
  }

  func end(_ name: String, text: String) throws {
    if let (attribute, depth, isPlain) = data {
      data = depth > 0 ? (attribute, depth - 1, false) : nil
      if depth > 0 { return setLabel(text) }
      guard isPlain else { return }
      elements[elements.count - 1].fields[attribute.name] = attribute.value(text)
      return
    }
    switch name {
    case "node", "edge":
      var element = elements.removeLast()
      declarations.addDefaults(to: &element)
      if writer.isExport {
        try OwnGraphML.write(element, to: writer)
      } else {
        element.write(to: writer)
      }
    case "default": declarations.setDefault(text)
    case "desc" where !elements.isEmpty && !text.trimmed.isEmpty:
      elements[elements.count - 1].fields["description"] = .text(text.trimmed)
    case "graph": graphs.removeLast()
    default: break
    }
  }

  private func startInsideData(_ tag: XMLTag) -> XMLContent {
    data?.depth += 1
    if data?.isPlain == true { writer.omit("the drawing") }
    data?.isPlain = false
    if tag.name == "Label", let text = tag["Text"] { setLabel(text) }
    return ["NodeLabel", "EdgeLabel", "Label.Text"].contains(tag.name) ? .text : .elements
  }

  /// Keeps the first label that has any text.
  private func setLabel(_ text: String) {
    guard case let label = text.trimmed, !label.isEmpty, elements.last?.fields["label"] == nil
    else { return }
    elements[elements.count - 1].fields["label"] = .text(label)
  }

  private func direction(of edge: XMLTag) throws -> Bool {
    guard let word = edge["directed"] else { return graphs.last ?? true }
    guard let isDirected = Bool(xml: word) else {
      throw FormatError(line: edge.line, "directed must be true or false")
    }
    return isDirected
  }

  private func omitting(_ part: String) -> XMLContent {
    writer.omit(part)
    return .skip
  }
}
