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
  /// - Parameter cursor: The `next` of the page before.
  /// - Throws: `DecodingError` if a node does not fit the type.
  public func fetch<Record: Decodable>(
    _ type: Record.Type, _ query: CharacterQuery = .records, limit: Int? = nil,
    after cursor: QueryCursor? = nil, decoder: StreamingJSONDecoder = StreamingJSONDecoder(),
    keys: RecordKeys = RecordKeys()
  ) throws -> RecordPage<Record> {
    let reader = try RecordReader(stored, keys: keys, decoder: decoder)
    return try stored.lists.page(of: query, limit: limit, after: cursor, reader.record)
  }

  /// The record with this id, or nil.
  public func fetch<Record: Decodable>(
    _ type: Record.Type, id: some CharacterIdentifier,
    decoder: StreamingJSONDecoder = StreamingJSONDecoder(), keys: RecordKeys = RecordKeys()
  ) throws -> Record? {
    let reader = try RecordReader(stored, keys: keys, decoder: decoder)
    return try stored.characters.storedKey(of: id.characterID).map {
      try stored.nodes.withNode(key: $0, reader.record)
    }
  }
}

extension CharacterStore {
  /// A page of a query's answer, as records or as `GraphCharacter`s.
  ///
  /// - Parameter cursor: The `next` of the page before.
  /// - Throws: `DecodingError` if a node does not fit the type.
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
    try await read { [id = id.characterID] in
      try $0.fetch(type, id: id, decoder: decoder, keys: keys)
    }
  }

  /// Imports values of your own as their JSON would be imported. A field that a value leaves out,
  /// as most do one that is nil, keeps what is stored.
  @discardableResult
  public func importRecords<Record: Encodable>(
    _ records: some Sequence<Record>, encoder: JSONEncoder = JSONEncoder(),
    options: ImportOptions = ImportOptions()
  ) async throws -> ImportReport {
    var options = options
    options.records = "."
    let json = try encoder.sortingKeys.encode(Array(records))
    return try await run(ImportJob([.bytes(json, name: "the records")], options: options), nil)
  }
}
