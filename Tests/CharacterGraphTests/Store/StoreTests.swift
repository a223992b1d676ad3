import CharacterGraph
import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

/// The public interface, as an app uses it.
@Suite struct StoreTests {
  private struct Oops: Error, Equatable {}

  private let store: CharacterStore
  private let folder: ScratchFolder

  init() async throws {
    folder = try ScratchFolder()
    store = try CharacterStore(path: folder.path("app.db"))
    try await store.importJSON(at: Project.file("Resources/cartoons.json"))
  }

  @Test func valuesComeBackAndAreCodable() async throws {
    let daffy = try await store.character(named: "Daffy Duck")
    #expect(
      try await store.friends(of: daffy.id).map(\.displayName) == ["Bugs Bunny", "Porky Pig"])
    #expect(try await store.character(id: "1") == daffy)
    #expect(try await store.character(id: 99) == nil)
    let details = try await store.details(of: 1)
    #expect(
      try JSONDecoder().decode(CharacterDetails.self, from: JSONEncoder().encode(details))
        == details)
  }

  @Test func pagesCoverAnAnswer() async throws {
    for query in [CharacterQuery.all, .friends(of: 1), .search("d")] {
      var paged: [GraphCharacter] = []
      for offset in 0..<4 { paged += try await store.characters(query, limit: 1, offset: offset) }
      #expect(try await store.characters(query) == paged)
    }
  }

  @Test func charactersAreSavedAndLinkedWithoutJSON() async throws {
    struct Profile: Codable, Equatable { var age = 7 }
    try await store.write { graph in
      try graph.save(
        GraphCharacter(id: "lola", name: " Lola "), attributes: Attributes(encoding: Profile()),
        studios: ["dc", "DC"])
      try graph.save(GraphCharacter(id: "lola", name: "Lola Bunny"))
      try graph.link(1, to: "lola")
      try graph.link(1, to: 2, attributes: Attributes(json: #"{"since": 1940}"#))
      try graph.link(1, to: 2)
      try graph.link("lola", to: 2, relation: "partner", attributes: Attributes(json: #"{"a":1}"#))
      try graph.link("lola", to: 2, relation: "partner", attributes: Attributes())
      let bugs = try #require(try graph.read { try $0.character(id: 2) })
      let edges = try graph.read { try $0.details(of: "lola") }.edges
      #expect(edges == [GraphEdge(source: "lola", relation: "partner", target: bugs)])
      let results = [try graph.unlink(1, from: 3), try graph.unlink(1, from: 3)]
      #expect(results == [true, false])
    }
    #expect(
      try await store.details(of: 1).edges.map { "\($0.target.id) \($0.attributes)" } == [
        #"2 {"since":1940}"#, "lola {}",
      ])
    #expect(try await store.attributes(of: "lola").decode(Profile.self) == Profile())
    #expect(try await store.characters(.studio("DC")).map(\.name) == ["Lola Bunny"])
    #expect(try await store.friends(of: "lola", relation: "partner").map(\.id) == [2])
    #expect(try await store.check() == [])
  }

  @Test func aWriteThatThrowsChangesNothing() async throws {
    let before = try await store.export(.json)
    let error = await #expect(throws: GraphError.self) {
      try await store.write { graph in
        try graph.remove(2)
        try graph.link(1, to: 2)
      }
    }
    #expect(error?.code == .notFound)
    #expect(try await store.export(.json) == before)
  }

  @Test func bytesAndChunksAreImportedAsTheyArrive() async throws {
    let text = Array(#"[{"id":4,"name":"Zoë"}]"#.utf8)
    let bytes = AsyncStream(UInt8.self) { stream in
      for byte in text { stream.yield(byte) }
      stream.finish()
    }
    let updates = Monitor<[ImportProgress]>([])
    let report = try await store.importJSON(bytes: bytes) { update in
      updates.withLock { $0.append(update) }
    }
    #expect(report.characters.added == 1)
    #expect(
      updates.withLock { $0.last.map { "\($0.records) \($0.bytesRead) \($0.isWriting)" } }
        == "1 \(text.count) true")

    let failing = AsyncThrowingStream(Data.self) { stream in
      stream.yield(Data(#"[{"id":5}]"#.utf8))
      stream.finish(throwing: Oops())
    }
    await #expect(throws: Oops()) { try await store.importJSON(chunks: failing) }
    #expect(try await store.characters().count == 4)
  }

  @Test func readersAreAnsweredDuringAnImportAndCancellingItRollsBack() async throws {
    let (chunks, feed) = AsyncStream.makeStream(of: [UInt8].self)
    let (updates, reporter) = AsyncStream.makeStream(of: Int.self)
    let task = Task {
      try await store.importJSON(chunks: chunks) { reporter.yield(Int($0.bytesRead)) }
    }
    let record = #"{"id":9,"studio":"New","pad":"\#(String(repeating: "x", count: 100_000))"}"#
    feed.yield(Array(String(repeating: record, count: 8).utf8))
    for await bytes in updates where bytes > 0 { break }

    #expect(try await store.studios().count == 3)
    task.cancel()
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try await store.statistics().characters == 3)
    #expect(try await store.studios().count == 3)
  }

  @Test func aWriteThatIsCancelledBeforeItsTurnIsWithdrawn() async throws {
    let (starts, starter) = AsyncStream.makeStream(of: Void.self)
    let mayEnd = Monitor(false)
    let first = Task {
      try await store.write { _ in
        starter.yield()
        mayEnd.wait(until: { $0 }, then: { _ in })
      }
    }
    for await _ in starts { break }
    let queued = Task { try await store.write { try $0.remove(1) } }
    queued.cancel()
    await #expect(throws: CancellationError.self) { try await queued.value }
    mayEnd.withLock { $0 = true }
    try await first.value
    #expect(try await store.statistics().characters == 3)
  }

  @Test func anObservationFollowsCommits() async throws {
    var results = store.observe { try await $0.friends(of: 1).map(\.id) }.makeAsyncIterator()
    #expect(try await results.next() == [2, 3])
    try await store.write { try $0.remove(2) }
    #expect(try await results.next() == [3])
    try await store.importJSON(Data(#"[{"id":1,"friends":[]}]"#.utf8))
    #expect(try await results.next() == [])
    try await store.importJSON(
      Data(#"[{"id":1,"friends":[1]}]"#.utf8), options: .init(dryRun: true))
    await store.close()
    #expect(try await results.next() == nil)
  }

  @Test func manyTasksShareAStore() async throws {
    try await withThrowingTaskGroup(of: Void.self) { group in
      for number in 10..<30 {
        group.addTask {
          try await store.write { graph in
            try graph.save(GraphCharacter(id: CharacterID(number)))
            try graph.link(1, to: CharacterID(number))
          }
          let stats = try await store.statistics()
          #expect(stats.edges - stats.characters == 3)
        }
      }
      try await group.waitForAll()
    }
    #expect(try await store.friends(of: 1).count == 22)
  }

  @Test func aClosedStoreIsOneFileThatCanBeCopied() async throws {
    await store.close()
    #expect(try folder.fileNames == ["app.db"])
    let bytes = try Data(contentsOf: URL(fileURLWithPath: folder.path("app.db")))
    #expect(bytes[18...19] == Data([1, 1]), "It has left WAL mode, which needs a writable folder.")
    #expect(try await CharacterStore(path: folder.write("copy.db", bytes)).characters().count == 3)
  }
}
