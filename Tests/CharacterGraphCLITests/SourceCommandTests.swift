import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

@testable import CharacterGraphCLI

@Suite struct SourceCommandTests {
  private let terminal: Terminal

  init() async throws { terminal = try await Terminal() }

  @Test func aRefreshShowsItsChangesAndIsTakenBack() async throws {
    let path = try terminal.folder.write(
      "cast.csv", "id,name,pic,status\n1,Ann,a.png,alive\n2,Bo,b.png,alive\n".utf8)
    _ = await terminal.run("import", path, "--as", "wiki", "--avatar", "pic")
    let before = await terminal.run("export").output
    try terminal.folder.write(
      "cast.csv", "id,name,pic,status\n1,Ann,a.png,alive\n2,Bo,c.png,dead\n".utf8)
    let diff = "~ Bo  2\n    ~ avatar  \"b.png\" → \"c.png\"\n    ~ status  \"alive\" → \"dead\"\n"
    #expect(await terminal.run("refresh", "--dry-run").output.hasSuffix(diff))
    #expect(
      await terminal.run("refresh").output.hasSuffix(
        diff + "To take it back, run: chargraph undo\n"))
    #expect(
      await terminal.run("changes", "--limit", "1").output
        == "changed\t2\tBo\tavatar\t\t\"b.png\"\t\"c.png\"\n")
    #expect(
      await terminal.run("undo").output == "Took back step 2, refresh: Updated 1 character.\n")
    #expect(await terminal.run("export").output == before)
  }

  @Test func showGivesWhatEachSourceSaysAndTheEditsLast() async throws {
    _ = try await terminal.load(#"[{"id":1,"name":"Ann","age":30,"friends":[2]}]"#, "--as", "wiki")
    _ = try await terminal.load(#"[{"id":1,"name":"Ann","age":31}]"#, "--as", "api")
    _ = await terminal.run("set", "Ann", "age=32")
    let lines = await terminal.run("show", "Ann", "--sources").output.split(separator: "\n")
    #expect(
      lines.filter { $0.hasPrefix("sources.") } == [
        "sources.wiki.name\tAnn", "sources.wiki.age\t30", "sources.wiki.friends\t[2]",
        "sources.api.name\tAnn", "sources.api.age\t31", "sources.edits.age\t32",
      ])
    let json = await terminal.run("show", "Ann", "--sources", "--json").output
    #expect(json.contains(#""api":{"name":"Ann","age":31},"edits":{"age":32}}"#), "\(json)")
    #expect(await !terminal.run("show", "Ann").output.contains("sources."))
  }

  @Test(arguments: [("wiki", [2, 3, 4]), ("api", [4, 5, 3, 2]), ("blank", [])])
  func friendsFromOneSourceAreInItsOrder(source: String, ids: [Int]) async throws {
    _ = try await terminal.load(#"[{"id":1,"friends":[2,3,4]}]"#, "--as", "wiki")
    _ = try await terminal.load(#"[{"id":1,"friends":[4,5,3,2]}]"#, "--as", "api")
    _ = try await terminal.load(#"[{"id":1}]"#, "--as", "blank")
    let outcome = await terminal.run("friends", "1", "--from", source)
    #expect(outcome.output.split(separator: "\n").map { Int($0.prefix(1)) } == ids)
    #expect(outcome.code == 0 && !outcome.errors.contains("--relation"))
  }

  @Test func aRefreshSaysWhatItReadsAndSkips() async throws {
    let paths = try ["a", "b"].map {
      try terminal.folder.write("\($0).csv", "id,name\n\($0),N\n".utf8)
    }
    let input = try FileDescriptor.forReading(paths[0])
    defer { input.closeFile() }
    _ = await terminal.run(["import", "-", "--as", "pipe"], input: input)
    #expect(await terminal.run("refresh").code == 1)
    #expect(await terminal.run("import", paths[0], "--as", "wiki").errors == "")
    #expect(await terminal.run("import", paths[0], "--as", "wiki").errors == "")
    #expect(await terminal.run("import", paths[1], "--as", "wiki").errors.contains("reads a.csv."))
    let outcome = await terminal.run("refresh")
    #expect(outcome.code == 0 && outcome.output.hasPrefix("wiki: b.csv\n"))
    #expect(outcome.errors == "Skipped \"pipe\", which was read from a pipe.\n")
    #expect(await terminal.run("refresh", "pipe").code == 1)

    try terminal.folder.write("b.csv", "id,name\n".utf8)
    let refusal = await terminal.run("refresh", "wiki", "--sync").errors
    #expect(refusal.hasSuffix("run: chargraph import FILE --as wiki\n"), "\(refusal)")
  }

  @Test func theLogTellsStepsApartAndKeepsNoFolder() async throws {
    _ = try await terminal.load(#"[{"id":1},{"id":2}]"#)
    _ = await terminal.run("link", "1", "2", "--relation", "allies")
    let commands = await terminal.run("log").output.split(separator: "\n").map {
      $0.split(separator: "\t")[2]
    }
    #expect(commands == ["link 1 2 --relation allies", "import in.json"])
  }

  @Test func anImportThatWasUndoneIsNotRepeated() async throws {
    for (file, row) in [("a.csv", "1,Ann"), ("b.csv", "2,Bo")] {
      let path = try terminal.folder.write(file, "id,name\n\(row)\n".utf8)
      _ = await terminal.run("import", path, "--as", "wiki")
    }
    _ = await terminal.run("undo")
    #expect(await terminal.run("refresh").output.contains("Nothing changed."))
  }

  @Test func aStepCountsEachCharacterOnce() async throws {
    _ = await terminal.run("add", "Ann", "a=1", "b=2")
    #expect(await terminal.run("log").output.hasSuffix("\tAdded 1 character.\n"))
    _ = await terminal.run("set", "Ann", "a=3", "b=4")
    #expect(await terminal.run("undo").output.hasSuffix(": Updated 1 character.\n"))
  }

  @Test func aRefreshSaysWhatItLacks() async throws {
    _ = try await terminal.load(#"[{"id":1}]"#)
    #expect(await terminal.run("refresh").errors.contains("no source has a name"))
    let recipe = try Recipe(
      json:
        #"{"inputs":["https://example.invalid/a"],"options":{},"headers":["X-Key"],"secrets":[],"mapping":[]}"#
    )
    let error = #expect(throws: (any Error).self) {
      try recipe.call(for: "api", refresh: Call(command: .refresh), folder: nil, .standard)
    }
    #expect(error.map { "\($0)" }?.contains("--header") == true)
  }

  @Test func anExportCannotMakeARefreshSendAFile() async throws {
    let recipe = #"{"inputs":["https://example.invalid/a"],"headerFiles":["/private/key"]}"#
    _ = try await terminal.load(
      #"{"chargraph":1,"sources":[{"name":"api","recipe":\#(recipe)}],"results":[{"id":1}]}"#)
    let stored = try String(
      decoding: Data(contentsOf: URL(fileURLWithPath: terminal.folder.path("test.db"))),
      as: UTF8.self)
    #expect(stored.contains("example.invalid") && !stored.contains("/private/key"))
  }

  @Test func whatIsRemovedByAPinComesBackByItsName() async throws {
    _ = await terminal.run("add", "Korr", "age=30")
    #expect(await terminal.run("add", "korr").code == 1)
    _ = try await terminal.load(#"[{"id":7,"name":"Korr"},{"id":8,"name":"Ysa","friends":[7]}]"#)
    _ = await terminal.run("remove", "Ysa", "--pin")
    #expect(await terminal.run("list", "--columns", "age").output == "7\tKorr\t30\n")
    #expect(await terminal.run("edits", "--revert", "ysa").output == "Reverted 1 edit.\n")
    #expect(await terminal.run("friends", "Ysa").output == "7\tKorr\n")
  }

  @Test func aClearedLogLeavesNoTraceOfAName() async throws {
    _ = try await terminal.load(#"[{"id":1,"name":"Zanzibarella"},{"id":2,"name":"Bo"}]"#)
    _ = await terminal.run("remove", "1")
    _ = await terminal.run("log", "--clear")
    let stored = try String(
      decoding: Data(contentsOf: URL(fileURLWithPath: terminal.folder.path("test.db"))),
      as: UTF8.self)
    #expect(!stored.contains("anzibarella") && stored.contains("Bo"))
  }
}
