/// Passes on the first of each set of rows that are alike in some slots.
final class Distinct: RowIterator {
  private let input: any RowIterator
  private let slots: [Int]
  private let holding: Holding
  private var seen: Set<Value> = []

  init(_ input: any RowIterator, slots: [Int], budget: Budget) {
    self.input = input
    self.slots = slots
    holding = Holding(budget)
  }

  func start(_ row: inout Row) throws {
    seen = []
    holding.release()
    try input.start(&row)
  }

  func next(_ row: inout Row) throws -> Bool {
    while try input.next(&row) {
      let key = slots.count == 1 ? row[slots[0]] : .list(slots.map { row[$0] })
      guard seen.insert(key).inserted else { continue }
      // A hash table is up to three times as large as what it holds.
      try holding.add(key.weight() + 2)
      return true
    }
    return false
  }
}
