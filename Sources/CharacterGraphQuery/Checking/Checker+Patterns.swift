extension Checker {
  /// Takes patterns apart into nodes, hops and conditions, and adds their variables to the scope.
  func match(
    _ patterns: [Pattern], where condition: Expression?, in scope: inout Scope, mayBind: Bool
  ) throws -> Match {
    var match = Match(firstSlot: slotNames.count)
    var elements: [(element: Pattern.Element, variable: Variable)] = []
    func bind(_ element: Pattern.Element, as type: ValueType) throws -> Int {
      let slot = try variable(element.variable, as: type, in: &scope, mayBind: mayBind).slot
      elements.append((element, Variable(slot: slot, type: type)))
      return slot
    }

    for pattern in patterns {
      let nodes = try pattern.nodes.map { try bind($0, as: .node) }
      var links: [Int] = []
      for (index, link) in pattern.links.enumerated() {
        let slot = try bind(link.element, as: link.length == nil ? .link : .list)
        let isGiven = slot < match.firstSlot
        guard !match.hops.contains(where: { $0.slot == slot }), !isGiven || pattern.shortest == nil
        else {
          throw QueryError(
            "\(slotNames[slot]) is already a relationship, and a match uses each only once",
            at: link.element.variable?.span)
        }
        links.append(slot)
        match.hops.append(
          Hop(
            from: nodes[index], to: nodes[index + 1], slot: slot, direction: link.direction,
            relations: relations(link.element.names), length: link.length,
            shortest: pattern.shortest, isGiven: isGiven,
            isNamed: link.element.variable != nil || pattern.variable != nil))
      }
      if let name = pattern.variable {
        let slot = try declare(name, .path, in: &scope).slot
        match.paths.append(NamedPath(slot: slot, start: nodes[0], links: links))
      }
      match.nodes += nodes
    }
    // Only now, since a property's value may name any variable of the clause.
    for (element, variable) in elements {
      match.conditions += try conditions(on: element, variable, in: scope, of: match)
    }
    match.conditions += try conditions(condition, in: scope)
    return match
  }

  private func variable(_ name: Name?, as type: ValueType, in scope: inout Scope, mayBind: Bool)
    throws -> Variable
  {
    guard let name else { return newVariable(nil, type) }
    guard let known = scope[name.text] else {
      guard mayBind, !scope.lost.contains(name.text) else {
        let error = scope.absence(of: name.text, at: name.span)
        let advice = "A pattern in a condition names nothing new. Put it in EXISTS { … }."
        throw QueryError(error.message, advice: error.advice ?? advice, at: name.span)
      }
      return try declare(name, type, in: &scope)
    }
    guard known.type.contains(type) else {
      throw QueryError(
        "\(name.text) is \(known.type.words), so it cannot be \(type.words) here", at: name.span)
    }
    usedSlots.insert(known.slot)
    return known
  }

  /// Nil, for no names, is every relation.
  private func relations(_ names: [Name]) -> [Int]? {
    var found: Set<Int> = []
    for name in names {
      let numbers = numbers(of: name.text, among: graph.relationNames)
      if numbers.isEmpty { note(.relation(name.text)) }
      found.formUnion(numbers)
    }
    return names.isEmpty ? nil : found.sorted()
  }

  /// What an element's labels and properties ask of it.
  private func conditions(
    on element: Pattern.Element, _ variable: Variable, in scope: Scope, of match: Match
  ) throws -> [Condition] {
    let (span, name) = (element.span, slotNames[variable.slot])
    let whole = Term(variable, at: element.variable?.span ?? span)
    var conditions: [Condition] = []
    if variable.type == .node {
      // What an earlier clause gave may be null, or no node at all.
      if variable.slot < match.firstSlot {
        let isNode = Term(.call(.isNode), [whole], type: .bool, at: whole.span)
        conditions.append(Condition(term: isNode, text: "\(name) IS NOT NULL"))
      }
      // A label that every node has needs no test.
      let labels = element.names.filter {
        numbers(of: $0.text, among: graph.kindNames).count < max(graph.kindNames.count, 1)
      }
      conditions += labels.map {
        Condition(term: test(whole, hasLabel: $0.text, at: $0.span), text: "\(name):\($0.text)")
      }
    }
    for (key, value) in element.properties {
      let item = variable.type == .list ? Term(newVariable(nil, .link), at: span) : whole
      let sides = [Term(.property(key), [item], type: .any, at: span), try term(value, in: scope)]
      var term = Term(.comparisons([.equal]), sides, type: .bool, at: value.span)
      if variable.type == .list, let slot = item.slot {
        term = Term(.quantifier(.all, slot: slot), [whole, term], type: .bool, at: span)
      }
      conditions.append(Condition(term: term, text: "\(name).\(key) = \(source[value.span])"))
    }
    return conditions
  }
}
