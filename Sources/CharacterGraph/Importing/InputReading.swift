import CharacterGraphSupport

/// The first half of an import: it understands the inputs, and gives their records to the merger.
struct InputReading {
  let sources: [ImportSource]
  let options: ImportOptions
  let transaction: Transaction
  let progress: (ImportProgress) -> Void

  private var store: StoredRows { StoredRows(transaction: transaction) }

  /// Gives stored characters another kind, before anything is merged.
  func recast(_ keys: [NodeKey], as kind: NodeKind) throws { try store.recast(keys, as: kind) }

  func read(into merger: inout Merger) throws {
    let vocabulary = Vocabulary(
      options, storedRelations: try store.relations(),
      knownCollections: Set(try store.collections().filter { $0.value != nil }.keys))
    let sizes = sources.compactMap(\.size)
    var status = ImportProgress(totalBytes: sizes.count == sources.count ? sizes.reduce(0, +) : nil)
    let findings = try Pipeline(sources: sources, vocabulary: vocabulary).run(
      transaction.cancellation
    ) { deliveries in
      try transaction.cancellation.check()
      for delivery in deliveries { try merger.merge(delivery.parcel) }
      status.bytesRead = deliveries.last?.bytesRead ?? status.bytesRead
      status.records = merger.draft.report.records
      progress(status)
    }
    status.bytesRead = status.totalBytes ?? status.bytesRead
    status.isWriting = true
    progress(status)

    merger.draft.report.add(findings)
    merger.draft.report.notePartial(sources)
    merger.draft.report.unmatchedOptions = try OptionCheck(
      vocabulary: vocabulary, findings: findings.walker, report: merger.draft.report
    ).unmatchedSettings().map(\.flag)
    let remedies = try Suggestions.settings(for: &merger.draft)
    merger.draft.report.remedies.insert(contentsOf: remedies, at: 0)
  }

}

extension ImportReport {
  fileprivate mutating func add(_ findings: Pipeline.Findings) {
    keys = findings.walker.keys
    keys.records = findings.reader.recordPaths
    unreadPaths = findings.reader.unreadPaths
    dialects = findings.reader.dialects
    replacedSurrogates = findings.walker.replacedSurrogates
    skipped += findings.walker.skipped
    for example in findings.walker.skippedExamples { examples.skipped.note(example) }
    pages = findings.reader.pages.summary(records: records - repeats + skipped)
  }
}
