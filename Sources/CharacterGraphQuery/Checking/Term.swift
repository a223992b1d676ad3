/// An expression that has been checked, with slots in place of its names.
struct Term {
  /// The operands are as in `Expression.Kind`.
  enum Kind {
    case constant(Value)
    case slot(Int)
    case property(String)
    /// Whether a node has one of the kinds, or a link one of the relations.
    case isLabeled(kinds: [Int], relations: [Int])
    case list
    case map(keys: [String])
    case call(Function)
    case coalesce
    case logic(Connective)
    case not
    case comparisons([Comparison])
    case choice(hasSubject: Bool)
    case comprehension(slot: Int)
    case quantifier(Quantifier, slot: Int)
    case exists([Step])
    case count([Step])
  }

  let kind: Kind
  let operands: [Term]
  let type: ValueType
  let span: Span
  /// The slots that must be filled before it is evaluated.
  var inputs: Set<Int>
  /// Whether it may differ between two evaluations of one row.
  let isRandom: Bool

  init(_ kind: Kind, _ operands: [Term] = [], type: ValueType, at span: Span) {
    self.kind = kind
    self.operands = operands
    self.type = type
    self.span = span
    inputs = operands.reduce(into: []) { $0.formUnion($1.inputs) }
    var isRandom = operands.contains(where: \.isRandom)
    switch kind {
    case .slot(let slot): inputs.insert(slot)
    case .comprehension(let slot), .quantifier(_, let slot): inputs.remove(slot)
    case .call(let function): isRandom = isRandom || function.isRandom
    default: break
    }
    self.isRandom = isRandom
  }

  init(_ variable: Variable, at span: Span) {
    self.init(.slot(variable.slot), type: variable.type, at: span)
  }

  init(_ value: Value, at span: Span) { self.init(.constant(value), type: value.type, at: span) }

  var slot: Int? { if case .slot(let slot) = kind { slot } else { nil } }
  var constant: Value? { if case .constant(let value) = kind { value } else { nil } }

  /// The operands, if it calls this function or operator.
  func arguments(of name: String) -> [Term]? {
    if case .call(let function) = kind, function.name == name { operands } else { nil }
  }

  /// Throws if it cannot be of that type.
  @discardableResult
  func requiring(_ wanted: ValueType, for user: String) throws(QueryError) -> Term {
    guard type.isDisjoint(with: wanted) else { return self }
    throw QueryError("\(user) takes \(wanted.words), but this is \(type.words)", at: span)
  }
}

/// A term that a row must make true, with its wording for the plan.
struct Condition {
  let term: Term
  let text: String
}
