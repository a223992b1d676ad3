import Testing

@testable import CharacterGraph

@Suite struct SafeguardTests {
  private static func people(_ ids: Range<Int>, _ name: String = "P") -> String {
    array(ids) { #"{"id":\#($0),"name":"\#(name)\#($0)"}"# }
  }

  @Test func listPositionsAreNotIDs() throws {
    let text = array(0..<6) { person in
      #"{"id":\#(person),"name":"P\#(person)","friends":\#(Self.people(0..<3, "F\(person)-"))}"#
    }
    #expect(try database().refusal(text).says("--id name", "--force"))
    #expect(try database(text, options: .init(id: "name")).characters.count == 24)
    #expect(try database(text, options: .init(force: true)).characters.count == 6)
  }

  @Test func anotherDataSetDoesNotRenameTheFirst() throws {
    let store = try database(Self.people(0..<20))
    #expect(try store.refusal(Self.people(10..<40, "Q")).says("10 of the 10", "--prefix"))
    #expect(try store.refusal(Self.people(0..<2, "Q")).says("2 of the 2"))
    #expect(try store.load(Self.people(0..<1, "Q")).characters.updated == 1)
    #expect(try store.load(Self.people(1..<20, "Dr P")).characters.updated == 19)
    #expect(
      try database().refusal(Self.people(0..<2), Self.people(0..<2, "Q")).says("2.json", "--kind"))
    #expect(
      try store.load(Self.people(0..<20, "S"), options: .init(force: true)).characters.updated == 20
    )
  }

  @Test func titlesAreNamesToTheRenameGuard() throws {
    func works(_ key: String, _ word: String) -> String {
      array(0..<12) { #"{"id":"w\#($0)","\#(key)":"\#(word)\#($0)"}"# }
    }
    let store = try database(#"{"nodes":\#(array(0..<12) { #"{"id":"w\#($0)"}"# }),"links":[]}"#)
    #expect(try store.load(works("title", "Film")).characters.updated == 12)
    #expect(try store.refusal(works("title", "Book")).says("12 of the 12", "--prefix"))
    #expect(try store.refusal(works("name", "Name")).says("12 of the 12"))
    #expect(try store.load(works("name", "Film")).records == 12)
  }

  @Test func twoPrefixesDoNotMakeOneID() throws {
    let store = try database(#"[{"id":11,"name":"K"}]"#, options: .init(prefix: "s1"))
    #expect(
      try store.refusal(#"[{"id":1}]"#, options: .init(prefix: "s11")).says("s111", "separator"))
    #expect(try store.load(#"[{"id":1}]"#, options: .init(prefix: "s11:")).characters.added == 1)
  }

  @Test(arguments: [#"{"name":"B","url":"/2"}"#, #""/2""#])
  func aRecordAndItsURLAreNotTwoCharacters(reference: String) throws {
    let text = #"[{"id":1,"url":"/1","friends":[\#(reference)]},{"id":2,"url":"/2","name":"B"}]"#
    #expect(try database().refusal(text).says("--id url"))
    #expect(try database(text, options: .init(id: "url")).edges == ["/1|friends|/2|"])
    let apart = try database(text, options: .init(id: "id"))
    #expect(try database(apart.exported()).exported() == apart.exported())
  }

  @Test(arguments: [#"{"id":1,"friends":["B"]}"#, #"{"id":1},{"name":"B"}"#])
  func syncKeepsEveryoneThatASharedNameMayMean(records: String) throws {
    let store = try database(#"[{"id":1},{"id":2,"name":"B"},{"id":3,"name":"B"},{"id":4}]"#)
    let report = try store.load("[\(records)]", options: .init(sync: true))
    #expect(report.examples.ambiguousNames == ["B"])
    #expect(try store.ids(.all) == [1, 2, 3, "B"])
    try store.load(#"[\#(records),{"id":3}]"#, options: .init(sync: true))
    #expect(try store.ids(.all) == [1, 3])
  }

  @Test func syncingAnExportCoversItsOwnPrefixes() throws {
    let store = try database(Self.people(0..<2), options: .init(prefix: "g:"))
    let export = try store.exported()
    try store.load(Self.people(2..<3), options: .init(prefix: "g:"))
    try store.load(Self.people(7..<8))
    try store.load(export, options: .init(sync: true))
    #expect(try store.ids(.all) == ["g:0", "g:1", 7])

    try store.load(Self.people(10..<20))
    let whole = try store.exported()
    try store.load(Self.people(2..<5), options: .init(prefix: "g:"))
    #expect(try store.refusal(whole, options: .init(sync: true)).says("over half", "3 of 5"))
  }

  @Test func anEmptyPageThatSucceededLeavesNothingOut() throws {
    let text = #"{"data":[{"id":1}]}{"success":true,"message":"Here they are","data":[]}"#
    #expect(try database().load(text).pages?.missing == nil)
  }

  @Test func syncRemovesWhatIsNotNamedWithinItsPrefix() throws {
    let store = try database(#"[{"id":1,"friends":[3]},{"id":2},{"id":3,"friends":[1]},{"id":4}]"#)
    try store.load(#"[{"id":3}]"#, options: .init(prefix: "x"))
    let report = try store.load(#"[{"id":1},{"id":2,"friends":[4]}]"#, options: .init(sync: true))
    #expect((report.characters.removed, report.edges.removed) == (1, 2))
    #expect(try store.ids(.all) == [1, 2, 4, "x3"])
    #expect(try store.problems == [])
  }

  @Test(arguments: [
    ("[]", "no records"), (#"[{"id":0},{"id":1},{"id":true}]"#, "skipped"),
    (#"[{"id":0},{"id":7},{"id":8},{"id":9}]"#, "over half"),
    (#"{"next":"u","results":[{"id":0},{"id":1}]}"#, "the next page"),
    (#"{"nextPageToken":"t","results":[{"id":0},{"id":1}]}"#, "the next page"),
    (#"{"value":[{"id":0},{"id":1}],"@odata.nextLink":"u"}"#, "the next page"),
    (#"{"results":[{"id":0},{"id":1}],"metadata":{"total":3}}"#, "1 of 3 records"),
    (#"{"results":[{"id":0},{"id":1}]}{"message":"Slow down","results":null}"#, "errors"),
    (#"{"results":[{"id":0},{"id":1}]}{"status":"OVER_LIMIT","results":[]}"#, "errors"),
  ])
  func syncRefusesWhatLooksLikeAMistake(text: String, reason: String) throws {
    let store = try database(Self.people(0..<3))
    #expect(
      try store.refusal(text, options: .init(sync: true, skipInvalid: true)).says(reason, "--force")
    )
    #expect(
      try store.load(text, options: .init(sync: true, skipInvalid: true, force: true)).characters
        .removed > 0)
  }

  @Test func aDryRunReportsAndChangesNothing() throws {
    let store = try database(Self.people(0..<2))
    let before = try store.exported()
    var planned = try store.load(Self.people(1..<4, "Q"), options: .init(dryRun: true))
    #expect(try store.exported() == before)
    planned.dryRun = false
    #expect(try store.load(Self.people(1..<4, "Q")) == planned)
  }

  @Test(
    arguments: [
      (
        [
          #""pagination":{"currentPage":1,"totalPages":5}"#,
          #""pagination":{"currentPage":4,"totalPages":5}"#,
        ], "pages 2–3 and 5 of 5"
      ),
      ([#""page":0,"total_pages":2"#, #""page":1,"total_pages":2"#], nil),
      ([#""info":{"pages":3}"#], "2 of 3 pages"),
      ([#""count":5,"next":null"#], "4 of 5 records"),
      ([#""offset":0,"total":2,"count":1"#, #""offset":1,"total":2,"count":1"#], nil),
      ([#""pageInfo":{"hasNextPage":false,"hasPreviousPage":true}"#], "the first page"),
      ([#""pageInfo":{"hasNextPage":true}"#, #""pageInfo":{"hasNextPage":false}"#], nil),
      ([#""next_cursor":"a""#, #""next_cursor":"b""#], "the next page"),
      ([#""next_cursor":"a""#, #""next_cursor":0"#], nil),
      ([#""nextPageToken":"a""#, #""kind":"list""#], nil),
      ([#""offset":"itr/rec""#], "the next page"),
      ([#""metadata":{"continue":"x"}"#], "the next page"),
      ([#""isLast":false"#], "the next page"),
      ([#""prevPageToken":"x""#], "the first page"),
      ([#""nextPageToken":"x""#, #""prevPageToken":"x""#], nil),
      ([#""links":{"next":"b"}"#, #""links":{"prev":"a"}"#], nil),
      ([#""paging":{"next":{"after":"b"}}"#, #""kind":"list""#], nil),
      ([#""total":1,"next_offset":1"#], nil),
      ([#""next_offset":1"#], "the next page"),
      ([#""next_cursor":-1,"metadata":{"pages":474}"#], nil),
      ([#""has_more":false,"next_cursor":"a""#], nil),
    ] as [([String], String?)])
  func missingPagesAreReported(facts: [String], missing: String?) throws {
    let text = facts.enumerated().map { #"{"results":[{"id":\#($0)}],\#($1)}"# }.joined()
    let pages = try #require(try database().load(text).pages)
    #expect((pages.read, pages.missing) == (facts.count, missing))
  }

  @Test func aPageGivenTwiceDoesNotStandForAnother() throws {
    let page = #"{"offset":0,"total":2,"results":[{"id":1}]}"#
    #expect(try database().load(page, page).pages?.missing == "1 of 2 records")
  }
}
