extension Checker {
  private typealias Item = (name: String, expression: Expression)

  /// The steps of a `WITH` or a `RETURN`, after which the scope holds only its columns.
  func project(
    _ projection: Projection, where condition: Expression?, in scope: inout Scope, isLast: Bool
  ) throws -> Plan {
    let items = try items(of: projection, in: scope, isLast: isLast)
    let isGrouped = items.contains { !$0.expression.aggregates.isEmpty }
    var steps: [Step] = []
    let variables: [Variable]
    // `ORDER BY` and `WHERE` see the columns, and whatever else still has one value in a row.
    var after = scope
    if isGrouped {
      (variables, after) = try group(items, in: scope, steps: &steps)
    } else {
      variables = try items.map { try column($0, in: scope, steps: &steps) }
    }
    if isGrouped || projection.isDistinct {
      after = Scope(outer: scope.outer, results: after.results, lost: Set(scope.variables.keys))
      after.results += zip(items, variables).map { ($0.expression, $1) }
    }
    let columns = Dictionary(uniqueKeysWithValues: zip(items.map(\.name), variables))
    after.variables.merge(columns) { $1 }
    after.lost.subtract(columns.keys)
    if projection.isDistinct { steps.append(.distinct(variables.map(\.slot))) }

    let filter = try conditions(condition, in: after)
    let skip = try projection.skip.map { try count($0, for: "SKIP") }
    let limit = try projection.limit.map { try count($0, for: "LIMIT") }
    if !projection.order.isEmpty {
      let keys = try projection.order.map { key, isDescending in
        let scope = key.aggregates.isEmpty ? after : after.besideAggregate
        return Sorting.Key(
          term: try term(key, in: scope), isDescending: isDescending, text: source[key.span])
      }
      let kept = filter.reduce(Set(variables.map(\.slot))) { $0.union($1.term.inputs) }
      let best = limit.map { min($0, .max / 4) + min(skip ?? 0, .max / 4) }
      steps.append(.sort(Sorting(keys: keys, slots: kept.sorted(), best: best)))
    }
    if skip != nil || limit != nil { steps.append(.page(skip: skip ?? 0, limit: limit)) }
    if !filter.isEmpty { steps.append(.filter(filter)) }
    scope = Scope(variables: columns, outer: scope.outer)
    return Plan(
      steps: steps, columns: zip(items, variables).map { .init(name: $0.name, slot: $1.slot) })
  }

  private func items(of projection: Projection, in scope: Scope, isLast: Bool) throws -> [Item] {
    var items: [Item] = []
    if projection.keepsAll {
      guard !isLast || !scope.variables.isEmpty || !scope.outer.isEmpty else {
        throw QueryError("RETURN * needs a variable to return", at: projection.span)
      }
      items = scope.variables.keys.sorted().map {
        ($0, Expression(.variable($0), at: projection.span))
      }
    }
    var names = Set(items.map(\.name))
    for item in projection.items {
      let (span, given) = (item.expression.span, item.alias?.text ?? item.expression.variable)
      guard isLast || given != nil else {
        throw QueryError("an expression in WITH needs a name", advice: "Add AS and one.", at: span)
      }
      let name = given ?? source[span]
      guard names.insert(name).inserted else {
        throw QueryError("two columns are named \(name)", at: item.alias?.span ?? span)
      }
      items.append((name, item.expression))
    }
    return items
  }

  /// A variable that is only passed on keeps its slot.
  private func column(_ item: Item, in scope: Scope, steps: inout [Step]) throws -> Variable {
    let term = try term(item.expression, in: scope)
    if let slot = term.slot { return Variable(slot: slot, type: term.type) }
    let variable = newVariable(item.name, term.type)
    steps.append(.assign(variable.slot, term))
    return variable
  }

  /// The columns without an aggregate are the keys. The others are worked out for each group.
  private func group(_ items: [Item], in scope: Scope, steps: inout [Step]) throws
    -> (columns: [Variable], Scope)
  {
    var grouping = Grouping()
    var grouped = Scope(outer: scope.outer, lost: Set(scope.variables.keys))
    var keys: [String: Variable] = [:]
    for item in items where item.expression.aggregates.isEmpty {
      let term = try term(item.expression, in: scope)
      let key = newVariable(item.name, term.type)
      keys[item.name] = key
      grouping.keys.append((key.slot, term))
      grouped.results.append((item.expression, key))
      if let name = item.expression.variable {
        grouped.variables[name] = key
        grouped.lost.remove(name)
      }
    }
    for call in items.flatMap(\.expression.aggregates) where grouped.result(of: call) == nil {
      let aggregate = try aggregate(call, in: scope)
      let result = newVariable(source[call.span], aggregate.function.signature.result)
      grouping.aggregates.append((result.slot, aggregate))
      grouped.results.append((call, result))
    }
    steps.append(.group(grouping))
    let columns = try items.map {
      try keys[$0.name] ?? column($0, in: grouped.besideAggregate, steps: &steps)
    }
    return (columns, grouped)
  }

  private func aggregate(_ call: Expression, in scope: Scope) throws -> Aggregate {
    guard case .call(let name, let isDistinct) = call.kind,
      let function = AggregateFunction(rawValue: name)
    else { preconditionFailure("only aggregates are gathered") }
    // Counting rows is counting a value that is never null.
    let arguments =
      function == .count && call.operands.isEmpty
      ? [Term(.bool(true), at: call.span)] : try call.operands.map { try term($0, in: scope) }
    try function.signature.check(arguments, for: function.title, at: call.span)
    guard !arguments.contains(where: \.isRandom) else {
      throw QueryError(
        "rand() cannot be aggregated directly", advice: "Name it first, with WITH.", at: call.span)
    }
    return Aggregate(
      function: function, arguments: arguments, isDistinct: isDistinct, span: call.span)
  }

  /// The number after `SKIP` or `LIMIT`, which is known before any row is.
  private func count(_ expression: Expression, for clause: String) throws -> Int {
    let usesGraph = expression.contains { if case .subquery = $0.kind { true } else { false } }
    let term = usesGraph ? nil : try term(expression, in: Scope())
    let execution = Execution(graph: graph, budget: budget)
    var row = Row(repeating: .null, count: slotNames.count)
    guard let count = try term.map(execution.evaluator)?(&row).integer, count >= 0 else {
      throw QueryError("\(clause) takes an integer from 0 up", at: expression.span)
    }
    return Int(clamping: count)
  }
}

extension Scope {
  /// Beside an aggregate, the language lets only a variable or its property stand for a key.
  fileprivate var besideAggregate: Scope {
    var scope = self
    scope.results.removeAll { $0.expression.aggregates.isEmpty && !$0.expression.isPropertyChain }
    return scope
  }
}

extension Expression {
  var isAggregate: Bool {
    if case .call(let name, _) = kind { AggregateFunction(rawValue: name) != nil } else { false }
  }

  /// The outermost calls of aggregates.
  var aggregates: [Expression] { isAggregate ? [self] : operands.flatMap(\.aggregates) }

  fileprivate var isPropertyChain: Bool {
    if case .property = kind { operands[0].isPropertyChain } else { variable != nil }
  }
}
