import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct PartialExportTests {
  private let young = [FieldFilter("age", .lessThan(50))]
  private let store: MemoryDatabase

  init() throws {
    store = try database(
      """
      [{"id":1,"name":"Ann","age":9,"friends":[2,3],"enemies":[2]},
       {"id":2,"name":"Bo","age":40,"friends":[1]},{"id":3,"name":"Cy","age":100,"friends":[1]}]
      """)
  }

  @Test(arguments: ExportFormat.allCases)
  func aFilteredExportHasNoTraceOfTheOthers(format: ExportFormat) throws {
    let folder = try ScratchFolder()
    try store.export(format.where(young), toPath: folder.path("out"))
    let text =
      try format == .csv
      ? folder.read("out/nodes.csv") + folder.read("out/edges.csv") : folder.read("out")
    #expect(text.contains("Ann") && text.contains("Bo") && text.contains("enemies"))
    #expect(["Cy", "n3", "\"3\"", ":3,", ",3,", "\n3,"].filter(text.contains) == [])
  }

  @Test func aFilteredExportImportsAloneAndCutsNoListOfItsSource() throws {
    let (text, edges) = (try store.exported(.json.where(young)), try store.edges)
    #expect(try database(text).edges == ["1|enemies|2|", "1|friends|2|", "2|friends|1|"])
    try store.load(text)
    #expect(try store.edges == edges)
  }

  @Test func aFilteredExportDoublesNoLinkOfItsSource() throws {
    let rows = #"[{"source":1,"target":2,"book":1},{"source":1,"target":2,"book":2}]"#
    try store.load(rows, options: .with { $0.directed = false })
    let links = try store.sql("SELECT * FROM links")
    try store.load(store.exported(.json.where(young)))
    #expect(try store.sql("SELECT * FROM links") == links && store.problems == [])
  }

  @Test func anUndirectedExportWritesAMutualPairOnceAndSaysWhatItLoses() throws {
    let store = try MemoryDatabase.linking(
      "a>b", #"b>a friends {"w":1}"#, "b>a allies", "a>a", #"a>c friends {"w":2}"#,
      #"c>a friends {"w":3}"#)
    #expect(
      try database(store.exported(.json.undirected)).edges == [
        "a|friends|a|", #"a|friends|c|{"w":2}"#, "b|allies|a|", #"b|friends|a|{"w":1}"#,
      ])
    #expect(try store.exported(.dot.undirected).hasPrefix("graph "))
    #expect(try store.exported(.dot.undirected).ranges(of: " -- ").count == 4)
    #expect(try store.exported(.mermaid.undirected).ranges(of: " ---").count == 4)
    let warnings = try store.ask { try $0.warnings(forExportAs: .graphML.undirected) }
    #expect(warnings.map { $0.description.contains("in 1 mutual pair.") } == [true])
  }

  @Test(arguments: [
    ("1", "2", "long"), ("1", "2.5", "double"), ("true", "false", "boolean"),
    ("1", "\"x\"", "string"),
    ("1", "null", "long"), ("1", "[2]", "long"), ("1", "99999999999999999999", "string"),
    ("1", "true", "string"),
  ])
  func graphMLGivesAnAttributeATypeThatFitsEveryValue(first: String, second: String, type: String)
    throws
  {
    let text = try MemoryDatabase.linking(
      #"a>b friends {"w":\#(first)}"#, #"b>c friends {"w":\#(second)}"#
    ).exported(.graphML)
    #expect(text.contains(#"<key id="edge0" for="edge" attr.name="w" attr.type="\#(type)"/>"#))
    #expect(text.contains(#"<data key="edge0">\#(first)</data>"#))
  }

  @Test(arguments: [
    (ExportFormat.graphML, #"<data key="kind">film</data>"#),
    (.graphML, #"attr.name="attributes.Label" attr.type="long""#),
    (.dot, #"[label="a&amp;b\\n�", character_id="a&b\n\\", kind="film", shape=box];"#),
    (.mermaid, #"<br>film"])"#),
  ])
  func kindsAndAwkwardTextAreWritten(format: ExportFormat, expected: String) throws {
    let film = GraphCharacter(
      id: #"a&b\n\"#, kind: "film", name: "a&b\\n" + String(decoding: [0xFDD0], as: UTF16.self))
    #expect(
      try MemoryDatabase.linking(others: [(film, #"{"Label":1}"#)]).exported(format).contains(
        expected))
  }

  @Test(arguments: [(500, 1, false), (501, 1, true), (10, 6000, true)])
  func mermaidsLimitsAreWarnedOf(edges: Int, nameLength: Int, isPast: Bool) throws {
    let name = String(repeating: "x", count: nameLength)
    let store = try database(array(1...edges) { #"{"id":\#($0),"name":"\#(name)","friends":[1]}"# })
    #expect(try store.ask { try $0.warnings(forExportAs: .mermaid) }.count == (isPast ? 1 : 0))
  }
}
