/// Works out a term for a row. It writes only to slots of its own, such as a comprehension's.
typealias Evaluator = (inout Row) throws -> Value
/// Works out a condition. Nil is unknown.
typealias Test = (inout Row) throws -> Bool?

extension Execution {
  func evaluator(_ term: Term) -> Evaluator {
    switch term.kind {
    case .constant(let value): return { _ in value }
    case .slot(let slot): return { $0[slot] }
    case .property(let key): return property(key, of: term.operands[0])
    case .call(let function):
      let call = call(function, term)
      return term.type.isDisjoint(with: [.list, .map, .string]) ? call : held(call, at: term.span)
    case .list:
      let items = term.operands.map(evaluator)
      return held({ row in .list(try items.map { try $0(&row) }) }, at: term.span)
    case .map(let keys):
      let members = Array(zip(keys, term.operands.map(evaluator)))
      return held({ row in .map(QueryMap(try members.map { ($0, try $1(&row)) })) }, at: term.span)
    case .coalesce:
      let choices = term.operands.map(evaluator)
      return { row in
        for choice in choices {
          let value = try choice(&row)
          if !value.isNull { return value }
        }
        return .null
      }
    case .choice(let hasSubject): return choice(term.operands, hasSubject: hasSubject)
    case .comprehension(let slot): return comprehension(term.operands, slot: slot)
    case .count(let steps):
      let rows = iterator(for: steps)
      return { row in
        var count = 0
        try rows.start(&row)
        while try rows.next(&row) { count += 1 }
        return Value(count)
      }
    case .isLabeled, .logic, .not, .comparisons, .quantifier, .exists:
      let test = test(term)
      return { Value(try test(&$0)) }
    }
  }

  /// Evaluates a term that must be a list or null.
  func list(_ term: Term) -> (inout Row) throws -> [Value]? {
    let value = evaluator(term)
    return { row in
      let value = try value(&row)
      if value.isNull || value.list != nil { return value.list }
      throw ValueType.list.refusal(of: value, by: "IN").placed(at: term.span)
    }
  }

  /// Counts the latest result against the budget, so that no value can grow without bound.
  private func held(_ make: @escaping Evaluator, at span: Span) -> Evaluator {
    let holding = Holding(budget)
    return { row in
      holding.release()
      let value = try make(&row)
      do { try holding.add(value) } catch let error as QueryError { throw error.placed(at: span) }
      return value
    }
  }

  private func property(_ key: String, of owner: Term) -> Evaluator {
    let reader = propertyReaders.first { $0.key == key } ?? PropertyReader(key, graph)
    if !propertyReaders.contains(where: { $0 === reader }) { propertyReaders.append(reader) }
    let span = owner.span
    if let slot = owner.slot { return { try reader.value(of: $0[slot], at: span) } }
    let owner = evaluator(owner)
    return { try reader.value(of: owner(&$0), at: span) }
  }

  private func call(_ function: Function, _ term: Term) -> Evaluator {
    let operands = Array(zip(term.operands.map(evaluator), function.signature.parameters))
    return { [unowned self] row in
      var arguments = Arguments(execution: self)
      var hasNull = false
      var misfit: QueryError?
      for index in operands.indices {
        let (value, type) = (try operands[index].0(&row), operands[index].1)
        hasNull = hasNull || value.isNull
        if value.type.isDisjoint(with: type), misfit == nil {
          misfit = type.refusal(of: value, by: function.title).placed(at: term.operands[index].span)
        }
        if let items = value.list { try budget.spend(items.count) }
        switch index {
        case 0: arguments.first = value
        case 1: arguments.second = value
        default: arguments.third = value
        }
      }
      if hasNull, !function.takesNull { return .null }
      if let misfit { throw misfit }
      do {
        return try function.body(arguments)
      } catch let error as QueryError {
        throw error.placed(at: term.span)
      }
    }
  }

  private func choice(_ operands: [Term], hasSubject: Bool) -> Evaluator {
    let subject = hasSubject ? evaluator(operands[0]) : nil
    let otherwise = evaluator(operands[operands.count - 1])
    let cases = stride(from: hasSubject ? 1 : 0, to: operands.count - 1, by: 2).map { index in
      let when: Evaluator
      if hasSubject {
        when = evaluator(operands[index])
      } else {
        let test = test(operands[index])
        when = { Value(try test(&$0)) }
      }
      return (when: when, then: evaluator(operands[index + 1]))
    }
    return { row in
      let wanted = try subject?(&row) ?? .bool(true)
      for (when, then) in cases where try wanted.equals(when(&row)) == true {
        return try then(&row)
      }
      return try otherwise(&row)
    }
  }

  private func comprehension(_ parts: [Term], slot: Int) -> Evaluator {
    let (list, isWanted, result) = (list(parts[0]), test(parts[1]), evaluator(parts[2]))
    let holding = Holding(budget)
    return { [budget] row in
      guard let items = try list(&row) else { return .null }
      holding.release()
      var results: [Value] = []
      for item in items {
        try budget.spend()
        row[slot] = item
        guard try isWanted(&row) == true else { continue }
        results.append(try result(&row))
        try holding.add(results[results.count - 1].weight(depth: 1))
      }
      return .list(results)
    }
  }
}
