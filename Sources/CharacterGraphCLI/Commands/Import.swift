import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let `import` = Command(
    name: "import",
    summary: "Import files, standard input (-) or an API's address",
    details: """
      It guesses where the records are and what their keys mean, and says what it guessed. A PATH \
      is dotted, like data.people, and overrides a guess. An import that fails changes nothing.
      """,
    operands: [Operand(name: "FILE", count: .oneOrMore, kind: .file)],
    options: ImportOptions.flags + AddressImport.options + [.timeout, .database, .json],
    examples: [
      "cartoons.json": "Import one file",
      "https://example.com/api/people/ --follow": "Fetch a whole API",
      "page-*.json --sync": "Mirror a paginated list",
      "people.json films.json --all-relations": "Several kinds, and the references between them",
      "edges.csv --undirected": "An edge list",
      "dump.json --name fields.name --relation siblings": "Say where things are",
    ],
    outcomeOfFailure: "Nothing was imported."
  ) { call, console in
    let (job, before) = (try ImportCall(call, console), call.rememberedInputs(console))
    try console.print(await call.run([job], as: call.importStepName, console), for: call)
    let lost = before.isEmpty ? [] : Set(before).subtracting(call.rememberedInputs(console))
    guard !lost.isEmpty else { return }
    try console.note(afterOutput: [
      "A refresh repeats only this import, and no longer reads \(Wording.list(before.filter(lost.contains)))."
    ])
  }
}

extension Call {
  /// What a refresh would read for the source that the call names, if it names one.
  fileprivate func rememberedInputs(_ console: Console) -> [String] {
    guard let name = values["as"]?.last,
      let json = try? read(console, { try $0.namedSources().first(named: name)?.recipe }),
      let recipe = try? Recipe(json: json)
    else { return [] }
    return recipe.isPiped ? [] : recipe.inputNames
  }

  /// For the history, which keeps no folder and no address.
  fileprivate var importStepName: String {
    let files = operands.filter { !AddressImport.isAddress($0) }.compactMap {
      $0.split(separator: "/").last.map { SystemText.readable(String($0)) }
    }
    let words = values["as"].map { ["--as"] + $0 } ?? files
    return Wording.clipped((["import"] + words.map(Wording.shellWord)).joined(separator: " "))
  }
}
