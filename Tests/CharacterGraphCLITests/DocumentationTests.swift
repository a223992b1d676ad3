import Foundation
import TestSupport
import Testing

@testable import CharacterGraphCLI

@Suite struct DocumentationTests {
  @Test(arguments: Chargraph.commands.map(\.name))
  func theManualHasEveryCommandAndFlag(name: String) async throws {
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
  func helpCompletionsAndTheManPageHaveEveryFlag(name: String) async throws {
    let command = try #require(Chargraph.commands.first { $0.name == name })
    let terminal = try await Terminal()
    let help = await terminal.run(name, "--help").output
    #expect(await help == terminal.run("help", name).output)
    #expect(help.split(separator: "\n").allSatisfy { $0.count <= 80 })
    #expect(await terminal.run("--help").output.contains("\n  \(name) "))

    let manual = await terminal.run("man").output.replacingOccurrences(of: "\\-", with: "-")
    var parts = [
      help, try part(of: manual, from: ".SS chargraph \(name)", to: "\n.S"),
      try await part(
        of: terminal.run("completions", "bash").output, from: " \(name))", to: "fi ;;"),
      try await part(of: terminal.run("completions", "zsh").output, from: " \(name))", to: ";;"),
    ]
    let fish = await terminal.run("completions", "fish").output.split(separator: "\n")
    parts.append(
      fish.filter { $0.contains("_from \(name)'") }.joined().replacingOccurrences(
        of: " -l ", with: " --"))
    for text in parts {
      let words = Set(
        text.replacingOccurrences(of: "\\fB", with: " ").split { !$0.isLetter && $0 != "-" })
      #expect(command.options.allSatisfy { words.contains($0.flag[...]) }, "\(text)")
    }
  }

  /// One command's part of a text that has them all, so that another's flag cannot stand in.
  private func part(of text: String, from start: String, to end: String) throws -> String {
    let rest = try text[#require(text.range(of: start)).upperBound...]
    return try String(rest[..<#require(rest.range(of: end)).lowerBound])
  }
}
