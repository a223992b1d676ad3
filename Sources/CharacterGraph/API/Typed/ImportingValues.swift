import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension CharacterStore {
  /// Imports values of your own. Each is one record, and a property that is nil is cleared.
  ///
  /// A ``StoredRecord`` is read as it declares. Of any other type, the id, name and avatar are found
  /// by their usual keys, and lists under the names of relations are edges.
  @discardableResult
  public func importRecords<Record: Encodable>(
    _ records: some Sequence<Record>, encoder: JSONEncoder = JSONEncoder(),
    options: ImportOptions = ImportOptions()
  ) async throws -> ImportReport {
    var options = options
    let keys = (Record.self as? any Decodable.Type).map(DeclaredKeys.init)
    let values = records.map { StatingNils(value: $0, keys: keys?.isOpen == false ? keys : nil) }
    let json: Data
    if let schema = try (Record.self as? any StoredRecord.Type)?.schema() {
      json = try schema.coding.data(values)
      (options.kind, options.prefix) = (schema.space.kind, schema.space.prefix)
      options.mapping = [schema.mapping(at: ".")]
    } else {
      json = try encoder.sortingKeys.encode(values)
      options.records = "."
      if options.mapping.isEmpty, options.source == nil, !options.allRelations {
        let relations = try await storedRelations()
        options.mapping = [
          try String(decoding: json, as: UTF8.self).withJSON {
            Mapping(ofValues: $0, of: Record.self, relations: relations)
          }
        ]
      }
    }
    return try await run(ImportJob([.bytes(json, name: "the records")], options: options), nil)
  }
}

extension StoredRecord {
  fileprivate static func schema() throws -> RecordSchema { try RecordSchema.of(self) }
}

/// A value that encodes its nil properties as null, where it would have left them out.
private struct StatingNils<Value: Encodable>: Encodable {
  let value: Value
  let keys: DeclaredKeys?

  func encode(to encoder: any Encoder) throws {
    try value.encode(to: encoder)
    guard let keys else { return }
    for case (let label?, let child) in Mirror(reflecting: value).children {
      guard (child as? any Nullable)?.isNil == true,
        let key = [label, label.snakeCased].first(where: keys.contains)
      else { continue }
      var container = encoder.container(keyedBy: AnyCodingKey.self)
      try container.encodeNil(forKey: AnyCodingKey(key))
    }
  }
}

private protocol Nullable { var isNil: Bool { get } }

extension Optional: Nullable { fileprivate var isNil: Bool { self == nil } }

extension Mapping {
  /// For an array of an app's values. A key has its usual meaning only if it can be read back.
  fileprivate init(ofValues array: JSONNode, of type: Any.Type, relations: [Relation]) {
    var columns: [String: [JSONNode]] = [:]
    for (key, value) in array.elements.filter(\.isObject).flatMap(\.members) where !value.isNull {
      columns[key.string ?? "", default: []].append(value)
    }
    func keys(among usual: [String]) -> [String] {
      let wanted = Set(usual.map(\.loose))
      return columns.keys.filter { wanted.contains($0.loose) }.sorted()
    }
    var records = Records()
    records.usualKeys = [.id, .name, .title, .avatar]
    if keys(among: Vocabulary.idKeys).isEmpty {
      records.id = keys(among: [KeyRoles.ownIDKey(of: type)]).first
    }
    let studios = keys(among: Vocabulary.studioKeys).flatMap { columns[$0] ?? [] }
    if studios.allSatisfy({ $0.isArray ? $0.elements.allSatisfy(\.isPlainName) : $0.isPlainName }) {
      records.usualKeys.append(.studio)
    }
    for relation in relations where !relation.isInferred && !relation.isGuess {
      guard let key = keys(among: [relation.name]).first,
        columns[key]?.allSatisfy({ $0.isArray || $0.isObject }) == true
      else { continue }
      records.relations.append(.init(name: relation.name, path: key))
    }
    self.init(records: [records])
  }
}
