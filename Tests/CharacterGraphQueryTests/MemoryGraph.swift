import CharacterGraphQuery
import CharacterGraphSupport

/// A graph in a few arrays, which counts how often it is asked for a node's links.
final class MemoryGraph: QueryGraph {
  private var nodes: [(kind: Int, properties: QueryMap)] = []
  private(set) var links: [QueryLink] = []
  private var linkProperties: [QueryMap] = []
  private(set) var kindNames: [Int: String] = [:]
  private(set) var relationNames: [Int: String] = [:]
  private(set) var visits = 0

  /// Ann knows Bo and Cy, Bo knows Cy, and Cy knows Di. Ann and Bo are married, which runs both
  /// ways, and live in Oslo.
  static var sample: MemoryGraph {
    let graph = MemoryGraph()
    for (name, age) in [("Ann", 34), ("Bo", 29), ("Cy", 34)] {
      graph.add(name, [("age", .integer(Int64(age)))])
    }
    graph.add("Di")
    graph.add("Oslo", kind: "city")
    for (source, target, year) in [(0, 1, 2001), (0, 2, 2015), (1, 2, 2003), (2, 3, 2004)] {
      graph.link(source, "knows", target, [("since", .integer(Int64(year)))])
    }
    graph.link(0, "married", 1, isDirected: false)
    for person in 0...1 { graph.link(person, "livesIn", 4) }
    return graph
  }

  /// A node's id is its number.
  func add(_ name: String, kind: String = "person", _ properties: [QueryMap.Member] = []) {
    let own: [QueryMap.Member] = [("id", .integer(Int64(nodes.count))), ("name", .string(name))]
    nodes.append((Self.number(of: kind, in: &kindNames), QueryMap(own + properties)))
  }

  func link(
    _ source: Int, _ relation: String, _ target: Int, _ properties: [QueryMap.Member] = [],
    isDirected: Bool = true
  ) {
    links.append(
      QueryLink(
        source: Int32(source), relation: Int32(Self.number(of: relation, in: &relationNames)),
        target: Int32(target), ordinal: Int32(links.count), isDirected: isDirected))
    linkProperties.append(QueryMap(properties))
  }

  private static func number(of name: String, in names: inout [Int: String]) -> Int {
    let number = names.first { $0.value == name }?.key ?? names.count
    names[number] = name
    return number
  }

  func estimatedCount(ofKind kind: Int?) -> Int { nodes(ofKind: kind).count }
  func nodes(ofKind kind: Int?) -> [Int] {
    nodes.indices.filter { kind ?? nodes[$0].kind == nodes[$0].kind }
  }
  func kind(of node: Int) -> Int { nodes[node].kind }
  func properties(of node: Int) -> QueryMap { nodes[node].properties }
  func properties(of link: QueryLink) -> QueryMap { linkProperties[link.ordinal] }
  func reader(ofProperty key: String) -> (Int) throws -> QueryValue {
    { self.properties(of: $0)[key] }
  }

  func nodes(whose key: IndexedKey, is value: QueryValue) -> [Int] {
    nodes.indices.filter { nodes[$0].properties[key.rawValue] == value }
  }

  func reader(ofLinks direction: LinkDirection, relations: [Int]?) -> LinkLister {
    { node, found in
      self.visits += 1
      found += self.links.filter {
        $0.leaves(node, direction) && relations?.contains($0.relation) != false
      }
    }
  }
}

extension MemoryGraph {
  /// The rows, with a space between cells. A node is its name, and a link its number.
  func rows(_ text: String, _ parameters: [String: QueryValue] = [:]) throws -> [String] {
    var rows: [String] = []
    try PatternQuery(text, parameters: parameters, on: self).run {
      rows.append($0.map(spelled).joined(separator: " "))
    }
    return rows
  }

  /// The error of a query that fails, as "line:column message".
  func refusal(_ text: String, heldValues: Int = 100_000) -> String {
    do {
      try PatternQuery(text, on: self, heldValues: heldValues).run { _ in }
      return "no error"
    } catch let error as QueryError {
      return (error.place(in: text).map { "\($0.line):\($0.column) " } ?? "") + error.message
    } catch {
      return "\(error)"
    }
  }

  private func spelled(_ value: QueryValue) -> String {
    switch value {
    case .list(let items): "[" + items.map(spelled).joined(separator: ",") + "]"
    case .map(let map):
      "{" + map.members.map { "\($0.key):\(spelled($0.value))" }.joined(separator: ",") + "}"
    case .node(let node): spelled(properties(of: node)["name"])
    case .link(let link): "#\(link.ordinal)"
    case .path(let path): path.nodes.map { spelled(.node($0)) }.joined(separator: ">")
    default: value.text ?? "null"
    }
  }
}
