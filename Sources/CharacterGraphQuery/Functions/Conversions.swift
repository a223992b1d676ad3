import CharacterGraphSupport

extension Function {
  /// Each comes in three forms: `toInteger` refuses a value of an unfit type, `toIntegerOrNull`
  /// gives null for it, and `toIntegerList` converts every item so.
  static let conversions: [Function] = [
    forms("toBoolean", from: [.bool, .string, .integer], to: .bool) { value in
      guard let text = value.string else { return value.integer.map { .bool($0 != 0) } ?? value }
      return Value(Bool(text.trimmed.lowercased()))
    },
    forms("toInteger", from: [.number, .string, .bool], to: .integer) { value in
      if case .bool(let truth) = value { return .integer(truth ? 1 : 0) }
      let exact = value.integer ?? value.string.flatMap { Int64($0.trimmed) }
      let cut = value.numberOrSpelling.flatMap { Int64(exactly: $0.rounded(.towardZero)) }
      return (exact ?? cut).map(Value.integer) ?? .null
    },
    forms("toFloat", from: [.number, .string], to: .float) {
      $0.numberOrSpelling.map(Value.float) ?? .null
    },
    forms("toString", from: [.number, .string, .bool], to: .string) {
      $0.text.map(Value.string) ?? .null
    },
  ].flatMap { $0 }

  private static func forms(
    _ name: String, from accepted: ValueType, to result: ValueType,
    _ convert: @escaping @Sendable (Value) -> Value
  ) -> [Function] {
    @Sendable func orNull(_ value: Value) -> Value {
      accepted.contains(value.type) ? convert(value) : .null
    }
    return [
      Function(name, accepted, gives: result) { convert($0.first) },
      Function(name + "OrNull", .any, gives: result) { orNull($0.first) },
      Function(name + "List", .list, gives: .list) { .list($0.first.asList.map(orNull)) },
    ]
  }
}

extension QueryValue {
  /// Text, a number or a truth as text. Nil for any other value.
  package var text: String? {
    switch self {
    case .string(let text): text
    case .integer(let integer): String(integer)
    case .bool(let truth): String(truth)
    case .float(let float) where float.isNaN: "NaN"
    case .float(let float) where float.isInfinite: float < 0 ? "-Infinity" : "Infinity"
    case .float(let float): String(float)
    default: nil
    }
  }

  /// Only digits spell a number, so that someone called Nan is not one.
  fileprivate var numberOrSpelling: Double? {
    guard let text = string?.trimmed else { return number }
    return text.utf8.allSatisfy { $0.isASCIIDigit || "+-.eE".utf8.contains($0) }
      ? Double(text) : nil
  }
}
