import Testing

@testable import CharacterGraph

/// Inputs that look like something that they are not.
@Suite struct LookalikeTests {
  @Test(arguments: [
    (#"{"data":{"all":[{"id":1}]}}{"errors":[{"message":"limit"}],"data":{"all":null}}"#, "limit"),
    (#"{"results":[{"id":1}]}{"error":"limit","results":[]}"#, "limit"),
    (#"{"id":1}{"message":"Not Found","url":"/x","statusCode":404}"#, "error page"),
    (#"{"title":"Too Many Requests","status":429}"#, "error page"),
    (
      #"{"data":{"film":{"title":"T","songs":[{"id":1}],"sets":[{"id":1}]}}}"#,
      "--records data.film.songs"
    ),
    (#"{"users":{"ann":{"name":"A"},"bob":{"name":"B"}}}"#, "all of them, add --records users"),
    (#"[{"id":1,"friends":{"data":[{"id":2}],"summary":{}}}]"#, "--relation friends.data"),
    (#"[{"id":1,"friends":{"totalCount":1,"tags":["x"],"items":[2]}}]"#, "neither an id"),
    (#"[{"id":1,"friends":{"edges":[{"cursor":"c","friend":{"id":2}}]}}]"#, "neither an id"),
    (#"[{"id":{"kind":"SSN","value":"1"}}]"#, "--id"),
    (#"{"results":[{"id":1}]}{"status":429,"results":[]}"#, "status is 429"),
    (#"{"success":false,"data":null}"#, "success is false"),
    (#"{"id":1,"name":"A","results":[{"id":7}]}{"id":2,"name":"B","results":[]}"#, "results or ."),
    (#"{"studios":[{"name":"DC","cast":[{"id":1}]}]}"#, "--records studios.cast"),
    (#"{"directed":"maybe","nodes":[{"id":1}],"links":[]}"#, "true or false"),
    (#"{"chargraph":1,"results":[{"id":1,"age":3}]}"#, "age is not a field"),
  ])
  func whatWouldBeMisreadIsRefused(text: String, hint: String) throws {
    let error = try database().refusal(text)
    #expect(error.says(hint), "\(error)")
  }

  @Test(arguments: [
    (#"{"error":"OK","results":[{"id":1}]}"#, ["1|"]),
    (#"[{"id":1,"friends":{"id":2,"nodes":5,"edges":[7]}}]"#, ["1|", "2|"]),
    (#"[{"id":1,"friends":{"id":"c","edges":[]},"allies":{"id":"d","totalCount":2}}]"#, ["1|"]),
    (#"[{"id":1,"friends":["bo"]},{"id":2,"characterId":"bo","name":"Bo"}]"#, ["1|", "2|Bo"]),
    (#"{"code":451,"results":[{"id":1}]}"#, ["1|"]),
    (#"{"name":"q","results":[{"id":1}]}{"name":"q","results":[{"id":2}]}"#, ["1|", "2|"]),
    (#"[{"id":1,"friends":{"id":"c","edges":[{"node":{"id":2}}]}}]"#, ["1|", "2|"]),
    (#"[{"id":1,"friends":null,"friendsConnection":{"nodes":[{"id":2}]}}]"#, ["1|", "2|"]),
    (#"[[{"id":1}],[{"id":2}]]"#, ["1|", "2|"]),
    (#"{"all":{"edges":[{"id":99,"node":{"id":2}}]}}"#, ["2|"]),
    (#"{"id":1,"result":{"name":"win"}}"#, ["1|"]),
    (#"{"id":1,"name":"A","results":[]}"#, ["1|A"]),
    (#"{"jsonrpc":"2.0","id":1,"result":{"id":2}}"#, ["2|"]),
    (#"{"nodes":[{"id":1,"label":"A","title":"tip"}],"edges":[]}"#, ["1|A"]),
    (#"[{"id":null,"uuid":"a","name":" ","fullName":"Ann"}]"#, ["a|Ann"]),
    (#"[{"id":"Max","name":"Maxine","friends":{"name":"Max"}}]"#, ["Max|Maxine", "name:Max|Max"]),
    (#"[{"id":"u1","friends":{"u2":true}}]"#, ["u1|", "u2|u2"]),
    (#"[{"id":1,"friends":{"edges":[{"id":2,"name":"B"}]}}]"#, ["1|", "2|B"]),
  ])
  func theRightCharactersAreRead(text: String, characters: [String]) throws {
    #expect(try database(text).sql("SELECT id, name FROM characters ORDER BY id") == characters)
  }

  @Test(arguments: [
    (#"{"data":[{"id":1}],"links":{"next":"u"}}"#, "the next page"),
    (#"{"page":1,"data":[{"id":1}]}{"page":3,"data":[{"id":3}]}"#, "page 2"),
    (#"{"pages":2,"data":[{"id":1}]}{"pages":2,"data":[{"id":1}]}"#, "1 of 2 pages"),
    (#"{"errors":["timeout"],"data":[{"id":1}]}"#, "what a page's errors left out"),
  ])
  func anIncompleteListIsNotTakenForWhole(text: String, missing: String) throws {
    #expect(try database().load(text).pages?.missing == missing)
  }

  @Test(arguments: [[], ["friends.nodes"]])
  func aPartialConnectionOnlyAddsHoweverItIsNamed(relations: [String]) throws {
    let store = try database(#"[{"id":1,"friends":[2],"studios":{"1":{"name":"X"}}}]"#)
    let partial = #"{"page_info":{"has_next_page":true},"nodes":["Y"]}"#
    try store.load(
      #"[{"id":1,"friends":\#(partial),"studios":\#(partial)}]"#,
      options: .init(relations: relations))
    #expect(try store.friends(1) == [2, "Y"])
    #expect(try store.ask { try $0.details(of: 1) }.studios == ["X", "Y"])
  }

  @Test(arguments: ["friends.data", "fields.friends"])
  func aRememberedPathDoesNotHideThePlainKey(path: String) throws {
    let store = try database(
      #"[{"id":1,"friends":{"data":[2]}}]"#, options: .init(relations: ["friends.data"]))
    try store.load(#"[{"id":1,"fields":{"friends":[2]}}]"#, options: .init(relations: [path]))
    try store.load(#"[{"id":5,"fields":{},"friends":[1,2]}]"#)
    #expect(try store.friends(5) == [1, 2])
    try store.load(
      #"[{"id":6,"friends":{"edges":[{"node":{"id":1}}]}},{"id":7,"friendsConnection":{"nodes":[2]}}]"#
    )
    #expect(try [store.friends(6), store.friends(7)] == [[1], [2]])
  }

  @Test(arguments: ["friends", "friendsConnection"])
  func aListDeepInAConnectionIsPointedOut(key: String) throws {
    let text = #"[{"id":1,"\#(key)":{"totalCount":1,"page":{"items":[{"id":2}]}}}]"#
    #expect(try database().refusal(text).says("--relation \(key).page.items"))
    #expect(
      try database(text, options: .init(relations: [key + ".page.items"])).characters.count == 2)
  }

  @Test(
    arguments: [
      (#""totalCount":1"#, [3]), (#""totalCount":2"#, [2, 3]),
      (#""pageInfo":{"hasNextPage":true}"#, [2, 3]), (#""paging":{"next":"u"}"#, [2, 3]),
    ] as [(String, [CharacterID])])
  func aPathDoesNotHideThatAListIsPartial(facts: String, friends: [CharacterID]) throws {
    let store = try database(#"[{"id":1,"friends":[2],"studio":"2"}]"#)
    let list = #"{\#(facts),"users":["3"]}"#
    try store.load(
      #"[{"id":1,"friends":\#(list),"makers":\#(list)}]"#,
      options: .init(studio: "makers.users", relations: ["friends.users"]))
    #expect(try store.friends(1) == friends)
    #expect(try store.ask { try $0.details(of: 1) }.studios == friends.map(\.description))
  }

  @Test func friendsMayOnlyWrapOtherRelations() throws {
    let store = try database(
      #"[{"id":1,"friends":{"close":[2],"work":[3]}},{"id":2,"friends":[1]}]"#,
      options: .init(relations: ["friends.close", "friends.work"]))
    #expect(try store.edges == ["1|close|2|", "1|work|3|", "2|friends|1|"])
  }

  @Test(arguments: [(#""true""#, 1), ("1", 1), (#""False""#, 2), ("null", 2)])
  func directedIsReadHoweverItIsWritten(value: String, edges: Int) throws {
    let text =
      #"{"directed":\#(value),"nodes":[{"id":1},{"id":2}],"links":[{"source":1,"target":2}]}"#
    #expect(try database(text).edges.count == edges)
  }

  @Test func twoUndirectedLinksOfOnePairKeepTheirOwnFields() throws {
    let store = try database(
      #"{"nodes":[{"id":1},{"id":2}],"links":[{"source":1,"target":2,"href":1},{"source":2,"target":1,"href":9}]}"#
    )
    #expect(
      try store.sql("SELECT attributes FROM links ORDER BY 1") == [#"{"href":1}"#, #"{"href":9}"#])
  }

  @Test func whatIsPassedOverIsReported() throws {
    let report = try database().load(
      #"{"nodes":[{"id":1,"name":{"full":"A"}}],"groups":[[{"id":1}]]}"#)
    #expect(report.unreadPaths == ["groups"])
    let studios = #"{"studios":[{"name":"DC","cast":[{"id":2}]}],"results":[{"id":1}]}"#
    #expect(try database().load(studios).unreadPaths == ["studios.cast"])
  }

  @Test(arguments: [ImportOptions(relations: ["a.cast", "b.cast"]), ImportOptions(prefix: "1")])
  func optionsThatWouldCollideAreRefused(options: ImportOptions) throws {
    #expect(try database().refusal("[]", options: options).code == .invalidArgument)
  }
}
