import Foundation
import Testing

@testable import CharacterGraphCLI

@Suite struct EditCommandTests {
  @Test(arguments: [
    (
      "list --where species=rabbit --sort name --reverse --columns species",
      "4\tLola Bunny\trabbit\n2\tBugs Bunny\trabbit\n"
    ),
    (
      "search bunny --columns species,id --limit 1 --json",
      "[\n  {\"id\":2,\"name\":\"Bugs Bunny\",\"avatarPath\":null,\"species\":\"rabbit\"}\n]\n"
    ),
    ("friends elmer --relation allies --relation enemies", "6\tYosemite Sam\n2\tBugs Bunny\n"),
    ("friends speedy --undirected", "1\tDaffy Duck\n"),
    ("friends lola --depth 2 --where species=duck", "1\tDaffy Duck\t2\n"),
    ("friends speedy --via friends", "2\tBugs Bunny\t1\n3\tPorky Pig\t1\n"),
  ])
  func aListIsShaped(call: String, output: String) async throws {
    #expect(try await Terminal(importing: "looney").run(call.arguments) == .init(output: output))
  }

  @Test(arguments: [
    (["set 1 Species=bird"], "Set species of Daffy Duck.\n"),
    (["set 1 NAME=Daffy"], "Set name of Daffy.\n"),
    (["unset 1 Species", "unset 1 species"], "Unset species of Daffy Duck.\n"),
    (["unset 1 speces"], "Did you mean species?"),
    (["link 1 2 --relation enemy"], "is a new relation, beside friends, allies and enemies."),
    (["link 1 2 book=1", "link 1 2 book=2"], #"replaces the link that had {"book":1}"#),
    (["merge 3 8", "remove 3"], "merged into it: Petunia Pig."),
    (["set 1 species=bird", "log --clear"], "What the edits hide is still in the file"),
  ])
  func anEditSaysAllThatItDid(calls: [String], words: String) async throws {
    let terminal = try await Terminal(importing: "looney")
    var last = Terminal.Outcome()
    for call in calls { last = await terminal.run(call.arguments) }
    #expect((last.output + last.errors).contains(words), "\(last)")
  }

  @Test func anUnlinkOverrulesTheFieldThatARelationWasGuessedFrom() async throws {
    let terminal = try await Terminal()
    _ = try await terminal.load(
      "id,name,father\n1,Ann,\n2,Bo,\n3,Cy,2\n4,Di,2\n", "--format", "csv")
    _ = await terminal.run("unlink", "Cy", "Bo", "--relation", "father")
    #expect(await terminal.run("list", "--where", "father=2").output == "4\tDi\n")
    #expect(await terminal.run("count", "father").output == "Bo\t1\n")
    #expect(await terminal.run("list", "--where", ".father=2").output == "3\tCy\n4\tDi\n")
  }

  @Test func editsAreMadeListedAndDropped() async throws {
    let terminal = try await Terminal(importing: "looney")
    for (call, output) in [
      ("set Speedy name=Speedy_G n=007 o={\"a\":1.50}", "Set name, n and o of Speedy G.\n"),
      ("link 9 Tweety", "Added Tweety to the friends of Speedy G.\n"),
      ("unlink 1 9", "Removed Speedy G from the friends of Daffy Duck.\n"),
      ("unlink 1 9", "Removed Speedy G from the friends of Daffy Duck.\n"),
      ("merge 3 8", "Merged Petunia Pig (8) into Porky Pig (3).\n"),
      (
        "edits",
        """
        1\tDaffy Duck\tunlink\tfriends\tSpeedy G (9)
        3\tPorky Pig\tmerge\t\tPetunia Pig (8)
        9\tSpeedy G\tset\tname\t"Speedy G"
        9\tSpeedy G\tset\tn\t"007"
        9\tSpeedy G\tset\to\t{"a":1.50}
        9\tSpeedy G\tlink\tfriends\tTweety (11)

        """
      ),
      ("edits --drop 9", "Dropped 5 edits.\n"), ("duplicates --json", "[]\n"), ("check", "ok\n"),
    ] {
      #expect(await terminal.run(call.arguments) == .init(output: output))
    }
  }

  @Test(arguments: [
    ("set 1 name", 2, "KEY=VALUE"), ("set daffy a=1", 1, "Daffy Duck"),
    ("set 1 friends=[2]", 1, "chargraph link"),
    ("unlink 9 1", 1, "one way"), ("merge 1 Daffy_Duck", 1, "one character already"),
    ("list --where species", 2, "not a filter"), ("list --sort specis", 1, "mean species"),
    ("list --columns specis", 1, "mean species"), ("list --kind film", 1, "film"),
    ("friends 1 --via friends --depth 2", 2, "together"),
  ])
  func aMistakeIsExplained(call: String, code: Int32, part: String) async throws {
    let terminal = try await Terminal(importing: "looney")
    let outcome = await terminal.run(call.arguments)
    #expect(outcome.code == code && outcome.errors.contains(part), "\(outcome)")
    #expect(await terminal.run("edits") == .init())
  }
}
