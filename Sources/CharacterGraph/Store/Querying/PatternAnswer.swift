import CharacterGraphQuery
import CharacterGraphSupport
import StreamingJSON

/// A pattern query that is ready to run on a snapshot, and must not outlive it.
package struct PatternAnswer {
  private let snapshot: Snapshot
  private let text: String
  private let graph: QueriedGraph
  private let query: PatternQuery

  /// - Parameter cancellation: Stops it, as the snapshot's own does if this is nil.
  init(_ match: PatternMatch, on snapshot: Snapshot, cancellation: Cancellation? = nil) throws {
    let graph = try QueriedGraph(snapshot)
    let parameters = try match.parameters.mapValues { value in
      guard let document = try? value.json.withBytes({ try JSONDocument.parse($0) }) else {
        throw GraphError(.invalidArgument, "a parameter is too large, or nested too deeply")
      }
      return document.withFirst(QueryValue.init)
    }
    query = try Self.wording(errorsIn: match.text) {
      try PatternQuery(
        match.text, parameters: parameters, on: graph,
        cancellation: cancellation ?? snapshot.cancellation)
    }
    (self.snapshot, text, self.graph) = (snapshot, match.text, graph)
  }

  package var columns: [String] { query.columns }

  /// The plan in words, a line for each step.
  package var explanation: [String] { query.explanation }

  /// Streams the rows, and returns a sentence for each name in the query that nothing has.
  @discardableResult
  package func forEachRow(_ body: ([QueryValue]) throws -> Void) throws -> [String] {
    try Self.wording(errorsIn: text) { try query.run(body) }.compactMap(hint)
  }

  /// A float keeps its point, and one that is not finite is null.
  package func write(_ value: QueryValue, to json: JSONWriter) throws {
    switch value {
    case .null: json.value(RawJSON("null"))
    case .bool(let truth): json.value(truth)
    case .integer(let integer): json.value(RawJSON(String(integer)))
    case .float(let float): json.value(float)
    case .string(let text): json.value(text)
    case .list(let items): try json.array { for item in items { try write(item, to: json) } }
    case .map(let map): try write(object: map.members, to: json)
    case .node(let key):
      try snapshot.nodes.withNode(key: key) { row in
        try json.object {
          json.members(of: row.character)
          json.member("attributes", RawJSON(try Attributes(stored: row.attributes?.string).json))
        }
      }
    case .link(let link):
      try json.object {
        json.member("source", try snapshot.characters.character(key: link.source).id.json)
        json.member("relation", graph.relationNames[link.relation])
        json.member("target", try snapshot.characters.character(key: link.target).id.json)
        json.member("attributes", RawJSON(try attributes(of: link).json))
      }
    case .path(let path):
      let (nodes, links) = (path.nodes.map(QueryValue.node), path.links.map(QueryValue.link))
      try write(object: [("nodes", .list(nodes)), ("links", .list(links))], to: json)
    }
  }

  func write(object members: [QueryMap.Member], to json: JSONWriter) throws {
    try json.object {
      for (key, value) in members {
        json.member(key, RawJSON(try JSONWriter.text { try write(value, to: $0) }))
      }
    }
  }

  /// For people to read: a node is its name, and a path is drawn as a pattern is.
  package func text(of value: QueryValue) throws -> String {
    switch value {
    case .list(let items): return "[\(try items.map(text).joined(separator: ", "))]"
    case .map(let map):
      return "{\(try map.members.map { "\($0): \(try text(of: $1))" }.joined(separator: ", "))}"
    case .node(let key): return try snapshot.characters.character(key: key).displayName
    case .link(let link): return try text(of: .node(link.source)) + step(link, from: link.source)
    case .path(let path):
      return try text(of: .node(path.start)) + zip(path.links, path.nodes).map(step).joined()
    default: return value.text ?? "null"
    }
  }

  private func step(_ link: QueryLink, from node: NodeKey) throws -> String {
    let (left, right) =
      !link.isDirected ? ("-", "-") : link.source == node ? ("-", "->") : ("<-", "-")
    let end = try text(of: .node(link.end(opposite: node)))
    return " \(left)[\(graph.relationNames[link.relation] ?? "")]\(right) \(end)"
  }

  private func attributes(of link: QueryLink) throws -> Attributes {
    try graph.withAttributes(of: link) { try Attributes(stored: $0?.string) }
  }

  /// Nil for a property that was missing only where the query looked.
  private func hint(for miss: PatternQuery.Miss) throws -> String? {
    func hint(_ absence: String, _ name: String, among known: [String]) -> String {
      let near = Spelling.nearest(to: name, among: known).first
      let others = Wording.list(known.map { Wording.clipped($0) }, limit: 12)
      return "\(absence) \(Wording.quoted(name))."
        + (near.map { " Did you mean \($0)?" }
          ?? (known.isEmpty ? "" : " The store has \(others)."))
    }
    func names(_ names: [Int: String]) -> [String] { names.sorted { $0.key < $1.key }.map(\.value) }
    switch miss {
    case .label(let name): return hint("No node has the label", name, among: names(graph.kindNames))
    case .relation(let name):
      return hint("There is no relation", name, among: names(graph.relationNames))
    case .nodeProperty(let key):
      guard !["id", "name", "avatar"].contains(key), try !snapshot.fields.has(attribute: key) else {
        return nil
      }
      guard let relation = try snapshot.relations.stored(named: key) else {
        return hint("No node has the property", key, among: try snapshot.fields.sampledAttributes())
      }
      return "\(Wording.quoted(key)) is a relation. Follow it, as in (a)-[:\(relation.name)]->(b)."
    case .linkProperty(let key):
      guard try !snapshot.linkFields.has(attribute: key) else { return nil }
      return hint(
        "No link has the property", key, among: try snapshot.linkFields.sampledAttributes())
    }
  }

  private static func wording<Result>(errorsIn text: String, _ body: () throws -> Result) throws
    -> Result
  {
    do {
      return try body()
    } catch let error as QueryError {
      throw GraphError(
        .invalidArgument, "\(error.message)", advice: error.advice.map { "\($0)" },
        at: error.place(in: text).map {
          SourcePlace(file: "query", line: $0.line, column: $0.column)
        })
    }
  }
}
