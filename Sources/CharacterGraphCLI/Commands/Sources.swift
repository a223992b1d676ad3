import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let sources = Command(
    name: "sources",
    summary: "List who states the graph's facts, or take back what one said",
    details: "Every import belongs to a source: its --as NAME, else its address, else files.",
    options: [.dropSource] + Option.forEdits,
    examples: [
      "": "Each, with its records and links", "--drop fans": "What the others said shows again",
    ]
  ) { call, console in
    if let name = call.text(.dropSource) {
      let summary = try await call.write(console) { editor in
        try editor.dropSource(name)
        return editor.summary
      }
      guard !call.has(.json) else {
        return try console.printObject {
          $0.member("name", name)
          $0.member("summary", summary)
        }
      }
      try console.output.line("Dropped \(name). \(summary)")
      return try console.output.line(ChangeText.undoHint)
    }
    let sources = try call.read(console) { try $0.sources() }
    let columns: [Listing.Column] = [
      .name, .init(title: "RECORDS", isNumeric: true), .init(title: "LINKS", isNumeric: true),
    ]
    try Listing.print(columns, for: call, console, whenEmpty: "There are no sources.") { listing in
      for source in sources {
        try listing.add([source.name, String(source.records), String(source.links)]) { json in
          json.member("name", source.name)
          json.member("records", source.records)
          json.member("links", source.links)
        }
      }
    }
  }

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
    let recipes = try call.recipes(among: call.read(console) { try $0.sources() })
    // A key that was meant for one server must not go to another.
    guard !call.has(.header) || Set(recipes.compactMap(\.recipe.origin)).count == 1 else {
      throw UsageError(
        message: "--header is for the sources of one server", advice: "Name those that it is for.")
    }
    let folder = try call.store(console).folder
    let imports = try recipes.map {
      try $0.recipe.call(for: $0.name, refresh: call, folder: folder, console)
    }
    try console.print(await call.run(imports, as: call.stepName, console), for: call)
  }
}

extension Option {
  fileprivate static let dropSource = Option(
    name: "drop", value: "NAME", help: "Take back all that this source said")
}

extension Call {
  fileprivate func recipes(among sources: [GraphSource]) throws -> [(name: String, recipe: Recipe)]
  {
    let named = sources.filter { $0.recipe != nil }
    let chosen = try operands.map { name in
      if let source = named.first(where: { $0.name.folded == name.trimmed.folded }) {
        return source
      }
      throw GraphError(
        .notFound, "no source was imported with --as \(Wording.shellWord(name))",
        advice: named.isEmpty ? nil : "Those that were: \(Wording.list(named.map(\.name))).")
    }
    guard !named.isEmpty else {
      throw GraphError(
        .notFound, "no source has a name",
        advice: "Import with --as NAME, and the import is remembered.")
    }
    return try (operands.isEmpty ? named : chosen.withoutRepeats()).map {
      ($0.name, try Recipe(json: $0.recipe ?? ""))
    }
  }
}
