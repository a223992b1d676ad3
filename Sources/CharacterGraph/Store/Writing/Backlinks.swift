import CharacterGraphSQLite
import CharacterGraphSupport

/// The rows that `backlink` is to gain and to lose. They wait, to be written in the table's order.
struct Backlinks: ~Copyable {
  struct Run: BitwiseCopyable {
    let source: UInt32
    let relation: UInt32
    /// Where its targets start and end.
    let start: UInt32
    var end: UInt32

    var places: Range<Int> { Int(start)..<Int(end) }
  }

  private var runs = FlatArray<Run>()
  private var targets = FlatArray<UInt32>()
  private var removed: [(target: NodeKey, relation: Int, source: NodeKey)] = []

  /// The list that `add` is about.
  mutating func begin(_ list: ListKey) throws {
    let (source, relation, start) = try (
      Self.narrow(list.source), Self.narrow(list.relation), Self.narrow(targets.count)
    )
    runs.append(Run(source: source, relation: relation, start: start, end: start))
  }

  @inline(__always)
  mutating func add(_ target: NodeKey) throws {
    targets.append(try Self.narrow(target))
    runs[runs.count - 1].end += 1
  }

  @inline(__always)
  private static func narrow(_ key: Int) throws -> UInt32 {
    guard let narrow = UInt32(exactly: key) else { throw GraphError.damagedKey }
    return narrow
  }

  mutating func remove(_ target: NodeKey, from list: ListKey) {
    removed.append((target, list.relation, list.source))
  }

  mutating func delete(through backlog: Backlog) throws {
    guard !removed.isEmpty else { return }
    removed.sort(by: <)
    for (target, relation, source) in removed {
      try backlog.run(
        "DELETE FROM backlink WHERE (target, relation, source) = (?, ?, ?)", .int(target),
        .int(relation), .int(source))
    }
    removed = []
  }

  mutating func insert(through backlog: Backlog) throws {
    defer {
      runs = FlatArray()
      targets = FlatArray()
    }
    guard let last = targets.elements.max() else { return }
    var rows = BulkInserter(backlog, table: "backlink", columns: ["target", "relation", "source"])
    func insert(_ target: Int, _ run: Run) throws {
      rows.append(target)
      rows.append(run.relation)
      rows.append(run.source)
      try rows.endRow()
    }
    // So few among so many nodes gain nothing by being in order.
    guard targets.count > last / 64 else {
      for run in runs.elements {
        for place in run.places { try insert(Int(targets[place]), run) }
      }
      return try rows.finish()
    }
    // A counting sort. Each count becomes the start of its target's rows and, as they fill, their end.
    var ends = FlatArray<UInt32>(repeating: 0, count: Int(last) + 1)
    for target in targets.elements { ends[Int(target)] += 1 }
    var sorted = runs.elements
    sorted.sort { $0.relation < $1.relation }
    var first = 0
    var holders = FlatArray<UInt32>()
    // Many rows are sorted a fifth at a time, which takes a fifth of the memory.
    let rowsPerSort = max(targets.count / 5, 1 << 20)
    while first < ends.count {
      var (next, total): (Int, UInt32) = (first, 0)
      while next < ends.count, total < rowsPerSort {
        (ends[next], total) = (total, total + ends[next])
        next += 1
      }
      holders.truncate(to: 0)
      holders.append(repeating: 0, count: Int(total))
      for index in runs.indices {
        for place in runs[index].places {
          let target = Int(targets[place])
          guard UInt(bitPattern: target &- first) < UInt(next &- first) else { continue }
          holders[Int(ends[target])] = UInt32(index)
          ends[target] += 1
        }
      }
      var start = 0
      for target in first..<next {
        for place in start..<Int(ends[target]) { try insert(target, runs[Int(holders[place])]) }
        start = Int(ends[target])
      }
      first = next
    }
    try rows.finish()
  }
}
