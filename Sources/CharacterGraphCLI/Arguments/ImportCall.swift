import CharacterGraph
import CharacterGraphSupport

/// A call of `import`, checked and ready to run.
struct ImportCall: Sendable {
  /// How many changes a dry run shows, unless it is asked for all.
  static let changesForetold = 100

  private let call: Call
  private let options: ImportOptions
  private let address: AddressImport?
  private let files: [ImportInput]

  /// - Parameter mapping: How its inputs were read the last time.
  init(_ call: Call, mapping: [Mapping] = [], _ console: Console) throws {
    self.call = call
    var options = try ImportOptions(call)
    if !mapping.isEmpty { options.mapping = mapping }
    self.options = options
    guard call.operands.count(where: { $0 == "-" }) <= 1 else {
      throw UsageError(message: "standard input can be read only once")
    }
    address = try AddressImport(call, console)
    files = try (address == nil ? call.operands : []).flatMap { path in
      try
        (path == "-"
        ? [.descriptor(console.input.rawValue, name: "<stdin>")] : ImportInput.files(at: path))
        .map { $0.unpackingGzip(name: path == "-" ? "<stdin>" : path) }
    }
  }

  /// An address is fetched now, before the store is locked.
  func job(for store: CharacterStore, progress: @escaping CharacterStore.ProgressHandler)
    async throws -> ImportJob
  {
    var job =
      try await address?.download(for: store, options: options, progress: progress)
      ?? ImportJob(files, options: options)
    if options.dryRun, !call.has(.json) {
      job.changesListed = max(job.changesListed, Self.changesForetold)
    }
    guard options.sourceName != nil else { return job }
    let recipe = Recipe(call, address: job.address, folder: store.folder)
    job.recipe = { try recipe.json(after: $0) }
    return job
  }
}

extension Call {
  /// Runs the imports as one step.
  @MainActor
  func run(_ imports: [ImportCall], as step: String, _ console: Console) async throws
    -> [ImportReport]
  {
    let (line, errors) = (ProgressLine(console), console.errors)
    return try await withStore(console) { store in
      defer { line.clear() }
      let progress: CharacterStore.ProgressHandler = {
        if $0.isWaiting { errors.note(waitingNote) } else { line.show($0) }
      }
      var jobs: [ImportJob] = []
      for call in imports { jobs.append(try await call.job(for: store, progress: progress)) }
      return try await store.run(jobs, command: step, progress: progress)
    }
  }
}
