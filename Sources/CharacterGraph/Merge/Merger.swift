import CharacterGraphSupport

/// Turns an import's parcels into changes to the graph.
///
///     var merger = try Merger(store, options: options, files: ["cast.json"])
///     for parcel in parcels { try merger.merge(parcel) }
///     let outcome = try merger.finish(for: source, inputs: [file], in: ledger)
///
/// | Phase | Gives |
/// |---|---|
/// | Who is who: `RecordRules` and the guards | A `Draft` |
/// | What the import says: `Testimony` | The `News` of each node, and its links |
/// | What its source takes back: `Sync` | The `Claim`s to retract |
/// | What its source now says: `Restatement` | A `Dossier` for each node |
/// | What the graph then shows: `Ledger` | A `NodeImage` for each, to write |
struct Merger: ~Copyable {
  /// What is left for the store to write, beside the nodes.
  struct Outcome {
    var report: ImportReport
    var catalog: Catalog
    var collections: [String: NodeKind?]
    var sources: SourceTable
  }

  var draft: Draft
  private var records: RecordRules

  init(
    _ store: any StoredGraph, options: ImportOptions, files: [String],
    report: ImportReport = ImportReport()
  ) throws {
    var draft = try Draft(store, options: options, files: files, report: report)
    let records = try RecordRules(&draft)
    self.draft = draft
    self.records = records
  }

  mutating func merge(_ parcel: Parcel) throws {
    draft.nodes.input = UInt32(parcel.input)
    try records.merge(parcel, &draft)
  }

  /// If it throws, undo all that it has written.
  ///
  /// - Parameter inputs: What each of the import's inputs is known by.
  consuming func finish(for source: SourceKey, inputs: [SourceTable.Input], in ledger: Ledger)
    throws -> Outcome
  {
    try records.settle(&draft)
    draft.dropUnmatchedGuesses()
    draft.countPlaceholders()
    ExportRules.learnTargetKinds(&draft)
    ExportRules.pinChangedFields(&draft)
    let (collections, mainSpace) = (records.collections, records.mainSpace)

    var (sources, inputs) = (draft.sources, inputs)
    for index in Set(inputs.indices).subtracting(draft.feed.inputsWithRecords.map(Int.init))
    where inputs[index].form == .file {
      inputs[index].form = .fileOfLinks
    }
    let voice = Voice(source, inputs: inputs, in: &sources)
    let testimony = try Testimony(draft, voice, keysFrom: ledger)
    let restatement = Restatement(testimony, sources: sources, in: ledger)
    try restatement.joinNodes()
    try restatement.reviseEditedNodes()
    if testimony.options.sync {
      let retraction = try Retraction(ledger)
      let claims = try Sync(testimony, sources: sources, mainSpace: mainSpace).lostClaims(
        retraction, ledger)
      testimony.draft.report.source.keptNodes = try retraction.retract(claims, isWhole: false)
    }
    try restatement.commit()
    return Outcome(
      report: testimony.draft.report, catalog: testimony.draft.catalog, collections: collections,
      sources: restatement.sources)
  }
}
