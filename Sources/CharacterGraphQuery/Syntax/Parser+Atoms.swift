extension Parser {
  /// Words that are never taken for a variable, so that a missing operand is named as such.
  private static let reserved: Set = [
    "MATCH", "OPTIONAL", "WHERE", "WITH", "UNWIND", "RETURN", "UNION", "DISTINCT", "AS", "AND",
    "OR",
    "XOR", "NOT", "IN", "IS", "WHEN", "THEN", "ELSE",
  ]
  private static let constants: [String: Value] = [
    "NULL": .null, "TRUE": .bool(true), "FALSE": .bool(false),
  ]

  /// An expression with no operator outside it.
  mutating func atom() throws(QueryError) -> Expression {
    let start = token.span
    if let value = try literal() {
      advance()
      return Expression(value, at: start)
    }
    if case .parameter(let name) = token.kind {
      advance()
      return Expression(.parameter(name), at: start)
    }
    if startsPattern() {
      let match = Clause.match([try pattern()], condition: nil, isOptional: false)
      return try subquery(.pattern, Statement(branches: [[match]], span: start), from: start)
    }
    if skip("(") {
      var inner = try expression()
      try expect(")")
      inner.span = span(from: start)
      return inner
    }
    if skip("[") { return try list(from: start) }
    if skip("{") {
      let members = try members()
      return try make(.map(keys: members.map(\.key)), members.map(\.value), from: start)
    }
    if skip("CASE") { return try choice(from: start) }
    return try named()
  }

  /// What follows the opening brace of a map.
  mutating func members() throws(QueryError) -> [(key: String, value: Expression)] {
    var members: [(key: String, value: Expression)] = []
    if skip("}") { return members }
    repeat {
      let key = try name("a key")
      try expect(":")
      members.append((key.text, try expression()))
    } while skip(",")
    try expect("}", or: ",")
    return members
  }

  private func literal() throws(QueryError) -> Value? {
    switch token.kind {
    case .integer(let magnitude):
      guard let integer = Int64(exactly: magnitude) else {
        throw QueryError("\(source[token.span]) is too large an integer", at: token.span)
      }
      return .integer(integer)
    case .float(let float): return .float(float)
    case .string(let text): return .string(text)
    default: return Self.constants[token.spelling]
    }
  }

  /// A variable, a call or a subquery.
  private mutating func named() throws(QueryError) -> Expression {
    let (start, word) = (token.span, token.spelling)
    guard let name = token.name, !Self.reserved.contains(word) else {
      throw unexpected("an expression")
    }
    if peek(1).spelling == "{" {
      guard word == "EXISTS" || word == "COUNT" else {
        throw unsupported("a map projection", advice: "Write the map out, as in {name: a.name}.")
      }
      advance()
      advance()
      let isBare = token.spelling == "(" || peek(1).spelling == "="
      let statement =
        isBare
        ? Statement(branches: [[try match()]], span: start) : try statement(needsReturn: false)
      try expect("}")
      return try subquery(word == "COUNT" ? .count : .exists, statement, from: start)
    }
    // A function may have a namespace, as `date.truncate` does.
    var length = 1
    while peek(length).spelling == ".", peek(length + 1).name != nil { length += 2 }
    guard peek(length).spelling == "(" else {
      advance()
      return Expression(.variable(name), at: start)
    }
    if word == "REDUCE" {
      throw unsupported("reduce()", advice: "UNWIND the list, and aggregate it.")
    }
    if word == "SHORTESTPATH" || word == "ALLSHORTESTPATHS" {
      throw unsupported("a pattern as a value", advice: "Write MATCH p = \(name)(…).")
    }
    let function = (0..<length).map { peek($0).name ?? "." }.joined().lowercased()
    for _ in 0...length { advance() }
    return try call(function, from: start)
  }

  private mutating func call(_ function: String, from start: Span) throws(QueryError) -> Expression
  {
    if let quantifier = Quantifier(rawValue: function) {
      let variable = try name("a variable").text
      try expect("IN")
      let list = try expression()
      try expect("WHERE")
      let condition = try expression()
      try expect(")")
      return try make(.quantifier(quantifier, variable: variable), [list, condition], from: start)
    }
    if function == "count", skip("*") {
      try expect(")")
      return try make(.call(function, isDistinct: false), from: start)
    }
    let isDistinct = skip("DISTINCT")
    if function == "count", token.spelling == ")" { throw unexpected("* or an expression") }
    return try make(.call(function, isDistinct: isDistinct), items(until: ")"), from: start)
  }

  private mutating func list(from start: Span) throws(QueryError) -> Expression {
    if startsPattern() || peek(1).spelling == "=" && startsPattern(at: 2) {
      throw unsupported("a pattern comprehension", advice: "Use OPTIONAL MATCH and collect().")
    }
    guard let variable = token.name, Self.constants[token.spelling] == nil, peek(1).spelling == "IN"
    else { return try make(.list, items(until: "]"), from: start) }
    let item = Expression(.variable(variable), at: token.span)
    advance()
    advance()
    let list = try expression()
    if skip(",") {
      let first = try make(.operation(.isIn), [item, list], from: item.span)
      return try make(.list, [first] + items(until: "]"), from: start)
    }
    let condition = try expression(after: "WHERE") ?? Expression(.bool(true), at: start)
    let result = try expression(after: "|") ?? item
    try expect("]")
    return try make(.comprehension(variable: variable), [list, condition, result], from: start)
  }

  private mutating func items(until close: String) throws(QueryError) -> [Expression] {
    var items: [Expression] = []
    if skip(close) { return items }
    repeat { items.append(try expression()) } while skip(",")
    try expect(close, or: ",")
    return items
  }

  private mutating func choice(from start: Span) throws(QueryError) -> Expression {
    let hasSubject = token.spelling != "WHEN"
    var operands = hasSubject ? [try expression()] : []
    try expect("WHEN")
    repeat {
      operands.append(try expression())
      try expect("THEN")
      operands.append(try expression())
    } while skip("WHEN")
    operands.append(try expression(after: "ELSE") ?? Expression(.null, at: start))
    try expect("END")
    return try make(.choice(hasSubject: hasSubject), operands, from: start)
  }

  private mutating func subquery(_ form: Subquery.Form, _ statement: Statement, from start: Span)
    throws(QueryError) -> Expression
  {
    let subquery = Subquery(form: form, statement: statement, text: source[span(from: start)])
    return try make(.subquery(subquery), from: start)
  }
}
