import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let refresh = Command(
    name: "refresh",
    summary: "Repeat the last import of each named source",
    details: """
      It repeats those that were imported with --as, or only those named here, with their options \
      and their mappings, as one step. It never repeats --force.
      """,
    operands: [Operand(name: "NAME", count: .any)],
    options: Command.import.options.filter {
      ["dry-run", "sync", "verbose", "header"].contains($0.name)
    } + Option.forEdits,
    examples: ["": "All of them", "wiki --dry-run": "What has changed in one"],
    outcomeOfFailure: "Nothing was imported."
  ) { call, console in
    let recipes = try call.recipesToRepeat(console)
    // A key that was meant for one server must not go to another.
    guard !call.has(.header) || Set(recipes.compactMap { $0.recipe.origin }).count == 1 else {
      throw UsageError(
        message: "--header is for the sources of one server", advice: "Name those that it is for.")
    }
    let folder = try call.store(console).folder
    let imports = try recipes.map {
      try $0.recipe.call(for: $0.name, refresh: call, folder: folder, console)
    }
    let reports: [ImportReport]
    do {
      reports = try await call.run(imports, as: call.stepName, console)
    } catch let error as GraphError {
      throw error.advised(forRefreshOf: recipes.count == 1 ? recipes[0].name : "NAME")
    }
    let headings = recipes.map { "\($0.name): \(Wording.list($0.recipe.inputNames))" }
    try console.print(reports, for: call, headings: headings)
  }
}

extension Call {
  /// Those of the sources that the call names, or else of all that can be read again.
  fileprivate func recipesToRepeat(_ console: Console) throws -> [(name: String, recipe: Recipe)] {
    let sources = try read(console) { try $0.namedSources() }
    let chosen = try operands.map { name in
      if let source = sources.first(named: name) { return source }
      throw GraphError(
        .notFound, "no source was imported with --as \(Wording.shellWord(name))",
        advice: sources.isEmpty ? nil : "Those that were: \(Wording.list(sources.map(\.name))).")
    }
    guard !sources.isEmpty else {
      throw GraphError(
        .notFound, "no source has a name",
        advice: "Import with --as NAME, and the import is remembered.")
    }
    let all = try (chosen.isEmpty ? sources : chosen.withoutRepeats()).map {
      (name: $0.name, recipe: try Recipe(json: $0.recipe))
    }
    let readable = all.filter { !$0.recipe.isPiped }
    // A pipe is a reason to fail if it was asked for, or if there is nothing else to do.
    guard chosen.isEmpty, !readable.isEmpty else { return all }
    for source in all where source.recipe.isPiped {
      console.note("Skipped \(Wording.quoted(source.name)), which was read from a pipe.")
    }
    return readable
  }
}

extension GraphError {
  /// Advice that names an import's options also says where those are given.
  fileprivate func advised(forRefreshOf source: String) -> GraphError {
    let settings = problem.settings + (remedy?.settings ?? [])
    guard settings.contains(where: { ![.headers, .timeout].contains($0.option) }) else {
      return self
    }
    let again: Phrase =
      "A refresh keeps the options of the last import. To change them, run: \(.importing) \(.sourceName, source)"
    return GraphError(code, problem, advice: remedy.map { "\($0) \(again)" } ?? again, at: place)
  }
}
