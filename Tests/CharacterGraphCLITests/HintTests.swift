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
}
