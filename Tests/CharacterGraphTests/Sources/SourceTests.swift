import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct SourceTests {
  private func named(_ name: String, sync: Bool = false) -> ImportOptions {
    .with { ($0.sourceName, $0.sync, $0.force) = (name, sync, sync) }
  }

  @Test func aNodeWithOneSourceHasNothingBeneathIt() throws {
    let store = try database(#"[{"id":1,"name":"Ann","friends":[2]}]"#, options: named("wiki"))
    let before = try store.exported()
    #expect(try store.sql("SELECT count(*) FROM statement") == ["0"])
    try store.load(#"[{"id":1,"name":"Anne","studio":"DC"}]"#, options: named("fans"))
    #expect(try store.sql("SELECT node, source FROM statement") == ["1|2", "1|3"])
    try store.edit { try $0.dropSource("fans") }
    #expect(try store.sql("SELECT count(*) FROM statement") == ["0"] && store.exported() == before)
  }

  @Test func anotherSourcesMentionDoesNotDisplaceARecordAndShowsWhenThatGoes() throws {
    let store = try database(#"[{"id":2,"name":"Bo Lee"}]"#, options: named("wiki"))
    try store.load(
      #"[{"id":1,"name":"Ann","friends":[{"id":2,"name":"Bo"}]}]"#, options: named("fans"))
    #expect(try store.nodes == ["1|character|Ann", "2|character|Bo Lee"])
    try store.edit { try $0.dropSource("wiki") }
    #expect(try store.nodes == ["1|character|Ann", "2|character|Bo"])
  }

  @Test func aCopyGivesAKeeperNoAddressThatItOnlyShows() throws {
    let store = try database(#"[{"id":3},{"id":5,"url":"https://example.com/people/5"}]"#)
    try store.edit { try $0.merge(5, into: 3) }
    let copy = try database(store.exported())
    #expect(try copy.sql("SELECT count(*) FROM address") == ["1"])
    #expect(try copy.exported() == store.exported())
  }

  @Test func aMergeWithNoPinKeepsNobodyOnceBothHaveLeft() throws {
    let store = try database(#"[{"id":3},{"id":6}]"#, options: named("wiki"))
    try store.edit {
      try $0.merge(6, into: 3)
      try $0.dropPins(of: 3)
    }
    try store.load(#"[{"id":2,"name":"Bo"}]"#, options: named("wiki", sync: true))
    #expect(try store.nodes == ["2|character|Bo"] && store.problems == [])
  }

  @Test func aSyncThatEndsAMergeDoesNotKeepItsKeeper() throws {
    let store = try database(#"[{"id":3},{"id":6}]"#, options: named("wiki"))
    try store.edit {
      try $0.merge(6, into: 3)
      try $0.dropPins(of: 3)
    }
    try store.load(#"[{"id":6,"name":"Flo"}]"#, options: named("wiki", sync: true))
    #expect(try store.nodes == ["6|character|Flo"] && store.problems == [])
  }

  @Test func aSourceThatAgreesWithTheGraphIsNotStoredAgain() throws {
    let text = String(repeating: "x", count: 500)
    let json = #"[{"id":1,"name":"Ann","bio":"\#(text)","friends":[2,3,4]}]"#
    let store = try database(json, options: named("wiki"))
    try store.load(json, options: named("fans"))
    #expect(try store.sql("SELECT max(length(body)) < 40 FROM statement") == ["1"])
    try store.load(#"[{"id":1,"bio":"y","friends":[4]}]"#, options: named("fans"))
    try store.edit { try $0.dropSource("fans") }
    #expect(try store.exported() == database(json, options: named("wiki")).exported())
  }

  @Test func aSyncClearsAColumnThatNoRowFillsAnyMore() throws {
    var options = named("wiki", sync: true)
    options.format = .csv
    let header = "id,name,status,friends,avatar,studio\n"
    let store = try database(header + "1,Ann,missing,2,a.png,DC\n2,Bo,,,,\n", options: options)
    try store.load(header + "1,Ann,,,,\n2,Bo,,,,\n", options: options)
    #expect(try store.sql("SELECT count(attributes), count(avatar_path) FROM nodes") == ["0|0"])
    #expect(try store.edges == [] && store.sql("SELECT * FROM character_studios") == [])
  }

  @Test func aFieldThatWasChangedInAnExportIsChangedInTheCopy() throws {
    let store = try database(#"[{"id":1,"name":"Ann","hair":"red"},{"id":2,"eyes":"grey"}]"#)
    try store.edit {
      try $0.pin(1, "age", to: 3)
      try $0.merge(2, into: 1)
    }
    let copy = try database(
      store.exported().replacing(#""red""#, with: #""white""#, maxReplacements: 1))
    #expect(
      try copy.sql("SELECT attributes FROM nodes") == [#"{"hair":"white","eyes":"grey","age":3}"#])
  }

  @Test func eachSourceFindsANodeByTheNameThatItKnows() throws {
    let store = try database(#"[{"id":1,"name":"Ann"}]"#, options: named("wiki"))
    try store.load(#"[{"id":1,"name":"Anne"}]"#, options: named("fans"))
    try store.load(#"[{"id":2,"friends":["Ann"],"allies":["Anne"]}]"#, options: named("wiki"))
    #expect(
      try store.edges == ["2|allies|1|", "2|friends|1|"] && store.nodes[0] == "1|character|Anne")
  }

  @Test func theReportNamesAChangeThatAPinHides() throws {
    let store = try database(#"[{"id":1,"name":"Ann","age":30}]"#)
    try store.edit { try $0.pin(1, "age", to: 31) }
    #expect(try store.load(#"[{"id":1,"name":"Ann","age":30,"x":1}]"#).source.hiddenChanges == [])
    let hidden = try store.load(#"[{"id":1,"name":"Ann","age":32}]"#).source.hiddenChanges
    #expect(hidden.map { "\($0.field ?? "") \($0.new?.json ?? "")" } == ["age 32"])
  }

  @Test func anEditThatIsNotPinnedLastsUntilItsFieldIsStated() throws {
    let store = try database(#"[{"id":1,"a":1,"b":1}]"#)
    try store.edit { try $0.update(1, merging: Attributes(json: #"{"a":2,"b":2}"#)) }
    try store.load(#"[{"id":1,"a":1}]"#)
    #expect(try store.characters == [#"1|||{"a":1,"b":2}"#])
  }

  @Test(
    arguments: [
      ([256, 512, 768], [256, 512, 768]), ([nil, 256, 512], [0, 256, 512]),
      ([256, nil, 512], [256, 384, 512]),
      ([768, 256, 512], [0, 256, 512]), ([256, nil], [256, 1024]), ([1, nil, 2], [1, 1024, 1280]),
    ] as [([Int?], [Int])])
  func aWholeListMovesAsFewRecordsAsItCan(stored: [Int?], placed: [Int]) {
    #expect(Feed.ascending(stored, after: 768) == placed)
  }

  @Test(arguments: [1, 3, 8, 50])
  func aDigestDoesNotDependOnItsChunks(size: Int) {
    let text = "The quick brown fox jumps over the lazy dog."
    var digest = Digest()
    for start in stride(from: 0, to: text.utf8.count, by: size) {
      Array(text.utf8.dropFirst(start).prefix(size)).withUnsafeBytes { digest.add($0) }
    }
    #expect(digest.value == Digest(text).value && digest.value != Digest(text + "\0").value)
  }

  @Test func changesAreThoseOfTheirOwnStepThoughLaterOnesFollowed() async throws {
    let store = try CharacterStore.inMemory(keepsHistory: true)
    try await store.importJSON(
      Data(#"[{"id":1,"name":"Ann","age":1,"friends":[2]},{"id":2,"name":"Bo"}]"#.utf8))
    try await store.importJSON(Data(#"[{"id":1,"name":"Ann","age":2,"friends":[3]}]"#.utf8))
    try await store.write { try $0.remove(3) }
    try await store.write { try $0.save(GraphCharacter(id: 4, name: "Di")) }
    func changes(_ step: Int, _ filters: [FieldFilter] = []) async throws -> [String] {
      try await store.read { try $0.changes(in: step, where: filters) }.map {
        [
          $0.change.rawValue, $0.id.description, $0.field, $0.other?.description, $0.old?.json,
          $0.new?.json,
        ]
        .compactMap(\.self).joined(separator: " ")
      }
    }
    #expect(try await changes(1) == ["added 1", "added 1 2", "added 2"])
    #expect(try await changes(2) == ["changed 1 age 1 2", "removed 1 2", "added 1 3", "added 3"])
    #expect(
      try await changes(2, [FieldFilter("age", .equals(1))]) == [
        "changed 1 age 1 2", "removed 1 2", "added 1 3",
      ])
    #expect(try await changes(3) == ["removed 1 3", "removed 3"])
    #expect(try await changes(4) == ["added 4"])
  }

  @Test func aWriteThatKeepsNoHistoryEndsWhatThereWas() async throws {
    let folder = try ScratchFolder()
    let keeping = try CharacterStore(path: folder.path("a.db"), keepsHistory: true)
    for age in 0..<22 { try await keeping.importJSON(Data(#"[{"id":1,"age":\#(age)}]"#.utf8)) }
    #expect(try await keeping.read { try $0.history().map(\.number) } == Array((3...22).reversed()))
    try await CharacterStore(path: folder.path("a.db")).write { try $0.remove(1) }
    await #expect(throws: GraphError.self) { try await keeping.undo() }
  }
}
