import Foundation
import TestSupport
import Testing

@testable import CharacterGraphCLI

@Suite struct DocumentationTests {
  @Test(arguments: Chargraph.commands.map(\.name))
  func theManualHasEveryCommandAndFlag(name: String) throws {
    let command = try #require(Chargraph.commands.first { $0.name == name })
    let sections = try Project.text("docs/commands.md").components(separatedBy: "\n## ")
    let section = try #require(
      sections.first { $0.hasPrefix(name + "\n") || $0.hasPrefix(name + " ") })
    let words = Set(section.split { !$0.isLetter && $0 != "-" })
    for option in command.options where option.name != Option.database.name {
      #expect(words.contains(option.flag[...]), "\(option.flag)")
    }
    #expect(sections[0].contains(Option.database.flag))
  }

  @Test(arguments: Chargraph.commands.map(\.name))
  func helpCompletionsAndTheManPageHaveEveryFlag(name: String) throws {
    let command = try #require(Chargraph.commands.first { $0.name == name })
    let terminal = try Terminal()
    let help = terminal.run(name, "--help").output
    #expect(help == terminal.run("help", name).output)
    #expect(help.split(separator: "\n").allSatisfy { $0.count <= 80 })
    #expect(terminal.run("--help").output.contains("\n  \(name) "))

    let manual = terminal.run("man").output.replacingOccurrences(of: "\\-", with: "-")
    let scripts = Shell.allCases.map { terminal.run("completions", $0.rawValue).output }
    for text in [help, manual] + scripts.map({ $0.replacingOccurrences(of: " -l ", with: " --") }) {
      #expect(command.options.allSatisfy { text.contains($0.flag) })
    }
  }
}
