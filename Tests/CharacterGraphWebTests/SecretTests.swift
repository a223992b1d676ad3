import Foundation
import Testing

@testable import CharacterGraph

@Suite struct SecretTests {
  private let keyed = FetchOptions(headers: ["X-Key": "Key open-sesame"])

  @Test func headersStopAtTheFirstRedirectToAnotherOrigin() async throws {
    let server = StandIn([
      "/p": .redirect("http://api.test/q"), "/q": .redirect("https://other.test/r"),
      "https://other.test/r": .redirect("\(api)/s"), "/s": "\(people([1]))",
    ])
    try await CharacterStore.inMemory().fetch("https://ann:p%40ss@api.test/p", from: server, keyed)
    #expect(server.targets == ["/p", "/q", "https://other.test/r", "/s"])
    #expect(server.requests.map(\.headers.count) == [3, 3, 1, 1])
    #expect(server.requests[1].headers["Authorization"] == "Basic YW5uOnBAc3M=")
  }

  @Test func anAddressThatMovedDoesNotMakeItsNewOriginTrusted() async throws {
    let server = StandIn([
      "/p": .redirect("https://other.test/p"),
      "https://other.test/p": #"{"next":"?page=2","results":\#(people([1]))}"#,
    ])
    #expect(try await refusal("/p", from: server, keyed).contains("start the import there"))
    #expect(server.requests.count == 2)
  }

  @Test(
    arguments: [
      .init(status: 401), "<html>", #"[{"id":true}]"#,
      #"{"error":"no key swordfish, open-sesame or hunter22"}"#,
      #"[{"id":"unauthorized","message":"swordfish is invalid"}]"#,
    ] as [StandIn.Reply])
  func noMessageHasASecret(reply: StandIn.Reply) async throws {
    let address = "https://ann:hunter22@api.test/p?key=swordfish&page=3&bare"
    let message = try await refusal(address, from: StandIn(inTurn: [reply]), keyed)
    #expect(message.contains("\(api)/p?key=…&page=3&…"), "\(message)")
    #expect(
      !["swordfish", "sesame", "hunter", "ann"].contains {
        message.split { !$0.isLetter }.contains($0[...])
      })
  }

  @Test(arguments: [
    ("/1?api_key=sword/fish", "/1"), (#"/1?api_key=sword\/fish&w=2"#, "/1?w=2"),
    (#"/1?w=2\u0026k=sword%2Ffish\u0026h=3"#, "/1?w=2&h=3"), ("/1?ts=1&amp;w=2", "/1?w=2"),
    ("/1?token=open-sesame#top", "/1#top"),
    ("/1?ts=12&lists=1&lang=english", "/1?ts=12&lists=1&lang=english"),
  ])
  func anEchoedKeyIsNotStored(echo: String, kept: String) async throws {
    let server = StandIn(inTurn: [#"[{"id":1,"site":"https://ann:hunter22@api.test\#(echo)"}]"#])
    let store = try CharacterStore.inMemory()
    try await store.fetch(
      "https://ann:hunter22@api.test/p?api_key=sword/fish&ts=1&lang=english", from: server, keyed)
    #expect(
      try store.sql("SELECT json_extract(attributes, '$.site') FROM characters") == [api + kept])
  }

  @Test func addressesThatEchoAKeyAreStillFollowed() async throws {
    let server = StandIn([
      "/people?key=swordfish":
        #"[{"name":"A","url":"\#(api)/people/1?key=swordfish","home":"\#(api)/planets/1?key=swordfish"}]"#,
      "/planets/1?key=swordfish": #"{"name":"Mars","url":"\#(api)/planets/1?key=swordfish"}"#,
    ])
    let store = try CharacterStore.inMemory()
    try await store.fetch("/people?key=swordfish", from: server, .init(follow: true))
    let export = try await store.export(.json)
    #expect(export.contains("Mars") && !export.contains("swordfish"))
  }

  @Test(arguments: 1...9)
  func anEchoIsFoundAcrossChunks(size: Int) throws {
    var rest = Array(#"["/1?key=swordfish","/2?key=swordfish"]"#.utf8)[...]
    let read = EchoFilter(values: ["swordfish"], parameters: [], password: nil).reading { buffer in
      defer { rest = rest.dropFirst(size) }
      buffer.copyBytes(from: rest.prefix(size))
      return rest.prefix(size).count
    }
    var (text, buffer) = ([UInt8](), [UInt8](repeating: 0, count: size))
    while case let count = try buffer.withUnsafeMutableBytes(read), count > 0 {
      text += buffer[..<count]
    }
    #expect(String(decoding: text, as: UTF8.self) == #"["/1","/2"]"#)
  }

  @Test(arguments: [["X-Key": "a\r\nHost: b"], ["X Key": "a"], ["": "a"], ["X-Key": " "]])
  func aHeaderStaysOneHeader(headers: [String: String]) async throws {
    let server = StandIn([:])
    #expect(try await refusal("/p", from: server, .init(headers: headers)).contains("header"))
    #expect(server.requests.isEmpty)
  }

  @Test(arguments: ["ftp://api.test/p", "file:///p.json", "https:///p", "https://api.test:70000/"])
  func onlyWebAddressesAreFetched(address: String) async throws {
    let server = StandIn([:])
    #expect(try await refusal(address, from: server).contains("http:// or https://"))
    #expect(server.requests.isEmpty)
  }
}
