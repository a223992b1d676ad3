import CharacterGraphObservation
import CharacterGraphSupport
import Foundation
import Testing

@testable import CharacterGraph

@Suite struct RemoteListTests {
  typealias Episode = Show.Episode

  /// Episodes in pages of two. `q` keeps the ids that have its digits.
  final class Server: WebTransport {
    let ids = Monitor([1, 2, 3, 4, 15])

    func get(_ request: WebRequest, body: @escaping BodyHandler) async throws -> WebResponse {
      let items = URLComponents(url: request.url, resolvingAgainstBaseURL: false)?.queryItems ?? []
      let query = Dictionary(items.map { ($0.name, $0.value ?? "") }) { $1 }
      let (page, text) = (Int(query["page"] ?? "") ?? 1, query["q"] ?? "")
      let found = ids.withLock { $0.filter { text.isEmpty || String($0).contains(text) } }
      let results = array(found.dropFirst(page * 2 - 2).prefix(2)) {
        #"{"id":\#($0),"title":"E\#($0)","cast":[{"id":1,"name":"Rick"}]}"#
      }
      let next = page * 2 < found.count ? #""/episodes?page=\#(page + 1)""# : "null"
      let json =
        request.url.path == "/episodes/3"
        ? #"{"id":3,"title":"E3","tags":["a"]}"#
        : #"{"count":\#(found.count),"next":\#(next),"results":\#(results)}"#
      try body(Data(json.utf8))
      return WebResponse(status: request.url.path == "/broken" ? 503 : 200)
    }

    func source(_ target: String, as name: String, at path: String = "results") throws
      -> RemoteSource
    {
      let url = try #require(URL(string: "http://127.0.0.1" + target))
      return RemoteSource(url, as: name, at: path, transport: self)
    }
  }

  private let server = Server()

  @available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
  @MainActor @Test func listsDoNotDisturbEachOther() async throws {
    let store = try CharacterStore.inMemory()
    let feed = RecordList(
      store, query: Episode.all.from("feed"), pageSize: 2,
      remote: try server.source("/episodes", as: "feed"))
    let search = RecordList(store, query: Episode.all.from("search"))
    func found(_ text: String) async throws -> [Int] {
      await search.show(
        Episode.all.from("search"), remote: try server.source("/episodes?q=\(text)", as: "search"))
      #expect(search.error == nil)
      return search.records.map(\.id)
    }
    await feed.refresh()
    #expect(feed.records.map(\.id) == [1, 2] && feed.hasNextPage && feed.error == nil)
    #expect(try await found("1") == [1, 15])
    try await store.importRecords(
      Episode.self, from: server.source("/episodes/3", as: "detail", at: "."))
    for _ in 1...2 { await feed.loadNextPage() }
    try #require(feed.records.map(\.id) == [1, 2, 3, 4, 15] && !feed.hasNextPage)
    #expect(feed.records[2] == Episode(id: 3, title: "E3", cast: [1], tags: ["a"]))
    #expect(try await [found("4"), found("9")] == [[4], []])

    server.ids.withLock { $0 = [6] + $0 + [7] }
    await feed.refresh()
    #expect(feed.records.map(\.id) == [6, 1, 2, 3, 4, 15])
    await feed.loadNextPage()
    #expect(feed.records.last?.id == 7 && !feed.hasNextPage)
    for ids in [[2], []] {
      server.ids.withLock { $0 = ids }
      await feed.refresh()
      #expect(feed.records.map(\.id) == ids && feed.error == nil)
    }
    #expect(try await store.check() == [])
  }

  /// The server had 1 to 7, in pages of two. Each list is what the store has after one more page.
  @Test(arguments: [
    ([1, 3, 4, 6], [[1, 3, 4, 5, 6, 7], [1, 3, 4, 6]]),
    ([2, 3, 6, 7, 8], [[2, 3, 4, 5, 6, 7], [2, 3, 6, 7], [2, 3, 6, 7, 8]]),
    ([8, 9, 2], [[8, 9, 1, 2, 3, 4, 5, 6, 7], [8, 9, 2]]),
    ([7, 1, 2, 3, 5], [[7, 1, 2, 3, 4, 5, 6], [7, 1, 2, 3, 4, 5, 6], [7, 1, 2, 3, 5]]),
    ([2, 3, 1], [[2, 3, 4, 5, 6, 7], [2, 3, 1]]),
  ])
  func eachPageOfARefreshDropsWhatTheServerDeleted(now: [Int], stored: [[Int]]) async throws {
    let (store, feed) = try (CharacterStore.inMemory(), server.source("/episodes", as: "feed"))
    server.ids.withLock { $0 = Array(1...7) }
    try await store.importRecords(Episode.self, from: feed)
    server.ids.withLock { $0 = now }
    var (next, lists, count) = (Optional(feed), [[Int]](), 7)
    while let remote = next {
      let page = try await store.importRecords(
        Episode.self, from: remote, pages: 1, placement: lists.isEmpty ? .first : .last)
      lists.append(try await store.fetch(Episode.all.from("feed")).records.map(\.id))
      count += page.report.kinds["episode"].map { $0.added - $0.removed } ?? 0
      #expect(try await store.count(Episode.all) == count)
      next = page.next
    }
    #expect(lists == stored)
    #expect(try await store.check() == [])
  }

  @Test func aRefreshLeavesADeletedRecordToItsPinsAndOtherSources() async throws {
    let (store, feed) = try (CharacterStore.inMemory(), server.source("/episodes", as: "feed"))
    try await store.importRecords(Episode.self, from: feed)
    try await store.importRecords(
      Episode.self, from: server.source("/episodes/3", as: "detail", at: "."))
    try await store.write { try $0.pin(Episode.self, 2, \.isSeen, to: true) }
    server.ids.withLock { $0 = [1, 4, 15] }
    try await store.importRecords(Episode.self, from: feed, pages: 1, placement: .first)
    #expect(try await store.fetch(Episode.all.from("feed")).records.map(\.id) == [1, 4, 15])
    #expect(try await store.count(Episode.all) == 5)
    #expect(try await store.check() == [])
  }

  @Test(arguments: [(#","debut":null"#, nil), ("", 5), (#","debut":6"#, 6)] as [(String, Int?)])
  func aNullClearsARelationToOneRecord(member: String, debut: Int?) async throws {
    struct Canned: WebTransport {
      let member: String

      func get(_ request: WebRequest, body: @escaping BodyHandler) async throws -> WebResponse {
        try body(Data(#"[{"id":1,"name":"Rick"\#(member)}]"#.utf8))
        return WebResponse(status: 200)
      }
    }
    let store = try CharacterStore.inMemory()
    var remote = try server.source("/people", as: "people", at: ".")
    for member in [#","debut":5"#, member] {
      remote.transport = Canned(member: member)
      try await store.importRecords(Show.Person.self, from: remote)
    }
    #expect(
      try await store.fetch(Show.Person.self, id: 1) == .init(id: 1, name: "Rick", debut: debut))
  }

  @Test func aListLeavesSavedRecordsAlone() async throws {
    let store = try CharacterStore.inMemory()
    try await store.write { try $0.save(Episode(id: 99, title: "Draft")) }
    try await store.importRecords(
      Episode.self, from: server.source("/episodes", as: "feed"), placement: .replacing)
    #expect(try await store.fetch(Episode.all).records.map(\.id) == [99, 1, 2, 3, 4, 15])
  }

  @Test func aFailedDownloadHasItsStatus() async throws {
    var broken = try server.source("/broken", as: "feed")
    broken.fetching.retries = 0
    let error = await #expect(throws: GraphError.self) {
      try await CharacterStore.inMemory().importRecords(Episode.self, from: broken)
    }
    #expect(error?.status == 503)
  }
}
