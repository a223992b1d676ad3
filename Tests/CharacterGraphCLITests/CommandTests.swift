import CharacterGraph
import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

@testable import CharacterGraphCLI

@Suite struct CommandTests {
  @Test(arguments: [
    ("friends Daffy_Duck", "2\tBugs Bunny\n3\tPorky Pig\n9\tSpeedy\n"),
    ("friends --incoming 4", "2\tBugs Bunny\n"),
    ("friends 1 --mutual", "2\tBugs Bunny\n3\tPorky Pig\n"),
    ("friends 1 --with=bugs_bunny", "3\tPorky Pig\n"),
    ("friends 5 --relation allies", "6\tYosemite Sam\n"),
    ("friends tweety --depth 5", "12\tGranny\t1\n"),
    ("friends 4 --json", "[\n  {\"id\":2,\"name\":\"Bugs Bunny\",\"avatarPath\":null}\n]\n"),
    ("search nobody --json", "[]\n"),
    ("studios", "Warner Brothers\t2\n"),
    ("studios --json", "[\n  {\"name\":\"Warner Brothers\",\"characters\":2}\n]\n"),
    (
      "show 4",
      "id\t4\nname\tLola Bunny\nspecies\trabbit\nfriends\t2\tBugs Bunny\t\nincoming.friends\t2\tBugs Bunny\t\n"
    ),
    (
      "show 5 --json",
      #"{"id":5,"name":"Elmer Fudd","avatarPath":null,"attributes":{"species":"human"},"studios":[],"relations":{"#
        + #""allies":[{"id":6,"name":"Yosemite Sam","avatarPath":null,"edge":{}}],"#
        + #""enemies":[{"id":2,"name":"Bugs Bunny","avatarPath":null,"edge":{}}]},"incoming":{"#
        + #""enemies":[{"id":1,"name":"Daffy Duck","avatarPath":null,"edge":{}},"#
        + #"{"id":2,"name":"Bugs Bunny","avatarPath":null,"edge":{}}]}}"# + "\n"
    ),
    ("list --studio warner_brothers --limit 1", "1\tDaffy Duck\n"),
    ("search pig pe", "8\tPetunia Pig\n"),
    ("search nobody", ""),
    ("path 4 11", "4\tLola Bunny\n2\tBugs Bunny\n12\tGranny\n11\tTweety\n"),
    ("top --by outgoing --limit 2", "2\tBugs Bunny\t7\n1\tDaffy Duck\t5\n"),
    (
      "stats --json",
      #"{"characters":12,"edges":28,"links":28,"studios":1,"components":1,"largestComponent":12,"placeholders":0,"#
        + #""relations":{"friends":15,"enemies":11,"allies":2},"kinds":{"character":12}}"# + "\n"
    ),
    ("remove Granny", "Removed Granny and 4 edges.\nTo take it back, run: chargraph undo\n"),
    ("check", "ok\n"),
    ("--version", "chargraph \(Chargraph.version)\n"),
  ])
  func aPipeGetsPlainLines(call: String, output: String) async throws {
    #expect(try await Terminal(importing: "looney").run(call.arguments) == .init(output: output))
  }

  @Test(arguments: [
    ("freinds x", 2, "there is no command \"freinds\"\nDid you mean friends?"),
    (
      "--db x list", 2,
      "--db is not a command; options go after the command\nFor help, run: chargraph --help"
    ),
    ("list --limt 3", 2, "list has no option --limt\nDid you mean --limit?"),
    (
      "list --limit x", 2,
      "--limit needs a whole number from 0 up, not \"x\"\nFor help, run: chargraph list --help"
    ),
    (
      "list --studio --json", 2,
      "--studio needs a value: --studio NAME\nFor help, run: chargraph list --help"
    ),
    ("list --limit 1 --limit 2", 2, "--limit is given twice\nFor help, run: chargraph list --help"),
    (
      "top --by pagernak", 2,
      "--by is pagerank, incoming, outgoing, degree, betweenness or closeness, not \"pagernak\"\nDid you mean pagerank?"
    ),
    ("path 1", 2, "TO is missing\nUsage: chargraph path FROM TO [OPTIONS]"),
    (
      "show Daffy Duck", 2,
      "\"Duck\" is one argument too many\nPut a name that has spaces in quotes. Usage: chargraph show WHO [OPTIONS]"
    ),
    (
      "friends 1 --incoming --mutual", 2,
      "--incoming and --mutual cannot be used together\nFor help, run: chargraph friends --help"
    ),
    (
      "export --format csv", 2,
      "csv is two files, and needs -o FOLDER\nFor help, run: chargraph export --help"
    ),
    (
      "import x --relation .", 2,
      "--relation needs a key or a dotted path\nFor help, run: chargraph import --help"
    ),
    ("friends Dafy_Duck", 1, "there is no character \"Dafy Duck\"\nDid you mean \"Daffy Duck\"?"),
    ("friends -7", 1, "there is no character \"-7\"\nTo see who there is, use chargraph list."),
    (
      "show -- --json", 1,
      "there is no character \"--json\"\nTo see who there is, use chargraph list."
    ),
    (
      "friends 1 --relation enemy", 1,
      "there is no relation \"enemy\"\nThe store has friends, allies and enemies. To read another from a file, import it with --relation enemy."
    ),
    (
      "path 11 1", 1,
      "there is no path from \"Tweety\" to \"Daffy Duck\"\nTo follow edges both ways, add --undirected."
    ),
    (
      "import absent.json", 1,
      "cannot read absent.json: there is no such file\nNothing was imported."
    ),
  ])
  func aFailureSaysWhatNow(call: String, code: Int, message: String) async throws {
    let outcome = try await Terminal(importing: "looney").run(call.arguments)
    #expect(outcome == .init(code: Int32(code), errors: "error: \(message)\n"))
  }

  @Test(arguments: ["list", "remove 1", "check", "export"])
  func onlyImportCreatesTheDatabase(call: String) async throws {
    let terminal = try await Terminal()
    #expect(await terminal.run(call.arguments).errors.contains("chargraph import"))
    #expect(try terminal.folder.fileNames == [])
  }

  @Test func theReportSaysWhatWasGuessedAndWhatIsOdd() async throws {
    let outcome = try await Terminal().load(
      """
      {"page": 1, "totalPages": 2, "people": [{"pk": 1, "name": "Ann", "mother": 2, "father": "Cy"},
      {"pk": 2, "name": "Bob", "friends": ["ANN", 7, {"pk": 1, "name": "Anna"}]}, {"pk": 2}, 5]}
      """, "--skip-invalid")
    #expect(
      outcome.output == """
        Read 3 records from people (id: pk; name: name; relations: mother, friends).
        Added 3 characters and 3 edges.
        Part of a longer list; missing: page 2 of 2.
        1 conflict (two names under one id):
          1 is "Ann" at in.json:1:41 and "Anna" at in.json:2:48
        1 element skipped:
          in.json:2:88: people[3] is 5, but a record is an object
        1 record repeats an earlier one's id and was merged with it: 2
        1 name was matched to its record: "ANN" is 1
        1 placeholder is listed but not yet described: 7
        Kept as attributes, since the names there are not those of records: father.

        """)
  }

  @Test func standardInputIsImportedAndReportedAsJSON() async throws {
    let input = try FileDescriptor.forReading(Project.file("Resources/cartoons.json").path)
    defer { input.closeFile() }
    let output = try await Terminal().run(["import", "-", "--json"], input: input).output
    #expect(try JSONDecoder().decode(ImportReport.self, from: Data(output.utf8)).edges.added == 6)
  }

  @Test func aTerminalGetsColumnsTreesAndColour() async throws {
    var terminal = try await Terminal()
    terminal.isInteractive = true
    _ = try await terminal.load(
      #"[{"id":1,"name":"悟空","friends":[{"id":22,"name":"Bulma","friends":[4]},3]}]"#)
    #expect(
      await terminal.run("top", "--by", "outgoing", "--limit", "2").output
        == "ID  NAME   OUTGOING\n1   悟空          2  ████████████\n22  Bulma         1  ██████\n")
    #expect(
      await terminal.run("friends", "1", "--depth", "2").output
        == "悟空  1\n├── Bulma  22\n│   └── 4\n└── 3\n")
    terminal.environment["NO_COLOR"] = nil
    #expect(await terminal.run("list").output.contains("\u{1B}[36m22\u{1B}[0m"))
  }

  @Test(arguments: [false, true])
  func controlCharactersNeverGetOut(isInteractive: Bool) async throws {
    var terminal = try await Terminal()
    terminal.isInteractive = isInteractive
    let evil = #"a\u001b[2J\u009b\u202e\u007f\rb"#
    func isHarmless(_ text: String) -> Bool {
      !text.isEmpty && !text.unicodeScalars.contains { $0.isDisruptive && $0 != "\n" && $0 != "\t" }
    }
    let failures = [try await terminal.load(#"[{"\#(evil)":1}]"#)]
    _ = try await terminal.load(
      #"[{"id":1,"name":"\#(evil)","studio":"\#(evil)","\#(evil)":"\#(evil)","friends":["x\#(evil)"]}]"#
    )
    for failure in failures + [await terminal.run("show", "b")] {
      #expect(failure.code == 1 && failure.errors.contains("[2J") && isHarmless(failure.errors))
    }
    let queries = ["list", "studios", "show 1", "friends 1 --depth 1", "top"]
    let exports = ["json", "jsonl", "dot", "graphml"].map { "export --format " + $0 }
    for call in queries + queries.map({ $0 + " --json" }) + exports + ["remove 1"] {
      let outcome = await terminal.run(call.arguments)
      #expect(
        outcome.code == 0 && outcome.output.contains("[2J") && isHarmless(outcome.output), "\(call)"
      )
    }
    #expect(await isHarmless(terminal.run("export", "--format", "mermaid").output))
  }

  @Test func aLongImportShowsProgressAndThenClearsIt() async throws {
    let shown = Monitor("")
    var console = Console.standard
    console.errors = ErrorStream(width: 80) { text in shown.withLock { $0 += text } }
    console.environment = { _ in nil }
    let line = ProgressLine(console, delay: .zero)
    try await CharacterStore.inMemory().importJSON(at: Project.file("Resources/looney.json")) {
      line.show($0)
    }
    line.clear()
    #expect(shown.withLock { $0 }.hasSuffix("█ 100%  12 records, writing\u{1B}[K\r\u{1B}[K"))
  }

  @Test func drawingWithoutGraphvizSaysWhatToDo() async throws {
    let terminal = try await Terminal(importing: "looney")
    let outcome = await terminal.run("draw", "-o", terminal.folder.path("a.svg"))
    #expect(outcome.code == 1 && outcome.errors.contains("apt install graphviz"))
  }

  @Test(
    .enabled(if: HostProcess.find("dot", in: "/usr/bin") != nil),
    arguments: [("svg", "<?xml"), ("pdf", "%PDF"), ("html", "<!DOCTYPE")])
  func graphvizDrawsThePicture(format: String, start: String) async throws {
    var terminal = try await Terminal(importing: "looney")
    terminal.environment["PATH"] = "/usr/bin"
    let path = terminal.folder.path("a;b.\(format)")
    #expect(
      await terminal.run("draw", "Granny", "-o", path).errors
        == "Drew 4 characters in a;b.\(format).\n")
    #expect(FileManager.default.contents(atPath: path)?.starts(with: start.utf8) == true)
  }
}
