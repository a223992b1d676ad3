import CharacterGraphSupport

// The language compares values in three ways. `=` and `<` may answer "unknown", which is nil here.
// Sorting has an answer for any two values, and grouping takes those that sort alike for one.

enum Order {
  case less, same, greater

  init<Item: Comparable>(_ left: Item, _ right: Item) {
    self = left < right ? .less : left == right ? .same : .greater
  }

  /// By code points, as the store compares text.
  init(text left: String, _ right: String) {
    self = left.withBytes { left in
      right.withBytes { right in
        for index in 0..<min(left.count, right.count) where left[index] != right[index] {
          return Order(left[index], right[index])
        }
        return Order(left.count, right.count)
      }
    }
  }

  /// Exact, though not every integer is a float. NaN is above every number.
  init(_ integer: Int64, float: Double) {
    if let whole = Int64(exactly: float) {
      self.init(integer, whole)
    } else {
      self = float.isNaN || float >= 0x1p63 || Double(integer) < float ? .less : .greater
    }
  }

  var reversed: Order { self == .less ? .greater : self == .greater ? .less : .same }
}

enum Comparison: String, CaseIterable {
  case equal = "="
  case unequal = "<>"
  case less = "<"
  case atMost = "<="
  case greater = ">"
  case atLeast = ">="

  func holds(_ left: Value, _ right: Value) -> Bool? {
    switch self {
    case .equal: left.equals(right)
    case .unequal: left.equals(right).map(!)
    default: ranks(left, right)
    }
  }

  private func ranks(_ left: Value, _ right: Value) -> Bool? {
    switch (left, right) {
    case (.integer, .integer), (.string, .string), (.bool, .bool):
      return accepts(left.order(to: right))
    case (.list(let left), .list(let right)):
      for (first, second) in zip(left, right) where first.equals(second) != true {
        return ranks(first, second)
      }
      return accepts(Order(left.count, right.count))
    default:
      guard let first = left.number, let second = right.number else { return nil }
      return !first.isNaN && !second.isNaN && accepts(left.order(to: right))
    }
  }

  private func accepts(_ order: Order) -> Bool {
    switch order {
    case .less: self == .less || self == .atMost
    case .same: self == .atMost || self == .atLeast
    case .greater: self == .greater || self == .atLeast
    }
  }
}

extension QueryValue {
  /// What `=` gives.
  func equals(_ other: Value) -> Bool? {
    switch (self, other) {
    case (.null, _), (_, .null): return nil
    case (.integer(let left), .integer(let right)): return left == right
    case (.string(let left), .string(let right)):
      return left.withBytes { left in right.withBytes { left == $0 } }
    case (.float(let left), .float(let right)): return left == right
    case (.list(let left), .list(let right)):
      guard left.count == right.count else { return false }
      var isKnown = true
      for (first, second) in zip(left, right) {
        let isEqual = first.equals(second)
        if isEqual == false { return false }
        isKnown = isKnown && isEqual != nil
      }
      return isKnown ? true : nil
    case (.map(let left), .map(let right)):
      let (left, right) = (left.sorted, right.sorted)
      return left.keys == right.keys ? Value.list(left.values).equals(.list(right.values)) : false
    default: return order(to: other) == .same
    }
  }

  /// Where `ORDER BY` puts it. Null is last.
  func order(to other: Value) -> Order {
    switch (self, other) {
    case (.integer(let left), .integer(let right)): return Order(left, right)
    case (.string(let left), .string(let right)): return Order(text: left, right)
    case (.integer(let left), .float(let right)): return Order(left, float: right)
    case (.float(let left), .integer(let right)): return Order(right, float: left).reversed
    case (.float(let left), .float(let right)):
      return left.isNaN || right.isNaN
        ? Order(left.isNaN ? 1 : 0, right.isNaN ? 1 : 0) : Order(left, right)
    case (.bool(let left), .bool(let right)): return Order(left ? 1 : 0, right ? 1 : 0)
    case (.node(let left), .node(let right)): return Order(left, right)
    case (.list(let left), .list(let right)):
      for (first, second) in zip(left, right) {
        let order = first.order(to: second)
        if order != .same { return order }
      }
      return Order(left.count, right.count)
    case (.link, .link), (.path, .path), (.map, .map): return parts.order(to: other.parts)
    default: return Order(type.rawValue, other.type.rawValue)
    }
  }

  /// A link, a path or a map as the list that it sorts by.
  private var parts: Value {
    switch self {
    case .link(let link):
      let numbers = [link.source, link.relation, link.target, link.ordinal]
      return .list(numbers.map(Value.init) + [.bool(link.isDirected)])
    case .path(let path): return .list([.node(path.start)] + path.links.map(Value.link))
    case .map(let map):
      let (keys, values) = map.sorted
      return .list([Value(keys.count)] + keys.map(Value.string) + values)
    default: return self
    }
  }
}

/// Equality here is that of `DISTINCT` and of grouping: null is null, and 1 is 1.0.
extension QueryValue: Hashable {
  package static func == (left: QueryValue, right: QueryValue) -> Bool {
    left.order(to: right) == .same
  }

  package func hash(into hasher: inout Hasher) {
    switch self {
    case .null: hasher.combine(0 as UInt8)
    case .bool(let truth): hasher.combine(truth)
    case .integer(let integer): hasher.combine(integer)
    case .float(let float):
      hasher.combine(
        Int64(exactly: float) ?? (float.isNaN ? 0 : Int64(bitPattern: float.bitPattern)))
    case .string(let text): text.withBytes { hasher.combine($0) }
    case .list(let items): hasher.combine(items)
    case .node(let node): hasher.combine(node)
    case .link(let link): hasher.combine(link)
    case .map(let map): hasher.combine(map.sorted.values)
    case .path: hasher.combine(parts)
    }
  }
}
