import Testing

@testable import CharacterGraph

@Suite struct NameTests {
  @Test func namesMatchFoldedAndKeepTheirFirstSpelling() throws {
    let store = try database(#"[{"name":"Zoë"},{"name":"ZOE\u0308","x":1},{"name":"Zoe"}]"#)
    #expect(try store.characters == ["Zoe|Zoe||", #"Zoë|Zoë||{"x":1}"#])
  }

  @Test func aRecordWithNoIDJoinsItsOnlyNamesake() throws {
    let store = try database(#"[{"id":1,"name":"Ann","x":1}]"#, #"[{"name":"ANN","x":2}]"#)
    #expect(try store.characters == [#"1|Ann||{"x":2}"#])
  }

  @Test func aLaterIDAbsorbsTheName() throws {
    let store = try database(
      #"[{"name":"ann","avatar":"a","x":1,"y":1,"studio":"DC","friends":["Cy"],"allies":["Cy"]}]"#,
      #"[{"id":9,"friends":{"edges":[{"node":{"name":"Ann"},"w":1},{"node":{"id":8}}]}}]"#)
    let report = try store.load(#"[{"id":1,"name":"Ann","x":2,"allies":[]}]"#)
    #expect((report.merges, report.characters.removed) == (1, 1))
    #expect(try store.characters.first == #"1|Ann|a|{"x":2,"y":1}"#)
    #expect(try store.edges == ["1|friends|Cy|", #"9|friends|1|{"w":1}"#, "9|friends|8|"])
    #expect(try store.sql("SELECT * FROM character_studios") == ["1|DC"])
    #expect(try store.problems == [])
  }

  @Test(arguments: [
    (
      #"{"id":9,"friends":{"id":1,"name":"Ann","avatar":"m","x":3}},{"id":1,"y":2}"#,
      #"1|Ann|a|{"x":1,"y":2}"#
    ),
    (#"{"id":1,"name":"Ann","avatar":null,"x":2}"#, #"1|Ann||{"x":2,"y":1}"#),
  ])
  func aMergeLeavesNothingForASecondImportToChange(later: String, merged: String) throws {
    let text = #"[{"name":"Ann","avatar":"a","x":1,"y":1},\#(later)]"#
    let store = try database(text)
    #expect(try store.characters.first == merged)
    #expect(try !store.load(text).hasChanges)
  }

  @Test func aBareStringIsAnIDBeforeItIsAName() throws {
    let store = try database(
      #"[{"id":1,"friends":["Bob","cy"]},{"id":"Bob","name":"Robert"},{"id":2,"name":"Bob"},{"name":"Cy"}]"#
    )
    #expect(try store.friends(1) == ["Bob", "Cy"])
  }

  @Test func aSharedNameWaitsUntilItHasOneBearer() throws {
    let store = try database()
    let report = try store.load(
      #"[{"id":1,"friends":["guard"]},{"id":2,"name":"Guard"},{"id":3,"name":"Guard"}]"#)
    #expect(report.examples.ambiguousNames == ["guard"])
    #expect(try store.friends(1) == ["guard"])
    _ = try store.write(WriteRequest()) { try GraphEditor.edit($0) { try $0.remove(2) } }
    #expect(try store.load("[]").merges == 1)
    #expect(try store.friends(1) == [3])
  }

  @Test func aSavedCharacterIsFoundByTheNextImport() throws {
    let store = try database(#"[{"id":1,"friends":["Bob"]}]"#)
    try store.write(WriteRequest()) {
      try GraphEditor.edit($0) { try $0.save(GraphCharacter(id: 2, name: "BOB")) }
    }
    try store.load("[]")
    #expect(try store.friends(1) == [2])
  }

  @Test func aPrefixKeepsDataSetsApart() throws {
    let text = #"[{"id":1,"name":"Ann","friends":[2,"ann","Bob",{"name":"7"}]}]"#
    let store = try database(text)
    try store.load(text, options: .init(prefix: "b:"))
    #expect(try store.friends("b:1") == ["b:2", "b:1", "b:Bob", "b:name:7"])
    #expect(
      try store.sql("SELECT name FROM characters WHERE id IN ('b:2', 'b:Bob') ORDER BY id") == [
        "", "Bob",
      ])
  }

  @Test func aTitleNamesOnlyTheNameless() throws {
    let store = try database(
      #"[{"id":1,"name":"Ann"},{"id":2,"title":"Old"},{"id":3,"name":"Cy"}]"#)
    try store.load(
      #"[{"id":1,"title":"Queen"},{"id":2,"title":"New"},{"id":3,"name":null,"label":"L"}]"#,
      options: .init(force: true))
    #expect(try store.sql("SELECT name FROM characters ORDER BY id") == ["Ann", "New", "L"])
    try store.load(#"[{"id":1,"friends":[{"id":2,"name":"Bob"}]}]"#)
    #expect(try store.sql("SELECT name FROM characters WHERE id = 2") == ["Bob"])
  }

  @Test func aGuessedURLThatTwoNamesShareIsRefused() throws {
    let text = #"[{"name":"Ann","url":"x"},{"name":"Bob","url":"x"}]"#
    #expect(try database().refusal(text).says("Ann", "Bob", "--id name"))
    #expect(try database(text, options: .init(id: "name")).characters.count == 2)
  }
}
