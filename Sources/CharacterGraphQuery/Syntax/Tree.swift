// A query as it was written. Nothing here has been checked but its grammar.

struct Statement {
  /// The sides of a `UNION`, or else just one.
  var branches: [[Clause]] = []
  /// Whether rows that repeat are dropped, as by `UNION` without `ALL`.
  var isDistinct = false
  var span: Span
}

enum Clause {
  case match([Pattern], condition: Expression?, isOptional: Bool)
  case unwind(Expression, as: Name)
  case with(Projection, condition: Expression?)
  case `return`(Projection)
}

struct Name {
  let text: String
  let span: Span
}

/// What follows `WITH` or `RETURN`.
struct Projection {
  struct Item {
    let expression: Expression
    let alias: Name?
  }

  var span: Span
  var isDistinct = false
  /// Whether it starts with `*`.
  var keepsAll = false
  var items: [Item] = []
  var order: [(key: Expression, isDescending: Bool)] = []
  var skip: Expression?
  var limit: Expression?
}

/// A chain such as `p = (a)-[:friends]->(b)`. It has one more node than it has links.
struct Pattern {
  /// What stands in a node's parentheses, or in a link's brackets.
  struct Element {
    var variable: Name?
    /// A node has all of these labels, and a link one of these relations.
    var names: [Name] = []
    var properties: [(key: String, value: Expression)] = []
    var span: Span
  }

  struct Link {
    let element: Element
    let direction: LinkDirection
    /// Nil for exactly one link, which is then not bound as a list.
    let length: Length?
  }

  /// How many links there may be. No number fits if the bounds are the wrong way round.
  struct Length {
    var least = 1
    var most = Int.max
  }

  enum Shortest { case one, all }

  var variable: Name?
  var shortest: Shortest?
  var nodes: [Element] = []
  var links: [Link] = []
}

struct Expression {
  enum Kind: Equatable {
    case literal(Value, ValueType)
    case parameter(String)
    case variable(String)
    case property(String)
    case labels([String])
    case list
    case map(keys: [String])
    /// The name is in lower case. `count(*)` has no operands.
    case call(String, isDistinct: Bool)
    case operation(Operator)
    case logic(Connective)
    case not
    /// `a < b <= c` has three operands.
    case comparisons([Comparison])
    /// The operands are the subject if there is one, each `WHEN` and its `THEN`, and the `ELSE`.
    case choice(hasSubject: Bool)
    /// The operands are the list, the condition and the result.
    case comprehension(variable: String)
    /// The operands are the list and the condition.
    case quantifier(Quantifier, variable: String)
    case subquery(Subquery)
  }

  let kind: Kind
  let operands: [Expression]
  var span: Span
  let depth: Int

  init(_ kind: Kind, _ operands: [Expression] = [], at span: Span) {
    self.kind = kind
    self.operands = operands
    self.span = span
    depth = 1 + (operands.lazy.map(\.depth).max() ?? 0)
  }

  init(_ value: Value, at span: Span) { self.init(.literal(value, value.type), at: span) }

  var variable: String? { if case .variable(let name) = kind { name } else { nil } }

  /// Whether it is the same but for spaces, parentheses and the case of keywords.
  func isSame(as other: Expression) -> Bool {
    depth == other.depth && kind == other.kind
      && operands.elementsEqual(other.operands) { $0.isSame(as: $1) }
  }

  /// Looks at itself and all its parts, but not into subqueries.
  func contains(where matches: (Expression) -> Bool) -> Bool {
    matches(self) || operands.contains { $0.contains(where: matches) }
  }
}

struct Subquery: Equatable {
  enum Form {
    /// A bare pattern, which may only be a condition, and names no new variable.
    case pattern
    case exists
    case count
  }

  let form: Form
  let statement: Statement
  let text: String

  static func == (left: Subquery, right: Subquery) -> Bool { left.text == right.text }
}

enum Connective: String {
  case or = "OR"
  case xor = "XOR"
  case and = "AND"
}

enum Quantifier: String {
  case all, any, none, single
}

enum Operator: String {
  case add = "+"
  case subtract = "-"
  case multiply = "*"
  case divide = "/"
  case remainder = "%"
  case power = "^"
  case negate = "a minus sign"
  case affirm = "a plus sign"
  case isIn = "IN"
  case startsWith = "STARTS WITH"
  case endsWith = "ENDS WITH"
  case contains = "CONTAINS"
  case isNull = "IS NULL"
  case isNotNull = "IS NOT NULL"
  case index = "[…]"
  case slice = "[…..…]"
}
