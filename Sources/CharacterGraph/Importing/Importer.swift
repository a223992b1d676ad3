import CharacterGraphSupport

extension Database {
  /// Imports the sources as one transaction, blocking until it is durable.
  func importJSON(
    _ sources: [ImportSource], options: ImportOptions, cancellation: Cancellation,
    progress: @escaping (ImportProgress) -> Void
  ) throws -> ImportReport {
    try options.validate()
    let request = WriteRequest(cancellation, commits: !options.dryRun) {
      progress(ImportProgress(isWaiting: true))
    }
    return try write(request) {
      try Importer(transaction: $0, sources: sources, options: options, progress: progress).run()
    }
  }
}

/// Drives one import: bytes to records, records to a change set, and that to SQLite.
private struct Importer {
  let transaction: Transaction
  let sources: [ImportSource]
  let options: ImportOptions
  let progress: (ImportProgress) -> Void

  private var store: StoredRows { StoredRows(transaction: transaction) }

  func run() throws -> ImportReport {
    var merger = try Merger(
      store, options: options, files: sources.map(\.name),
      report: ImportReport(dryRun: options.dryRun))
    try InputReading(
      sources: sources, options: options, transaction: transaction, progress: progress
    ).read(into: &merger)
    var changes = try merger.finish()
    var report = try write(&changes)
    if changes.removesNodes {
      // A name that several bore may now have one bearer.
      var options = options
      options.sync = false
      (report.ambiguousNames, report.examples.ambiguousNames) = (0, [])
      changes = try Merger(store, options: options, files: [], report: report).finish()
      report = try write(&changes)
    }
    // The same input makes the same merges again, and they are no news the second time.
    if !report.hasChanges { (report.merges, report.examples.merges) = (0, []) }
    report.suggestions = report.remedies.map(\.flag)
    return report
  }

  private func write(_ changes: inout ChangeSet) throws -> ImportReport {
    var applier = ChangeApplier(transaction)
    return try changes.write(to: &applier)
  }
}
