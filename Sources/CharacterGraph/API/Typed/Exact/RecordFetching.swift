extension GraphSnapshot {
  /// A page of a query's answer. The rows that do not decode are in the page's `skipped`.
  ///
  /// - Parameters:
  ///   - query: Which records, in which order.
  ///   - limit: The most rows to read. Nil is all.
  ///   - cursor: The `next` of the page before.
  public func fetch<Record>(
    _ query: RecordQuery<Record>, limit: Int? = nil, after cursor: QueryCursor? = nil
  ) throws -> RecordPage<Record> {
    let assembler = try RecordAssembler<Record>(stored)
    return try RecordPage.skippingUnfit(assembler.record) {
      try RecordSelection(query, in: stored).page(limit: limit, after: cursor, $0)
    }
  }

  /// The record of this type with this id, or nil. Throws `DecodingError` if it no longer fits.
  public func fetch<Record: StoredRecord>(_ type: Record.Type, id: Record.ID) throws -> Record? {
    let assembler = try RecordAssembler<Record>(stored)
    return try assembler.record(id: assembler.schema.nodeID(id))
  }

  /// The length of a query's answer, with the rows that do not decode.
  public func count<Record>(_ query: RecordQuery<Record>) throws -> Int {
    try RecordSelection(query, in: stored).count()
  }
}

extension CharacterStore {
  /// As ``GraphSnapshot/fetch(_:limit:after:)``.
  public func fetch<Record>(
    _ query: RecordQuery<Record>, limit: Int? = nil, after cursor: QueryCursor? = nil
  ) async throws -> RecordPage<Record> {
    try await read { try $0.fetch(query, limit: limit, after: cursor) }
  }

  /// The record of this type with this id, or nil. Throws `DecodingError` if it no longer fits.
  public func fetch<Record: StoredRecord>(_ type: Record.Type, id: Record.ID) async throws
    -> Record?
  {
    try await read { try $0.fetch(type, id: id) }
  }

  /// The length of a query's answer, with the rows that do not decode.
  public func count<Record>(_ query: RecordQuery<Record>) async throws -> Int {
    try await read { try $0.count(query) }
  }

  /// Runs `body` as one write, unless the store has reached this version of the app's records.
  ///
  /// A store starts at version 0. If `body` throws, it stays at the version that it had.
  public func migrate(
    to version: Int, _ body: @escaping @Sendable (borrowing GraphEditor) throws -> Void
  ) async throws {
    try await write { graph in
      if try AppVersion(transaction: graph.transaction).raise(to: version) { try body(graph) }
    }
  }
}

extension RecordPage {
  /// The page that `select` reads, less the rows that `decode` cannot make a record of.
  static func skippingUnfit(
    _ decode: @escaping (NodeRow) throws -> Record,
    select: ((NodeRow) throws -> Record?) throws -> RecordPage<Record?>
  ) throws -> RecordPage {
    var skipped: [SkippedRecord] = []
    let rows = try select { row in
      do {
        return try decode(row)
      } catch  where !(error is GraphError || error is CancellationError) {
        skipped.append(SkippedRecord(id: row.id.owned, reason: SkippedRecord.reason(for: error)))
        return nil
      }
    }
    return RecordPage(records: rows.records.compactMap(\.self), next: rows.next, skipped: skipped)
  }
}
