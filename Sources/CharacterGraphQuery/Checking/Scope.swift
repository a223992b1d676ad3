struct Variable {
  let slot: Int
  let type: ValueType
}

/// What the names in an expression mean.
struct Scope {
  var variables: [String: Variable] = [:]
  /// The variables of the query around a subquery, which no `WITH` hides.
  var outer: [String: Variable] = [:]
  /// Expressions that grouping or `DISTINCT` has worked out, and that stand for their results.
  var results: [(expression: Expression, variable: Variable)] = []
  /// Variables that grouping or `DISTINCT` has just taken away.
  var lost: Set<String> = []

  subscript(name: String) -> Variable? { variables[name] ?? outer[name] }

  func result(of expression: Expression) -> Variable? {
    results.first { $0.expression.isSame(as: expression) }?.variable
  }

  /// The scope inside a comprehension or a quantifier.
  func binding(_ name: String, to variable: Variable) -> Scope {
    var inner = self
    inner.variables[name] = variable
    inner.results.removeAll {
      $0.expression.contains { $0.variable == name || $0.isAggregate }
    }
    return inner
  }

  /// The scope at the start of a subquery.
  var nested: Scope { Scope(outer: outer.merging(variables) { $1 }, lost: lost) }

  func absence(of name: String, at span: Span) -> QueryError {
    guard lost.contains(name) else {
      let known = Array(variables.keys) + outer.keys
      return QueryError(
        "the variable \(name) is not defined here", mistyped: name, among: known, at: span)
    }
    return QueryError(
      "\(name) has no one value once rows are grouped or made distinct",
      advice: "Give it, or the property that you need, a column of its own.", at: span)
  }
}
