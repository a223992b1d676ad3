import CharacterGraphSQLite
import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite(.serialized) struct DiskFaultTests {
  private let first = #"[{"id":1,"name":"Ann","friends":["Bob",3]}]"#
  private let second =
    #"[{"id":2,"name":"Bob","studio":"DC","friends":[1]},{"id":1,"name":"Anna"}]"#

  private let addition = #"[{"id":20,"name":"Gossamer","friends":[1]}]"#

  private func faulty(_ path: String) throws -> FileDatabase {
    try FileDatabase(path: path, timeout: .seconds(5), vfs: FaultyDisk.name)
  }

  @Test(arguments: [false, true], [false, true])
  func anImportIsWholeOrAbsentWhicheverWriteFails(isFirstImport: Bool, isLasting: Bool) throws {
    let folder = try ScratchFolder()
    if !isFirstImport { try FileDatabase(path: folder.path("base.db")).load(first) }
    let base = FileManager.default.contents(atPath: folder.path("base.db"))
    let before = isFirstImport ? nil : try database(first).exported()
    let after = try (isFirstImport ? database(second) : database(first, second)).exported()

    var failures = 0
    for allowance in 0... {
      let path = folder.path("\(allowance).db")
      if let base { try folder.write("\(allowance).db", base) }
      FaultyDisk.state.withLock { $0 = .init(allowance: allowance, isLasting: isLasting) }
      let disk = try faulty(path)
      let result = Result { try disk.load(second) }
      disk.close()
      guard FaultyDisk.state.withLock({ $0.hasFailed }) else { break }

      FaultyDisk.state.withLock { $0 = .init() }
      let reopened = try faulty(path)
      if case .failure(let error) = result {
        failures += 1
        #expect((error as? GraphError)?.code == .inputOutput, "\(allowance): \(error)")
        #expect([before, after].contains(try? reopened.exported()), "\(allowance)")
        try reopened.load(second)
      }
      #expect(try reopened.exported() == after, "\(allowance)")
      #expect(try reopened.problems == [])
    }
    #expect(failures > 10)
  }

  /// The format and the released views' rows, after a reader has recovered the file.
  private func contents(at path: String) throws -> [String: [String]] {
    #expect(try FileDatabase(path: path).problems == [])
    let schema = try plainRows(at: path, "SELECT * FROM sqlite_master, pragma_user_version")
    return try releasedViews(at: path).merging(["schema": schema]) { $1 }
  }

  /// A file of an older format, and the same after an import.
  private func outcomesOfMigration(from format: Int, in folder: ScratchFolder) throws -> [[String:
    [String]]]
  {
    let path = folder.path("sound.db")
    try Fixture.copy(format: format, to: path)
    let before = try contents(at: path)
    try FileDatabase(path: path).load(addition)
    return [before, try contents(at: path)]
  }

  @Test(arguments: [(1, false), (2, true)])
  func aMigrationIsWholeOrAbsentWhicheverWriteFails(format: Int, isLasting: Bool) throws {
    let folder = try ScratchFolder()
    let outcomes = try outcomesOfMigration(from: format, in: folder)
    var seen: Set<Int?> = []
    for allowance in 0... {
      let path = folder.path("\(allowance).db")
      try Fixture.copy(format: format, to: path)
      FaultyDisk.state.withLock { $0 = .init(allowance: allowance, isLasting: isLasting) }
      let succeeded = (try? faulty(path).load(addition)) != nil
      guard FaultyDisk.state.withLock({ $0.hasFailed }) else { break }
      let outcome = outcomes.firstIndex(of: try contents(at: path))
      #expect(outcome == 1 || (outcome == 0 && !succeeded), "\(allowance)")
      seen.insert(outcome)
    }
    #expect(seen == [0, 1])
  }

  /// A kill leaves the files as they are at that moment, so a copy of them stands for one.
  @Test(arguments: [2])
  func aMigrationIsWholeOrAbsentWhereverItIsKilled(format: Int) throws {
    let folder = try ScratchFolder()
    let outcomes = try outcomesOfMigration(from: format, in: folder)
    try Fixture.copy(format: format, to: folder.path("live.db"))
    var steps = 0
    FaultyDisk.state.withLock {
      $0 = .init(beforeStep: {
        for suffix in ["", "-journal", "-wal", "-shm", "-lock"] {
          let bytes = FileManager.default.contents(atPath: folder.path("live.db" + suffix))
          _ = try? bytes.map { try folder.write("\(steps).db" + suffix, $0) }
        }
        steps += 1
      })
    }
    try faulty(folder.path("live.db")).load(addition)
    FaultyDisk.state.withLock { $0 = .init() }
    let found = try (0..<steps).map {
      outcomes.firstIndex(of: try contents(at: folder.path("\($0).db"))) ?? -1
    }
    #expect(Set(found) == [0, 1] && found == found.sorted())
  }

  @Test func anUndoIsWholeOrAbsentWhicheverWriteFails() throws {
    let folder = try ScratchFolder()
    let base = try FileDatabase(path: folder.path("base.db"))
    let outcomes = try [first, second].map { text in
      let job = ImportJob([.bytes(Array(text.utf8), name: "in.json")], options: .init())
      _ = try base.run([job], command: "import", cancellation: Cancellation()) { _ in }
      return try base.exported()
    }
    base.close()
    let bytes = try #require(FileManager.default.contents(atPath: folder.path("base.db")))
    var seen: Set<Int?> = []
    for allowance in stride(from: 0, to: .max, by: 3) {
      let path = try folder.write("\(allowance).db", bytes)
      FaultyDisk.state.withLock { $0 = .init(allowance: allowance, isLasting: true) }
      _ = try? faulty(path).write(WriteRequest()) { try $0.undo() }
      seen.insert(outcomes.firstIndex(of: try FileDatabase(path: path).exported()))
      guard FaultyDisk.state.withLock({ $0.hasFailed }) else { break }
    }
    FaultyDisk.state.withLock { $0 = .init() }
    #expect(seen == [0, 1])
  }

  @Test(arguments: [false, true])
  func aFileLeftInWALModeIsReadFromAReadOnlyFolder(hasLog: Bool) throws {
    let folder = try ScratchFolder()
    let live = try FileDatabase(path: folder.path("live.db"))
    try live.load(first)
    try live.load("[]")
    let other = try Connection(filename: folder.path("live.db"), name: "", .existing)
    if hasLog { try other.execute("UPDATE node SET avatar_path = 'only in the log'") }
    let names = hasLog ? ["a?%.db", "a?%.db-wal"] : ["a?%.db"]
    for name in names {
      try FileManager.default.copyItem(
        atPath: folder.path(name.replacing("a?%", with: "live")), toPath: folder.path(name))
    }
    FaultyDisk.state.withLock { $0 = .init(isReadOnlyFolder: true) }
    defer { FaultyDisk.state.withLock { $0 = .init() } }
    let copy = try faulty(folder.path("a?%.db"))
    #expect(try copy.exported() == live.exported())
    #expect(try folder.fileNames.filter { $0.hasPrefix("a") } == names)

    let error = #expect(throws: GraphError.self) {
      try copy.read(Cancellation()) { _ in
        try FileManager.default.setAttributes(
          [.modificationDate: Date(timeIntervalSince1970: 1)], ofItemAtPath: folder.path("a?%.db"))
      }
    }
    #expect(error?.code == .busy)
  }

  @Test func everythingIsSyncedWhenSuccessIsReported() throws {
    let folder = try ScratchFolder()
    let disk = try faulty(folder.path("a.db"))
    for text in [first, second] {
      FaultyDisk.state.withLock { $0 = .init(allowance: 10_000) }
      try disk.load(text)
      let state = FaultyDisk.state.withLock { $0 }
      #expect(state.allowance != 10_000 && state.unsynced.isEmpty && state.closedUnsynced == 0)
    }
  }
}
