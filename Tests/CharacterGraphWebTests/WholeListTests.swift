import CharacterGraphSupport
import Foundation
import Testing

@testable import CharacterGraph

/// The nine characters from `offset` on, at most `limit` of them.
private func slice(from offset: Int, limit: Int = 3) -> String {
  people((1...9).filter { $0 > offset && $0 <= offset + limit })
}

extension WebRequest {
  fileprivate func number(_ parameter: String, else usual: Int = 0) -> Int {
    self[parameter].flatMap { Int($0) } ?? usual
  }
}

/// Servers that page in the ways of well-known ones. A download is whole, or known to be partial.
@Suite struct WholeListTests {
  struct Server: CustomTestStringConvertible {
    let testDescription: String
    let start: String
    let answer: @Sendable (WebRequest) -> StandIn.Reply

    init(
      _ name: String, _ start: String = "/p",
      _ answer: @escaping @Sendable (WebRequest) -> StandIn.Reply
    ) {
      (testDescription, self.start, self.answer) = (name, start, answer)
    }

    func report(_ fetching: FetchOptions = .init()) async throws -> ImportReport {
      try await CharacterStore.inMemory().fetch(start, from: StandIn(answer), fetching)
    }
  }

  static let byAddress: [Server] = [
    Server("a page in the address", "/p?page=1&limit=3") {
      "\(slice(from: 3 * $0.number("page") - 3))"
    },
    Server("only a limit", "/p?limit=3") { "\(slice(from: $0.number("offset")))" },
    Server("a limit, and pages from 0", "/p?limit=3") { "\(slice(from: 3 * $0.number("page")))" },
    Server("json-server", "/p?_limit=3") { "\(slice(from: 3 * $0.number("_page", else: 1) - 3))" },
    Server("OData", "/p?$top=3") { #"{"value":\#(slice(from: $0.number("$skip")))}"# },
    Server("JSON:API", "/p?page[size]=3") {
      "\(slice(from: 3 * $0.number("page[number]", else: 1) - 3))"
    },
    Server("the last page again", "/p?page=1") {
      "\(slice(from: min(max(3 * $0.number("page") - 3, 0), 6)))"
    },
    Server("a fault at page 0", "/p?page=1") {
      $0["page"] == "0" ? .init(status: 500) : "\(slice(from: 3 * $0.number("page") - 3))"
    },
    Server("unknown parameters as filters", "/p?limit=3") {
      $0["offset"] != nil ? "[]" : "\(slice(from: $0.number("skip")))"
    },
    Server("a capped limit", "/p?limit=100") {
      #"{"offset":\#($0.number("offset")),"limit":100,"results":\#(slice(from: $0.number("offset"), limit: 6))}"#
    },
  ]

  static let byBody: [Server] = [
    Server("a count of pages from 0") {
      #"{"totalPages":3,"results":\#(slice(from: 3 * $0.number("page")))}"#
    },
    Server("DummyJSON") {
      #"{"users":\#(slice(from: $0.number("skip"))),"total":9,"skip":\#($0.number("skip")),"limit":3}"#
    },
    Server("Solr") {
      #"{"response":{"numFound":9,"start":\#($0.number("start")),"docs":\#(slice(from: $0.number("start")))}}"#
    },
    Server("Strapi") {
      let page = $0.number("pagination[page]", else: 1)
      return
        #"{"data":\#(slice(from: 3 * page - 3)),"meta":{"pagination":{"page":\#(page),"pageSize":3}}}"#
    },
    Server("Twitch") {
      let next = $0.number("after") + 3
      return
        #"{"data":\#(slice(from: next - 3)),"pagination":{\#(next < 9 ? #""cursor":"\#(next)""# : "")}}"#
    },
    Server("Reddit") {
      let next = $0.number("after") + 3
      return
        #"{"data":{"after":\#(next < 9 ? "\"\(next)\"" : "null"),"children":\#(slice(from: next - 3))}}"#
    },
    Server("HubSpot") {
      let next = $0.number("after") + 3
      return
        #"{"results":\#(slice(from: next - 3))\#(next < 9 ? #","paging":{"next":{"after":"\#(next)"}}"# : "")}"#
    },
    Server("a cursor that starts with a slash") {
      $0["cursor"] == "/9j="
        ? #"{"results":\#(slice(from: 3, limit: 6))}"#
        : #"{"next_cursor":"/9j=","results":\#(slice(from: 0))}"#
    },
    Server("a link with no slash", "/p/one") {
      $0.target == "/p/two"
        ? #"{"data":\#(slice(from: 3, limit: 6))}"# : #"{"next":"two","data":\#(slice(from: 0))}"#
    },
    Server("a last page of {}") {
      $0["pageToken"] == nil ? #"{"nextPageToken":"t","items":\#(people(1...9))}"# : "{}"
    },
    Server("a last page of status 204") {
      $0["n"] == nil ? #"{"next":"?n=2","items":\#(people(1...9))}"# : .init(status: 204)
    },
    Server("Shopify, which refuses a filter beside its cursor", "/p?kind=a") {
      if $0["page_info"] == nil {
        return .init(headers: ["Link": "</p?page_info=x>; rel=next"], body: people(1...3))
      }
      return $0["kind"] == nil ? "\(people(4...9))" : .init(status: 400)
    },
  ]

  static let byHeaders: [Server] = [
    Server("PostgREST") {
      let start = $0.number("offset")
      return .init(
        headers: ["Content-Range": start < 9 ? "\(start)-\(start + 2)/*" : "*/*"],
        body: slice(from: start))
    },
    Server("PostgREST with a count") {
      let start = $0.number("offset")
      return .init(
        status: 206, headers: ["Content-Range": "\(start)-\(start + 2)/9"], body: slice(from: start)
      )
    },
    Server("GitLab") {
      let page = $0.number("page", else: 1)
      return .init(
        headers: ["X-Next-Page": page < 3 ? "\(page + 1)" : ""], body: slice(from: 3 * page - 3))
    },
    Server("WordPress") {
      .init(
        headers: ["X-WP-TotalPages": "3"], body: slice(from: 3 * $0.number("page", else: 1) - 3))
    },
    Server("JSON in a header") {
      let page = $0.number("page", else: 1)
      return .init(
        headers: ["X-Pagination": #"{"CurrentPage":\#(page),"TotalPages":3}"#],
        body: slice(from: 3 * page - 3))
    },
  ]

  @Test(arguments: byAddress + byBody + byHeaders)
  func theWholeListComes(server: Server) async throws {
    let report = try await server.report()
    #expect(report.records == 9 && report.characters.added == 9)
    #expect(report.pages?.missing == nil)
  }

  @Test(arguments: [
    Server("a later page", "/p?page=2") { "\(slice(from: 3 * $0.number("page") - 3))" },
    Server("a later offset", "/p?skip=3") { "\(slice(from: $0.number("skip")))" },
    Server("a cursor", "/p?after=c") { _ in #"{"after":null,"results":\#(slice(from: 6))}"# },
    Server("a start that may be a filter", "/p?from=1990&limit=9") { _ in
      #"{"total":3,"results":\#(slice(from: 0))}"#
    },
    Server("page 1 of pages from 0", "/p?page=1") { "\(slice(from: 3 * $0.number("page")))" },
    Server("every parameter ignored", "/p?limit=3") { _ in "\(slice(from: 0))" },
    Server("the same ids in another order", "/p?limit=3") {
      "\(people($0.target == "/p?limit=3" ? [1, 2] : [2, 1]))"
    },
    Server("every parameter refused", "/p?limit=3") {
      $0.target == "/p?limit=3" ? "\(slice(from: 0))" : .init(status: 403)
    },
    Server("a cursor with no known name") { _ in #"{"cursor":"c","results":\#(slice(from: 0))}"# },
    Server("an early empty page") {
      #"{"total":9,"offset":0,"results":\#($0["offset"] == nil ? slice(from: 0) : "[]")}"#
    },
    Server("a list that shifts") {
      .init(headers: ["X-Total-Count": "4"], body: people($0["offset"] == nil ? [1, 2] : [2, 3]))
    },
  ])
  func whatCannotBeShownWholeIsPartial(server: Server) async throws {
    #expect(try await server.report().pages?.missing != nil)
    let message = try await refusal(
      server.start, from: StandIn(server.answer), options: .init(sync: true))
    #expect(message.contains("part of a longer list"))
  }

  @Test(arguments: ["/p", "/p?from=1990&size=large&p=ann"])
  func aListWithNoSignOfPagingTakesOneRequest(start: String) async throws {
    let report = try await Server("plain", start) { _ in "\(people(1...9))" }.report()
    #expect(report.requests == 1 && report.pages == nil)
  }

  @Test func aFilterThatTheLinksDropIsPutBack() async throws {
    let server = StandIn([
      "/p?odd=1&page=1": #"{"total":2,"next":"/p?page=2","data":\#(people([1]))}"#,
      "/p?page=2&odd=1": #"{"total":2,"next":null,"data":\#(people([3]))}"#,
    ])
    #expect(try await CharacterStore.inMemory().fetch("/p?odd=1&page=1", from: server).records == 2)
  }

  @Test func aPagersLinksAreNoRecords() async throws {
    let links =
      #"[{"url":null,"label":"Previous","active":false},{"url":"/p","label":"1","active":true}]"#
    let page = #"{"current_page":1,"last_page":1,"data":\#(people(1...2)),"links":\#(links)}"#
    let report = try await Server("Laravel") { _ in "\(page)" }.report()
    #expect(report.records == 2 && report.unreadPaths.isEmpty)
  }

  @Test(arguments: byAddress + byBody + byHeaders)
  func aDownloadThatIsStoppedSaysWhereToGoOn(server: Server) async throws {
    let store = try CharacterStore.inMemory()
    var next = URL(string: (api + server.start).escapedAsLink)
    for _ in 0..<5 {
      guard let address = next else { break }
      let page = try await store.fetch(
        address, options: .init(), fetching: .init(maxPages: 1), transport: StandIn(server.answer),
        progress: nil)
      _ = try await store.run(page.job, nil)
      next = page.download.next?.url
    }
    #expect(try next == nil && store.names.count == 9)
  }

  @Test(arguments: [
    ("/e.csv?key=k", "source,target\na,b\n"), ("/graph", "*Vertices 2\n1 a\n2 b\n*Arcs\n1 2\n"),
  ])
  func anAddressMayServeAnyFormat(start: String, text: String) async throws {
    let store = try CharacterStore.inMemory()
    try await store.fetch(start, from: StandIn(inTurn: ["\(text)"]))
    #expect(try store.names == ["a", "b"])
  }
}
