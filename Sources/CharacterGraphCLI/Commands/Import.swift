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
    let options = try ImportOptions(call)
    guard call.operands.count(where: { $0 == "-" }) <= 1 else {
      throw UsageError(message: "standard input can be read only once")
    }
    let address = try AddressImport(call, console)
    let sources = try (address == nil ? call.operands : []).flatMap { path in
      try
        (path == "-"
        ? [.descriptor(console.input.rawValue, name: "<stdin>")] : ImportSource.files(at: path))
        .map { $0.unpackingGzip(name: path == "-" ? "<stdin>" : path) }
    }
    let (line, errors) = (ProgressLine(console), console.errors)
    let report = try await call.withStore(console) { store in
      defer { line.clear() }
      let progress: CharacterStore.ProgressHandler = {
        if $0.isWaiting { errors.note(call.waitingNote) } else { line.show($0) }
      }
      if let address {
        return try await address.run(into: store, options: options, progress: progress)
      }
      return try await store.import(sources, options: options, progress: progress)
    }
    try console.print(report, for: call)
  }
}

extension Console {
  func print(_ report: ImportReport, for call: Call) throws {
    guard !call.has(.json) else {
      let json = output.jsonWriter()
      json.value(try report.json)
      return json.endLine()
    }
    let isVerbose = call.values["verbose"] != nil
    for line in ReportText(report: report, style: style, isVerbose: isVerbose).lines {
      try output.line(line)
    }
  }
}
