extension Execution {
  /// Whether all the conditions are true.
  func test(_ conditions: [Condition]) -> (inout Row) throws -> Bool {
    let tests = conditions.map { test($0.term) }
    if tests.count == 1, let test = tests.first { return { try test(&$0) == true } }
    return { row in
      for test in tests where try test(&row) != true { return false }
      return true
    }
  }

  func test(_ term: Term) -> Test {
    switch term.kind {
    case .isLabeled(let kinds, let relations):
      return isLabeled(term.operands[0], kinds: kinds, relations: relations)
    case .logic(let connective): return logic(connective, term.operands.map(test))
    case .not:
      let operand = test(term.operands[0])
      return { try operand(&$0).map(!) }
    case .comparisons(let comparisons): return chain(comparisons, term.operands.map(evaluator))
    case .quantifier(let quantifier, let slot):
      return quantify(quantifier, term.operands, slot: slot)
    case .exists(let steps):
      let rows = iterator(for: steps)
      return { row in
        try rows.start(&row)
        return try rows.next(&row)
      }
    default:
      let value = evaluator(term)
      return { row in
        let value = try value(&row)
        do throws(QueryError) { return try value.truth() } catch {
          throw error.placed(at: term.span)
        }
      }
    }
  }

  private func isLabeled(_ owner: Term, kinds: [Int], relations: [Int]) -> Test {
    let value = evaluator(owner)
    return { [graph] row in
      switch try value(&row) {
      case .null: return nil
      case .node(let node): return kinds.contains(try graph.kind(of: node))
      case .link(let link): return relations.contains(link.relation)
      case let other:
        throw ValueType([.node, .link]).refusal(of: other, by: "a label").placed(at: owner.span)
      }
    }
  }

  private func logic(_ connective: Connective, _ operands: [Test]) -> Test {
    { row in
      var (isKnown, isOdd) = (true, false)
      for operand in operands {
        switch (try operand(&row), connective) {
        case (nil, _): isKnown = false
        case (false, .and): return false
        case (true, .or): return true
        case (let truth?, _): isOdd = isOdd != truth
        }
      }
      return !isKnown ? nil : connective == .xor ? isOdd : connective == .and
    }
  }

  private func chain(_ comparisons: [Comparison], _ operands: [Evaluator]) -> Test {
    let first = operands[0]
    if comparisons.count == 1 {
      let (comparison, second) = (comparisons[0], operands[1])
      return { try comparison.holds(first(&$0), second(&$0)) }
    }
    return { row in
      var (left, isKnown) = (try first(&row), true)
      for (comparison, operand) in zip(comparisons, operands.dropFirst()) {
        let right = try operand(&row)
        let holds = comparison.holds(left, right)
        if holds == false { return false }
        (left, isKnown) = (right, isKnown && holds != nil)
      }
      return isKnown ? true : nil
    }
  }

  private func quantify(_ quantifier: Quantifier, _ parts: [Term], slot: Int) -> Test {
    let (list, condition) = (list(parts[0]), test(parts[1]))
    return { [budget] row in
      guard let items = try list(&row) else { return nil }
      var (matches, isKnown) = (0, true)
      for item in items {
        try budget.spend()
        row[slot] = item
        switch (try condition(&row), quantifier) {
        case (nil, _): isKnown = false
        case (false, .all), (true, .none): return false
        case (true, .any): return true
        case (true, .single) where matches == 1: return false
        case (let truth?, _): matches += truth ? 1 : 0
        }
      }
      return !isKnown ? nil : quantifier == .single ? matches == 1 : quantifier != .any
    }
  }
}
