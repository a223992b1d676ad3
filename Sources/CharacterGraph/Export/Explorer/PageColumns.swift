import CharacterGraphSupport
import StreamingJSON

/// The fields that a page holds: all the attributes, or only those that were asked for.
struct PageColumns {
  /// A key with its value as text. Where sources differ, it has what each says too.
  struct Entry {
    let key: String
    let text: String
    var statements: [(source: String, text: String)] = []
  }

  /// A field is cut here, or a few long texts could outweigh the whole graph.
  private static let longestField = 2000
  private static let longestLink = 200

  private let snapshot: Snapshot
  private let ofNodes: [(name: String, field: any RowField)]?
  private let ofLinks: [String]?
  /// The nodes that several sources speak of.
  private let layered: Set<NodeKey>
  /// What a node's ties are sorted by.
  let weightKey: String?

  /// Throws for a field that nothing has, before any time goes into the scores.
  init(_ options: DrawingOptions, _ graph: ChosenGraph) throws {
    let snapshot = graph.snapshot
    let isOfLinks = { (name: String) in name.hasPrefix(FieldReader.edgePrefix) }
    let ofLinks = options.columns?.filter(isOfLinks).map {
      String($0.dropFirst(FieldReader.edgePrefix.count))
    }
    if options.edges.via == nil {
      try ((ofLinks ?? []) + [options.time].compactMap(\.self)).forEach(
        snapshot.linkFields.require(field:))
    } else if options.time != nil {
      throw GraphError(.invalidArgument, "the links that \(.via) makes have no time")
    }
    ofNodes = try options.columns?.filter { !isOfLinks($0) && $0 != "id" && $0 != "name" }.map {
      try snapshot.fields.require(field: $0)
      return ($0, try snapshot.fields.field(named: $0))
    }
    let likeliest = try Weights.likeliestKey(in: graph).flatMap {
      ofLinks?.contains($0) == false ? nil : $0
    }
    weightKey = options.edges.length == nil ? options.edges.weight ?? likeliest : nil
    layered = Set(try snapshot.sources.layeredKeys())
    (self.snapshot, self.ofLinks) = (snapshot, ofLinks)
  }

  func entries(of node: Scene.Node) throws -> [Entry] {
    var statements = layered.contains(node.key) ? try snapshot.sources.statements(of: node.key) : []
    // A page is for sharing. An edit may be there to hide a value, or a node in a source's list.
    if statements.contains(where: \.isOfEdits) { statements = [] }
    func entry(_ key: String, _ text: String) throws -> Entry {
      let isList = ofNodes?.contains { $0.name == key && $0.field is ListField } == true
      let said = try (isList ? [] : statements).compactMap { statement in
        try Self.text(of: key, in: statement.fields.json).map {
          (source: statement.source, text: Wording.clipped($0, to: Self.longestLink))
        }
      }
      return Entry(
        key: key, text: Wording.clipped(text, to: Self.longestField),
        statements: Set(said.map(\.text)).count > 1 ? said : [])
    }
    // The name is the card's title, and is repeated only if it is disputed.
    let name = try [entry("name", node.character.displayName)].filter { !$0.statements.isEmpty }
    return try name + fields(of: node).map(entry)
  }

  /// Such as "book 1, weight 3". It is empty if the link has nothing but its weight, and is alone.
  func summary(of link: Scene.Link, isAlone: Bool) throws -> String {
    guard let attributes = link.attributes else { return "" }
    let fields =
      try ofLinks?.compactMap { key in try Self.text(of: key, in: attributes).map { (key, $0) } }
      ?? Attributes(stored: attributes).fields
    let shown = fields.filter { !isAlone || $0.0.folded != weightKey?.folded }
    return Wording.clipped(
      shown.map { "\($0) \($1)" }.joined(separator: ", "), to: Self.longestLink)
  }

  func weight(of link: Scene.Link) throws -> Double? {
    guard link.weight == nil, let weightKey else { return link.weight }
    return try StoredFields.read(text: link.attributes) {
      $0.field(weightKey, anyCase: true)?.spelledNumber
    }
  }

  private func fields(of node: Scene.Node) throws -> [(String, String)] {
    guard let ofNodes else {
      let studios = try snapshot.studios.names(of: node.key).joined(separator: ", ")
      let own = [("kind", node.character.kind.unlessCharacter?.name ?? ""), ("studios", studios)]
      return try own.filter { !$0.1.isEmpty } + snapshot.characters.attributes(key: node.key).fields
    }
    return try ofNodes.compactMap { name, field in
      let value = try JSONValue(stored: snapshot.fields.json(of: field, at: node.key))
      let texts = (value.array ?? [value]).filter { $0 != .null }.map { $0.string ?? $0.json }
      return texts.isEmpty ? nil : (name, texts.joined(separator: ", "))
    }
  }

  private static func text(of key: String, in object: String) throws -> String? {
    try StoredFields.read(text: object) { $0.field(key).map { $0.string ?? $0.minified } }
  }
}
