import CharacterGraphSupport

extension Database {
  /// Runs the imports as one transaction, blocking until it is durable.
  ///
  /// - Parameter command: What to call its step, if it is to be one.
  func run(
    _ jobs: [ImportJob], command: String? = nil, cancellation: Cancellation,
    progress: @escaping (ImportProgress) -> Void
  ) throws -> [ImportReport] {
    for job in jobs { try job.options.validate() }
    let request = WriteRequest(
      cancellation, commits: !jobs.contains(where: \.options.dryRun), command: command
    ) {
      progress(ImportProgress(isWaiting: true))
    }
    return try write(request) { transaction in
      var reports = try jobs.map {
        try Importer(
          transaction: transaction, job: $0, folder: file.map { FilePaths.split($0.path).folder },
          progress: progress
        ).run()
      }
      if let last = jobs.last, reports.contains(where: \.hasChanges) {
        reports[reports.count - 1].changes = try transaction.changes(limit: last.changesListed)
      }
      return reports
    }
  }
}

/// Drives one import: bytes to records, records to statements, and those to SQLite.
private struct Importer {
  let transaction: Transaction
  let job: ImportJob
  /// The database's, from which a file's path is measured.
  let folder: String?
  let progress: (ImportProgress) -> Void

  func run() throws -> ImportReport {
    var report = ImportReport(dryRun: job.options.dryRun)
    try job.prepare(transaction, &report)
    var store = StoredRows(
      transaction: transaction, sources: try transaction.snapshot.sources.table())
    let stored = store.sources
    store.source = store.sources.source(for: job.source)
    store.hasStatements = try transaction.snapshot.sources.hasStatements()
    // The database's disk must have room anyway, and the temporary folder may be in memory.
    if let folder, !job.options.dryRun { store.scratchFolder = folder }
    let inputs = job.inputs.map { KnownInput($0, folder: folder) }

    report.source.name = store.sources.name(of: store.source)
    var merger = try Merger(
      store, options: job.options, files: job.inputs.map(\.name), report: report)
    try InputReading(
      sources: inputs.map(\.input), options: job.options, transaction: transaction,
      progress: progress
    )
    .read(into: &merger)

    (merger.draft.feed.placesFirst, merger.draft.feed.mayBeEmpty) = (
      job.placesFirst, job.mayRemoveAll
    )
    let archive = NodeArchive(transaction, listsRemovals: job.options.listsEverything)
    let ledger = try Ledger(archive)
    let outcome = try merger.finish(
      for: store.source, inputs: inputs.map { $0.stored(for: store.source, at: job.address) },
      in: ledger)
    report = outcome.report
    try save(outcome, of: store.source, over: stored, hasWritten: archive.tally.hasWritten)
    if ledger.hasUnsettled { try settleNames(for: store.source, in: ledger, &report) }

    try report.count(archive.tally, in: transaction.snapshot)
    report.studios.added = outcome.catalog.newStudios.count
    // The same input makes the same merges again, and they are no news the second time.
    if !report.hasChanges { (report.merges, report.examples.merges) = (0, []) }
    job.amend(&report)
    if let recipe = try job.recipe?(report) {
      try transaction.catalog.saveRecipe(recipe, of: store.source)
    }
    return report
  }

  private func save(
    _ outcome: Merger.Outcome, of source: SourceKey, over stored: SourceTable, hasWritten: Bool
  ) throws {
    let catalog = try transaction.catalog
    for relation in outcome.catalog.changedRelations { try catalog.save(relation) }
    for (name, key) in outcome.catalog.newStudios {
      try catalog.addStudio(name, key: key, source: source)
    }
    for (name, kind) in outcome.collections { try catalog.saveCollection(name, kind: kind) }
    var sources = outcome.sources
    if stored.sources[source] == nil,
      !sources.inputs.values.contains(where: { $0.source == source })
    {
      sources.remove(source)
    }
    // An import that says nothing new leaves no trace, so it is no step.
    if hasWritten || sources.sources != stored.sources { try catalog.save(sources) }
  }

  /// A name that several bore may now have one bearer.
  private func settleNames(for source: SourceKey, in ledger: Ledger, _ report: inout ImportReport)
    throws
  {
    let store = StoredRows(
      transaction: transaction, sources: try transaction.snapshot.sources.table(), source: source)
    var options = job.options
    options.sync = false
    var blank = ImportReport()
    (blank.merges, blank.examples.merges) = (report.merges, report.examples.merges)
    let settled = try Merger(store, options: options, files: [], report: blank).finish(
      for: source, inputs: [], in: ledger
    ).report
    if settled.merges > report.merges {
      (report.ambiguousNames, report.examples.ambiguousNames) = (
        settled.ambiguousNames, settled.examples.ambiguousNames
      )
    }
    (report.merges, report.examples.merges) = (settled.merges, settled.examples.merges)
  }
}

extension ImportReport {
  fileprivate mutating func count(_ tally: Tally, in snapshot: Snapshot) throws {
    for (kind, nodes) in tally.nodes {
      count(\.added, of: kind, nodes.added)
      count(\.updated, of: kind, nodes.updated.count)
      count(\.removed, of: kind, nodes.removed)
      if nodes.merged > 0 { mergedByKind[kind.name] = nodes.merged }
    }
    (edges.added, edges.removed, movedEdges) = (
      tally.addedEdges, tally.removedEdges, tally.movedEdges
    )
    examples.removed = tally.removedNodes
    let relations = tally.removedPairs.isEmpty ? [:] : try snapshot.relations.namesByKey()
    // The edges of a node that has gone go without saying.
    examples.removedEdges = tally.removedPairs.compactMap { list, target in
      guard let ends = try? [list.source, target].map(snapshot.nodes.id(ofAny:)) else { return nil }
      return GraphEdge.ID(
        source: ends[0], relation: relations[list.relation] ?? "", target: ends[1])
    }
  }
}

extension Transaction {
  /// The first changes of the step that this write makes.
  fileprivate func changes(limit: Int) throws -> [GraphChange] {
    guard let number = journal.step else { return [] }
    var changes: [GraphChange] = []
    try StepChanges(of: snapshot.history.step(number), in: snapshot).forEachChange {
      changes.append($0)
      return changes.count < limit
    }
    return changes
  }
}
