import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// What a ``StoredRecord`` declares, as keys in JSON. It is worked out once for each type.
final class RecordSchema: Sendable {
  enum Shape { case one, list, optionalList }

  struct Reference: Sendable {
    /// The field's key, and the relation's name.
    let key: String
    let target: RecordSpace
    let shape: Shape

    /// The nodes that the field's value refers to.
    func targets(in value: JSONNode?) throws -> [CharacterID] {
      guard let value, !value.isNull else { return [] }
      return try (value.isArray ? Array(value.elements) : [value]).map(target.nodeID)
    }
  }

  /// Finds the key of a property.
  private struct Keys {
    let typeName: String
    let declared: DeclaredKeys
    let coding: RecordCoding
    let given: [Property: String]

    func key(named name: String) -> String? {
      if let key = given.first(where: { $0.key.name == name })?.value { return key }
      guard name.allSatisfy({ $0.isLetter || $0.isNumber || $0 == "_" }) else { return nil }
      return [name, name.snakeCased].first(where: declared.contains).map(coding.stored)
    }

    func key(of property: Property) throws -> String {
      if let key = given[property] ?? key(named: property.name) { return key }
      throw GraphError(
        .invalidArgument, "\(typeName) has no key for \(Wording.quoted(property.name))",
        advice: "If it is stored, add `.key(\\.\(property.name), \"its key\")` to the type's roles."
      )
    }
  }

  private static let known = Monitor([ObjectIdentifier: RecordSchema]())

  let space: RecordSpace
  let idKey: String
  let nameKey: String?
  let references: [Reference]
  private let keys: Keys

  var coding: RecordCoding { keys.coding }

  static func of<Record: StoredRecord>(_ type: Record.Type) throws -> RecordSchema {
    if let schema = known.withLock({ $0[ObjectIdentifier(type)] }) { return schema }
    let schema = try RecordSchema(type)
    known.withLock { $0[ObjectIdentifier(type)] = schema }
    return schema
  }

  private init<Record: StoredRecord>(_ type: Record.Type) throws {
    var given: [Property: String] = [:]
    for role in Record.roles { if case .key(let key) = role.meaning { given[role.property] = key } }
    let keys = Keys(
      typeName: "\(type)", declared: DeclaredKeys(of: type),
      coding: RecordCoding(
        decoder: Record.decoder, encoder: Record.encoder, spellings: Array(given.values)),
      given: given)
    var (id, name) = (keys.key(named: "id"), keys.key(named: "name"))
    var references: [Reference] = []
    for role in Record.roles {
      let key = try keys.key(of: role.property)
      switch role.meaning {
      case .id: id = key
      case .name: name = key
      case .key: break
      case .relation(let target, let shape?):
        references.append(Reference(key: key, target: target, shape: shape))
      case .relation(let target, nil):
        throw GraphError(
          .invalidArgument,
          "\(keys.typeName).\(role.property.name) is neither the id of a \(target.kind) nor an array of them"
        )
      }
    }
    guard let id else {
      throw GraphError(
        .invalidArgument, "\(keys.typeName) has no key for its id",
        advice: "Add `.id(\\.property)` or `.key(\\.id, \"its key\")` to the type's roles.")
    }
    try ImportOptions(prefix: Record.idPrefix, kind: Record.kind).validate()
    (self.keys, self.references, space) = (keys, references, RecordSpace(type))
    (idKey, nameKey) = (id, name == id ? nil : name)
  }

  func key(of property: Property) throws -> String { try keys.key(of: property) }

  /// Whether a key in JSON is one of the type's.
  func owns(_ key: String) -> Bool { keys.declared.contains(coding.declared(key)) }

  func reference(_ key: String) -> Reference? { references.first { $0.key == key } }

  /// Throws if the property is no relation.
  func reference(_ property: Property) throws -> Reference {
    if let reference = reference(try key(of: property)) { return reference }
    throw GraphError(
      .invalidArgument, "\(keys.typeName).\(property.name) is not a relation",
      advice: "Add `.relation(\\.\(property.name), to: Target.self)` to the type's roles.")
  }

  func nodeID(_ id: some Encodable) throws -> CharacterID {
    try coding.withJSON(of: id, space.nodeID)
  }

  /// How the type's records are imported from the list at a path.
  func mapping(at path: String) -> Mapping {
    var records = Mapping.Records(path: path)
    (records.kind, records.id, records.name) = (space.kind, idKey, nameKey.map { [$0] } ?? [])
    records.relations = references.map {
      var field = Mapping.RelationField(name: $0.key, kind: $0.target.kind)
      // An optional array would be read back as empty, and not as nil.
      field.nullIsEmpty = $0.shape != .optionalList
      return field
    }
    return Mapping(records: [records])
  }
}

extension JSONNode {
  /// What the graph shows of a name with this value.
  var shownName: String? { string.map(\.trimmed).flatMap { $0.isEmpty ? nil : $0 } }

  /// Whether a node's name gives this value back.
  var isPlainName: Bool { shownName.map { string?.hasSameBytes(as: $0) == true } ?? false }
}
