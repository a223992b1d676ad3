import StreamingJSON

@_exported import class StreamingJSON.StreamingJSONDecoder

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

// A record is a node as a type of your own: its id, name and avatar under the keys that an import
// would guess, its relations as lists one level deep, and the rest from its attributes.

extension GraphSnapshot {
  /// A page of a query's answer, as records or as `GraphCharacter`s.
  ///
  /// The rows that do not fit the type are in the page's `skipped`.
  ///
  /// - Parameter cursor: The `next` of the page before.
  /// - Throws: `DecodingError` if the answer has records, and none of them fits.
  public func fetch<Record: Decodable>(
    _ type: Record.Type, _ query: CharacterQuery = .records, limit: Int? = nil,
    after cursor: QueryCursor? = nil, decoder: StreamingJSONDecoder = StreamingJSONDecoder(),
    keys: RecordKeys = RecordKeys()
  ) throws -> RecordPage<Record> {
    let read = try reading(type, decoder: decoder, keys: keys)
    var misfit: (any Error)?
    func record(_ row: NodeRow) throws -> Record {
      do { return try read.record(row) } catch {
        if row.state.contains(.hasRecord) { misfit = misfit ?? error }
        throw error
      }
    }
    let query = read.space.map { query.ofKind($0.kind) } ?? query
    let page = try RecordPage.skippingUnfit(record) {
      try stored.lists.page(of: query, limit: limit, after: cursor, $0)
    }
    if let misfit, page.records.isEmpty, cursor == nil, page.next == nil { throw misfit }
    return page
  }

  /// The record with this id, or nil. A type that is named for a kind is looked for in that kind.
  public func fetch<Record: Decodable>(
    _ type: Record.Type, id: some CharacterIdentifier,
    decoder: StreamingJSONDecoder = StreamingJSONDecoder(), keys: RecordKeys = RecordKeys()
  ) throws -> Record? {
    let read = try reading(type, decoder: decoder, keys: keys)
    let (id, kind) = (id.characterID, read.space?.kind ?? NodeKind("\(type)"))
    let isKind = try read.space != nil || (kind != .character && stored.nodes.has(kind))
    let own = CharacterID((read.space?.lead ?? "\(kind):") + id.description)
    let keys = try (isKind ? [own, id] : [id]).compactMap(stored.characters.storedKey)
    for key in keys where try !isKind || stored.characters.character(key: key).kind == kind {
      return try stored.nodes.withNode(key: key, read.record)
    }
    return nil
  }

  /// A type that declares how it is stored is read so, however it is asked for.
  private func reading<Record: Decodable>(
    _ type: Record.Type, decoder: StreamingJSONDecoder, keys: RecordKeys
  ) throws -> (record: (NodeRow) throws -> Record, space: RecordSpace?) {
    guard let declared = type as? any StoredRecord.Type else {
      return (try RecordReader(stored, for: type, keys: keys, decoder: decoder).record, nil)
    }
    return try declared.reading(stored)
  }
}

extension StoredRecord {
  /// - Returns: A function whose `Result` is this type.
  fileprivate static func reading<Result>(_ snapshot: Snapshot) throws -> (
    record: (NodeRow) throws -> Result, space: RecordSpace?
  ) {
    let assembler = try RecordAssembler<Self>(snapshot)
    func record(_ row: NodeRow) throws -> Result {
      guard let record = try assembler.record(row) as? Result else {
        throw GraphError(.invalidArgument, "\("\(Self.self)") is not \("\(Result.self)")")
      }
      return record
    }
    return (record, assembler.schema.space)
  }
}

extension CharacterStore {
  /// A page of a query's answer, as records or as `GraphCharacter`s.
  ///
  /// The rows that do not fit the type are in the page's `skipped`.
  ///
  /// - Parameter cursor: The `next` of the page before.
  /// - Throws: `DecodingError` if the answer has records, and none of them fits.
  public func fetch<Record: Decodable & Sendable>(
    _ type: Record.Type, _ query: CharacterQuery = .records, limit: Int? = nil,
    after cursor: QueryCursor? = nil, decoder: StreamingJSONDecoder = StreamingJSONDecoder(),
    keys: RecordKeys = RecordKeys()
  ) async throws -> RecordPage<Record> {
    try await read {
      try $0.fetch(type, query, limit: limit, after: cursor, decoder: decoder, keys: keys)
    }
  }

  /// The record with this id, or nil.
  public func fetch<Record: Decodable & Sendable>(
    _ type: Record.Type, id: some CharacterIdentifier,
    decoder: StreamingJSONDecoder = StreamingJSONDecoder(), keys: RecordKeys = RecordKeys()
  ) async throws -> Record? {
    try await read {
      try $0.fetch(type, id: id, decoder: decoder, keys: keys)
    }
  }
}
