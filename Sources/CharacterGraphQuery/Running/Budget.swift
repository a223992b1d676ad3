import CharacterGraphSupport

/// Stops a query that is cancelled, or that holds too much.
final class Budget {
  private let limit: Int
  private let cancellation: Cancellation
  fileprivate var held = 0
  @exclusivity(unchecked) private var workLeft = 0

  init(_ limit: Int, _ cancellation: Cancellation) {
    self.limit = limit
    self.cancellation = cancellation
  }

  /// Every loop calls this. It looks at the cancellation only now and then, as that takes a lock.
  @inline(__always)
  func spend(_ work: Int = 1) throws {
    workLeft -= work
    guard workLeft < 0 else { return }
    workLeft = 1024
    try cancellation.check()
  }

  /// Throws unless there is room for so many more values.
  func require(_ count: Double) throws(QueryError) {
    guard Double(held) + count > Double(limit) else { return }
    throw QueryError(
      "the query would hold more than \(Wording.count(limit, "value")) in memory",
      advice: "Narrow the pattern, return fewer columns, or add a LIMIT after ORDER BY.")
  }
}

/// The part of a budget that one step or expression holds.
final class Holding {
  private let budget: Budget
  private var held = 0

  init(_ budget: Budget) { self.budget = budget }

  deinit { release() }

  func add(_ count: Int) throws {
    try budget.require(Double(count))
    held += count
    budget.held += count
    try budget.spend(count)
  }

  func add(_ value: Value) throws { try add(value.weight()) }

  func release() {
    budget.held -= held
    held = 0
  }
}
