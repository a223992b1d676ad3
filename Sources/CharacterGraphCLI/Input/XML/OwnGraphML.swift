import CharacterGraphFormats
import CharacterGraphSupport
import StreamingJSON

/// Reads the nodes and edges of the GraphML that `export` writes.
///
/// There the key `attributes` holds all the fields as JSON. The other keys repeat the scalar ones
/// for programs that cannot read that, so they count only if someone has changed or added them.
enum OwnGraphML {
  static func write(_ element: OpenElement, to writer: GraphWriter) throws {
    var rest = element.fields
    guard let target = element.target else {
      var own = Fields()
      own["kind"] = rest.remove("kind")
      own["avatarPath"] = rest.remove("avatar_path")
      own["studios"] = try parse(rest.remove("studios"), element.line) { .json($0.minified) }
      own["name"] = rest.remove("name")
      rest.remove("label")
      return writer.exportedNode(
        element.id, own: own, try fields(rest, element.line), line: element.line)
    }
    let relation = rest.remove("relation")?.text
    rest.remove("position")
    // Beside directed links, an undirected one is written each way.
    let isHalf = rest.remove("undirected") == .json("true")
    if isHalf, target.utf8.lexicographicallyPrecedes(element.id.utf8) { return }
    writer.link(
      element.id, target, isDirected: element.isDirected && !isHalf, relation: relation,
      try fields(rest, element.line), line: element.line)
  }

  private static func fields(_ columns: Fields, _ line: Int) throws -> Fields {
    var (columns, fields) = (columns, Fields())
    try parse(columns.remove("attributes"), line) { object in
      for (key, value) in object.members {
        let key = key.string ?? ""
        // A name that GraphML has another use for was given a prefix.
        let column =
          columns.remove(key)
          ?? (object["attributes." + key] == nil ? columns.remove("attributes." + key) : nil)
        fields[key] = column.flatMap { isCopy($0, of: value) ? nil : $0 } ?? .json(value.minified)
      }
    }
    for (key, value) in columns.all { fields[key] = value }
    return fields
  }

  private static func isCopy(_ column: AttributeValue, of value: JSONNode) -> Bool {
    guard let text = value.string else {
      return column.text == value.source.string
        || column == AttributeValue(number: value.source.string)
    }
    // XML cannot carry most control characters.
    return column.text == text
      || text.unicodeScalars.contains { $0.value < 0x20 || (0xFFFE...0xFFFF).contains($0.value) }
  }

  @discardableResult
  private static func parse<Result>(
    _ value: AttributeValue?, _ line: Int, _ read: (JSONNode) -> Result
  )
    throws -> Result?
  {
    guard let text = value?.text else { return nil }
    guard let document = try? text.withBytes({ try JSONDocument.parse($0) }),
      document.withFirst({ $0.isObject || $0.isArray })
    else {
      throw FormatError(
        line: line, "\(Wording.quoted(text)) is not the JSON that an export has here")
    }
    return document.withFirst(read)
  }
}
