import CharacterGraphFormats
import CharacterGraphSupport

/// Reads Gephi's GEXF, in the versions 1.0 to 1.3.
final class GEXFHandler: XMLHandler {
  static let root = (tag: "gexf", format: "GEXF")

  private static let weight = XMLAttribute(name: "weight", type: "double")

  private let writer: GraphWriter
  private var declarations = XMLDeclarations()
  /// "node" or "edge": what the open list of attributes is for.
  private var domain = "node"
  private var isDirected = false
  private var hasHadGraph = false
  private var elements: [OpenElement] = []

  init(_ writer: GraphWriter) { self.writer = writer }

  func start(_ tag: XMLTag) throws -> XMLContent {
    switch tag.name {
    case "edge":
      var edge = try OpenElement(edge: tag)
      // Early versions shorten the word, and `mutual` runs both ways.
      edge.isDirected = tag["type"].map { $0.hasPrefix("dir") } ?? isDirected
      edge.relation = tag["kind"].flatMap { $0.isEmpty ? nil : $0 }
      edge.fields["weight"] = tag["weight"].flatMap(Self.weight.value)
      open(edge, tag)
    case "node":
      let parent = tag["pid"] ?? elements.last?.id
      if parent != nil { writer.omit("the nesting of nodes (see the field inside)") }
      open(try OpenElement(node: tag, inside: parent), tag)
    case "attvalue" where !elements.isEmpty: try readValue(tag)
    case "parent" where !elements.isEmpty:
      elements[elements.count - 1].fields.add("inside", .text(try tag.required("for")))
    case "attributes": domain = tag["class"] ?? "node"
    case "attribute":
      let id = try tag.required("id")
      let attribute = XMLAttribute(name: tag["title"] ?? id, type: tag["type"])
      try declarations.declare(attribute, id: id, for: domain, line: tag.line)
    case "default": return .text
    case "graph" where hasHadGraph: return omitting("the graphs after the first")
    case "graph":
      (isDirected, hasHadGraph) = (tag["defaultedgetype"]?.hasPrefix("dir") == true, true)
    case "gexf", "nodes", "edges", "attvalues", "parents": break
    case "meta", "options": return .skip
    case "color", "position", "size", "shape", "thickness": return omitting("the drawing")
    default: return omitting("<\(tag.name)>")
    }
    return .elements
  }

  func end(_ name: String, text: String) {
    if name == "default" {
      declarations.setDefault(text)
    } else if name == "node" || name == "edge" {
      var element = elements.removeLast()
      declarations.addDefaults(to: &element)
      element.write(to: writer)
    }
  }

  private func open(_ element: consuming OpenElement, _ tag: XMLTag) {
    element.fields["label"] = tag["label"].flatMap { $0.isEmpty ? nil : .text($0) }
    for key in ["start", "end", "timestamp"] {
      element.fields[key] = tag[key].flatMap(AttributeValue.init(numberOrText:))
    }
    elements.append(element)
  }

  private func readValue(_ tag: XMLTag) throws {
    let id = try tag["id"] ?? tag.required("for")
    let isOfEdge = elements[elements.count - 1].target != nil
    // A weight that changes over time has this id, and any title or none.
    let attribute =
      isOfEdge && id == "weight" ? Self.weight : declarations.attribute(id, ofEdge: isOfEdge)
    if tag["start"] ?? tag["end"] ?? tag["timestamp"] != nil {
      writer.omit("the times of values (the last value is kept)")
    }
    guard let value = tag["value"].flatMap(attribute.value) else { return }
    elements[elements.count - 1].fields[attribute.name] = value
  }

  private func omitting(_ part: String) -> XMLContent {
    writer.omit(part)
    return .skip
  }
}
