import CharacterGraphSupport

/// A function or an operator: what it takes, and what it makes of that.
struct Function: Sendable {
  typealias Body = @Sendable (Arguments) throws -> Value

  let name: String
  let signature: Signature
  /// Unless this is set, a null argument makes the result null, and the body is not called.
  var takesNull = false
  var isRandom = false
  let body: Body

  init(
    _ name: String, _ parameters: ValueType..., optional: Int = 0, gives result: ValueType,
    takesNull: Bool = false, isRandom: Bool = false, body: @escaping Body
  ) {
    self.name = name
    signature = Signature(parameters: parameters, optional: optional, result: result)
    self.takesNull = takesNull
    self.isRandom = isRandom
    self.body = body
  }

  /// What messages call it.
  var title: String { Operator(rawValue: name) == nil && !name.contains(" ") ? name + "()" : name }

  private static let all = numeric + textual + onLists + onGraph + conversions
  private static let temporalAndSpatial: Set<Substring> = [
    "date", "datetime", "localdatetime", "time", "localtime", "duration", "timestamp", "point",
    "distance",
  ]

  /// - Parameter name: In lower case.
  static func named(_ name: String, at span: Span) throws(QueryError) -> Function {
    if let function = all.first(where: { $0.name.lowercased() == name }) { return function }
    if temporalAndSpatial.contains(name.prefix { $0 != "." }) {
      throw QueryError(
        "\(name)() is not supported, as there are no dates or points",
        advice: "Dates such as '1970-03-04' compare rightly as text.", at: span)
    }
    let known = all.map(\.name) + AggregateFunction.allCases.map(\.rawValue) + ["coalesce"]
    throw QueryError("there is no function \(name)()", mistyped: name, among: known, at: span)
  }
}

struct Signature: Sendable {
  let parameters: [ValueType]
  /// How many of the last parameters may be left out.
  var optional = 0
  let result: ValueType

  func check(_ arguments: [Term], for title: String, at span: Span) throws(QueryError) {
    let least = parameters.count - optional
    guard (least...parameters.count).contains(arguments.count) else {
      let range = (optional > 0 ? "\(least) or " : "") + Wording.count(parameters.count, "argument")
      throw QueryError("\(title) takes \(range), not \(arguments.count)", at: span)
    }
    for (argument, type) in zip(arguments, parameters) { try argument.requiring(type, for: title) }
  }
}

/// What a function is called with. The values fit its signature, and any that is left out is null.
struct Arguments {
  var first = Value.null
  var second = Value.null
  var third = Value.null
  unowned let execution: Execution

  var graph: any QueryGraph { execution.graph }
}

// For arguments whose type the signature has settled.
extension QueryValue {
  var asText: String { string ?? "" }
  var asList: [Value] { list ?? [] }
  var asFloat: Double { number ?? .nan }
  var asInt: Int { Int(clamping: integer ?? 0) }
}
