import CharacterGraph
import CharacterGraphSupport

extension Command {
  static let export = Command(
    name: "export",
    summary: "Write the graph for another program",
    details: """
      The format is --format, else that of the extension of -o, else json. Importing a json export \
      gives the same graph again. csv writes nodes.csv and edges.csv into the folder -o.
      """,
    options: [.format, .destination, .filter] + Option.choosingLinks + [
      .match, .parameter, .pairsOnce, .raw, .database,
    ],
    examples: [
      "-o backup.json": "Everything, in a form that imports again",
      "-o graph.graphml": "For Gephi or NetworkX",
      "--format csv -o tables": "For a spreadsheet or a graph database",
    ]
  ) { call, console in
    let path = call.text(.destination).flatMap { $0 == "-" ? nil : $0 }
    let named = ExportFormat.allCases.first { $0.name == call.text(.format) }
    guard var format = named ?? (path == nil ? .json : path.flatMap(ExportFormat.forFile)) else {
      // With no format to write, the database's own path is still a failure, and not a wrong call.
      try call.store(console).requireApart(path: path ?? "")
      throw UsageError(
        message: "the extension of \(path ?? "") does not say which format to write",
        advice: "Add --format \(Wording.list(ExportFormat.allCases.map(\.name), "or")).")
    }
    if format == .csv, path == nil {
      throw UsageError(message: "csv is two files, and needs -o FOLDER")
    }
    if call.has(.raw) {
      guard format == .csv else { throw UsageError(message: "--raw is only for csv") }
      format = .rawCSV
    }
    let edges = try call.edgeSelection(console)
    format = try (call.has(.pairsOnce) ? format.undirected : format).where(call.filters()).along(
      edges)
    do {
      let warnings = try call.read(console) { try $0.exportWarnings(for: format) }
      for warning in warnings { console.note(warning.forCommand) }
    } catch {
      throw console.pointing(at: error, in: edges.match)
    }
    guard let path, FileDescriptor(named: path) != .standardOutput || named == .csv else {
      if let path { try call.store(console).requireApart(path: path) }
      return try call.read(console) { try console.output.write($0, as: format) }
    }
    try await call.withStore(console) { [format] in try await $0.export(format, toPath: path) }
  }
}

extension Option {
  fileprivate static let format = Option(
    name: "format", value: "FORMAT", kind: .choice(ExportFormat.allCases.map(\.name)),
    help: Wording.list(ExportFormat.allCases.map(\.name), "or"))
  fileprivate static let destination = output("The file or folder (default: standard output)")
  fileprivate static let pairsOnce = Option(name: "undirected", help: "Write a mutual pair once")
  fileprivate static let raw = Option(
    name: "raw", help: "In csv, put no ' before text that a spreadsheet would run")
}
