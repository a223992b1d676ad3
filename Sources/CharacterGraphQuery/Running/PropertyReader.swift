/// Reads one property of whatever has properties, and notices if it is never there.
final class PropertyReader {
  private enum Luck { case untried, missed, found }

  let key: String
  private let graph: any QueryGraph
  private let ofNode: (Int) throws -> Value
  @exclusivity(unchecked) private var withNodes = Luck.untried
  private var withLinks = Luck.untried

  init(_ key: String, _ graph: any QueryGraph) {
    self.key = key
    self.graph = graph
    ofNode = graph.reader(ofProperty: key)
  }

  var misses: [PatternQuery.Miss] {
    (withNodes == .missed ? [.nodeProperty(key)] : [])
      + (withLinks == .missed ? [.linkProperty(key)] : [])
  }

  @inline(__always)
  func value(of owner: Value, at span: Span) throws -> Value {
    guard case .node(let node) = owner else { return try value(ofOther: owner, at: span) }
    let value = try ofNode(node)
    if withNodes != .found { withNodes = value.isNull ? .missed : .found }
    return value
  }

  private func value(ofOther owner: Value, at span: Span) throws -> Value {
    switch owner {
    case .null: return .null
    case .map(let map): return map[key]
    case .link(let link):
      let value = try graph.properties(of: link)[key]
      if withLinks != .found { withLinks = value.isNull ? .missed : .found }
      return value
    default: throw ValueType.keyed.refusal(of: owner, by: ".\(key)").placed(at: span)
    }
  }
}
