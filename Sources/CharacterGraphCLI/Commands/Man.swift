import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let man = Command(
    name: "man",
    summary: "Print the man page",
    examples: ["| man -l -": "Read it without installing it"]
  ) { _, console in
    try console.output.lines(ManPage.text(for: Chargraph.commands))
  }
}
