import TestSupport
import Testing

@testable import CharacterGraph

private let api = "https://example.com/api"
private let inferring = ImportOptions.with { $0.allRelations = true }
private func kind(_ kind: NodeKind) -> ImportOptions { .with { $0.kind = kind } }

@Suite struct KindTests {
  private let people = """
    [{"id":1,"name":"Ann","url":"\(api)/people/1/","films":["\(api)/films/1"],
      "home":{"name":"Oslo","url":"\(api)/places/1"},"site":"https://example.org/a/1"},
     {"id":2,"name":"Bo","url":"\(api)/people/2/","films":[],"home":{"name":"?","url":""}}]
    """
  private let films =
    #"[{"id":1,"title":"Dawn","url":"\#(api)/films/1/","cast":["http://example.com/api/people/2"]}]"#

  @Test func eachKindCountsItsOwnIDs() throws {
    let store = try database(
      #"[{"id":1,"name":"Ann","house":1}]"#, options: .init(relations: ["house=House"]))
    let report = try store.load(#"[{"id":1,"name":"Oak","allies":[2]}]"#, options: kind("house"))
    try store.load(#"[{"id":2,"name":"Oak","house":"Oak"}]"#)
    #expect(
      try store.nodes == [
        "1|character|Ann", "2|character|Oak", "house:1|house|Oak", "house:2|house|",
      ])
    #expect(try store.edges == ["1|house|house:1|", "2|house|house:1|", "house:1|allies|house:2|"])
    #expect(report.characters == .init())
    #expect(report.kinds == ["house": .init(added: 1, updated: 1)])
  }

  @Test func referencesBecomeRelationsAndTheRestStays() throws {
    let store = try database(people, films, options: inferring)
    #expect(try store.edges == ["1|films|films:1|", "1|home|\(api)/places/1|", "films:1|cast|2|"])
    #expect(try store.nodes.suffix(2) == ["films:1|films|Dawn", "\(api)/places/1|places|Oslo"])
    let fields = try store.ask { try $0.attributes(of: 1).fields.map(\.key) }
    #expect(fields == ["url", "site"])
    #expect(try store.ask { try $0.character(matching: "http://example.com/api/people/1") }.id == 1)
    #expect(try !store.load(people, films, options: inferring).hasChanges)
  }

  @Test func theStoreRemembersCollectionsAndRelations() throws {
    let store = try database(people, options: inferring)
    try store.load(films)
    try store.load(#"[{"id":1,"url":"\#(api)/people/1/","films":[],"home":"at sea"}]"#)
    #expect(try store.edges == ["1|home|\(api)/places/1|", "films:1|cast|2|"])
    #expect(try store.nodes.contains("films:1|films|Dawn"))
    #expect(try store.ask { try $0.attributes(of: 1).fields.contains { $0 == ("home", "at sea") } })
  }

  @Test(arguments: [true, false])
  func theFirstCollectionIsTheCharactersUnlessThereAreOthers(refersToPeople: Bool) throws {
    let owner = refersToPeople ? #","owner":"\#(api)/people/1""# : ""
    let text = array(1...2) {
      #"{"id":\#($0),"url":"\#(api)/cats/\#($0)","friends":[1]\#($0 == 2 ? owner : "")}"#
    }
    let store = try database()
    let report = try store.load(text, options: inferring)
    #expect(report.takenForCharacters == (refersToPeople ? nil : "cats"))
    #expect(try store.friends(refersToPeople ? "cats:2" : 2) == [refersToPeople ? "cats:1" : 1])
    #expect(try !store.load(text, options: inferring).hasChanges)
    #expect(try store.problems == [])
  }

  @Test func anAddressThatTwoRecordsBearIsNoAlias() throws {
    let store = try database(
      array(1...2) {
        #"{"id":\#($0),"name":"P\#($0)","url":"https://acme.com","friends":["https://acme.com"]}"#
      })
    #expect(try store.friends(1) == ["https://acme.com"])
    #expect(try store.sql("SELECT * FROM aliases") == [])
  }

  @Test func aliasesHoldWithinOnePrefixAndFollowTheRecord() throws {
    let store = try database(#"[{"id":1,"url":"\#(api)/a/1"}]"#)
    try store.load(#"[{"id":2,"friends":["\#(api)/a/1"]}]"#, options: .init(prefix: "p:"))
    #expect(try store.friends("p:2") == [CharacterID("p:\(api)/a/1")])
    try store.load(#"[{"id":1,"url":"\#(api)/a/9/"}]"#)
    #expect(try store.sql("SELECT * FROM aliases") == ["\(api)/a/9/|1"])
  }

  @Test func aSyncCoversOnlyTheKindsOfTheMainList() throws {
    func page(_ ids: [Int], house: Int) -> String {
      let records = array(ids) { #"{"type":"people","id":\#($0),"attributes":{"name":"P\#($0)"}}"# }
      return #"{"included":[{"type":"house","id":\#(house),"attributes":{}}],"data":\#(records)}"#
    }
    let store = try database(page([1, 2, 3], house: 1), options: inferring)
    try store.load(
      page([1, 2], house: 2), options: .with { ($0.allRelations, $0.sync) = (true, true) })
    #expect(
      try store.nodes == ["1|character|P1", "2|character|P2", "house:1|house|", "house:2|house|"])
  }

  @Test(arguments: [
    (
      #"{"id":1,"name":"Ann","__typename":"Human"}"#, #"{"id":1,"name":"R2","__typename":"Droid"}"#,
      "droid"
    ),
    (#"{"id":1,"url":"\#(api)/cats/a"}"#, #"{"id":1,"url":"\#(api)/films/a"}"#, "films"),
  ])
  func twoThingsUnderOneIDAreRefusedWithTheWayToPartThem(
    first: String, second: String, other: String
  ) throws {
    let store = try database(first)
    #expect(try store.refusal(second).says("two things", "--kind \(other)"))
    try store.load(second, options: kind(NodeKind(other)))
    #expect(try database().refusal("[\(first),\(second)]").says("--all-relations"))
    #expect(try database("[\(first),\(second)]", options: inferring).nodes == store.nodes)
    #expect(try database(first, second, options: .init(force: true)).nodes.count == 1)
  }

  @Test func theSameNameMakesThemOneThing() throws {
    let store = try database(
      #"{"id":1,"name":"Ann","__typename":"Human"}"#, #"{"id":1,"name":"ann","__typename":"Hero"}"#)
    #expect(try store.nodes == ["1|character|ann"])
  }

  @Test func mentionsThatNeverBearTheirRecordsNamesAreAnotherKind() throws {
    let text = array(1...2) {
      #"{"id":\#($0),"name":"P\#($0)","shows":[{"id":\#($0),"name":"S\#($0)"}]}"#
    }
    #expect(
      try database().refusal(text, options: .init(relations: ["shows"])).says(
        "--relation shows=show"))
  }

  @Test(arguments: 0..<20)
  func anyOrderOfTheSameFilesGivesTheSameGraph(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let collections = ["people", "films", "places"]
    func reference() -> String {
      let address =
        "\(random.pick(["http", "https"]))://example.com/\(random.pick(collections))/\(random.number(1...4))"
      return "\"\(address)\(random.pick(["", "/"]))\""
    }
    let files = collections.map { collection in
      let hasIDs = random.chance(0.7)
      return array(1...4) { id in
        let lists = ["x", "y"].map {
          #""\#($0)":\#(array(0..<random.number(0...3)) { _ in reference() })"#
        }
        let own =
          #""url":"https://example.com/\#(collection)/\#(id)","by":"https://example.com/people/1""#
        return
          #"{\#(hasIDs ? #""id":\#(id),"# : "")"name":"\#(collection) \#(id)",\#(own),\#(lists.joined(separator: ","))}"#
      }
    }
    let expected = try database(files.joined(), options: inferring)
    #expect(try expected.nodes.count == 12)
    let store = try database()
    for file in files.shuffled(using: &random) { try store.load(file, options: inferring) }
    for view in ["nodes", "aliases", "edges"] {
      let columns = view == "edges" ? "source_id, relation, target_id" : "*"
      #expect(
        try store.sql("SELECT \(columns) FROM \(view)").sorted()
          == expected.sql("SELECT \(columns) FROM \(view)").sorted())
    }
    #expect(try store.problems == [])
    #expect(try database(store.exported()).exported() == store.exported())
  }
}
