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
    @exclusivity(unchecked) var accumulators: [Accumulator] = []
    private let isDistinct: Bool
    private let countsRows: Bool
    private let span: Span
    private let argument: Evaluator
    private let percentile: Evaluator?
    private var seen: Set<Sighting> = []

    init(_ aggregate: Aggregate, slot: Int, _ execution: Execution) {
      self.slot = slot
      (function, isDistinct, span) = (aggregate.function, aggregate.isDistinct, aggregate.span)
      countsRows =
        function == .count && !isDistinct && aggregate.arguments[0].constant?.isNull == false
      argument = execution.evaluator(aggregate.arguments[0])
      percentile = aggregate.arguments.dropFirst().first.map(execution.evaluator)
    }

    func reset() { (accumulators, seen) = ([], []) }

    func add(_ row: inout Row, to group: Int, _ holding: Holding) throws {
      guard !countsRows else {
        accumulators[group].count += 1
        return
      }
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
  /// The slot of the one node that the keys depend on, if there is such.
  private let keyNode: Int?
  private let columns: [Column]
  private let holding: Holding
  /// A key of several parts is a list.
  private var keys: [Value] = []
  private var position = 0

  init(_ input: any RowIterator, _ grouping: Grouping, _ execution: Execution) {
    self.input = input
    keySlots = grouping.keys.map(\.slot)
    keyParts = grouping.keys.map { execution.evaluator($0.term) }
    let terms = grouping.keys.map(\.term)
    let inputs = terms.reduce(into: Set<Int>()) { $0.formUnion($1.inputs) }
    keyNode = inputs.count == 1 && !terms.contains(where: \.isRandom) ? inputs.first : nil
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
    func group(of row: inout Row) throws -> Int {
      let key = try keyParts.count == 1 ? keyParts[0](&row) : .list(keyParts.map { try $0(&row) })
      if let known = groups[key] { return known }
      groups[key] = keys.count
      try addGroup(key)
      return keys.count - 1
    }
    // A node that comes again is in the same group, which spares reading and hashing its keys.
    var memo = NodeMemo()
    let hasKeys = !keyParts.isEmpty
    try input.start(&row)
    while try input.next(&row) {
      var place = 0
      if let keyNode, let node = row[keyNode].node {
        place = try memo.value(for: node) { try group(of: &row) }
      } else if hasKeys {
        place = try group(of: &row)
      }
      for index in columns.indices { try columns[index].add(&row, to: place, holding) }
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

/// Remembers a number for each node. Its table grows only with the work that it is given.
private struct NodeMemo {
  private var values: [Int32] = []
  private var misses = 0

  @inline(__always)
  mutating func value(for node: Int, otherwise find: () throws -> Int) rethrows -> Int {
    if values.indices.contains(node), values[node] >= 0 { return Int(values[node]) }
    let value = try find()
    misses += 1
    if (0..<misses * 64).contains(node) {
      values += repeatElement(-1, count: max(node + 1 - values.count, 0))
      values[node] = Int32(exactly: value) ?? -1
    }
    return value
  }
}
