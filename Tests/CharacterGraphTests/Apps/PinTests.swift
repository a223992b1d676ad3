import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct PinTests {
  private static let cast = """
    [{"id":1,"name":"Ann","age":30,"home":{"city":"Olso","zip":1},"friends":[3,4,2]},
     {"id":2,"name":"Bo","city":null,"avatar":null,"friends":[1,3]},
     {"id":3,"name":"Robert","city":"Rome","avatar":"r.png","studio":"DC","friends":[4,2]},
     {"id":4,"name":"Cy","friends":["Robert","Ann"]},
     {"name":"Dee","friends":[1]},{"name":"Eve","age":5,"friends":["Dee"]}]
    """

  /// The graph and its pins are as they were, and not a row was written.
  private func expectNoChange(
    _ store: MemoryDatabase, from json: String, _ options: ImportOptions = .init(sync: true),
    sourceLocation: SourceLocation = #_sourceLocation
  ) throws {
    let (before, writes) = (try store.exported(), try store.sql("SELECT total_changes()"))
    let report = try store.load(json, options: options)
    #expect(!report.hasChanges, sourceLocation: sourceLocation)
    #expect(try store.exported() == before, sourceLocation: sourceLocation)
    #expect(try store.sql("SELECT total_changes()") == writes, sourceLocation: sourceLocation)
    #expect(try store.problems == [], sourceLocation: sourceLocation)
  }

  @Test(arguments: 0..<150)
  func anyEditsOutlastTheSameInputAndAnExport(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let store = try database(Self.cast)
    for step in 0..<random.number(1...6) {
      let ids = try store.ids(.all)
      let (one, other) = (random.pick(ids), random.pick(ids))
      try store.edit { editor in
        switch random.number(0...6) {
        case 0: try editor.pin(one, "name", to: "New \(step)")
        case 1: try editor.pin(one, random.pick(["age", "home.city", "avatar", "city"]), to: step)
        case 2: try editor.pinLink(one, to: other, relation: random.pick(["friends", "likes"]))
        case 3: try editor.pinUnlink(one, from: other)
        case 4: try editor.pin(GraphCharacter(id: CharacterID("own\(step)")))
        default: if one != other { try editor.merge(other, into: one) }
        }
      }
    }
    let copy = try database(store.exported())
    #expect(try copy.exported() == store.exported())
    for store in [store, copy] {
      let before = try (store.characters, store.edges.sorted(), store.ask { try $0.pins() })
      try store.load(Self.cast, options: .init(sync: true, force: true))
      #expect(try (store.characters, store.edges.sorted(), store.ask { try $0.pins() }) == before)
      try expectNoChange(store, from: Self.cast)
      try expectNoChange(store, from: store.exported())
    }
  }

  @Test func theFirstImportAfterAnEditWritesNothing() throws {
    let store = try database(Self.cast)
    try store.edit {
      try $0.pin(1, "name", to: "Anne")
      try $0.pin(1, "home.city", to: "Oslo")
      try $0.pin("Dee", "name", to: "Delia")
      try $0.pinUnlink(1, from: 4)
      try $0.pinLink("Eve", to: 4, attributes: Attributes(json: #"{"w":1}"#))
      try $0.merge(3, into: 2)
    }
    #expect(
      try store.characters[..<2] == [
        #"1|Anne||{"age":30,"home":{"city":"Oslo","zip":1}}"#, #"2|Bo|r.png|{"city":"Rome"}"#,
      ])
    #expect(try [1, 2, 4].map { try store.friends($0) } == [[2], [1, 4], [2, 1]])
    #expect(try store.sql("SELECT * FROM aliases") == ["3|2"])
    try expectNoChange(store, from: Self.cast)
    try expectNoChange(
      store, from: #"[{"name":"delia"},{"name":"ANN"},{"name":"Robert"}]"#, .init())
  }

  @Test func aMergedNodesLaterRecordsOnlyLend() throws {
    let (own, other) = (
      #"[{"id":1,"name":"Bo","a":1,"b":null,"friends":[7]}]"#, ImportOptions(prefix: "b:")
    )
    let store = try database(own)
    try store.load(#"[{"id":1,"name":"Rob","a":2,"b":2,"friends":[8]}]"#, options: other)
    try store.edit { try $0.merge("b:1", into: 1) }
    try expectNoChange(store, from: own)
    try store.load(#"[{"id":1,"name":"Robert","a":3,"b":3,"c":3,"friends":[9]}]"#, options: other)
    try store.load(own)
    #expect(try store.characters.first == #"1|Bo||{"a":1,"b":3,"c":3}"#)
    #expect(try store.friends(1) == [7, "b:9"])
    try store.load(#"[{"id":5,"friends":["Robert"]}]"#, options: other)
    #expect(try store.friends("b:5") == [1])

    try store.edit { try $0.dropPins(of: 1) }
    try store.load(#"[{"id":1,"name":"Robert"}]"#, options: other)
    #expect(
      try store.ask { try $0.character(id: "b:1") } == GraphCharacter(id: "b:1", name: "Robert"))
  }

  @Test func twoOfOneNameAreNoLongerAmbiguousOnceMerged() throws {
    let json = #"[{"id":1,"name":"Bo"},{"id":2,"name":"Bo"},{"id":3,"friends":["Bo"]}]"#
    let store = try database(json)
    try store.edit { try $0.merge(2, into: 1) }
    #expect(try store.load(json).ambiguousNames == 0)
    #expect(try store.ids(.all) == [1, 3] && store.friends(3) == [1])
  }

  @Test func pinsFollowACharacterThatGetsItsID() throws {
    let store = try database(Self.cast)
    try store.edit {
      try $0.pin("Dee", "name", to: "Delia")
      try $0.pinLink("Dee", to: 4)
      try $0.pinLink(2, to: "Dee")
    }
    let json = #"[{"id":9,"name":"Dee","friends":[]},{"id":2,"friends":[]}]"#
    try store.load(json)
    try expectNoChange(store, from: json, .init())
    #expect(try store.ask { try $0.character(named: "Delia").id } == 9)
    #expect(try store.friends(9) == [4] && store.friends(2) == [9])
  }

  @Test func localDataHasASafeHome() throws {
    let store = try database(Self.cast)
    try store.edit {
      try $0.pin(GraphCharacter(id: "me", name: "Me"))
      try $0.pinLink(1, to: "Eve", relation: "favourites")
      try $0.save(GraphCharacter(id: "unpinned"))
    }
    try store.load(
      #"[{"id":1,"favourites":["pizza"]},{"id":2},{"id":3},{"id":4}]"#, options: .init(sync: true))
    #expect(try store.ids(.all) == [1, 3, 4, 2, "Eve", "me"])
    #expect(try store.friends(1, "favourites") == ["Eve"])
    try store.edit { try $0.remove("Eve") }
    #expect(try store.ask { try $0.pins().map(\.character.id) } == ["me"] && store.problems == [])
  }

  @Test func droppingPinsLetsTheSourceWin() throws {
    let store = try database(Self.cast)
    try store.edit {
      try $0.pin("Dee", "name", to: "Delia")
      try $0.pinUnlink("Eve", from: "Dee")
      #expect(try $0.dropPins(of: "Dee").map(\.action) == [.set, .unlink])
    }
    try store.load(Self.cast)
    #expect(try store.exported() == database(Self.cast).exported())
  }

  @Test(arguments: [
    ("id", "2"), ("friends", "[2]"), ("age.years", "1"), ("a..b", "1"), ("name", "[]"), ("a", "{"),
  ])
  func aFieldThatCannotBeSetIsRefused(field: String, json: String) throws {
    let store = try database(Self.cast)
    #expect(throws: GraphError.self) { try store.edit { try $0.pin(1, field, toJSON: json) } }
  }

  @Test(
    arguments: [
      ("Jon Snow", "John Snow", "one letter apart"),
      ("Jaime Lann", "Jamie Lann", "one letter apart"),
      ("Goku Son", "Son Goku", "same words in another order"), ("Bo", "Bo", "same name"),
      ("R2-D2", "r2 d2", "same name but for case, accents or punctuation"),
      ("Spiderman", "Spider-Man", "same name but for case, accents or punctuation"),
      ("Mary", "Mark", nil), ("Henry VII", "Henry VIII", nil), ("Clone 1001", "Clone 1002", nil),
      ("Arya Stark", "Sansa Stark", nil),
    ] as [(String, String, String?)])
  func duplicatesAreLikelyOnes(one: String, other: String, reason: String?) throws {
    let store = try database(#"[{"id":1,"name":"\#(one)"},{"id":2,"name":"\#(other)"}]"#)
    #expect(try store.ask { try $0.duplicates().map(\.reason) } == [reason].compactMap(\.self))
  }

  @Test(arguments: [2, 40])
  func deletingNodesLeavesNoTrace(count: Int) throws {
    let store = try database(
      array(0..<100) { #"{"id":\#($0),"name":"N \#($0)","friends":[\#($0),\#(($0 + 1) % 100)]}"# })
    let edges = try store.edit { editor in
      try (0..<count).map { try editor.remove($0) }.reduce(0, +)
    }
    #expect(try edges == 2 * count + 1 && store.edges.count == 200 - edges && store.problems == [])
  }
}
