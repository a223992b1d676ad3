import CharacterGraphSupport
import Foundation
import Testing

@testable import CharacterGraph

@Suite struct BadServerTests {
  private let first: StandIn.Reply = #"{"next":"/p?page=2","results":\#(people([1]))}"#

  @Test(
    arguments: [
      ("<!DOCTYPE html><p>Sign in", "is an HTML page"), ("", "is empty"),
      (#"{"results":[{"id":2},{"id""#, "Try again later"),
      (#"{"error":"rate limit","results":[]}"#, "only an error"),
      (#"{"message":"Not Found"}"#, "only an error"),
      (#"{"name":"Down for the night"}"#, "another shape"),
      (.init(status: 403), "status 403\nIf the server wants a key"),
      (.init(status: 404), "status 404"), (.init(status: 206, body: "[]"), "status 206"),
      (.init(status: 302), "status 302"), (.init(status: 500), "last of 5 tries"),
      (.init(status: 429, headers: ["Retry-After": "3600"]), "wait of 3,600 seconds"),
      (.redirect("/p?page=2"), "in a loop"), (.redirect("ftp://api.test/p"), "not an http"),
      (.redirect("http://other.test/p"), "not encrypted"),
      (
        #"{"next":"https://other.test/p","results":[{"id":2}]}"#,
        "another origin, https://other.test"
      ),
      (#"{"next":"https://api.test:8443/p","results":[{"id":2}]}"#, "another origin"),
      (#"{"next":{"href":"mailto:a@api.test"},"results":[{"id":2}]}"#, "not at an http"),
    ] as [(StandIn.Reply, String)])
  func aBadPageIsNamedAndNothingIsImported(second: StandIn.Reply, words: String) async throws {
    let server = StandIn(["/p": first, "/p?page=2": second])
    let message = try await refusal("/p", from: server)
    #expect(message.contains(words) && message.contains("\(api)/p?page=2"), "\(message)")
    #expect(Set(server.targets) == ["/p", "/p?page=2"])
  }

  @Test(
    arguments: [
      (503, [:], [0.5, 1, 2, 4]), (429, [:], [1, 3, 9, 27]),
      (429, ["Retry-After": "60"], [60, 60, 60, 60]),
      (408, [:], [0.5, 1, 2, 4]), (403, ["Retry-After": "2"], [2, 2, 2, 2]),
      (
        403,
        [
          "Date": "Sun, 09 Sep 2001 01:46:40 GMT", "X-RateLimit-Remaining": "0",
          "X-RateLimit-Reset": "1000000003",
        ], [3, 3, 3, 3]
      ),
      (500, ["Retry-After": "soon"], [0.5, 1, 2, 4]),
      (500, ["Retry-After": "nan"], [0.5, 1, 2, 4]), (500, ["Retry-After": "-1"], [0, 0, 0, 0]),
      (
        503,
        ["Date": "Sat, 31 Oct 2020 23:59:58 GMT", "Retry-After": "Sun, 01 Nov 2020 00:00:05 GMT"],
        [7, 7, 7, 7]
      ),
    ] as [(Int, [String: String], [Double])])
  func theFifthTryMaySucceed(status: Int, headers: [String: String], seconds: [Double]) async throws
  {
    let trouble = StandIn.Reply(status: status, headers: headers, body: people([9]))
    let server = StandIn(inTurn: Array(repeating: trouble, count: 4) + ["\(people([1]))"])
    let waits = Monitor<[Duration]>([])
    let store = try CharacterStore.inMemory()
    let report = try await store.fetch("/p", from: server) { progress in
      if let wait = progress.download?.wait { waits.withLock { $0.append(wait.duration) } }
    }
    #expect(waits.withLock { $0 } == seconds.map(Duration.seconds))
    #expect(try store.names == ["P1"] && report.requests == 5)
  }

  @Test(arguments: [(TransportError.dropped, 5), (.silence(.seconds(30)), 1)])
  func onlyADroppedConnectionIsTriedAgain(error: TransportError, tries: Int) async throws {
    let server = StandIn { _ in throw error }
    #expect(try await refusal("/p", from: server).contains(error.reason))
    #expect(server.requests.count == tries)
  }

  @Test(arguments: [0, 7])
  func theRetriesCanBeSet(retries: Int) async throws {
    let server = StandIn(inTurn: [.init(status: 503)])
    var fetching = FetchOptions()
    fetching.retries = retries
    let error = await #expect(throws: GraphError.self) {
      try await CharacterStore.inMemory().fetch("/p", from: server, fetching)
    }
    #expect(error?.status == 503 && server.requests.count == retries + 1)
  }

  @Test func anEndlessBodyMeetsALimit() async throws {
    struct Endless: WebTransport {
      func get(_ request: WebRequest, body: @escaping BodyHandler) async throws -> WebResponse {
        while true { try body(Data(repeating: 0x20, count: 100)) }
      }
    }
    var (small, brief) = (FetchOptions(), FetchOptions())
    small.maxResponseSize = 5000
    brief.maxResponseTime = .nanoseconds(1)
    #expect(try await refusal("/p", from: Endless(), small).contains("over 5,000 bytes"))
    #expect(try await refusal("/p", from: Endless(), brief).contains("still coming"))
  }

  @Test func aWaitingDownloadLetsOthersWriteAndCanBeCancelled() async throws {
    let server = StandIn(inTurn: [first, .init(status: 429, headers: ["Retry-After": "60"])])
    let (waits, waiting) = AsyncStream<Void>.makeStream()
    let store = try CharacterStore.inMemory()
    let url = try #require(URL(string: api))
    let task = Task {
      try await store.importJSON(from: url, transport: server) {
        if $0.download?.wait != nil { waiting.finish() }
      }
    }
    for await _ in waits {}
    try await store.importJSON(Data(people([7]).utf8))
    task.cancel()
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try store.names == ["P7"] && server.requests.count == 2)
  }
}
