import CharacterGraphSQLite
import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct FileTests {
  private let folder: ScratchFolder
  private let path: String
  private var bytes: Data? { FileManager.default.contents(atPath: path) }

  init() throws {
    folder = try ScratchFolder()
    path = folder.path("a.db")
  }

  private func fill() throws {
    try FileDatabase(path: path).load(Project.text("Resources/looney.json"))
  }

  @Test func aFirstImportThatFailsLeavesNothing() throws {
    let error = #expect(throws: GraphError.self) {
      try FileDatabase(path: path).load(#"[{"id":1},{"id":true}]"#)
    }
    #expect(error?.code == .invalidInput)
    #expect(try folder.fileNames == [])
  }

  @Test func aFirstDryRunLeavesNothing() throws {
    let report = try FileDatabase(path: path).load(#"[{"id":1}]"#, options: .init(dryRun: true))
    #expect(report.characters.added == 1)
    #expect(try folder.fileNames == [])
  }

  @Test func aLinkToNothingStaysAndSaysWhereTheFileGoes() throws {
    try FileManager.default.createSymbolicLink(atPath: path, withDestinationPath: "real.db")
    let error = #expect(throws: GraphError.self) { try FileDatabase(path: path).load("[{") }
    #expect(error?.code == .invalidInput)
    #expect(try folder.fileNames == ["a.db"])
    try fill()
    #expect(try folder.fileNames == ["a.db", "real.db"])
    #expect(try FileManager.default.destinationOfSymbolicLink(atPath: path) == "real.db")
  }

  @Test(arguments: [["a.db-lock"], ["a.db", "a.db-lock"], ["a.db", "a.db-journal", "a.db-lock"]])
  func aReaderRemovesWhatAKilledFirstImportLeft(remains: [String]) throws {
    for name in remains { try folder.write(name, []) }
    #expect(
      #expect(throws: GraphError.self) { try FileDatabase(path: path).characters }?.code
        == .notFound)
    #expect(try folder.fileNames == [])
  }

  @Test func anEmptyFileOfSomebodyElsesStays() throws {
    try folder.write("a.db", [])
    #expect(throws: GraphError.self) { try FileDatabase(path: path).characters }
    #expect(throws: GraphError.self) { try FileDatabase(path: path).load("[{") }
    #expect(try folder.fileNames == ["a.db"])
  }

  @Test func aLockThatCannotBeOpenedIsNamed() throws {
    try FileManager.default.createSymbolicLink(atPath: path + "-lock", withDestinationPath: "x")
    #expect(#expect(throws: GraphError.self) { try fill() }?.says("a.db-lock") == true)
  }

  @Test func aCommitIsInTheFileThoughAnOnlookerClosesLast() throws {
    try fill()
    let database = try FileDatabase(path: path)
    try database.load(#"[{"id":50,"name":"Early"}]"#)
    let onlooker = try Connection(filename: path, name: path, .readOnly)
    #expect(try onlooker.integer("SELECT count(*) FROM characters WHERE id = 50") == 1)
    try database.load(#"[{"id":51,"name":"Late"}]"#)
    let copy = try folder.write("copy.db", #require(bytes))
    #expect(
      try FileDatabase(path: copy).sql("SELECT name FROM characters WHERE id = 51") == ["Late"])
    withExtendedLifetime((database, onlooker)) {}
  }

  @Test func aCommitThatAReadHeldBackFollowsWhenTheReaderCloses() throws {
    try fill()
    let (writer, reader) = (try FileDatabase(path: path), try FileDatabase(path: path))
    try writer.load(#"[{"id":50}]"#)
    try reader.read(Cancellation()) { _ in _ = try writer.load(#"[{"id":51}]"#) }
    reader.close()
    let copy = try folder.write("copy.db", #require(bytes))
    #expect(
      try FileDatabase(path: copy).sql("SELECT id FROM characters WHERE id > 49") == ["50", "51"])
    withExtendedLifetime(writer) {}
  }

  @Test(arguments: [1, Schema.latest.version])
  func aCopyFromADumpIsExplainedAndTheAdviceWorks(version: Int) throws {
    if version == 1 { try Fixture.copy(format: 1, to: path) } else { try fill() }
    let before = try FileDatabase(path: path).exported()
    try tamper(with: path, "PRAGMA application_id = 0; PRAGMA user_version = 0")
    let error = try #require(throws: GraphError.self) { try FileDatabase(path: path).exported() }
    #expect(error.says("dump", "user_version = \(version)"))
    try tamper(with: path, String(#require(error.advice?.split(separator: "'").last)))
    #expect(try FileDatabase(path: path).exported() == before)
  }

  @Test func aFolderWhoseNameIsNotUTF8Works() throws {
    let name = SystemText.string([0x63, -0x17, 0])
    #expect(SystemText.bytes(name) == [0x63, 0xE9])
    // Apple's file systems refuse such names.
    #if os(Linux)
      let inner = folder.url.path + "/" + name
      try FileSystem.makeFolder(inner)
      defer { FileSystem.removeFolder(inner) }
      let database = try FileDatabase(path: inner + "/é.db")
      defer { for file in ["é.db", "out.json"] { FileSystem.removeFile(inner + "/" + file) } }
      try database.load(#"[{"id":1}]"#)
      try database.export(.json, toPath: inner + "/out.json")
      let raw = Array(folder.url.path.utf8CString.dropLast()) + [0x2F, 0x63, -0x17]
      #expect(access(raw + "/é.db".utf8CString, F_OK) == 0)
      #expect(access(raw + "/out.json".utf8CString, F_OK) == 0)
    #endif
  }

  @Test(arguments: [
    "CREATE TABLE mine (x)", "PRAGMA journal_mode = WAL; CREATE TABLE mine (x)",
    "PRAGMA application_id = 7", "text", "x",
  ])
  func aFileThatIsNotOursIsLeftAlone(content: String) throws {
    if content.count < 5 {
      try folder.write("a.db", content.utf8)
    } else {
      try tamper(with: path, content)
    }
    let before = bytes
    #expect(
      #expect(throws: GraphError.self) { try CharacterStore(path: path) }?.code
        == .incompatibleDatabase)
    #expect(#expect(throws: GraphError.self) { try fill() }?.code == .incompatibleDatabase)
    #expect(bytes == before)
    #expect(try folder.fileNames == ["a.db"])
  }

  @Test func aNewerFileIsLeftAlone() throws {
    try fill()
    try tamper(with: path, "PRAGMA user_version = 99")
    let before = bytes
    #expect(#expect(throws: GraphError.self) { try fill() }?.says("newer") == true)
    #expect(bytes == before)
  }

  @Test func aWriterSaysThatItWaitsAndThenGivesUp() throws {
    try fill()
    let other = try Connection(filename: path, name: path, .existing)
    for isOurs in [true, false] {
      let lock = isOurs ? try WriterLock(DatabaseFile(path)) : nil
      if !isOurs { try other.execute("BEGIN IMMEDIATE") }
      var notices = 0
      let error = #expect(throws: GraphError.self) {
        try FileDatabase(path: path, timeout: .seconds(2)).write(WriteRequest { notices += 1 }) {
          _ in
        }
      }
      withExtendedLifetime(lock) {}
      #expect(error?.says("gave up after 2 seconds") == true)
      #expect(notices == 1)
    }
  }

  @Test(arguments: [
    ("DELETE FROM backlink WHERE target = 1", "cannot be found from their target"),
    ("DELETE FROM link WHERE source = 1", "only from their target"),
    ("DELETE FROM node WHERE key = 2", "not there"),
    ("UPDATE backlink SET relation = 9 WHERE target = 7", "only from their target"),
    (
      "INSERT INTO link VALUES (1, 9, 2, 0, NULL, NULL); INSERT INTO backlink VALUES (2, 9, 1)",
      "not there"
    ),
    ("DELETE FROM studio", "not there"),
    ("UPDATE node SET name = 'Other' WHERE key = 1", "by their name"),
    ("UPDATE node SET name = 'x', search_name = 'x' WHERE key = 1", "search index"),
    ("UPDATE node SET attributes = '[' WHERE key = 1", "attributes"),
    ("DROP INDEX node_by_name", "node_by_name is missing"),
  ])
  func checkFindsWhatIsWrong(damage: String, problem: String) throws {
    try fill()
    #expect(try FileDatabase(path: path).problems == [])
    try tamper(with: path, damage)
    #expect(try FileDatabase(path: path).problems.contains { $0.contains(problem) })
  }

  @Test func aDamagedFileGivesErrorsAndNoCrash() throws {
    try fill()
    let sound = try #require(bytes)
    var errors = 0
    for seed in 0..<40 {
      var random = SeededRandom(seed: seed)
      var damaged = sound
      let used = sound.indices.filter { $0 > 4096 && sound[$0] != 0 }
      for _ in 0..<6 { damaged[random.pick(used)] = UInt8(random.number(0...255)) }
      let database = try FileDatabase(path: folder.write("\(seed).db", damaged))
      let uses: [() throws -> Any] = [
        { try database.problems }, { try database.exported() }, { try database.ids(.search("b")) },
        {
          try database.ask {
            try ($0.statistics(), $0.drawing(DrawingOptions(center: 1, depth: 2)))
          }
        },
        {
          try database.load(
            #"[{"id":1,"name":"X","friends":["marvin"]}]"#,
            options: .init(append: true, dryRun: true))
        },
      ]
      for use in uses {
        do { _ = try use() } catch is GraphError { errors += 1 }
      }
    }
    #expect(errors > 0)
  }
}
