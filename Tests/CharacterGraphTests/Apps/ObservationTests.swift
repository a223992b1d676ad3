import CharacterGraph
import CharacterGraphObservation
import Foundation
import Observation
import TestSupport
import Testing

@Suite(.timeLimit(.minutes(1))) struct ObservationTests {
  struct Person: Codable, Equatable {
    var id: Int
    var age: Int
  }

  @Test func onlyAChangedResultIsGiven() async throws {
    let store = try CharacterStore.inMemory()
    let (reads, noteRead) = AsyncStream.makeStream(of: Void.self)
    let observation = store.observe(reading: {
      defer { noteRead.yield() }
      return (try $0.count(.all), try $0.character(id: 1)?.name)
    })
    let results = Task {
      try await observation.prefix(2).reduce(into: []) { $0.append("\($1.0) \($1.1 ?? "-")") }
        as [String]
    }
    var read = reads.makeAsyncIterator()
    await read.next()
    try await store.write { try $0.createIndex(on: "age") }
    await read.next()
    try await store.write { try $0.save(GraphCharacter(id: 1, name: "Ann")) }
    #expect(try await results.value == ["0 -", "1 Ann"])
  }

  @Test func anotherStoresCommitIsSeenAndClosingEndsIt() async throws {
    let folder = try ScratchFolder()
    let (store, other) = (
      try CharacterStore(path: folder.path("a.db")), try CharacterStore(path: folder.path("a.db"))
    )
    var counts = store.observe(reading: { try $0.count(.all) }).makeAsyncIterator()
    #expect(try await counts.next() == 0)
    for count in 1...2 {
      try await other.importRecords([Person(id: count, age: 1)])
      await other.close()
      #expect(try await counts.next() == count)
    }
    await store.close()
    #expect(try await counts.next() == nil)
    #expect(try folder.fileNames == ["a.db"])
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @MainActor @Test func aListLoadsPagesAndFollowsTheStore() async throws {
    let store = try CharacterStore.inMemory()
    let list = RecordList<Person>(store, query: .records.sorted(by: "age"), pageSize: 2) {
      try await $0.importRecords((1...5).map { Person(id: $0, age: 50 - $0) })
    }
    await list.load()
    #expect(list.records == [] && !list.hasNextPage)
    await list.refresh()
    #expect(list.records.map(\.id) == [5, 4] && list.count == 5 && !list.isRefreshing)
    async let twice: Void = list.loadNextPage()
    await list.loadNextPage()
    await twice
    #expect(list.records.map(\.id) == [5, 4, 3, 2] && list.hasNextPage)

    let (changes, noteChange) = AsyncStream.makeStream(of: Void.self)
    withObservationTracking {
      _ = list.records
    } onChange: {
      noteChange.finish()
    }
    try await store.write { try $0.pin(1, "age", to: 0) }
    for await _ in changes {}
    #expect(list.records.map(\.id) == [1, 5, 4, 3])

    list.query = .records.where("age", .greaterThan(47))
    #expect(list.isLoading)
    await list.load()
    #expect(list.records.map(\.id) == [2] && !list.isLoading && list.error == nil)
  }

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @MainActor @Test func aListKeepsItsRecordsThroughAnError() async throws {
    let store = try CharacterStore.inMemory()
    try await store.importRecords([Person(id: 1, age: 1)])
    let list = RecordList<Person>(store) { try await $0.importJSON(Data("[".utf8)) }
    await list.refresh()
    #expect(list.error is GraphError && list.records.count == 1)
    try await store.write { try $0.save(GraphCharacter(id: 2)) }
    await list.load()
    #expect(list.skipped.map(\.id) == [2] && list.records.count == 1 && !list.hasNextPage)
  }
}
