import CharacterGraphSupport

/// The first half of an import: it understands the inputs, and gives their records to the merger.
struct InputReading {
  let sources: [ImportInput]
  let options: ImportOptions
  let transaction: Transaction
  let progress: (ImportProgress) -> Void

  private var store: StoredRows { StoredRows(transaction: transaction) }

  func read(into merger: inout Merger) throws {
    let facts = try StoreFacts(store, prefix: options.prefix)
    let (plans, guess) = try InputPlanner(
      options: options, store: facts, stop: transaction.cancellation
    ).plan(sources)
    let collections = try recastCollections(of: guess.settledFamilies, facts)
    let definitions = Parcel.Role.definitions(collections: collections)
    try merger.merge(
      Parcel(definitions, RecordBatch(), relations: [], places: PlaceFinder(source: 0)))

    let sizes = sources.compactMap(\.size)
    var status = ImportProgress(totalBytes: sizes.count == sources.count ? sizes.reduce(0, +) : nil)
    let findings = try Pipeline(plans: plans, options: options, storedRelations: facts.relations)
      .run(
        transaction.cancellation
      ) { walked in
        try transaction.cancellation.check()
        for parcel in walked.flatMap(\.parcels) { try merger.merge(parcel) }
        status.bytesRead = walked.last?.bytesRead ?? status.bytesRead
        status.records = merger.draft.report.records
        progress(status)
      }
    status.bytesRead = status.totalBytes ?? status.bytesRead
    status.isWriting = true
    progress(status)

    merger.draft.feed.columns = findings.reader.columns
    merger.draft.report.add(findings)
    merger.draft.report.add(guess)
    merger.draft.report.notePartial(sources)
    merger.draft.report.unmatchedOptions = try OptionCheck(
      options: options, mappings: guess.mappings, findings: findings.walker,
      report: merger.draft.report
    ).unmatchedOptions()
  }

  /// Gives the collections that were only taken for the characters their own kinds, now that the
  /// real characters of their family have come.
  private func recastCollections(of families: Set<String>, _ facts: StoreFacts) throws -> [String:
    NodeKind?]
  {
    let taken = facts.collections.filter { $0.value == nil && !KeyWords($0.key).meansCharacters }
    guard !families.isEmpty, !taken.isEmpty else { return [:] }
    var members: [String: [NodeKey]] = [:]
    for key in try store.keys(prefix: options.prefix, kind: .character) {
      try store.withNode(key: key) { row in
        let collection = AttributeLog.read(row.attributes) { object in
          RecordSigns.family(of: object).map(families.contains) == true
            ? RecordSigns.collection(of: object) : nil
        }
        // An address that is the id is no attribute.
        let address = row.id.owned.description.dropFirst(options.prefix.count)
        let own = String(address).withBytes { text in
          Address(text).flatMap {
            families.contains($0.origin.string) ? $0.collection?.string.lowercased() : nil
          }
        }
        if let name = collection ?? own, taken[name] != nil {
          members[name, default: []].append(key)
        }
      }
    }
    for (name, keys) in members { try store.recast(keys, as: NodeKind(name)) }
    return Dictionary(uniqueKeysWithValues: members.keys.map { ($0, NodeKind($0)) })
  }
}

extension ImportReport {
  fileprivate mutating func add(_ guess: MappingGuesser.Guess) {
    mapping = guess.mappings
    takenForCharacters = guess.takenForCharacters
    leftFields = guess.leftFields
    remedies += guess.remedies
  }

  fileprivate mutating func add(_ findings: Pipeline.Findings) {
    keys = findings.walker.keys
    keys.records = findings.reader.recordPaths
    unreadPaths = findings.reader.unreadPaths
    omissions = findings.reader.omissions
    dialects = findings.reader.dialects
    replacedSurrogates = findings.walker.replacedSurrogates
    repeatedKeys = findings.walker.repeatedKeys
    linksWithoutEnds = findings.walker.linksWithoutEnds
    skipped += findings.walker.skipped
    for example in findings.walker.skippedExamples { examples.skipped.note(example) }
    // Links beside the records are no part of their count.
    let listed = edgeRows < records ? records - edgeRows : records
    pages = findings.reader.pages.summary(records: listed - repeats + skipped)
  }
}
