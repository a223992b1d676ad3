import CharacterGraphSupport

/// The types that a value may have. Null belongs to all of them.
struct ValueType: OptionSet, Sendable {
  let rawValue: UInt16

  // In the order in which values of different types are sorted.
  static var map: Self { Self(rawValue: 1 << 0) }
  static var node: Self { Self(rawValue: 1 << 1) }
  static var link: Self { Self(rawValue: 1 << 2) }
  static var list: Self { Self(rawValue: 1 << 3) }
  static var path: Self { Self(rawValue: 1 << 4) }
  static var string: Self { Self(rawValue: 1 << 5) }
  static var bool: Self { Self(rawValue: 1 << 6) }
  static var integer: Self { Self(rawValue: 1 << 7) }
  static var float: Self { Self(rawValue: 1 << 8) }

  static var any: Self { Self(rawValue: 1 << 9 - 1) }
  static var number: Self { [.integer, .float] }
  /// What has properties.
  static var keyed: Self { [.map, .node, .link] }

  /// Such as "a list or text".
  var words: String {
    let names: [(ValueType, String)] = [
      (.node, "a node"), (.link, "a relationship"), (.path, "a path"), (.map, "a map"),
      (.list, "a list"), (.string, "text"), (.number, "a number"), (.integer, "an integer"),
      (.float, "a float"), (.bool, "true or false"),
    ]
    var left = self
    let found = names.filter { left.contains($0.0) && left.remove($0.0) != nil }
    return Wording.list(found.map(\.1), "or")
  }

  /// The error for a value that is not of this type.
  func refusal(of value: Value, by user: String) -> QueryError {
    let found = value.string.map { "the text \(Wording.quoted($0))" } ?? value.type.words
    let isConvertible = value.string != nil && !isDisjoint(with: .number)
    return QueryError(
      "\(user) takes \(words), but got \(found)",
      advice: isConvertible ? "toInteger() and toFloat() read text as a number, or as null." : nil)
  }
}

extension QueryValue {
  var type: ValueType {
    switch self {
    case .null: .any
    case .bool: .bool
    case .integer: .integer
    case .float: .float
    case .string: .string
    case .list: .list
    case .map: .map
    case .node: .node
    case .link: .link
    case .path: .path
    }
  }
}
