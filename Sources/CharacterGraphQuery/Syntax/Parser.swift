import CharacterGraphSupport

/// Makes a tree of tokens, by recursive descent. It never goes back.
struct Parser {
  private static let writes: Set = [
    "CREATE", "MERGE", "SET", "REMOVE", "DELETE", "DETACH", "FOREACH", "INSERT", "DROP", "ALTER",
  ]

  let source: Source
  private let tokens: [Token]
  private var position = 0
  private var nesting = 0
  private var parts = 0

  static func parse(_ source: Source) throws(QueryError) -> Statement {
    var parser = Parser(source: source, tokens: try Lexer.tokens(of: source))
    let statement = try parser.statement(needsReturn: true)
    _ = parser.skip(";")
    guard parser.token.kind == .end else { throw parser.unexpected("the end of the query") }
    return statement
  }

  mutating func statement(needsReturn: Bool) throws(QueryError) -> Statement {
    var statement = Statement(span: token.span)
    statement.branches = [try clauses(needsReturn: needsReturn)]
    while case let union = token.span, skip("UNION") {
      let isDistinct = !skip("ALL")
      guard statement.branches.count == 1 || isDistinct == statement.isDistinct else {
        throw QueryError("UNION and UNION ALL cannot be mixed", at: union)
      }
      statement.isDistinct = isDistinct
      statement.span = union
      statement.branches.append(try clauses(needsReturn: needsReturn))
    }
    return statement
  }

  private mutating func clauses(needsReturn: Bool) throws(QueryError) -> [Clause] {
    var clauses: [Clause] = []
    while true {
      try countPart()
      if skip("MATCH") {
        clauses.append(try match())
      } else if skip("OPTIONAL") {
        try expect("MATCH")
        clauses.append(try match(isOptional: true))
      } else if skip("UNWIND") {
        let list = try expression()
        try expect("AS")
        clauses.append(.unwind(list, as: try name("a variable")))
      } else if skip("WITH") {
        clauses.append(.with(try projection(), condition: try expression(after: "WHERE")))
      } else if skip("RETURN") {
        return clauses + [.return(try projection())]
      } else if needsReturn || clauses.isEmpty {
        throw unexpected("MATCH, OPTIONAL MATCH, WITH, UNWIND or RETURN")
      } else {
        return clauses
      }
    }
  }

  mutating func match(isOptional: Bool = false) throws(QueryError) -> Clause {
    var patterns: [Pattern] = []
    repeat { patterns.append(try namedPattern()) } while skip(",")
    return .match(patterns, condition: try expression(after: "WHERE"), isOptional: isOptional)
  }

  private mutating func projection() throws(QueryError) -> Projection {
    var projection = Projection(span: token.span)
    projection.isDistinct = skip("DISTINCT")
    projection.keepsAll = skip("*")
    if !projection.keepsAll || skip(",") {
      repeat {
        let expression = try expression()
        let alias = skip("AS") ? try name("a name") : nil
        projection.items.append(Projection.Item(expression: expression, alias: alias))
      } while skip(",")
    }
    if skip("ORDER") {
      try expect("BY")
      repeat {
        let key = try expression()
        let isDescending = skip("DESC") || skip("DESCENDING")
        _ = isDescending || skip("ASC") || skip("ASCENDING")
        projection.order.append((key, isDescending))
      } while skip(",")
    }
    projection.skip = try expression(after: "SKIP")
    projection.limit = try expression(after: "LIMIT")
    return projection
  }

  // MARK: Tokens

  var token: Token { tokens[position] }

  func peek(_ ahead: Int) -> Token { tokens[min(position + ahead, tokens.count - 1)] }

  mutating func advance() { position = min(position + 1, tokens.count - 1) }

  /// From the start of `first` to the end of the last token that was taken.
  func span(from first: Span) -> Span {
    first.lowerBound..<max(first.lowerBound, tokens[max(position - 1, 0)].span.upperBound)
  }

  /// Takes a keyword or a symbol, if it is next.
  mutating func skip(_ spelling: String) -> Bool {
    guard token.spelling == spelling else { return false }
    advance()
    return true
  }

  mutating func expect(_ spelling: String, or other: String? = nil) throws(QueryError) {
    guard skip(spelling) else {
      let shown = [other, spelling].compactMap { $0 }
      throw unexpected(shown.map { $0.count == 1 ? "\"\($0)\"" : $0 }.joined(separator: " or "))
    }
  }

  mutating func name(_ role: String) throws(QueryError) -> Name {
    guard let text = token.name else { throw unexpected(role) }
    defer { advance() }
    return Name(text: text, span: token.span)
  }

  func unexpected(_ expected: String) -> QueryError {
    let word = token.spelling
    if Self.writes.contains(word) {
      let clause = word == "DETACH" ? "DETACH DELETE" : word
      return QueryError("\(clause) would change the graph, and a query only reads", at: token.span)
    }
    if word == "CALL" || word == "LOAD" { return unsupported(word == "LOAD" ? "LOAD CSV" : word) }
    let found =
      token.kind == .end ? "the query ends" : "found \(Wording.quoted(source[token.span]))"
    return QueryError("expected \(expected), but \(found)", at: token.span)
  }

  func unsupported(_ feature: String, advice: String? = nil) -> QueryError {
    QueryError("\(feature) is not supported", advice: advice, at: token.span)
  }

  // MARK: Limits

  mutating func countPart() throws(QueryError) {
    parts += 1
    guard parts <= QueryLimits.parts else {
      throw QueryError(
        "the query has more than \(QueryLimits.parts) clauses and nodes", at: token.span)
    }
  }

  /// Parses one level further in.
  mutating func nested(_ parse: (inout Parser) throws(QueryError) -> Expression) throws(QueryError)
    -> Expression
  {
    nesting += 1
    defer { nesting -= 1 }
    guard nesting <= QueryLimits.nesting else { throw tooDeep }
    return try parse(&self)
  }

  /// An expression that ends at the last token taken. A chain such as `1 + 2 + 3` nests too.
  ///
  /// It is `mutating` so that it sees the parser as it is after the arguments have been parsed.
  mutating func make(_ kind: Expression.Kind, _ operands: [Expression] = [], from first: Span)
    throws(QueryError) -> Expression
  {
    let expression = Expression(kind, operands, at: span(from: first))
    guard nesting + expression.depth <= QueryLimits.nesting + 1 else { throw tooDeep }
    return expression
  }

  private var tooDeep: QueryError {
    QueryError("expressions are nested more than \(QueryLimits.nesting) deep", at: token.span)
  }
}
