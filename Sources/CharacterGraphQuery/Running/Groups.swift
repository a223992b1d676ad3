/// Reads all its input, and then gives a row for each group, in order of first appearance.
final class Groups: RowIterator {
  /// One aggregate, for all the groups.
  private final class Column {
    private struct Sighting: Hashable {
      let group: Int
      let value: Value
    }

    let slot: Int
    let function: AggregateFunction
    var accumulators: [Accumulator] = []
    private let isDistinct: Bool
    private let span: Span
    private let argument: Evaluator
    private let percentile: Evaluator?
    private var seen: Set<Sighting> = []

    init(_ aggregate: Aggregate, slot: Int, _ execution: Execution) {
      self.slot = slot
      (function, isDistinct, span) = (aggregate.function, aggregate.isDistinct, aggregate.span)
      argument = execution.evaluator(aggregate.arguments[0])
      percentile = aggregate.arguments.dropFirst().first.map(execution.evaluator)
    }

    func reset() { (accumulators, seen) = ([], []) }

    func add(_ row: inout Row, to group: Int, _ holding: Holding) throws {
      let value = try argument(&row)
      do {
        if let percentile { try accumulators[group].setPercentile(percentile(&row)) }
        guard !value.isNull else { return }
        if isDistinct {
          guard seen.insert(Sighting(group: group, value: value)).inserted else { return }
          try holding.add(value.weight() + 2)
        }
        if function.holdsValues { try holding.add(value.weight(depth: 1)) }
        try accumulators[group].add(value, for: function)
      } catch let error as QueryError {
        throw error.placed(at: span)
      }
    }
  }

  private let input: any RowIterator
  private let keySlots: [Int]
  private let keyParts: [Evaluator]
  private let columns: [Column]
  private let holding: Holding
  /// A key of several parts is a list.
  private var keys: [Value] = []
  private var position = 0

  init(_ input: any RowIterator, _ grouping: Grouping, _ execution: Execution) {
    self.input = input
    keySlots = grouping.keys.map(\.slot)
    keyParts = grouping.keys.map { execution.evaluator($0.term) }
    columns = grouping.aggregates.map { Column($0.aggregate, slot: $0.slot, execution) }
    holding = Holding(execution.budget)
  }

  func start(_ row: inout Row) throws {
    (keys, position) = ([], 0)
    holding.release()
    for column in columns { column.reset() }
    // With no keys there is one group, even of no rows.
    if keyParts.isEmpty { try addGroup(.null) }

    var groups: [Value: Int] = [:]
    try input.start(&row)
    while try input.next(&row) {
      var group = 0
      if !keyParts.isEmpty {
        let key = try keyParts.count == 1 ? keyParts[0](&row) : .list(keyParts.map { try $0(&row) })
        if let known = groups[key] {
          group = known
        } else {
          group = keys.count
          groups[key] = group
          try addGroup(key)
        }
      }
      for column in columns { try column.add(&row, to: group, holding) }
    }
  }

  func next(_ row: inout Row) -> Bool {
    guard position < keys.count else { return false }
    let parts = keySlots.count == 1 ? [keys[position]] : keys[position].asList
    for (slot, part) in zip(keySlots, parts) { row[slot] = part }
    for column in columns {
      row[column.slot] = column.accumulators[position].result(of: column.function)
    }
    position += 1
    return true
  }

  private func addGroup(_ key: Value) throws {
    try holding.add(key.weight() + 3 + 2 * columns.count)
    keys.append(key)
    for column in columns { column.accumulators.append(Accumulator()) }
  }
}
