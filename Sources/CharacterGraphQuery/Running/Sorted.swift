/// Reads all its input, and then gives it in order. Rows with equal keys keep theirs.
final class Sorted: RowIterator {
  private let input: any RowIterator
  private let keys: [Evaluator]
  private let descends: [Bool]
  private let slots: [Int]
  private let best: Int
  private let budget: Budget
  private let holding: Holding
  /// Each is a row's keys, and then its slots.
  private var entries: [[Value]] = []
  private var position = 0

  init(_ input: any RowIterator, _ sorting: Sorting, _ execution: Execution) {
    self.input = input
    keys = sorting.keys.map { execution.evaluator($0.term) }
    descends = sorting.keys.map(\.isDescending)
    slots = sorting.slots
    best = sorting.best ?? .max
    budget = execution.budget
    holding = Holding(budget)
  }

  func start(_ row: inout Row) throws {
    (entries, position) = ([], 0)
    holding.release()
    // Once enough rows are known, one that comes after the last of them cannot be wanted.
    var last: [Value]?
    var entry: [Value] = []
    try input.start(&row)
    while try input.next(&row) {
      entry.removeAll(keepingCapacity: true)
      entry.reserveCapacity(keys.count + slots.count)
      for key in keys { entry.append(try key(&row)) }
      if let last, !precedes(entry, last) { continue }
      for slot in slots { entry.append(row[slot]) }
      try holding.add(.list(entry))
      entries.append(entry)
      if entries.count / 2 > max(best, 100) {
        try sort()
        holding.release()
        for kept in entries { try holding.add(.list(kept)) }
        last = entries.last
      }
    }
    try sort()
  }

  func next(_ row: inout Row) -> Bool {
    guard position < entries.count else { return false }
    for (slot, value) in zip(slots, entries[position].dropFirst(keys.count)) { row[slot] = value }
    position += 1
    return true
  }

  private func sort() throws {
    try entries.sort {
      try budget.spend()
      return precedes($0, $1)
    }
    entries.removeLast(max(entries.count - best, 0))
  }

  private func precedes(_ left: [Value], _ right: [Value]) -> Bool {
    for index in descends.indices {
      let order = left[index].order(to: right[index])
      if order != .same { return (order == .less) != descends[index] }
    }
    return false
  }
}
