import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

private let ann = #"{"id":1,"name":"Ann"}"#
private let bob = #"{"id":2,"name":"Bob"}"#

@Suite struct ShapeTests {
  @Test(arguments: [
    ("[\(ann),\(bob)]", "."),
    ("\(ann)\r\n\r\n\(bob)\r\n", "."),
    ("\u{FEFF}[\(ann)]\u{FEFF}[\(bob)]", "."),
    ("// note\n[\(ann), /* and */ \(bob),]", "."),
    (#"{"1":{"name":"Ann"},"2":{"name":"Bob"}}"#, "."),
    (#"{"Results":[\#(ann),\#(bob)],"locations":[{"id":9}]}"#, "Results"),
    (#"{"results":[\#(ann)]}{"results":null}{"results":[\#(bob)]}"#, "results"),
    (#"[{"results":[\#(ann)]},{"results":[\#(bob)]}]"#, "results"),
    (#"{"id":"request-7","result":[\#(ann),\#(bob)]}"#, "result"),
    (#"{"meals":null}{"meals":[\#(ann),\#(bob)]}"#, "meals"),
    (#"{"code":200,"data":{"total":2,"results":[\#(ann),\#(bob)]}}"#, "data.results"),
    (#"{"data":{"hero":\#(ann)}}{"data":{"hero":\#(bob)}}"#, "data.hero"),
    (
      #"{"data":{"all":{"edges":[{"cursor":"a","node":\#(ann)},null,{"node":\#(bob)}]}}}"#,
      "data.all.edges.node"
    ),
    (#"{"all":{"edges":[{"node":\#(ann)}],"nodes":[\#(ann),\#(bob)]}}"#, "all.nodes"),
    (#"{"byID":{"ann":\#(ann),"bob":\#(bob)}}"#, "byID"),
  ])
  func theRecordsAreFound(text: String, path: String) throws {
    for chunkSize in [1, 4096] {
      var options = ImportOptions()
      options.chunkSize = chunkSize
      let store = try database()
      #expect(try store.load(text, options: options).keys.records == [path])
      #expect(try store.characters == ["1|Ann||", "2|Bob||"])
    }
  }

  @Test(arguments: [String.Encoding.utf16, .utf16BigEndian, .utf32LittleEndian])
  func otherUnicodeEncodingsAreRead(encoding: String.Encoding) throws {
    let store = try database()
    try store.load([Array(try #require(#"[{"id":1,"name":"Zoë 🐒"}]"#.data(using: encoding)))])
    #expect(try store.characters == ["1|Zoë 🐒||"])
  }

  @Test(arguments: ["[]", #"{"results":[]}"#, #"{"meals":null}"#, #"{"data":{"hero":null}}"#])
  func anEmptyListIsNoRecords(text: String) throws {
    #expect(try database().load(text).records == 0)
  }

  @Test(arguments: [
    (#"{"heroes":[\#(ann)],"villains":[\#(bob)]}"#, "--records heroes or --records villains"),
    (#"{"title":"Export","people":[\#(ann)]}"#, "--records people"),
    (#"{"error":"rate limit","data":null}"#, "rate limit"),
    (#"{"error":{"name":"NotFound"}}"#, "NotFound"),
    (#"{"login":"ann","company":null}"#, "login and company"),
    (#"{"rows":[{"a":1,"b":2}]}"#, "--records rows"),
    ("{}", "no records"), ("7", "no records"),
    (#"{"results":[\#(ann)]}{"message":"Too Many Requests"}"#, "another shape"),
    (#"[\#(ann)]{"message":"Too Many Requests"}"#, "another shape"),
    (#"{"people":[\#(ann)]}{"people":[],"pets":[\#(bob)]}"#, "people or pets"),
    (#"{"meta":{"title":"T"},"a":[{"x":1}],"b":[{"x":1}]}"#, "meta, a or b"),
    (#"{"chargraph":2,"results":[]}"#, "newer"),
  ])
  func anUnclearShapeIsRefused(text: String, hint: String) throws {
    let error = try database().refusal(text)
    #expect(error.code == .unclearShape)
    #expect(error.says(hint), "\(error)")
  }

  @Test(arguments: [
    (#"{"people":[\#(ann)],PAD,"pets":[\#(bob)]}"#, "people or pets"),
    (#"{"characters":[\#(ann)],PAD,"results":[\#(bob)]}"#, "characters or results"),
    (#"{"friends":[\#(ann)],PAD,"id":2}"#, "friends or ."),
    (#"{"id":2,PAD,"people":[\#(ann)]}"#, "--records people"),
    (#"{"extra":null,PAD,"people":[\#(ann)]}"#, "--records people"),
  ])
  func aRivalBeyondTheProfileIsRefused(text: String, hint: String) throws {
    let padding = "\"pad\":[\"" + String(repeating: "x", count: 2000) + "\"]"
    let error = try database().refusal(
      text.replacingOccurrences(of: "PAD", with: padding), options: .with { $0.profileSize = 1000 })
    #expect(error.says(hint), "\(error)")
  }

  @Test func anErrorPageAmongLinesIsNoCharacter() throws {
    #expect(
      try database().refusal(ann + #"{"title":"Too Many Requests","status":429}"#).says(
        "error page"))
  }

  @Test(arguments: [
    (#"{"a":[\#(ann)],"B_c":[\#(bob)]}"#, "bc"),
    (#"{"films":[{"cast":[\#(bob)]},{"cast":[]}]}"#, "films[].cast"),
    (#"{"a.b":{"c":\#(bob)}}"#, "a.b.c"),
    (#"{"x":{"2":{"name":"Bob"}}}"#, "x"),
    (bob, "."),
  ])
  func theRecordsOptionOverrides(text: String, path: String) throws {
    #expect(try database(text, options: .init(records: path)).characters == ["2|Bob||"])
  }

  @Test func aWrongRecordsOptionIsRefused() throws {
    let text = #"{"data":{"count":1,"people":[\#(ann)]}}"#
    #expect(try database().refusal(text, options: .init(records: "dta")).says("no records at dta"))
    #expect(
      try database().refusal(text, options: .init(records: "data")).says("--records data.people"))
  }

  @Test(arguments: [
    (#"{"uuid":"u","fullName":"A","imageUrl":"i","url":"w"}"#, #"u|A|i|{"url":"w"}"#),
    (
      #"{"url":"w","character_name":"A","image":{"s":1},"thumbnail":"t"}"#,
      #"w|A|t|{"image":{"s":1}}"#
    ),
    (#"{"pk":3,"title":"T"}"#, #"3|T||{"title":"T"}"#),
    (#"{"idDrink":"4","strDrink":"D","strDrinkThumb":"t"}"#, "4|D|t|"),
    (#"{"id":5,"name":{"first":"A"}}"#, #"5|||{"name":{"first":"A"}}"#),
    (#"{"name":1984}"#, "name:1984|1984||"),
  ])
  func keysAreGuessed(record: String, stored: String) throws {
    #expect(try database("[\(record)]").characters == [stored])
  }

  @Test func optionsNameKeysAndPaths() throws {
    let store = try database()
    let options = ImportOptions(
      id: "meta.no", name: ["first", "last"], avatar: "pics.src", studio: "maker.name",
      relations: ["links.siblings.data", "nobody"])
    let report = try store.load(
      #"[{"meta":{"no":1},"first":"A","last":"B","pics":[{"src":"p"}],"maker":{"name":"DC"},"links":{"siblings":{"data":[2]}}}]"#,
      options: options)
    #expect(try store.sql("SELECT id, name, avatar_path FROM characters") == ["1|A B|p", "2||"])
    #expect(try store.sql("SELECT * FROM character_studios") == ["1|DC"])
    #expect(report.unmatchedOptions == [Setting(.relations, "nobody")])
    try store.load(#"[{"id":2,"links":{"siblings":{"data":[1]}}}]"#)
    #expect(try store.edges == ["1|siblings|2|", "2|siblings|1|"])
    #expect(try store.refusal("[\(ann)]", options: .init(id: "idd")).says("--id"))
  }

  @Test func aRelationIsRememberedAndReplacesItsAttribute() throws {
    let store = try database(#"[{"id":1,"Siblings":[2],"x":1}]"#)
    try store.load(#"[{"id":1,"siblings":[2]}]"#, options: .init(relations: ["siblings"]))
    try store.load(#"[{"id":2,"SIBLINGS":1}]"#)
    #expect(try store.characters == [#"1|||{"x":1}"#, "2|||"])
    #expect(try store.edges == ["1|siblings|2|", "2|siblings|1|"])
  }

  @Test(arguments: [
    (#"{"edges":[{"cursor":"c","since":1,"node":{"id":3}}]}"#, [#"3|{"since":1}"#]),
    (#"{"totalCount":1,"nodes":[{"id":3}]}"#, ["3|"]),
    (#"{"totalCount":1,"friends":[{"id":3}]}"#, ["3|"]),
    (#"{"edges":[]}"#, []),
    (#"{"totalCount":9,"nodes":[{"id":3}]}"#, ["2|", "3|"]),
    (#"{"pageInfo":{"hasPreviousPage":true},"nodes":[{"id":3}]}"#, ["2|", "3|"]),
    (#"{"totalCount":9}"#, ["2|"]),
    (#"{"edges":[{"cursor":"c"}]}"#, ["2|"]),
  ])
  func aConnectionReplacesOnlyWhenItIsWhole(connection: String, edges: [String]) throws {
    let store = try database(
      #"[{"id":1,"friends":[2]}]"#, #"[{"id":1,"friendsConnection":\#(connection)}]"#)
    #expect(try store.edges == edges.map { "1|friends|" + $0 })
  }

  @Test(arguments: [
    (
      #"{"nodes":[{"id":"a"},{"id":"b"}],"links":[{"source":"a","target":"b","w":2}]}"#,
      [#"a|b|{"w":2}"#, #"b|a|{"w":2}"#]
    ),
    (#"{"edges":[{"from":7,"to":8}],"nodes":[{"id":8},{"id":7}],"directed":true}"#, ["7|8|"]),
    (
      #"{"directed":true,"nodes":[{"name":"a"},null,{"name":"b"}],"links":[{"source":2,"target":0}]}"#,
      ["b|a|"]
    ),
    (
      #"{"directed":true,"nodes":[{"id":"a"},{"id":"b"}],"links":[{"source":1,"target":{"id":"a"}}]}"#,
      ["b|a|"]
    ),
    (#"{"graph":{"nodes":[{"id":1}],"links":[{"source":1,"target":1}]}}"#, ["1|1|"]),
  ])
  func linksBecomeEdges(text: String, edges: [String]) throws {
    #expect(
      try database(text).sql("SELECT source_id, target_id, attributes FROM edges ORDER BY 1")
        == edges)
  }

  @Test func aNodeLinkGraphLeavesListsAloneAndChecksItsEnds() throws {
    let store = try database(
      #"[{"id":"a","friends":["b"]}]"#, #"{"nodes":[{"id":"a"}],"links":[]}"#)
    #expect(try store.edges == ["a|friends|b|"])
    #expect(try store.characters.first == "a|a||")
    #expect(
      try store.refusal(#"{"nodes":[{"name":"a"}],"links":[{"source":0,"target":1}]}"#).says(
        "index"))
    let numbered =
      #"{"nodes":[{"id":1,"name":"a"},{"id":0,"name":"b"}],"links":[{"source":0,"target":1}]}"#
    #expect(try store.refusal(numbered, options: .init(id: "name")).says("--id"))
  }

  @Test func numberedKeysPairUpByNumber() throws {
    let record =
      #"[{"id":1,"part10":"Salt","part2":"Egg","part3":" ","part4":"egg","qty2":"two","qty3":"x","qty10":""}]"#
    let store = try database(
      record, options: .init(numberedKeys: [.init(relation: "parts", prefixes: ["part", "qty"])]))
    #expect(try store.edges == [#"1|parts|Egg|{"qty":"two"}"#, "1|parts|Salt|"])
    #expect(try store.characters[0].contains(#""part4":"egg""#))
    #expect(
      try !database(Project.text("Resources/meals.json")).sql(
        "SELECT 1 FROM edges WHERE relation = 'ingredients'"
      ).isEmpty)
  }

  @Test(
    .enabled(if: Project.hasSharedData),
    arguments: [
      ("got-characters", 389, 762), ("iceandfire-characters", 2134, 498),
      ("miserables-id", 77, 508),
      ("miserables-d3-index", 77, 507), ("graphql-friendsconnection", 4, 3),
    ])
  func publicFilesImportWithNoOptions(name: String, characters: Int, edges: Int) throws {
    let data = try Data(
      contentsOf: Project.sharedData.appendingPathComponent("public/\(name).json"))
    let report = try database().load([Array(data)])
    #expect((report.characters.added, report.edges.added) == (characters, edges))
  }
}
