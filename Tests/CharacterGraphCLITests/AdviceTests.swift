import CharacterGraph
import Testing

@testable import CharacterGraphCLI

/// Advice names an option once, and each front end spells it so that it works as it is written.
struct AdviceTests {
  @Test(arguments: [
    (Setting(.force), "force: true", ImportOptions(force: true)),
    (Setting(.undirected), "directed: false", ImportOptions(directed: false)),
    (Setting(.kind, "film"), #"kind: "film""#, ImportOptions(kind: "film")),
    (Setting(.split, "\\"), #"split: "\\""#, ImportOptions(split: "\\")),
    (Setting(.format, "csv"), "format: .csv", ImportOptions(format: .csv)),
    (Setting(.ends, "index"), "ends: .index", ImportOptions(ends: .index)),
    (Setting(.name, "a,b"), #"name: ["a", "b"]"#, ImportOptions(name: ["a", "b"])),
    (Setting(.relations, "a=k"), #"relations: ["a=k"]"#, ImportOptions(relations: ["a=k"])),
    (Setting(.sourceName, "x"), #"sourceName: "x""#, ImportOptions(sourceName: "x")),
    (
      Setting(.numberedKeys, "n=a,b"),
      #"numberedKeys: [.init(relation: "n", prefixes: ["a", "b"])]"#,
      ImportOptions(numberedKeys: [.init(relation: "n", prefixes: ["a", "b"])])
    ),
  ])
  func theArgumentAndTheFlagMeanTheSame(setting: Setting, swift: String, meant: ImportOptions)
    throws
  {
    #expect(setting.description == swift)
    var call = Call(command: .import, operands: [])
    call.values[String(Setting(setting.option).flag.dropFirst(2))] = [setting.value ?? ""]
    var parsed = try ImportOptions(call)
    parsed.graphFormats = meant.graphFormats
    #expect(parsed == meant)
  }

  @Test func aFilterIsSpelledWithItsComparison() throws {
    #expect(
      Setting(.filters, #"age>"3""#).description
        == #"where: [FieldFilter("age", .greaterThan("3"))]"#)
    #expect(try FieldFilter(parsing: #"age>"3""#) == FieldFilter("age", .greaterThan("3")))
  }

  @Test(arguments: Setting.Name.allCases)
  func everyFlagOrCommandThatAdviceNamesExists(option: Setting.Name) {
    let words = Setting(option).flag.split(separator: " ").map(String.init)
    #expect(
      Chargraph.commands.contains { command in
        words.starts(with: ["chargraph", command.name])
          || command.options.contains { [$0.flag, $0.letter.map { "-\($0)" }].contains(words[0]) }
      })
  }
}
