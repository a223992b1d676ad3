/// All that a query needs of a graph. It has no way to write.
///
/// Nodes, kinds and relations are known by numbers of the graph's own choosing.
package protocol QueryGraph: AnyObject {
  var kindNames: [Int: String] { get }
  var relationNames: [Int: String] { get }

  /// About how many nodes have a kind. Nil is any kind.
  func estimatedCount(ofKind kind: Int?) throws -> Int
  func nodes(ofKind kind: Int?) throws -> [Int]
  /// Finds at least the nodes whose property equals `value`, without a scan.
  func nodes(whose key: IndexedKey, is value: QueryValue) throws -> [Int]

  func kind(of node: Int) throws -> Int
  /// Reads one property of any node. It is asked for once and used for many, so it may remember.
  func reader(ofProperty key: String) -> (_ node: Int) throws -> QueryValue
  func properties(of node: Int) throws -> QueryMap
  func properties(of link: QueryLink) throws -> QueryMap

  /// Gives the links that `QueryLink.leaves(_:_:)` a node, each once. Nil is every relation.
  func reader(ofLinks direction: LinkDirection, relations: [Int]?) -> LinkLister
}

/// Appends a node's links.
package typealias LinkLister = (_ node: Int, _ links: inout [QueryLink]) throws -> Void

/// The properties by which a graph can find nodes, the more selective first.
package enum IndexedKey: String, CaseIterable {
  case id, name
}

package enum LinkDirection: Sendable {
  case outgoing, incoming, either

  var reversed: LinkDirection {
    switch self {
    case .outgoing: .incoming
    case .incoming: .outgoing
    case .either: .either
    }
  }
}

/// What the language calls a relationship.
package struct QueryLink: Hashable, Sendable {
  // Narrow, so that a link is no larger than the other values.
  private let ends: (source: Int32, target: Int32)
  private let numbers: (relation: Int32, ordinal: Int32)
  package let isDirected: Bool

  /// - Parameter ordinal: Tells apart the links that are alike in all the rest.
  package init(source: Int32, relation: Int32, target: Int32, ordinal: Int32, isDirected: Bool) {
    ends = (source, target)
    numbers = (relation, ordinal)
    self.isDirected = isDirected
  }

  package var source: Int { Int(ends.source) }
  package var target: Int { Int(ends.target) }
  package var relation: Int { Int(numbers.relation) }
  package var ordinal: Int { Int(numbers.ordinal) }

  /// Whether it can be followed from `node` in that direction. An undirected link fits either.
  package func leaves(_ node: Int, _ direction: LinkDirection) -> Bool {
    switch isDirected ? direction : .either {
    case .outgoing: source == node
    case .incoming: target == node
    case .either: source == node || target == node
    }
  }

  package func end(opposite node: Int) -> Int { source == node ? target : source }

  package static func == (left: QueryLink, right: QueryLink) -> Bool {
    left.ends == right.ends && left.numbers == right.numbers && left.isDirected == right.isDirected
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(source &* 0x1F_FFFF &+ target &+ (relation &+ ordinal &* 61) &* 0x3FFF_FFFF)
  }
}

package struct QueryPath: Sendable {
  package let start: Int
  package let links: [QueryLink]

  package var nodes: [Int] {
    links.reduce(into: [start]) { $0.append($1.end(opposite: $0[$0.count - 1])) }
  }
}
