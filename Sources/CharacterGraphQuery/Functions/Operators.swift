import CharacterGraphSupport

extension Operator {
  var function: Function {
    switch self {
    case .add:
      Function(rawValue, .any, .any, gives: [.number, .string, .list]) {
        try Value.sum($0.first, $0.second)
      }
    case .subtract: arithmetic({ $0.subtractingReportingOverflow($1) }, { $0 - $1 })
    case .multiply: arithmetic({ $0.multipliedReportingOverflow(by: $1) }, { $0 * $1 })
    case .divide: arithmetic({ $0.dividedReportingOverflow(by: $1) }, { $0 / $1 })
    case .remainder:
      arithmetic(
        { $1 == -1 ? (0, false) : $0.remainderReportingOverflow(dividingBy: $1) },
        { $0.truncatingRemainder(dividingBy: $1) })
    case .power:
      Function(rawValue, .number, .number, gives: .float) {
        .float(Math.power($0.first.asFloat, $0.second.asFloat))
      }
    case .negate: Function(rawValue, .number, gives: .number) { try $0.first.negated() }
    case .affirm: Function(rawValue, .number, gives: .number) { $0.first }
    case .isIn:
      Function(rawValue, .any, .list, gives: .bool, takesNull: true) {
        $0.second.isNull ? .null : $0.first.isIn($0.second.asList)
      }
    case .startsWith: textTest { $0.starts(with: $1) }
    case .endsWith: textTest { $0.reversed().starts(with: $1.reversed()) }
    case .contains: textTest { $0.offset(of: $1) != nil }
    case .isNull: Function(rawValue, .any, gives: .bool, takesNull: true) { .bool($0.first.isNull) }
    case .isNotNull:
      Function(rawValue, .any, gives: .bool, takesNull: true) { .bool(!$0.first.isNull) }
    case .index:
      Function(rawValue, [.list, .keyed], [.integer, .string], gives: .any) { try $0.element() }
    case .slice:
      Function(rawValue, .list, .integer, .integer, gives: .list) { arguments in
        let items = arguments.first.asList
        let (start, end) = (items.place(arguments.second), items.place(arguments.third))
        return .list(Array(items.prefix(max(end, 0)).dropFirst(max(start, 0))))
      }
    }
  }

  private func arithmetic(
    _ onIntegers: @escaping @Sendable (Int64, Int64) -> (partialValue: Int64, overflow: Bool),
    _ onFloats: @escaping @Sendable (Double, Double) -> Double
  ) -> Function {
    Function(rawValue, .number, .number, gives: .number) { arguments in
      guard let left = arguments.first.integer, let right = arguments.second.integer else {
        return .float(onFloats(arguments.first.asFloat, arguments.second.asFloat))
      }
      let result = onIntegers(left, right)
      if result.overflow, right == 0 { throw QueryError("an integer is divided by zero") }
      return try Value(checking: result)
    }
  }

  /// Of anything but two texts, the answer is unknown.
  private func textTest(_ holds: @escaping @Sendable (Bytes, Bytes) -> Bool) -> Function {
    Function(rawValue, .any, .any, gives: .bool) { arguments in
      guard let text = arguments.first.string, let part = arguments.second.string else {
        return .null
      }
      return .bool(text.withBytes { text in part.withBytes { holds(text, $0) } })
    }
  }
}

extension QueryValue {
  init(checking result: (partialValue: Int64, overflow: Bool)) throws(QueryError) {
    guard !result.overflow else { throw QueryError("the result is too large for an integer") }
    self = .integer(result.partialValue)
  }

  /// What `+` gives for two values that are not null.
  static func sum(_ left: Value, _ right: Value) throws(QueryError) -> Value {
    switch (left, right) {
    case (.integer(let left), .integer(let right)):
      return try Value(checking: left.addingReportingOverflow(right))
    case (.list, _), (_, .list): return .list((left.list ?? [left]) + (right.list ?? [right]))
    default:
      if let left = left.number, let right = right.number { return .float(left + right) }
      guard left.string != nil || right.string != nil, let first = left.text,
        let second = right.text
      else { throw QueryError("+ cannot join \(left.type.words) and \(right.type.words)") }
      return .string(first + second)
    }
  }

  func negated() throws(QueryError) -> Value {
    guard let integer else { return .float(-asFloat) }
    return try Value(checking: Int64(0).subtractingReportingOverflow(integer))
  }

  fileprivate func isIn(_ items: [Value]) -> Value {
    var isKnown = true
    for item in items {
      guard let isEqual = equals(item) else {
        isKnown = false
        continue
      }
      if isEqual { return .bool(true) }
    }
    return isKnown ? .bool(false) : .null
  }
}

extension Arguments {
  fileprivate func element() throws -> Value {
    guard let items = first.list else {
      guard let key = second.string else { throw ValueType.string.refusal(of: second, by: "a key") }
      return try properties()[key]
    }
    guard second.integer != nil else {
      throw ValueType.integer.refusal(of: second, by: "a list's index")
    }
    let place = items.place(second)
    return items.indices.contains(place) ? items[place] : .null
  }
}

extension [Value] {
  /// A negative index counts from the end.
  fileprivate func place(_ index: Value) -> Int {
    index.asInt < 0 ? count + index.asInt : index.asInt
  }
}
