import CharacterGraphSupport

extension Checker {
  func term(_ expression: Expression, in scope: Scope) throws -> Term {
    let span = expression.span
    if let variable = expression.variable.flatMap({ scope[$0] }) ?? scope.result(of: expression) {
      usedSlots.insert(variable.slot)
      return Term(variable, at: span)
    }
    func operands() throws -> [Term] { try expression.operands.map { try term($0, in: scope) } }
    func conditions() throws -> [Term] { try expression.operands.map { try truth($0, in: scope) } }

    switch expression.kind {
    case .literal(let value, _): return Term(value, at: span)
    case .parameter(let name): return Term(try parameter(name, at: span), at: span)
    case .variable(let name): throw scope.absence(of: name, at: span)
    case .property(let key):
      let owner = try operands()[0].requiring(.keyed, for: ".\(key)")
      return Term(.property(key), [owner], type: .any, at: span)
    case .labels(let labels):
      let owner = try operands()[0].requiring([.node, .link], for: "a label")
      let tests = labels.map { test(owner, hasLabel: $0, at: span) }
      return tests.count == 1 ? tests[0] : Term(.logic(.and), tests, type: .bool, at: span)
    case .list:
      let items = try operands()
      let values = items.compactMap(\.constant)
      return values.count == items.count
        ? Term(.list(values), at: span) : Term(.list, items, type: .list, at: span)
    case .map(let keys): return Term(.map(keys: keys), try operands(), type: .map, at: span)
    case .call(let name, let isDistinct):
      return try call(name, isDistinct: isDistinct, expression, in: scope)
    case .operation(let operation): return try call(operation.function, operands(), at: span)
    case .logic(let connective):
      return Term(.logic(connective), try conditions(), type: .bool, at: span)
    case .not: return Term(.not, try conditions(), type: .bool, at: span)
    case .comparisons(let comparisons):
      return Term(.comparisons(comparisons), try operands(), type: .bool, at: span)
    case .choice(let hasSubject): return try choice(expression, hasSubject: hasSubject, in: scope)
    case .comprehension(let name):
      let (slot, parts) = try loop(expression, binding: name, in: scope)
      return Term(.comprehension(slot: slot), parts, type: .list, at: span)
    case .quantifier(let quantifier, let name):
      let (slot, parts) = try loop(expression, binding: name, in: scope)
      return Term(.quantifier(quantifier, slot: slot), parts, type: .bool, at: span)
    case .subquery(let subquery):
      guard subquery.form != .pattern else {
        throw QueryError(
          "a pattern as a value is not supported",
          advice: "Put it in EXISTS { … } or COUNT { … }.", at: span)
      }
      return try term(subquery, in: scope, at: span)
    }
  }

  /// An expression in a place that takes true or false, where a pattern may stand too.
  func truth(_ expression: Expression, in scope: Scope) throws -> Term {
    if case .subquery(let subquery) = expression.kind, subquery.form == .pattern {
      return try term(subquery, in: scope, at: expression.span)
    }
    return try term(expression, in: scope).requiring(.bool, for: "a condition")
  }

  /// The parts of a `WHERE` that must all be true.
  func conditions(_ expression: Expression?, in scope: Scope) throws -> [Condition] {
    func parts(of term: Term) -> [Term] {
      if case .logic(.and) = term.kind { term.operands.flatMap(parts) } else { [term] }
    }
    guard let expression else { return [] }
    return parts(of: try truth(expression, in: scope)).map {
      Condition(term: $0, text: source[$0.span])
    }
  }

  func test(_ owner: Term, hasLabel label: String, at span: Span) -> Term {
    let kinds = numbers(of: label, among: graph.kindNames)
    let relations = owner.type.contains(.link) ? numbers(of: label, among: graph.relationNames) : []
    if kinds.isEmpty, relations.isEmpty {
      note(owner.type == .link ? .relation(label) : .label(label))
    }
    return Term(.isLabeled(kinds: kinds, relations: relations), [owner], type: .bool, at: span)
  }

  private func parameter(_ name: String, at span: Span) throws -> Value {
    guard let value = parameters[name] else {
      throw QueryError(
        "the parameter $\(name) has no value", mistyped: "$" + name,
        among: parameters.keys.map { "$" + $0 }, at: span)
    }
    return value
  }

  private func call(_ name: String, isDistinct: Bool, _ call: Expression, in scope: Scope) throws
    -> Term
  {
    let span = call.span
    if call.isAggregate {
      throw QueryError(
        "\(source[span]) aggregates rows, which only a column of RETURN or WITH can do",
        advice: "Give it a column, as in WITH \(source[span]) AS n, and use that.", at: span)
    }
    if name == "exists", call.operands.count == 1, !isDistinct {
      if case .subquery = call.operands[0].kind { return try truth(call.operands[0], in: scope) }
      return try self.call(
        Operator.isNotNull.function, [term(call.operands[0], in: scope)], at: span)
    }
    let function = name == "coalesce" ? nil : try Function.named(name, at: span)
    guard !isDistinct else { throw QueryError("only an aggregate takes DISTINCT", at: span) }
    let arguments = try call.operands.map { try term($0, in: scope) }
    if let function { return try self.call(function, arguments, at: span) }
    guard !arguments.isEmpty else { throw QueryError("coalesce() takes arguments", at: span) }
    return Term(.coalesce, arguments, type: ValueType(arguments.map(\.type)), at: span)
  }

  private func call(_ function: Function, _ arguments: [Term], at span: Span) throws -> Term {
    try function.signature.check(arguments, for: function.title, at: span)
    return Term(.call(function), arguments, type: function.signature.result, at: span)
  }

  private func choice(_ choice: Expression, hasSubject: Bool, in scope: Scope) throws -> Term {
    let operands = try choice.operands.enumerated().map { index, operand in
      let isCondition = !hasSubject && index.isMultiple(of: 2) && index < choice.operands.count - 1
      return try isCondition ? truth(operand, in: scope) : term(operand, in: scope)
    }
    return Term(.choice(hasSubject: hasSubject), operands, type: .any, at: choice.span)
  }

  /// The list, the condition and any result of a comprehension or a quantifier.
  private func loop(_ loop: Expression, binding name: String, in scope: Scope) throws
    -> (slot: Int, parts: [Term])
  {
    let list = try term(loop.operands[0], in: scope).requiring(.list, for: "IN")
    let item = newVariable(name)
    let inner = scope.binding(name, to: item)
    let condition = try truth(loop.operands[1], in: inner)
    let result = try loop.operands.dropFirst(2).map { try term($0, in: inner) }
    return (item.slot, [list, condition] + result)
  }

  private func term(_ subquery: Subquery, in scope: Scope, at span: Span) throws -> Term {
    let (usedBefore, firstSlot) = (usedSlots, slotNames.count)
    usedSlots = []
    let steps = try plan(subquery.statement, in: scope.nested, as: subquery.form).steps
    var term =
      subquery.form == .count
      ? Term(.count(steps), type: .integer, at: span) : Term(.exists(steps), type: .bool, at: span)
    term.inputs = usedSlots.filter { $0 < firstSlot }
    usedSlots = usedBefore.union(term.inputs)
    return term
  }
}
