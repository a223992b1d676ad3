import CharacterGraphSupport
import TestSupport
import Testing

@testable import CharacterGraph

private func table(_ change: (inout ImportOptions) -> Void = { _ in }) -> ImportOptions {
  .with {
    $0.format = .csv
    change(&$0)
  }
}

@Suite struct TableImportTests {
  @Test(arguments: [
    "Source,Target,Weight\nAnn,\"Ode, Bo\",2.5\n",
    "\u{FEFF}from , to,Weight\r\nAnn,\"Ode, Bo\",2.5",
    "sep=;\rsrc;dst;Weight\r\r;;\rAnn;Ode, Bo;2,5\r",
    "Who met whom\t\t\n\nSource\tTarget\tWeight\t\nAnn\tOde, Bo\t2.5\t\n",
  ])
  func anEdgeListIsTheSameHoweverItIsSaved(text: String) throws {
    #expect(try database(text, options: table()).edges == [#"Ann|friends|Ode, Bo|{"Weight":2.5}"#])
  }

  @Test(arguments: [
    #"[{"source":1,"target":"b","w":1}]"#, #"{"from":1,"to":"b","w":1}"#,
    #"{"count":1,"edges":[{"src":1,"dst":"b","w":1}]}"#,
  ])
  func jsonRecordsMayBeEdgeRows(text: String) throws {
    #expect(try database(text).edges == [#"1|friends|b|{"w":1}"#])
  }

  @Test(arguments: [
    #"[{"id":1,"from":"a","to":"b"}]"#, #"[{"name":"A","source":"a","target":"b"}]"#,
    #"{"from":1,"to":1,"data":[{"id":1}]}"#,
  ])
  func othersStayRecords(text: String) throws {
    let store = try database(text)
    #expect(try (store.characters.count, store.edges) == (1, []))
  }

  @Test func rowsAreKeptBesideAList() throws {
    let store = try database(#"[{"id":1,"friends":{"edges":[{"node":2,"a":1,"b":1},{"node":3}]}}]"#)
    try store.load("source,target,b\n1,4,\n1,2,5\n1,2,6\n", options: table())
    #expect(try Set(store.friends(1)) == [2, 3, 4])
    let links = try store.sql("SELECT attributes FROM links WHERE target_id = 2 ORDER BY 1")
    #expect(links == [#"{"b":5}"#, #"{"b":6}"#])
  }

  @Test func repeatsAreSummedAcrossSpellingsOfAName() throws {
    let store = try database()
    let options = table { ($0.sum, $0.directed) = ("N", false) }
    let report = try store.load(
      "source,target,n\nAnn,Bo,1\nbo,Ann,2\nAnn,Bo,\nAnn,Ann,4\n", options: options)
    #expect(
      try store.edges == [
        #"Ann|friends|Bo|{"n":3}"#, #"Ann|friends|Ann|{"n":4}"#, #"Bo|friends|Ann|{"n":3}"#,
      ])
    #expect(report.repeatedEdges == 2)
  }

  @Test func aSyncOfRowsLeavesListsAndOtherPrefixesAlone() throws {
    let store = try database(#"[{"id":1,"friends":[2],"allies":[2]}]"#)
    try store.load("src,dst\n1,3\n", options: table { $0.prefix = "p" })
    try store.load("src,dst\n1,3\n1,4\n1,5\n", options: table())
    #expect(try store.refusal("src,dst\n", options: table { $0.sync = true }).says("no records"))
    try store.load("src,dst\n1,3\n1,4\n", options: table { $0.sync = true })
    #expect(try Set(store.friends(1)) == [2, 3, 4])
    #expect(try store.edges.count == 5)
  }

  @Test func aTableOfRecordsKeepsTextAsText() throws {
    let store = try database(
      "ID,Name,Zip,Age,friends\n1,1984,007,30,2|Cy\n", options: table { $0.split = "|" })
    #expect(try store.characters.first == #"1|1984||{"Zip":"007","Age":30}"#)
    #expect(try store.friends(1) == [2, "Cy"])
  }

  @Test(arguments: [
    ("source,target\na,b\n\"c,d\n", ":3:1: a quote"),
    ("source,target\na,b,c\n", ":2:1: this row has 3 cells"),
    ("source,target\n\na,\n", ":3:1: this row is an edge with no target"),
    ("ann,bo\n", "no header"),
    ("id,friends\n1,a;b\n", "--split ';'"), ("id,id\n", "two columns"),
    (#"[{"id":1,"name":"A"}]"#, "--format json"),
    ("<?xml version=\"1.0\"?><graphml>", "GraphML"), ("<?xml version=\"1.0\"?><gexf>", "GEXF"),
    ("PK\u{3}\u{4}", "workbook"),
  ])
  func aBadTableNamesItsCause(text: String, cause: String) throws {
    #expect(try database().refusal(text, options: table()).says(cause))
  }

  @Test func anOptionThatNoRowHasIsAnError() throws {
    let text = "source,target,w\na,b,x\n"

    #expect(
      try database().refusal(text, options: table { $0.sum = "w" }).says("cannot be added up"))
    #expect(
      try database().refusal(text, options: table { $0.relationFrom = "v" }).says("--relation-from")
    )
    #expect(try database().refusal(text).says("--format csv"))
  }

  @Test func exportsComeBackWithNoOptions() throws {
    let store = try database(
      #"[{"id":"007","name":"=Bond\r\n","studio":"MGM","url":"https://a.com/b/1","car":{"edges":[{"node":1,"w":"-"}]}}]"#,
      options: .init(relations: ["car=car"]))
    let folder = try ScratchFolder()
    try store.export(.csv, toPath: folder.path("out"))
    let tables = try database()
    _ = try tables.importJSON(
      ImportInput.files(at: folder.path("out")), options: .init(), cancellation: .init()
    ) { _ in }
    for copy in [tables, try database(store.exported(.jsonLines))] {
      for view in ["nodes", "edges", "aliases", "character_studios"] {
        #expect(try copy.sql("SELECT * FROM \(view)") == store.sql("SELECT * FROM \(view)"))
      }
    }
  }
}
