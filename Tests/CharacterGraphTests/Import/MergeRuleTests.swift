import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct MergeRuleTests {
  @Test func theSampleImports() throws {
    let store = try database()
    let report = try store.load(Project.text("Resources/cartoons.json"))
    #expect(
      [report.records, report.characters.added, report.edges.added, report.studios.added] == [
        3, 3, 6, 3,
      ])
    #expect(try store.friends(1) == [2, 3])
    #expect(
      try store.sql("SELECT * FROM studios ORDER BY position") == [
        "Marvel|0", "Warner Brothers|1", "DC|2",
      ])
  }

  @Test(arguments: [
    ("7", "integer|7"), ("7.0", "integer|7"), ("70e-1", "integer|7"), (#"" 7 ""#, "integer|7"),
    ("-0", "integer|0"), ("1E2", "integer|100"), (#""007""#, "text|007"), (#""7.0""#, "text|7.0"),
    (#""+7""#, "text|+7"), (#""-0""#, "text|-0"), ("9007199254740993", "integer|9007199254740993"),
    ("-9223372036854775808", "integer|-9223372036854775808"),
    ("9223372036854775808", "text|9223372036854775808"), ("1e20", "text|100000000000000000000"),
    (#"{"$oid":"5f3"}"#, "text|5f3"), (#"{"$numberLong":"12"}"#, "integer|12"),
  ])
  func anIDHasOneForm(written: String, stored: String) throws {
    let store = try database(#"[{"id":\#(written),"friends":[\#(written)]}]"#)
    #expect(try store.sql("SELECT typeof(id), id FROM characters") == [stored])
  }

  @Test func textIDsAreComparedByteForByte() throws {
    let store = try database(#"[{"id":"\u00e9"},{"id":"e\u0301"},{"id":"a"},{"id":"A"}]"#)
    #expect(try store.characters.count == 4)
    #expect(CharacterID("\u{e9}") != CharacterID("e\u{301}"))
  }

  @Test func whiteSpaceIsDropped() throws {
    let store = try database(
      #"[{"id":" a\t","name":"\u00a0A ","avatar":" ","studio":" DC\n"},{"id":" ","name":"B"}]"#)
    #expect(try store.characters == ["B|B||", "a|A||"])
    #expect(try store.sql("SELECT * FROM character_studios") == ["a|DC"])
  }

  @Test func aRecordSetsWhatItStates() throws {
    let store = try database(#"[{"id":1,"name":"A","avatar":"a","x":1,"y":2}]"#)
    let report = try store.load(#"[{"id":1,"x":5,"z":0},{"id":1,"avatar":null,"y":null,"z":1.50}]"#)
    #expect(try store.characters == [#"1|A||{"x":5,"y":null,"z":1.50}"#])
    #expect((report.characters.updated, report.repeats) == (1, 1))
  }

  @Test(arguments: [false, true], [false, true])
  func aRecordWinsInAnyOrder(isReversed: Bool, isOneImport: Bool) throws {
    var files = [
      #"[{"id":2,"name":"Robin","avatar":null,"x":null,"friends":[3]}]"#,
      #"[{"id":1,"friends":[{"id":2,"name":"Nightwing","avatar":"n","x":1,"friends":[4]}]}]"#,
    ]
    if isReversed { files.reverse() }
    let store = isOneImport ? try database(files.joined()) : try database(files[0], files[1])
    #expect(try store.characters == ["1|||", #"2|Robin||{"x":null}"#, "3|||", "4|||"])
    #expect(try store.friends(2) == [3])
  }

  @Test func aMentionFillsWhatNothingHasStated() throws {
    let store = try database(
      #"[{"id":1,"friends":[{"id":2,"x":1},{"id":2,"x":2,"name":null,"w":null}]}]"#, #"[{"id":2}]"#,
      #"[{"id":1,"friends":[{"id":2,"x":3,"y":1,"name":"B"},{"id":2,"y":2,"name":"C"}]}]"#,
      options: .with { $0.mapping = [Mapping(records: [.usual()])] })
    #expect(try store.characters.last == #"2|B||{"x":2,"y":1}"#)
  }

  @Test func edgesAreDirectedOrderedAndDistinct() throws {
    let store = try database(#"[{"id":1,"friends":[9,1,7,9],"allies":9}]"#)
    #expect(try store.edges == ["1|allies|9|", "1|friends|9|", "1|friends|1|", "1|friends|7|"])
  }

  @Test func aRecordsListReplacesAndAMentionsAdds() throws {
    let store = try database(
      #"[{"id":0,"friends":[{"id":1,"friends":[3]},{"id":1,"friends":[2,3]}]}]"#)
    #expect(try store.friends(1) == [3, 2])
    let replaced = try store.load(#"[{"id":1,"friends":[4,2]}]"#)
    #expect((replaced.edges.added, replaced.edges.removed) == (1, 1))
    try store.load(#"[{"id":1},{"id":1,"friends":null},{"id":0,"friends":{"id":1,"friends":[5]}}]"#)
    #expect(try store.friends(1) == [4, 2])
    try store.load(#"[{"id":0,"friends":{"id":1,"friends":[5,4]}}]"#, options: .init(append: true))
    #expect(try store.friends(1) == [4, 2, 5])
    #expect(try store.load(#"[{"id":1,"friends":[5,2,4]}]"#).characters.updated == 1)
    try store.load(#"[{"id":1,"friends":[]}]"#)
    #expect(try store.friends(1) == [])
  }

  @Test func aPlaceholderIsFilledLater() throws {
    let store = try database()
    #expect(try store.load(#"[{"id":1,"friends":[2,"x-3"]}]"#).examples.placeholders == [2, "x-3"])
    #expect(try store.characters == ["1|||", "2|||", "x-3|x-3||"])
    try store.load(#"[{"id":2,"name":"B"},{"id":"x-3"}]"#)
    #expect(try store.characters == ["1|||", "2|B||", "x-3|||"])
  }

  @Test func studiosAreDistinctByFoldedName() throws {
    let store = try database(
      #"{"results":[{"id":1,"studios":[{"name":"Café"},"DC","dc"]}],"studios":["CAFE\u0301","Cafe"]}"#,
      #"[{"id":2,"studio":"Cafe","friends":[{"id":1,"studio":"Marvel"}]}]"#)
    #expect(
      try store.ask { try $0.studios() }.map { "\($0.name) \($0.characterCount)" } == [
        "Café 1", "DC 1", "Cafe 1", "Marvel 0",
      ])
  }

  @Test func twoNamesUnderOneIDAreAConflict() throws {
    let text =
      "[{\"id\":1,\"name\":\"Robin\"},\n {\"id\":2,\"friends\":[{\"id\":1,\"name\":\"Nightwing\"},{\"id\":1,\"name\":\"ROBIN\"}]}]"
    let report = try database().load(text)
    let conflict = try #require(report.examples.conflicts.first)
    #expect(report.conflicts == 1)
    #expect(
      "\(conflict.name) \(conflict.place) \(conflict.otherName) \(conflict.otherPlace)"
        == "Robin 1.json:1:2 Nightwing 1.json:2:21")
    #expect(try database().refusal(text, options: .init(strict: true)).says("Robin", "Nightwing"))
  }

  @Test func aRenameAcrossImportsIsNoConflict() throws {
    let store = try database(#"[{"id":1,"name":"Robin"}]"#)
    #expect(
      try store.load(#"[{"id":1,"name":"Nightwing"}]"#, options: .init(strict: true)).conflicts == 0
    )
  }

  @Test func attributesAreKeptExactly() throws {
    let store = try database(
      #"[{"id":1, "n": [1.10, 1e400, 12345678901234567890], /* c */ "s": "\u00e9\u0000\/"}]"#)
    #expect(
      try store.characters == [#"1|||{"n":[1.10,1e400,12345678901234567890],"s":"é\u0000/"}"#])
  }

  @Test func anExactSpellingOfAKeyWins() throws {
    let store = try database(#"[{"_id":"x","id":1,"Avatar-Path":"a","Friends":[2],"friends":[3]}]"#)
    #expect(try store.characters == [#"1||a|{"_id":"x","Friends":[2]}"#, "3|||"])
  }

  @Test func manyChangesToOneCharacterAddUp() throws {
    let store = try database(
      array(0..<3000) {
        #"{"id":1,"k\#($0 % 1000)":\#($0),"friends":{"id":2,"friends":[\#($0 % 70)]}}"#
      })
    let attributes = try store.ask { try $0.attributes(of: 1) }.decode([String: Int].self)
    #expect(
      attributes == Dictionary(uniqueKeysWithValues: (0..<1000).map { ("k\($0)", $0 + 2000) }))
    #expect(try store.friends(2) == (0..<70).map(CharacterID.init))
  }

  @Test func aLargeImportKeepsItsIndexes() throws {
    let store = try database(
      #"[{"id":5,"name":"Early"}]"#,
      array(0..<1500) { #"{"id":\#($0 << 32),"name":"N\#($0)","friends":[5]}"# })
    #expect(try store.problems == [])
    #expect(try store.ids(.friends(of: 5, direction: .incoming)).count == 1500)
  }
}
