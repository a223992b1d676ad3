import CharacterGraphSupport
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct LinkRuleTests {
  private let folder: ScratchFolder
  private let store: MemoryDatabase

  init() throws { (folder, store) = (try ScratchFolder(), try MemoryDatabase()) }

  /// "source|target|directed|attributes", sorted.
  private var links: [String] {
    get throws {
      try store.sql("SELECT source_id, target_id, directed, attributes FROM links").sorted()
    }
  }

  @discardableResult
  private func load(
    _ rows: String, as file: String, _ change: (inout ImportOptions) -> Void = { _ in }
  ) throws -> ImportReport {
    let path = try folder.write(file, ("source,target,w\n" + rows).utf8)
    return try store.importJSON([.file(path)], options: .with(change), cancellation: Cancellation())
    { _ in }
  }

  @Test func everyLinkIsKeptAndAnEdgeShowsTheFirstOrTheSum() throws {
    #expect(try load("a,b,1\na,b,9\n", as: "one.csv").repeatedEdges == 1)
    #expect(
      try links == [#"a|b|1|{"w":1}"#, #"a|b|1|{"w":9}"#]
        && store.edges == [#"a|friends|b|{"w":1}"#])
    try load("a,b,1\na,b,9\n", as: "one.csv") { $0.sum = "w" }
    #expect(try links.count == 2 && store.edges == [#"a|friends|b|{"w":10}"#])
    #expect(try database(store.exported()).edges == store.edges)
  }

  @Test func recordsAtThePathOfAFileOfLinksAreAnotherFile() throws {
    try load("a,b,1\n", as: "one.csv")
    let path = try folder.write("one.csv", "id,name\na,Ann\nb,Bo\n".utf8)
    let options = ImportOptions.with { $0.sync = true }
    _ = try store.importJSON([.file(path)], options: options, cancellation: Cancellation()) { _ in }
    #expect(try links == [#"a|b|1|{"w":1}"#])
  }

  @Test(arguments: [("a", "b"), ("b", "a")])
  func attributesByHandGoToThePairsUndirectedLink(from: String, to: String) throws {
    try load("a,b,4\n", as: "one.csv") { $0.directed = false }
    try store.edit {
      try $0.pinLink(from, to: to, attributes: Attributes(json: #"{"w":9}"#))
    }
    #expect(try links == [#"a|b|0|{"w":9}"#] && store.problems == [])
  }

  @Test(arguments: [
    ("a,b,2\nb,a,2\nb,c,1\nc,b,1\n", 2), ("a,b,2\nb,a,2\nb,c,1\n", 3), ("a,b,2\nb,a,5\n", 2),
  ])
  func aFileThatListsEveryUndirectedLinkFromBothEndsHasEachOnce(rows: String, count: Int) throws {
    try load(rows, as: "one.csv") { $0.directed = false }
    #expect(try links.count == count && store.problems == [])
  }

  @Test func aKnownFileReplacesOnlyItsOwnAndANewOneMustSayWhatItIs() throws {
    try load("a,b,2\nb,c,1\n", as: "one.csv")
    let error = #expect(throws: GraphError.self) { try load("a,b,5\nb,d,1\n", as: "two.csv") }
    #expect(error?.says("--append", "--sync") == true)
    try load("a,b,5\nb,d,1\n", as: "two.csv") { $0.append = true }
    try load("a,b,3\nb,c,1\n", as: "one.csv")
    #expect(
      try links == [#"a|b|1|{"w":3}"#, #"a|b|1|{"w":5}"#, #"b|c|1|{"w":1}"#, #"b|d|1|{"w":1}"#])
    try load("a,b,3\n", as: "one.csv") { $0.sync = true }
    #expect(try links == [#"a|b|1|{"w":3}"#, #"a|b|1|{"w":5}"#, #"b|d|1|{"w":1}"#])
    #expect(try !load("a,b,3\n", as: "renamed.csv").hasChanges)
  }

  @Test func noLinkIsLeftHalf() throws {
    try load("a,b,1\nb,c,1\n", as: "one.csv") { $0.directed = false }
    try load("b,a,1\n", as: "one.csv")
    #expect(try links == [#"b|a|1|{"w":1}"#, #"b|c|0|{"w":1}"#])
    try store.edit { try $0.pinUnlink("c", from: "b") }
    #expect(try store.edges == [#"b|friends|a|{"w":1}"#] && store.problems == [])
    try store.edit { try $0.revert("c") }
    #expect(try links.count == 2)
  }

  @Test func aListAndALinkLeaveEachOtherAlone() throws {
    try store.load(#"[{"id":"a","friends":["b","c"]}]"#)
    try load("a,b,7\n", as: "one.csv")
    try store.load(#"[{"id":"a","friends":["c"]}]"#)
    #expect(try links == [#"a|b|1|{"w":7}"#, "a|c|1|"])
  }

  @Test func aRepeatOfAnotherSourcesLinkIsCounted() throws {
    try load("a,b,1\n", as: "one.csv") { $0.sourceName = "one" }
    #expect(
      try load("a,b,1\na,c,1\n", as: "two.csv") { $0.sourceName = "two" }.source.repeatedLinks == 1)
    try store.edit { try $0.dropSource("one") }
    #expect(try links == [#"a|b|1|{"w":1}"#, #"a|c|1|{"w":1}"#])
  }
}
