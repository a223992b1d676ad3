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
    let step = call.values["as"].map { "import --as " + Wording.shellWord($0[0]) } ?? "import"
    let reports = try await call.run([try ImportCall(call, console)], as: step, console)
    try console.print(reports, for: call)
  }
}
