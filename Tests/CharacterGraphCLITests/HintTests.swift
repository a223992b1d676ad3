import TestSupport
import Testing

@Suite struct HintTests {
  @Test(arguments: [
    (
      "friends Aldous_Crake",
      "--relation house (1), --relation killed (1) and --relation parents --incoming (2)."
    ),
    ("list --where house=crake", "No house is \"crake\". Did you mean --where house=Crake?"),
    ("list --where name=Tern", "For the house nodes, add --kind house."),
    ("count age --where house=Stark", "Some are \"Tern\", \"Crake\" and \"Gannet\"."),
    ("top --by betweenness --relation house", "use --via house."),
    ("top --by betweenness --relation allies", "There are edges in friends, house, killed"),
    ("path Osric_Tern Wick_Tern", "add --undirected."),
    ("path Sefa Lisle_Gannet --relation killed", "there is one, by friends and siblings."),
  ])
  func anEmptyAnswerSaysWhatWouldGiveOne(call: String, hint: String) async throws {
    let terminal = try await Terminal()
    let relations = ["house=house", "killed", "parents", "siblings"].flatMap { ["--relation", $0] }
    _ = await terminal.run(["import", Project.file("Resources/feud.json").path] + relations)
    let errors = await terminal.run(call.arguments).errors
    #expect(errors.contains(hint), "\(errors)")
  }

  @Test(arguments: [
    ("list --where height>150", "172cm"), ("count name --where height<=150", "172cm"),
    ("top --where size.weight>1", "about 70"), ("export --where größe>1", "2m"),
    ("friends 1 --edge-where scenes>1", "3+"), ("friends 1 --where edge.scenes>1", "3+"),
    ("list --where height=180", nil), ("list --where mass>1", nil), ("list --where born>1960", nil),
  ])
  func aFilterSaysWhatItCouldNotReadAsANumber(call: String, value: String?) async throws {
    let terminal = try await Terminal()
    let people = """
      [{"id":1,"height":180,"mass":"1,358","size":{"weight":80},"größe":2,"born":"1970-03-04"},
       {"id":2,"height":"172cm","mass":"unknown","size":{"weight":"about 70"},"größe":"2m",
        "born":"March 4, 1950"},
       {"id":3,"born":1980}]
      """
    _ = try await terminal.load(people)
    _ = try await terminal.load(
      #"[{"source":1,"target":2,"scenes":"3+"},{"source":1,"target":3,"scenes":4}]"#)
    let outcome = await terminal.run(call.arguments)
    let notes = outcome.errors.split(separator: "\n").filter { $0.contains("not a number") }
    #expect(outcome.code == 0, "\(outcome)")
    #expect(notes.map { $0.hasSuffix("\"\(value ?? "")\".") } == (value == nil ? [] : [true]))
  }

  @Test func aYearIsComparedWithDatesThatAreAllText() async throws {
    let terminal = try await Terminal()
    _ = try await terminal.load(
      #"[{"id":1,"born":"24 MAY 1819"},{"id":2,"born":"1 JAN 1845"},{"id":3,"born":"ABT 1815"}]"#)
    let outcome = await terminal.run("list", "--where", "born<1830")
    #expect(outcome.output == "1\t\n" && outcome.errors.contains("ABT 1815"), "\(outcome)")
  }

  @Test func anExportOfSeveralLinksToAPairComesBackOrWarns() async throws {
    let (terminal, copy) = try await (Terminal(), Terminal())
    _ = try await terminal.load(
      "source,target,w\nA,B,2\nA,B,3\nC,B,5\nC,C,1\n", "--format", "csv", "--undirected")
    _ = await terminal.run("link", "A", "C", "w=7")
    let tables = terminal.folder.path("tables")
    for _ in 1...2 {
      #expect(await terminal.run("export", "--format", "csv", "-o", tables).code == 0)
    }
    _ = await copy.run("import", tables)
    let top = "top --by degree --weight w".arguments
    #expect(await copy.run(top) == terminal.run(top))
    #expect(await copy.run("stats").output.contains("links\t5\n"))
    #expect(await terminal.run("export", "--format", "jsonl").errors.contains("only the first"))
    #expect(await terminal.run("export", "--format", "jsonl", "--where", "id!=A").errors == "")
  }

  @Test func aWeightOfZeroNamesTheFilterThatLeavesItOut() async throws {
    let terminal = try await Terminal()
    _ = try await terminal.load(
      #"[{"source":"a","target":"b","w":0},{"source":"a","target":"c","w":2}]"#)
    #expect(await terminal.run("top", "--weight", "w").errors.contains("--edge-where 'w>0'"))
    #expect(await terminal.run("top", "--weight", "w", "--edge-where", "w>0").code == 0)
  }
}
