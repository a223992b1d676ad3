extension Parser {
  /// A pattern in a `MATCH`, where it may have a name and ask for the shortest paths.
  mutating func namedPattern() throws(QueryError) -> Pattern {
    var variable: Name?
    if peek(1).spelling == "=" {
      variable = try name("a variable")
      advance()
    }
    let start = token.span
    let shortest: Pattern.Shortest? =
      skip("SHORTESTPATH") ? .one : skip("ALLSHORTESTPATHS") ? .all : nil
    if shortest != nil { try expect("(") }
    var pattern = try pattern()
    if shortest != nil {
      try expect(")")
      guard pattern.links.count == 1 else {
        throw QueryError(
          "\(source[start]) takes two nodes and one relationship, as in (a)-[*]-(b)", at: start)
      }
    }
    (pattern.variable, pattern.shortest) = (variable, shortest)
    return pattern
  }

  mutating func pattern() throws(QueryError) -> Pattern {
    var pattern = Pattern(nodes: [try node()])
    while token.spelling == "-" || token.spelling == "<" && peek(1).spelling == "-" {
      pattern.links.append(try link())
      pattern.nodes.append(try node())
    }
    return pattern
  }

  /// Whether a node and a link come so many tokens ahead, and not an expression in parentheses.
  func startsPattern(at start: Int = 0) -> Bool {
    var ahead = start
    func take(_ spelling: String) -> Bool {
      guard peek(ahead).spelling == spelling else { return false }
      ahead += 1
      return true
    }
    func skipGroup(_ open: String, _ close: String) {
      var depth = take(open) ? 1 : 0
      while depth > 0, peek(ahead).kind != .end {
        if take(open) { depth += 1 } else if take(close) { depth -= 1 } else { ahead += 1 }
      }
    }
    guard take("(") else { return false }
    if peek(ahead).name != nil { ahead += 1 }
    while take(":") { ahead += 1 }
    skipGroup("{", "}")
    guard take(")") else { return false }
    _ = take("<")
    guard take("-") else { return false }
    skipGroup("[", "]")
    return take("-") && (take(">") || take("("))
  }

  private mutating func node() throws(QueryError) -> Pattern.Element {
    try countPart()
    var node = Pattern.Element(span: token.span)
    guard skip("(") else { throw unexpected("a node, such as (a)") }
    if token.name != nil { node.variable = try name("a variable") }
    while skip(":") { node.names.append(try name("a label")) }
    node.properties = try properties()
    try expect(")")
    return node
  }

  private mutating func link() throws(QueryError) -> Pattern.Link {
    var link = Pattern.Element(span: token.span)
    var length: Pattern.Length?
    let pointsLeft = skip("<")
    try expect("-")
    if skip("[") {
      if token.name != nil { link.variable = try name("a variable") }
      if skip(":") {
        link.names = [try name("a relation")]
        while skip("|") {
          _ = skip(":")
          link.names.append(try name("a relation"))
        }
      }
      if skip("*") { length = bounds() }
      link.properties = try properties()
      try expect("]")
    }
    try expect("-")
    let pointsRight = skip(">")
    let direction: LinkDirection =
      pointsLeft == pointsRight ? .either : pointsRight ? .outgoing : .incoming
    return Pattern.Link(element: link, direction: direction, length: length)
  }

  private mutating func bounds() -> Pattern.Length {
    func bound() -> Int? {
      guard case .integer(let bound) = token.kind else { return nil }
      advance()
      return Int(clamping: bound)
    }
    let least = bound()
    return Pattern.Length(least: least ?? 1, most: (skip("..") ? bound() : least) ?? .max)
  }

  private mutating func properties() throws(QueryError) -> [(key: String, value: Expression)] {
    if case .parameter = token.kind {
      throw QueryError(
        "a parameter cannot stand for all of a pattern's properties",
        advice: "Name each one, as in {name: $name}.", at: token.span)
    }
    return skip("{") ? try members() : []
  }
}
