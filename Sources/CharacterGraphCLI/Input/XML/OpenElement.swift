import CharacterGraphFormats

/// A node or an edge whose end tag has not come yet.
struct OpenElement {
  /// A node's id, or an edge's source.
  let id: String
  /// Nil for a node.
  let target: String?
  let line: Int
  var isDirected = false
  var relation: String?
  var fields = Fields()

  /// - Parameter parent: The node that it is nested in.
  init(node tag: XMLTag, inside parent: String?) throws {
    (id, target, line) = (try tag.required("id"), nil, tag.line)
    fields["inside"] = parent.map(AttributeValue.text)
  }

  init(edge tag: XMLTag) throws {
    (id, target, line) = try (tag.required("source"), tag.required("target"), tag.line)
  }

  mutating func write(to writer: GraphWriter) {
    if let target {
      writer.link(id, target, isDirected: isDirected, relation: relation, fields, line: line)
    } else {
      writer.node(id, label: fields.removeName(), fields, line: line)
    }
  }
}
