import CharacterGraphSupport
import Foundation
import Testing

@testable import CharacterGraph

@Suite struct PagingTests {
  /// Each row is an address, its page's facts, the address that they lead to, and that page's facts.
  @Test(arguments: [
    ("/p", #""next":"/p?c=a%3D&page[n]=2""#, "/p?c=a%3D&page%5Bn%5D=2", #""next":null"#),
    ("/a/p?key=k", #""links":{"next":"?page=2"}"#, "/a/p?page=2&key=k", #""links":{}"#),
    ("/a/p", #""_links":{"next":{"href":"../q"}}"#, "/q", #""_links":{"prev":{"href":"p"}}"#),
    ("/p", #""next":"http://API.test/p?page=2#top""#, "/p?page=2", #""next":null"#),
    ("/p?q=a+b", #""page":1,"pages":2"#, "/p?q=a+b&page=2", #""page":2,"pages":2"#),
    ("/p", #""number":0,"totalPages":2"#, "/p?page=1", #""number":1,"totalPages":2"#),
    ("/p", #""page":1,"total":3"#, "/p?page=2", #""page":2,"total":3"#),
    ("/p?page=1", #""info":{"pages":2}"#, "/p?page=2", #""info":{"pages":2}"#),
    ("/p?page=1&n=2", #""total":3"#, "/p?page=2&n=2", #""total":3"#),
    ("/p?pageNo=0", #""hasMore":true"#, "/p?pageNo=1", #""hasMore":false"#),
    ("/p", #""info":{"next":2}"#, "/p?page=2", #""info":{"next":null}"#),
    ("/p", #""offset":0,"total":3"#, "/p?offset=2", #""offset":2,"total":3"#),
    ("/p", #""offset":0,"next":2"#, "/p?offset=2", #""offset":2,"next":null"#),
    ("/p?skip=0", #""skip":0,"total":3"#, "/p?skip=2", #""skip":2,"total":3"#),
    ("/p", #""offset":0,"limit":2"#, "/p?offset=2", #""offset":2,"limit":2"#),
    ("/p", #""nextPageToken":"a+b/c=""#, "/p?pageToken=a%2Bb%2Fc%3D", #""kind":1"#),
    ("/p", #""next_cursor":"c""#, "/p?cursor=c", #""next_cursor":"""#),
    ("/p", #""next":1700000000000"#, "/p?cursor=1700000000000", #""next":null"#),
    ("/p", #""cursor":"c""#, "/p?cursor=c", #""cursor":null"#),
    (
      "/p", #""pageInfo":{"hasNextPage":true,"endCursor":"c"}"#, "/p?cursor=c",
      #""pageInfo":{"hasNextPage":false,"endCursor":"d"}"#
    ),
  ])
  func aPageLeadsToTheNext(start: String, first: String, next: String, second: String) async throws
  {
    let server = StandIn([
      start: #"{\#(first),"results":\#(people(1...2))}"#,
      next: #"{\#(second),"results":\#(people([3]))}"#,
    ])
    let store = try CharacterStore.inMemory()
    let report = try await store.fetch(start, from: server, options: .init(sync: true))
    #expect(server.targets == [start, next])
    #expect(try store.names == ["P1", "P2", "P3"] && report.requests == 2)
  }

  @Test(
    arguments: [
      (#"<a>; rel="first", <b?x=1,2;3>; rel="next""#, "b?x=1,2;3"), ("<a>;REL=Next", "a"),
      (#"<a>; title="x, <b>; rel=next"; rel="last next""#, "a"), (#"<a>; rel="nextish""#, nil),
      (#"<a>; title="12\" tall"; rel="first", <b>; rel="next""#, "b"), ("rel=next", nil), ("", nil),
    ] as [(String, String?)])
  func aLinkHeaderIsRead(header: String, next: String?) {
    #expect(LinkHeader(header).next == next)
  }

  @Test func theHeadersLinkWinsOverThePages() async throws {
    let server = StandIn([
      "/p": .init(
        headers: ["Link": "</b>; rel=next"], body: #"{"next":"/a","results":\#(people([1]))}"#),
      "/b": #"{"next":null,"results":\#(people([2]))}"#,
    ])
    try await CharacterStore.inMemory().fetch("/p", from: server)
    #expect(server.targets == ["/p", "/b"])
  }

  @Test(arguments: [
    #"{"page":2,"results":[]}"#, StandIn.Reply(status: 404),
  ])
  func aPageThatMayNotBeThereIsTried(second: StandIn.Reply) async throws {
    let server = StandIn(["/p": #"{"page":1,"results":\#(people(1...2))}"#, "/p?page=2": second])
    let report = try await CharacterStore.inMemory().fetch("/p", from: server)
    #expect(report.records == 2 && report.requests == 2 && report.pages?.missing == nil)
  }

  @Test func aBareListIsPagedOnlyByANamedParameter() async throws {
    let server = StandIn(["/p": "\(people([1]))", "/p?p=2": "\(people([2]))", "/p?p=3": "[]"])
    let store = try CharacterStore.inMemory()
    #expect(try await store.fetch("/p", from: server).records == 1)
    #expect(try await store.fetch("/p", from: server, .init(pageParameter: "p")).records == 2)
    let deaf = StandIn(inTurn: ["\(people([1]))"])
    #expect(try await refusal("/p", from: deaf, .init(pageParameter: "p")).contains("--page-param"))
  }

  @Test(arguments: [
    #"{"total":9,"results":\#(people([1]))}"#, #"{"hasMore":true,"results":\#(people([1]))}"#,
    StandIn.Reply(headers: ["X-Total-Count": "9"], body: people([1])),
  ])
  func morePagesAndNoWayToThem(page: StandIn.Reply) async throws {
    let server = StandIn(["/p": page])
    let message = try await refusal("/p", from: server)
    #expect(message.contains("--page-param") && message.contains("--max-pages 1"))
    let report = try await CharacterStore.inMemory().fetch("/p", from: server, .init(maxPages: 1))
    #expect(report.records == 1 && report.pages?.missing != nil)
  }

  @Test func aLinkThatRepeatsWithNewContentIsNoLoop() async throws {
    let server = StandIn(
      inTurn: (1...4).map {
        #"{"next":\#($0 < 4 ? "\"/scroll\"" : "null"),"results":\#(people([$0]))}"#
      })
    #expect(try await CharacterStore.inMemory().fetch("/p", from: server).records == 4)
  }

  @Test(arguments: [(people([1]), 2, "same records"), ("[]", 5, "are empty")])
  func newLinksWithOldContentAreALoop(records: String, requests: Int, words: String) async throws {
    let server = StandIn { request in
      let page = Int(request["page"] ?? "") ?? 1
      return
        #"{"time":\#(page),"next":"?page=\#(page + 1)","results":\#(page > 1 ? records : people([1]))}"#
    }
    let message = try await refusal("/p", from: server)
    #expect(message.contains(words) && message.contains("--max-pages 1"))
    #expect(server.requests.count == requests)
  }

  @Test func pagesThatOnlyBeginAlikeAreNoLoop() async throws {
    let server = StandIn([
      "/p": #"{"next":"/2","results":\#(people([1, 2]))}"#, "/2": #"{"next":"/3","results":[]}"#,
      "/3": #"{"next":null,"results":\#(people([1, 3]))}"#,
    ])
    let store = try CharacterStore.inMemory()
    try await store.fetch("/p", from: server)
    #expect(try store.names == ["P1", "P2", "P3"])
  }

  @Test func whatOnlyTheHeadersSayStillMakesTheInputPartial() async throws {
    let server = StandIn([
      "/p": .init(headers: ["Link": "</2>; rel=next"], body: people([1])),
      "/2": .init(headers: ["Link": "</p>; rel=prev"], body: people([2])),
    ])
    let sync = ImportOptions(sync: true)
    #expect(
      try await refusal("/p", from: server, .init(maxPages: 1), options: sync).contains("next page")
    )
    #expect(try await refusal("/2", from: server, options: sync).contains("first page"))
    let store = try CharacterStore.inMemory()
    #expect(
      try await store.fetch("/p", from: server, .init(maxPages: 2), options: sync).records == 2)
  }

  @Test func aListWithNoEndMeetsTheLimit() async throws {
    let server = StandIn { request in
      let page = Int(request["page"] ?? "") ?? 1
      return #"{"next":\#(page + 1),"results":\#(people([page]))}"#
    }
    var fetching = FetchOptions()
    fetching.maxRequests = 20
    #expect(try await refusal("/p", from: server, fetching).contains("--max-requests"))
    #expect(server.requests.count == 20)
  }

  @Test func progressCountsPagesAndRequests() async throws {
    let server = StandIn(inTurn: [
      #"{"page":1,"pages":2,"results":\#(people([1]))}"#, .init(status: 503),
      #"{"page":2,"pages":2,"results":\#(people([2]))}"#,
    ])
    let seen = Monitor<[String]>([])
    try await CharacterStore.inMemory().fetch("/p", from: server) { progress in
      guard let now = progress.download, !now.isReceiving else { return }
      let line = "\(now.pages)/\(now.totalPages ?? 0) \(now.requests) \(now.wait?.reason ?? "")"
      seen.withLock { if $0.last != line { $0.append(line) } }
    }
    #expect(
      seen.withLock { $0 } == [
        "0/0 1 ", "1/2 1 ", "1/2 2 ", "1/2 2 status 503", "1/2 3 ", "2/2 3 ",
      ])
  }
}
