import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct OutputFileTests {
  private let folder: ScratchFolder
  private let store: MemoryDatabase

  init() throws {
    folder = try ScratchFolder()
    store = try database(#"[{"id":1}]"#)
  }

  @Test(arguments: [0o600, 0o666, 0o444])
  func theOldFilesModeIsKept(mode: Int) throws {
    let path = try folder.write("out.json", [])
    try FileManager.default.setAttributes([.posixPermissions: mode], ofItemAtPath: path)
    try store.export(.json, toPath: path)
    #expect(try folder.read("out.json") == store.exported())
    #expect(
      try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int == mode)
  }

  @Test(arguments: [0o600, 0o640])
  func aNewFileIsNoMoreOpenThanTheDatabase(mode: Int) async throws {
    let store = try CharacterStore(path: folder.path("private.db"))
    try await store.importJSON(Data(#"[{"id":1}]"#.utf8))
    try FileManager.default.setAttributes(
      [.posixPermissions: mode], ofItemAtPath: folder.path("private.db"))
    try await store.export(.json, toPath: folder.path("out.json"))
    try await store.export(.csv, toPath: folder.path("out"))
    for name in ["out.json", "out/nodes.csv", "out/edges.csv"] {
      let attributes = try FileManager.default.attributesOfItem(atPath: folder.path(name))
      #expect(try #require(attributes[.posixPermissions] as? Int) & ~mode == 0)
    }
  }

  @Test(arguments: ["other.db", "other.db-wal"])
  func anotherDatabaseIsNeverReplaced(name: String) throws {
    try folder.write("other.db", "SQLite format 3\0 and more".utf8)
    #expect(throws: GraphError.self) { try store.export(.json, toPath: folder.path(name)) }
    #expect(try folder.fileNames == ["other.db"] && folder.read("other.db").hasSuffix("more"))
  }

  @Test func onlyOurOwnTablesAreReplaced() async throws {
    let store = try CharacterStore.inMemory()
    for _ in 1...2 { try await store.export(.csv, toPath: folder.path("out")) }
    try folder.write("out/edges.csv", "from,to\n".utf8)
    await #expect(throws: GraphError.self) {
      try await store.export(.csv, toPath: folder.path("out"))
    }
    #expect(try folder.read("out/edges.csv") == "from,to\n")
  }

  @Test func aLinkIsNeverReplaced() throws {
    for (link, target) in ["link": "out.json", "circle": "circle"] {
      try FileManager.default.createSymbolicLink(
        atPath: folder.path(link), withDestinationPath: target)
    }
    try store.export(.json, toPath: folder.path("link"))
    #expect(try folder.read("out.json") == store.exported())
    #expect(throws: GraphError.self) { try store.export(.json, toPath: folder.path("circle")) }
    for link in ["link", "circle"] { #expect(FileSystem.isLink(folder.path(link))) }
  }

  @Test func theDraftOfAKilledExportGoesAndThatOfALiveOneStays() throws {
    let live = try PendingFile(at: folder.path("live.json"))
    try folder.write(".chargraph-3.tmp", "half".utf8)
    try store.export(.json, toPath: folder.path("out.json"))
    try live.moveIntoPlace()
    #expect(try folder.fileNames == ["live.json", "out.json"])
  }

  @Test func anOutletSetsAsideWhatItsReaderDoesNotTake() throws {
    let pipe = Pipe()
    let outlet = Outlet(FileDescriptor(rawValue: pipe.fileHandleForWriting.fileDescriptor))
    let parts = (0..<70).map { Data(repeating: UInt8($0), count: 100_003) }
    for part in parts { try part.withUnsafeBytes(outlet.write) }
    let received = Monitor<Data?>(nil)
    try SystemThread.detach {
      let data = pipe.fileHandleForReading.readDataToEndOfFile()
      received.withLock { $0 = data }
    }
    try outlet.drain()
    try pipe.fileHandleForWriting.close()
    #expect(
      received.wait(until: { $0 != nil }, then: { $0 }) == parts.reduce(into: Data()) { $0 += $1 })
  }
}
