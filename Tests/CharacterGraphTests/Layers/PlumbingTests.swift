import CharacterGraphSQLite
import CharacterGraphSupport
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct PoolTests {
  @Test func slotsKeepTheirContentsWhileOthersGrowAndMove() {
    var random = SeededRandom(seed: 1)
    var pool = Pool<Int>()
    var (slots, model) = (Array(repeating: Slot(), count: 9), Array(repeating: [Int](), count: 9))
    for step in 0..<2000 {
      let index = Int.random(in: slots.indices, using: &random)
      switch step % 7 {
      case 0:
        let count = Int.random(in: 0...model[index].count + 1, using: &random)
        slots[index].truncate(to: count)
        model[index] = Array(model[index].prefix(count))
      case 1, 2:
        let run = Array(step..<step + step % 5)
        run.withUnsafeBufferPointer { pool.append($0, to: &slots[index]) }
        model[index] += run
      default:
        pool.append(step, to: &slots[index])
        model[index].append(step)
      }
    }
    let contents = slots.map { Array(pool[$0]) }
    #expect(contents == model)
  }
}

@Suite struct IDIndexTests {
  @Test func everyNodeIsFoundAfterGrowthEvenIfHashesCollide() {
    var index = IDIndex()
    for node in 0..<500 as Range<NodeIndex> { index.insert(node, hash: node % 7) }
    let found = (0...500 as ClosedRange<NodeIndex>).map { node in
      index.find(node % 7) { $0 == node }
    }
    #expect(found == Array(0..<500) + [nil])
  }

  @Test func idsThatShareTheirLowBitsAreSpreadOut() {
    let index = IDIndex()
    let places = Set((0..<1000).map { index.hash(.integer($0 << 32)) & 0xFFFF })
    #expect(places.count > 900)
  }
}

@Suite struct StageTests {
  private struct Failure: Error {}

  @Test func anErrorComesAfterAllThatWasEmittedBeforeIt() throws {
    let stage = try Stage<Int, Void> { emit in
      for number in 0..<100 { try emit(number, 50_000) }
      throw Failure()
    }
    var taken: [Int] = []
    #expect(throws: Failure.self) { try stage.drain { taken += $0 } }
    #expect(taken == Array(0..<100))
  }

  @Test func aProducerStaysAFewGroupsAheadAndStopsWithItsTaker() throws {
    let emitted = Monitor<Int?>(nil)
    let stage = try Stage<Int, Void> { emit in
      var count = 0
      defer { emitted.withLock { $0 = count } }
      while count < 1000 {
        try emit(count, 1 << 20)
        count += 1
      }
    }
    #expect(throws: Failure.self) { try stage.drain { _ in throw Failure() } }
    #expect(try #require(emitted.wait(until: { $0 != nil }, then: { $0 })) <= 5)
  }
}

@Suite struct BulkInserterTests {
  private func insert(_ rows: [(Int, String?)], or conflict: BulkInserter.Conflict = .fail) throws
    -> [String]
  {
    let connection = try Connection(filename: ":memory:", .creating)
    try connection.execute("CREATE TABLE t (k INTEGER PRIMARY KEY, v TEXT)")
    let backlog = Backlog(connection)
    var inserter = BulkInserter(backlog, table: "t", columns: ["k", "v"], or: conflict)
    for (key, text) in rows {
      inserter.append(key)
      if let text { text.withBytes { inserter.append($0) } } else { inserter.append(nil) }
      try inserter.endRow()
    }
    try inserter.finish()
    return try backlog.connection.rows("SELECT k || ':' || quote(v) FROM t ORDER BY k") {
      $0.string(0) ?? ""
    }
  }

  /// The counts lie around those of one statement and of one job.
  @Test(arguments: [0, 1, 200, 201, 4000, 8403])
  func everyRowArrives(count: Int) throws {
    let rows = (0..<count).map { ($0, $0 % 3 == 0 ? nil : $0 % 7 == 0 ? "" : "v\($0)") }
    #expect(try insert(rows) == rows.map { "\($0):\($1.map { "'\($0)'" } ?? "NULL")" })
  }

  @Test func aRepeatedKeyFailsUnlessItReplaces() throws {
    #expect(throws: SQLiteError.self) { try insert([(1, "a"), (1, "b")]) }
    #expect(try insert([(1, "a"), (1, "b")], or: .replace) == ["1:'b'"])
    #expect(try insert([(1, "a"), (1, "b")], or: .ignore) == ["1:'a'"])
  }

  /// The counts lie around that of one job.
  @Test(arguments: [1, 4000, 9001])
  func statementsRunBeforeTheRowsAndReadsThatFollowThem(count: Int) throws {
    let connection = try Connection(filename: ":memory:", .creating)
    try connection.execute("CREATE TABLE t (k INTEGER PRIMARY KEY, v)")
    let backlog = Backlog(connection)
    var inserter = BulkInserter(backlog, table: "t", columns: ["k", "v"])
    for key in 0..<count { try backlog.run("INSERT INTO t VALUES (?, 'old')", .int(key)) }
    for key in 0..<count {
      try backlog.run("DELETE FROM t WHERE k = ?", .int(key))
      inserter.append(key)
      inserter.appendBlob { $0.append(7) }
      try inserter.endRow()
    }
    try inserter.finish()
    try backlog.run("UPDATE t SET v = hex(v) || typeof(v)")
    #expect(try backlog.connection.integer("SELECT count(*) FROM t WHERE v = '07blob'") == count)
  }
}

@Suite struct FoldingTests {
  @Test(arguments: ["\u{A0}", "\u{2009}", "\u{202F}", "\u{3000}"])
  func anySpaceIsASpaceAndNoStoredKeyChanges(space: String) {
    let name = "Ann\(space)Lee"
    #expect(name.folded == "ann lee")
    #expect(SearchName.of(name.folded) == SearchName.of(name))
  }
}
