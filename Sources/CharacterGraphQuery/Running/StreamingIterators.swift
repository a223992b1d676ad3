// The iterators that hold no rows.

/// The one row that a plan starts from.
final class Once: RowIterator {
  private var isDue = false

  func start(_ row: inout Row) { isDue = true }

  func next(_ row: inout Row) -> Bool {
    defer { isDue = false }
    return isDue
  }
}

/// All the rows of `inner`, for each row of `outer`.
final class NestedLoop: RowIterator {
  private let outer: any RowIterator
  private let inner: any RowIterator
  private let budget: Budget
  @exclusivity(unchecked) private var isInside = false

  init(outer: any RowIterator, inner: any RowIterator, budget: Budget) {
    self.outer = outer
    self.inner = inner
    self.budget = budget
  }

  func start(_ row: inout Row) throws {
    isInside = false
    try outer.start(&row)
  }

  func next(_ row: inout Row) throws -> Bool {
    while true {
      try budget.spend()
      if isInside, try inner.next(&row) { return true }
      isInside = try outer.next(&row)
      guard isInside else { return false }
      try inner.start(&row)
    }
  }
}

/// Puts each of some values in a slot.
final class EachValue: RowIterator {
  private let slot: Int
  private let find: (inout Row) throws -> [Value]
  @exclusivity(unchecked) private var values: [Value] = []
  @exclusivity(unchecked) private var position = 0

  init(into slot: Int, find: @escaping (inout Row) throws -> [Value]) {
    self.slot = slot
    self.find = find
  }

  func start(_ row: inout Row) throws { (values, position) = (try find(&row), 0) }

  func next(_ row: inout Row) -> Bool {
    guard position < values.count else { return false }
    row[slot] = values[position]
    position += 1
    return true
  }
}

/// The rows that pass a test, which may fill slots too.
final class Filter: RowIterator {
  private let input: any RowIterator
  private let test: (inout Row) throws -> Bool

  init(_ input: any RowIterator, test: @escaping (inout Row) throws -> Bool) {
    self.input = input
    self.test = test
  }

  func start(_ row: inout Row) throws { try input.start(&row) }

  func next(_ row: inout Row) throws -> Bool {
    while try input.next(&row) {
      if try test(&row) { return true }
    }
    return false
  }
}

/// The input's rows, or if it has none, one with nulls.
final class OrNulls: RowIterator {
  private let input: any RowIterator
  private let slots: Range<Int>
  private var hasGivenRow = false

  init(_ input: any RowIterator, slots: Range<Int>) {
    self.input = input
    self.slots = slots
  }

  func start(_ row: inout Row) throws {
    hasGivenRow = false
    try input.start(&row)
  }

  func next(_ row: inout Row) throws -> Bool {
    defer { hasGivenRow = true }
    if try input.next(&row) { return true }
    if hasGivenRow { return false }
    for slot in slots { row[slot] = .null }
    return true
  }
}

final class Concatenation: RowIterator {
  private let inputs: [any RowIterator]
  private var current = 0

  init(_ inputs: [any RowIterator]) { self.inputs = inputs }

  func start(_ row: inout Row) throws {
    current = 0
    try inputs[0].start(&row)
  }

  func next(_ row: inout Row) throws -> Bool {
    while try !inputs[current].next(&row) {
      guard current + 1 < inputs.count else { return false }
      current += 1
      try inputs[current].start(&row)
    }
    return true
  }
}

/// `SKIP` and `LIMIT`. It asks its input for no more rows than it needs.
final class Page: RowIterator {
  private let input: any RowIterator
  private let skip: Int
  private let limit: Int
  private var taken = 0

  init(_ input: any RowIterator, skip: Int, limit: Int) {
    self.input = input
    self.skip = skip
    self.limit = limit
  }

  func start(_ row: inout Row) throws {
    taken = 0
    if limit > 0 { try input.start(&row) }
  }

  func next(_ row: inout Row) throws -> Bool {
    while max(taken - skip, 0) < limit, try input.next(&row) {
      taken += 1
      if taken > skip { return true }
    }
    return false
  }
}
