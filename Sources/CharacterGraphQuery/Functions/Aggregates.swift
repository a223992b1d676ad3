enum AggregateFunction: String, CaseIterable {
  case count, sum, avg, min, max, collect
  case stDev = "stdev"
  case stDevP = "stdevp"
  case percentileCont = "percentilecont"
  case percentileDisc = "percentiledisc"

  var title: String { "\(self)()" }

  var signature: Signature {
    switch self {
    case .count: Signature(parameters: [.any], result: .integer)
    case .min, .max: Signature(parameters: [.any], result: .any)
    case .collect: Signature(parameters: [.any], result: .list)
    case .sum, .avg, .stDev, .stDevP: Signature(parameters: [.number], result: .number)
    case .percentileCont, .percentileDisc:
      Signature(parameters: [.number, .number], result: .number)
    }
  }

  /// Whether it needs all of a group's values at once.
  var holdsValues: Bool {
    switch self {
    case .count, .sum, .avg, .min, .max: false
    case .collect, .stDev, .stDevP, .percentileCont, .percentileDisc: true
    }
  }
}

/// What one aggregate has seen of one group.
struct Accumulator {
  var count = 0
  /// The sum, the least or the greatest so far; or else the percentile that is asked for.
  private var value = Value.null
  private var values: [Value] = []

  /// `item` is not null.
  mutating func add(_ item: Value, for function: AggregateFunction) throws(QueryError) {
    count += 1
    switch function {
    case .count: break
    case .min: if count == 1 || item.order(to: value) == .less { value = item }
    case .max: if count == 1 || item.order(to: value) == .greater { value = item }
    case .collect: values.append(item)
    case .sum, .avg, .stDev, .stDevP, .percentileCont, .percentileDisc:
      guard let number = item.number else {
        throw ValueType.number.refusal(of: item, by: function.title)
      }
      switch function {
      case .sum: value = count == 1 ? item : try Value.sum(value, item)
      case .avg: value = .float((value.number ?? 0) + number)
      default: values.append(item)
      }
    }
  }

  mutating func setPercentile(_ share: Value) throws(QueryError) {
    guard let number = share.number, (0...1).contains(number) else {
      throw QueryError("a percentile is a number from 0 to 1")
    }
    value = share
  }

  func result(of function: AggregateFunction) -> Value {
    switch function {
    case .count: Value(count)
    case .sum: count == 0 ? .integer(0) : value
    case .avg: count == 0 ? .null : .float(value.asFloat / Double(count))
    case .min, .max: value
    case .collect: .list(values)
    case .stDev: .float(deviation(over: count - 1))
    case .stDevP: .float(deviation(over: count))
    case .percentileCont, .percentileDisc:
      count == 0 ? .null : percentile(interpolating: function == .percentileCont)
    }
  }

  private func deviation(over divisor: Int) -> Double {
    guard divisor > 0 else { return 0 }
    let mean = values.reduce(0) { $0 + $1.asFloat } / Double(count)
    let squares = values.reduce(0) { $0 + ($1.asFloat - mean) * ($1.asFloat - mean) }
    return (squares / Double(divisor)).squareRoot()
  }

  private func percentile(interpolating: Bool) -> Value {
    let (sorted, share) = (values.sorted { $0.order(to: $1) == .less }, value.asFloat)
    guard interpolating else {
      return sorted[max(Int((share * Double(count)).rounded(.up)) - 1, 0)]
    }
    let place = share * Double(count - 1)
    let (below, above) = (sorted[Int(place)].asFloat, sorted[Int(place.rounded(.up))].asFloat)
    return .float(below == above ? below : below + (above - below) * (place - place.rounded(.down)))
  }
}
