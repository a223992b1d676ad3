import CharacterGraphSupport

/// Applies the merge rules to parcels of records, in their order, in memory.
///
///     var merger = try Merger(store, options: options, files: ["cast.json"])
///     for parcel in parcels { try merger.merge(parcel) }
///     var changes = try merger.finish()
struct Merger: ~Copyable {
  var draft: Draft
  private var records: RecordRules

  init(
    _ store: any StoredGraph, options: ImportOptions, files: [String],
    report: ImportReport = ImportReport()
  ) throws {
    var draft = try Draft(store, options: options, files: files, report: report)
    let records = try RecordRules(&draft)
    try PinUndoing.undoStoredEdits(&draft)
    self.draft = draft
    self.records = records
  }

  mutating func merge(_ parcel: Parcel) throws { try records.merge(parcel, &draft) }

  /// Settles which nodes are one, and throws if the import looks like a mistake.
  consuming func finish() throws -> ChangeSet {
    try records.settle(&draft)
    draft.dropUnmatchedGuesses()
    var pins = PinRedoing(absorption: Absorption(laterRecords: draft.laterRecords))
    try pins.redoNodes(&draft)
    try draft.feed.place(in: &draft.nodes, draft.survivors, isWhole: draft.options.sync)
    let sync =
      try draft.options.sync ? Sync(&draft, draft.rowRelations, mainSpace: records.mainSpace) : nil
    if let links = draft.links.take() { try links.pour(into: &draft) }
    try pins.redoLinks(&draft)
    return ChangeSet(draft, collections: records.collections, sync: sync)
  }
}
