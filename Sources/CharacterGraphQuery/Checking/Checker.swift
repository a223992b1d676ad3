import CharacterGraphSupport

/// Checks a tree's names and types, and turns its clauses into steps.
final class Checker {
  let source: Source
  let parameters: [String: Value]
  let graph: any QueryGraph
  let budget: Budget

  /// What the plan calls each slot.
  private(set) var slotNames: [String] = []
  private(set) var unknownNames: [PatternQuery.Miss] = []
  /// The slots that names have been found to mean, from which a subquery learns its inputs.
  var usedSlots: Set<Int> = []

  init(source: Source, parameters: [String: Value], graph: any QueryGraph, budget: Budget) {
    self.source = source
    self.parameters = parameters
    self.graph = graph
    self.budget = budget
  }

  /// - Parameter form: Nil for the whole query.
  func plan(_ statement: Statement, in scope: Scope = Scope(), as form: Subquery.Form? = nil) throws
    -> Plan
  {
    let branches = try statement.branches.map { try plan($0, in: scope, as: form) }
    guard branches.count > 1 else { return branches[0] }

    let names = branches[0].columns.map(\.name)
    let columns = names.map { Plan.Column(name: $0, slot: newVariable($0).slot) }
    let sides = try branches.map { branch in
      let slots = Dictionary(branch.columns.map { ($0.name, $0.slot) }) { first, _ in first }
      guard Set(slots.keys) == Set(names) else {
        throw QueryError(
          "each side of a UNION must return the same columns",
          advice: "Name them alike with AS.", at: statement.span)
      }
      return branch.steps
        + columns.compactMap { column in
          slots[column.name].map {
            .assign(column.slot, Term(.slot($0), type: .any, at: statement.span))
          }
        }
    }
    let distinct = statement.isDistinct ? [Step.distinct(columns.map(\.slot))] : []
    return Plan(steps: [.union(sides)] + distinct, columns: columns)
  }

  private func plan(_ clauses: [Clause], in scope: Scope, as form: Subquery.Form?) throws -> Plan {
    var scope = scope
    var plan = Plan()
    for (index, clause) in clauses.enumerated() {
      switch clause {
      case .match(let patterns, let condition, let isOptional):
        let firstSlot = slotNames.count
        var match = try match(patterns, where: condition, in: &scope, mayBind: form != .pattern)
        match.ignoresRepeats =
          index + 1 < clauses.count ? clauses[index + 1].ignoresRepeats : form != .count
        let steps = try Planner.steps(for: match, on: graph)
        plan.steps += isOptional ? [.optional(steps, fills: firstSlot..<slotNames.count)] : steps
      case .unwind(let list, let name):
        let list = try term(list, in: scope)
        plan.steps.append(.unwind(list, into: try declare(name, .any, in: &scope).slot))
      case .with(let projection, let condition):
        plan.steps += try project(projection, where: condition, in: &scope, isLast: false).steps
      case .return(let projection):
        let last = try project(projection, where: nil, in: &scope, isLast: true)
        plan = Plan(steps: plan.steps + last.steps, columns: last.columns)
      }
    }
    return plan
  }

  func newVariable(_ name: String? = nil, _ type: ValueType = .any) -> Variable {
    slotNames.append(name ?? "_\(slotNames.count)")
    return Variable(slot: slotNames.count - 1, type: type)
  }

  func declare(_ name: Name, _ type: ValueType, in scope: inout Scope) throws -> Variable {
    guard scope[name.text] == nil else {
      throw QueryError("the variable \(name.text) is already defined", at: name.span)
    }
    let variable = newVariable(name.text, type)
    scope.variables[name.text] = variable
    return variable
  }

  /// The numbers of the kinds or relations that have this name, in any case.
  func numbers(of name: String, among names: [Int: String]) -> [Int] {
    names.filter { $0.value.lowercased() == name.lowercased() }.keys.sorted()
  }

  func note(_ miss: PatternQuery.Miss) {
    if !unknownNames.contains(miss) { unknownNames.append(miss) }
  }
}

extension Clause {
  /// Whether it gives the same however often a row comes.
  fileprivate var ignoresRepeats: Bool {
    switch self {
    case .with(let projection, _), .return(let projection):
      let aggregates = projection.items.flatMap(\.expression.aggregates)
      return aggregates.isEmpty ? projection.isDistinct : aggregates.allSatisfy(\.ignoresRepeats)
    case .match, .unwind: return false
    }
  }
}

extension Expression {
  fileprivate var ignoresRepeats: Bool {
    guard case .call(let name, let isDistinct) = kind else { return false }
    return isDistinct || name == "min" || name == "max"
  }
}
