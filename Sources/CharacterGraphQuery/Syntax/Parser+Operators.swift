extension Parser {
  /// How tightly operators bind, the loosest first.
  private enum Precedence: Comparable {
    case or, xor, and, not, comparison, test, sum, product, power, sign
  }

  private static let connectives: [String: (Connective, operands: Precedence, Precedence)] = [
    "OR": (.or, .xor, .or), "XOR": (.xor, .and, .xor), "AND": (.and, .not, .and),
  ]
  private static let operators: [String: (Operator, right: Precedence, Precedence)] = [
    "IN": (.isIn, .sum, .test), "CONTAINS": (.contains, .sum, .test),
    "STARTS": (.startsWith, .sum, .test), "ENDS": (.endsWith, .sum, .test),
    "+": (.add, .product, .sum), "-": (.subtract, .product, .sum),
    "*": (.multiply, .power, .product), "/": (.divide, .power, .product),
    "%": (.remainder, .power, .product), "^": (.power, .sign, .power),
  ]

  mutating func expression() throws(QueryError) -> Expression { try expression(atLeast: .or) }

  /// Nil unless the keyword is next.
  mutating func expression(after keyword: String) throws(QueryError) -> Expression? {
    skip(keyword) ? try expression() : nil
  }

  /// An expression whose operators bind at least this tightly.
  private mutating func expression(atLeast floor: Precedence) throws(QueryError) -> Expression {
    try nested { parser throws(QueryError) in
      var left = try parser.prefixed(atLeast: floor)
      while let longer = try parser.extend(left, atLeast: floor) { left = longer }
      return left
    }
  }

  private mutating func prefixed(atLeast floor: Precedence) throws(QueryError) -> Expression {
    let start = token.span
    if floor <= .not, skip("NOT") {
      return try make(.not, [expression(atLeast: .not)], from: start)
    }
    if token.spelling == "-", peek(1).kind == .integer(Int64.min.magnitude) {
      advance()
      advance()
      return Expression(.integer(.min), at: span(from: start))
    }
    if let sign: Operator = skip("-") ? .negate : skip("+") ? .affirm : nil {
      return try make(.operation(sign), [expression(atLeast: .sign)], from: start)
    }
    var operand = try atom()
    while let longer = try suffixed(operand) { operand = longer }
    return operand
  }

  /// `left` with the operator that follows it, if there is one that binds tightly enough.
  private mutating func extend(_ left: Expression, atLeast floor: Precedence) throws(QueryError)
    -> Expression?
  {
    var operands = [left]
    if let (connective, next, own) = Self.connectives[token.spelling], own >= floor {
      while skip(connective.rawValue) { operands.append(try expression(atLeast: next)) }
      return try make(.logic(connective), operands, from: left.span)
    }
    if let (operation, next, own) = Self.operators[token.spelling], own >= floor {
      advance()
      if operation == .startsWith || operation == .endsWith { try expect("WITH") }
      return try make(.operation(operation), [left, expression(atLeast: next)], from: left.span)
    }
    if floor <= .test, skip("IS") {
      let test: Operator = skip("NOT") ? .isNotNull : .isNull
      try expect("NULL")
      return try make(.operation(test), operands, from: left.span)
    }
    if token.spelling == "=~" {
      throw unsupported("a regular expression", advice: "Use STARTS WITH, ENDS WITH or CONTAINS.")
    }
    var comparisons: [Comparison] = []
    while floor <= .comparison, let comparison = Comparison(rawValue: token.spelling) {
      advance()
      comparisons.append(comparison)
      operands.append(try expression(atLeast: .test))
    }
    return comparisons.isEmpty
      ? nil : try make(.comparisons(comparisons), operands, from: left.span)
  }

  /// `operand` with the property, labels, index or slice that follows it.
  private mutating func suffixed(_ operand: Expression) throws(QueryError) -> Expression? {
    if skip(".") {
      return try make(.property(name("a property").text), [operand], from: operand.span)
    }
    if token.spelling == ":" {
      var labels: [String] = []
      while skip(":") { labels.append(try name("a label").text) }
      return try make(.labels(labels), [operand], from: operand.span)
    }
    guard skip("[") else { return nil }
    let first = token.spelling == ".." ? Expression(.integer(0), at: token.span) : try expression()
    var operands = [operand, first]
    if skip("..") {
      operands.append(
        token.spelling == "]" ? Expression(.integer(.max), at: token.span) : try expression())
    }
    try expect("]")
    return try make(.operation(operands.count == 2 ? .index : .slice), operands, from: operand.span)
  }
}
