import Foundation
import Testing

@testable import CharacterGraph

private let api = "https://example.com/api"

/// Whole imports, by mappings that are guessed and by those that are given.
@Suite struct MappingTests {
  private func table(_ change: (inout ImportOptions) -> Void = { _ in }) -> ImportOptions {
    .with {
      $0.format = .csv
      change(&$0)
    }
  }

  @Test(arguments: [
    ("name,spouse\nAnn,Bo\nBo,None\nCy,Unknown\n", ["Ann|spouse|Bo|"]),
    ("id,name,friends\n1,Ann,2.0\n1,Ann,3\n2,Bo,NA\n3,Cy,[]\n", ["1|friends|2|", "1|friends|3|"]),
    ("name,friends\nAnn,\"['Bo', \"\"O'Cy\"\"]\"\n", ["Ann|friends|Bo|", "Ann|friends|O'Cy|"]),
    ("name,friends\nAnn,None\nNone,\n", ["Ann|friends|None|"]),
    (",Ann,Bo\nAnn,0,4\nBo,,0\n", [#"Ann|friends|Bo|{"weight":4}"#]),
    (
      "book,id,name,father\n1,1,A,2\n1,2,B,\n2,1,C,\n2,2,D,1\n",
      ["1:1|father|1:2|", "2:2|father|2:1|"]
    ),
    (
      "name,scene_id,scene_title,lines\nAnn,1,Dawn,3\nAnn,2,Dusk,4\nBo,1,Dawn,5\n",
      [
        #"Ann|scene|scene:1|{"lines":3}"#, #"Ann|scene|scene:2|{"lines":4}"#,
        #"Bo|scene|scene:1|{"lines":5}"#,
      ]
    ),
    (
      #"[{"id":"a","ties":[{"with":"b","type":"rival","since":3}]},{"id":"b","ties":[{"with":"a","type":"mentor"}]}]"#,
      [#"a|rival|b|{"since":3}"#, "b|mentor|a|"]
    ),
    (
      #"[{"id":"a","parents":[{"id":"b","type":"blood"}]},{"id":"b"}]"#,
      [#"a|parents|b|{"type":"blood"}"#]
    ),
    (
      #"[{"id":"a","relaciones":[{"con":"b","tipo":"rival"}]},{"id":"b"}]"#, ["a|rival|b|"]
    ),
    (
      #"{"nodes":["A","B"],"links":[{"source":"A","target":"B","type":"father"},{"source":"A","target":"B","type":"ally"}]}"#,
      ["A|ally|B|", "A|father|B|", "B|ally|A|"]
    ),
    (
      #"{"directed":false,"nodes":["A","B"],"links":[{"source":"A","target":"B","type":"father"}]}"#,
      ["A|father|B|", "B|father|A|"]
    ),
    (
      #"{"people":[{"id":1},{"id":2}],"child_links":[{"from":1,"to":2}],"rival_links":[{"from":2,"to":1}]}"#,
      ["1|child|2|", "2|rival|1|"]
    ),
    (
      "Ann,Bo,Cy\nBo,Cy\nCy,Ann,Bo\n",
      [
        "Ann|friends|Bo|", "Ann|friends|Cy|", "Bo|friends|Cy|", "Cy|friends|Ann|", "Cy|friends|Bo|",
      ]
    ),
    ("name,Ally 1,Ally 2\nAnn,Bo,Cy\nBo,,\n", ["Ann|allies|Bo|", "Ann|allies|Cy|"]),
    (
      "scene,cast\n1,Ann; Bo\n2,Ann\n",
      ["scene:1|cast|Ann|", "scene:1|cast|Bo|", "scene:2|cast|Ann|"]
    ),
    ("Bo,Ann,who\n4,0,Ann\n0,0,Bo\n", [#"Ann|friends|Bo|{"weight":4}"#]),
    (",Ann,Bo\nAnn,0,4\nBo,0,0\nTotal,0,4\n", [#"Ann|friends|Bo|{"weight":4}"#]),
    ("id,name,boss\n１,Ann,\n2,Bo,１\n", ["2|boss|1|"]),
    (
      ",Ann,Bo,Total,Note\nAnn,０,\"1,200\",9,new\nBo,NA,0,0,\n",
      [#"Ann|friends|Bo|{"weight":1200}"#]
    ),
    (#"[{"name":"A","relations":{"B":"son"}},{"name":"B"}]"#, ["A|son|B|"]),
    (#"{"A":{"B":2},"B":{"A":1}}"#, [#"A|friends|B|{"weight":2}"#, #"B|friends|A|{"weight":1}"#]),
    (#"{"nodes":["A","B"],"links":[["A","B"]],"directed":true}"#, ["A|friends|B|"]),
    (
      #"{"data":[{"name":"A"},{"name":"B"}],"links":[{"source":1,"target":0}],"directed":true}"#,
      ["B|friends|A|"]
    ),
    (
      #"[{"id":1,"friends":[{"id":3,"since":1}]},{"id":2,"friends":[{"id":3,"since":2}]}]"#,
      [#"1|friends|3|{"since":1}"#, #"2|friends|3|{"since":2}"#]
    ),
    (
      #"{"name":"A","born":1,"children":[{"name":"B","children":[{"name":"A","born":3}]}]}"#,
      ["A|children|B|", "B|children|A (2)|"]
    ),
  ])
  func aKeptMappingAndASecondImportGiveTheSameGraph(text: String, edges: [String]) throws {
    let options = text.hasPrefix("[") || text.hasPrefix("{") ? ImportOptions() : table()
    let store = try database()
    let report = try store.load(text, options: options)
    #expect(try store.edges == edges)
    #expect(try !store.load(text, options: options).hasChanges)
    let kept = try JSONDecoder().decode([Mapping].self, from: JSONEncoder().encode(report.mapping))
    #expect(kept == report.mapping)
    let copy = try database(text, options: .with { $0.mapping = kept })
    #expect(try (copy.nodes, copy.characters, copy.edges) == (store.nodes, store.characters, edges))
  }

  @Test func aGuessKeepsItsFieldAndStaysAGuess() throws {
    let store = try database(#"[{"id":1,"name":"A","boss":"B"},{"id":2,"name":"B"}]"#)
    #expect(try store.characters.first == #"1|A||{"boss":"B"}"#)
    #expect(try store.load(#"[{"id":1,"boss":"Nobody"}]"#).unmatchedGuesses == 1)
    #expect(try (store.characters.count, store.edges) == (2, []))
    try store.load(#"[{"id":1,"boss":"Nobody"}]"#, options: .init(relations: ["boss"]))
    #expect(try store.edges == ["1|boss|Nobody|"])
  }

  @Test func aKeptMappingReadsRowsThatCameLater() throws {
    let store = try database()
    let kept = try store.load("name,age,boss\nAnn,3,Bo\nBo,4,\n", options: table()).mapping
    try store.load(
      "name,age,boss\nAnn,3,Bo\nBo,4,\nCy,NA,Ann\nAnn,9,\n", options: .with { $0.mapping = kept })
    #expect(try store.sql("SELECT id FROM nodes ORDER BY 1") == ["Ann", "Ann (2)", "Bo", "Cy"])
    #expect(try store.edges == ["Ann|boss|Bo|", "Cy|boss|Ann|"])
  }

  @Test func aMappingWithNoUsualKeysGuessesNothing() throws {
    var records = Mapping.Records()
    (records.id, records.name) = ("code", ["label"])
    records.relations = [.init(name: "seat", path: "hall", kind: "hall")]
    let fields = #""id":9,"name":"N","image":"i","studio":"S","friends":[1],"source":1,"target":2"#
    let store = try database(
      #"[{"code":1,"label":"L","hall":4,\#(fields)}]"#,
      options: .with { $0.mapping = [Mapping(records: [records])] })
    #expect(try store.characters == ["1|L||{\(fields)}"])
    #expect(try store.edges == ["1|seat|hall:4|"])
  }

  @Test func namesakesStayApartUnlessTheNameIsTheID() throws {
    let text = #"[{"name":"Jo","born":1},{"name":"jo","born":2},{"name":"Jo","born":1,"x":1}]"#
    #expect(
      try database(text).characters == [#"Jo|Jo||{"born":1,"x":1}"#, #"Jo (2)|jo||{"born":2}"#])
    #expect(try database(text, options: .init(id: "name")).characters.count == 1)
  }

  @Test func aCollectionThatWasTakenForTheCharactersGetsItsKindBack() throws {
    let store = try database(#"[{"id":1,"name":"Oslo","url":"\#(api)/places/1"}]"#)
    try store.load(#"[{"id":1,"name":"Ann","url":"\#(api)/people/1","home":"\#(api)/places/1"}]"#)
    #expect(try store.nodes == ["1|character|Ann", "places:1|places|Oslo"])
    #expect(try store.edges == ["1|home|places:1|"])
  }

  @Test func aTypeNameAloneMakesNoOtherKindOfFriends() throws {
    let friend = #"{"id":2,"name":"R2","__typename":"Droid"}"#
    let ship = #"{"id":1,"name":"Gull","__typename":"Ship"}"#
    let store = try database(
      #"[{"id":1,"name":"Ann","__typename":"Human","friends":[\#(friend)],"ship":\#(ship)}]"#)
    #expect(try store.nodes == ["1|character|Ann", "2|character|R2", "ship:1|ship|Gull"])
  }

  @Test func theRestOfALargeInputMayProveItsIDWrong() throws {
    let text = array(0..<200) { #"{"id":\#($0 % 100),"name":"P\#($0)"}"# }
    let options = ImportOptions.with { $0.profileSize = 1000 }
    #expect(try database().refusal(text, options: options).says("not unique", "--id"))
  }

  @Test func linksBeyondTheProfileAreReadOrRefused() throws {
    let (nodes, link) = (array(0..<200) { #"{"id":\#($0)}"# }, #"[{"source":1,"target":2}]"#)
    let options = ImportOptions.with { $0.profileSize = 1000 }
    #expect(
      try database(#"{"nodes":\#(nodes),"edges":\#(link)}"#, options: options).edges.count == 2)
    let fromOne = array(1..<200) { #"{"id":\#($0)}"# }
    #expect(
      try database().refusal(#"{"nodes":\#(fromOne),"links":[[0,1]]}"#, options: options).says(
        "--ends index"))
    #expect(
      try database().refusal(#"{"results":\#(nodes),"ties":\#(link)}"#, options: options).says(
        "--records ties"))
  }

  @Test(arguments: [
    ("id,gold\n1,\"1,200\"\n2,NA\nTotal,\"1,200\"\n", [#"1|||{"gold":1200}"#, "2|||"]),
    ("id;gold\n1;1.200\n2;2,5\n", [#"1|||{"gold":1200}"#, #"2|||{"gold":2.5}"#]),
    ("id;gold\n1;1.200\n2;2.5\n", [#"1|||{"gold":1.200}"#, #"2|||{"gold":2.5}"#]),
    ("id,gold\n１２,１．５\n2,7\n", [#"2|||{"gold":7}"#, #"12|||{"gold":1.5}"#]),
    ("id,note\n1,NA\n2,hi\n", [#"1|||{"note":"NA"}"#, #"2|||{"note":"hi"}"#]),
    ("id\tsays\n1\t\"so\n2\tit\"\n", [#"1|||{"says":"\"so"}"#, #"2|||{"says":"it\""}"#]),
    ("id,,\n1,,\n2,,x\n", ["1|||", #"2|||{"column 3":"x"}"#]),
  ])
  func cellsAreReadByColumn(text: String, characters: [String]) throws {
    #expect(try database(text, options: table()).characters == characters)
  }

  @Test func aListOfNamesIsACastAndRowsOfCellsAreNone() throws {
    #expect(try database(#"["Ann","Bo"]"#).characters == ["Ann|Ann||", "Bo|Bo||"])
    for text in [#"[["name","a","b","c"],["Ann","x","y","z"]]"#, #"[{"name":"Ann"},"Bo"]"#] {
      #expect(try database().refusal(text).says("a record is an object"))
    }
  }

  @Test func aTreeOfBareNumbersIsReadToItsLeaves() throws {
    let text = #"[{"id":1,"heirs":[{"id":2,"heirs":[{"id":3,"heirs":[]}]}]}]"#
    #expect(try database(text).edges == ["1|heirs|2|", "2|heirs|3|"])
  }

  @Test func oneMisspeltNameDoesNotLeaveTheEndsNameless() throws {
    let rows = (1...30).map { "\($0),P\($0),\($0 + 100),C\($0)\n" }.joined() + "1,P1.,200,D\n"
    let store = try database("parent_id,parent_name,child_id,child_name\n" + rows, options: table())
    #expect(try store.sql("SELECT name FROM characters WHERE id = 2") == ["P2"])
  }

  @Test func anEncodingIsConverted() throws {
    let (store, bytes) = (try database(), Array("name\nZo".utf8) + [0xEB])
    try store.load([bytes], options: table { $0.encoding = "windows-1252" })
    #expect(try store.characters == ["Zoë|Zoë||"])
    #expect(
      try store.refusal("name\n", options: table { $0.encoding = "nonesuch" }).says("iconv -l"))
  }

  @Test func aUUIDIsOneIDInEitherCase() throws {
    let uuid = "6F1C2B3A-AAAA-4BBB-8CCC-0123456789AB"
    let store = try database(
      #"[{"id":"\#(uuid)"}]"#, #"[{"id":1,"friends":["\#(uuid.lowercased())"]}]"#)
    #expect(try store.edges == ["1|friends|\(uuid)|"])
  }

  @Test func aRepeatedKeyIsAnErrorOnlyWhereItMatters() throws {
    let store = try database()
    #expect(try store.load(#"[{"id":1,"x":1,"x":2}]"#).repeatedKeys == ["x"])
    #expect(try store.characters == [#"1|||{"x":2}"#])
    #expect(try store.refusal(#"[{"id":1,"friends":[1],"friends":[2]}]"#).says("twice"))
  }

  @Test func followingTheAdviceLosesNoGuess() throws {
    let text =
      #"[{"id":1,"name":"A","boss":2,"wife":"Z","shows":[{"id":1,"name":"S"}]},{"id":2,"name":"B"}]"#
    let store = try database()
    let report = try store.load(text)
    #expect(report.leftFields.map(\.reason) == [.namesOfNoRecords, .otherThings])
    #expect(report.remedies == [Setting(.relations, "shows=show"), Setting(.allRelations)])
    let advised = ImportOptions.with { ($0.relations, $0.allRelations) = (["shows=show"], true) }
    #expect(try database(text, options: advised).edges == ["1|boss|2|", "1|shows|show:1|"])
    let lists = #"{"oak":[{"name":"A"}],"elm":[{"name":"B"}]}"#
    #expect(try database().load(lists, options: .init(records: "oak,elm")).records == 2)
  }
}
