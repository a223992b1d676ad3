extension Function {
  static let onGraph: [Function] = [
    Function("id", .node, gives: [.integer, .string]) {
      try $0.first.node.map($0.graph.reader(ofProperty: IndexedKey.id.rawValue)) ?? .null
    },
    Function("labels", .node, gives: .list) { arguments in
      let kind = try arguments.first.node.map(arguments.graph.kind)
      return .list(kind.flatMap { arguments.graph.kindNames[$0] }.map { [.string($0)] } ?? [])
    },
    onLink("type", gives: .string) { $1.relationNames[$0.relation].map(Value.string) ?? .null },
    onLink("startNode", gives: .node) { link, _ in .node(link.source) },
    onLink("endNode", gives: .node) { link, _ in .node(link.target) },
    Function("properties", .keyed, gives: .map) { .map(try $0.properties()) },
    Function("keys", .keyed, gives: .list) {
      .list(try $0.properties().members.map { .string($0.key) })
    },
    onPath("length", gives: .integer) { Value($0.links.count) },
    onPath("nodes", gives: .list) { .list($0.nodes.map(Value.node)) },
    onPath("relationships", gives: .list) { .list($0.links.map(Value.link)) },
  ]

  /// True of a node, and refuses any other value.
  static let isNode = Function("a node in a pattern", .node, gives: .bool) { _ in .bool(true) }

  private static func onLink(
    _ name: String, gives result: ValueType,
    _ body: @escaping @Sendable (QueryLink, any QueryGraph) -> Value
  ) -> Function {
    Function(name, .link, gives: result) { arguments in
      arguments.first.link.map { body($0, arguments.graph) } ?? .null
    }
  }

  private static func onPath(
    _ name: String, gives result: ValueType, _ body: @escaping @Sendable (QueryPath) -> Value
  ) -> Function {
    Function(name, .path, gives: result) {
      if case .path(let path) = $0.first { body(path) } else { .null }
    }
  }
}

extension Arguments {
  /// Those of the first argument.
  func properties() throws -> QueryMap {
    switch first {
    case .node(let node): try graph.properties(of: node)
    case .link(let link): try graph.properties(of: link)
    case .map(let map): map
    default: QueryMap()
    }
  }
}
