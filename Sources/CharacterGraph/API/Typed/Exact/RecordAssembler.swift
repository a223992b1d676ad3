import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Puts the JSON of a record together from its node, and decodes it. It undoes `EncodedRecord`.
struct RecordAssembler<Record: StoredRecord> {
  let schema: RecordSchema
  private let snapshot: Snapshot
  /// The key of each reference's relation, once the store has it.
  private let relations: [Int?]
  /// The start of the id's member and of the name's, in JSON.
  private let idStart: String
  private let nameStart: String?
  /// The same for each member that may be an attribute too.
  private let doubled: [[UInt8]]

  init(_ snapshot: Snapshot) throws {
    let schema = try RecordSchema.of(Record.self)
    (self.schema, self.snapshot) = (schema, snapshot)
    relations = try schema.references.map { try snapshot.relations.stored(named: $0.key)?.key }
    (idStart, nameStart) = (schema.idKey.jsonText + ":", schema.nameKey.map { $0.jsonText + ":" })
    doubled = ([schema.nameKey].compactMap(\.self) + schema.references.map(\.key)).map {
      Array(($0.jsonText + ":").utf8)
    }
  }

  /// Nil if it is not stored, or has only been referred to.
  func record(id: CharacterID) throws -> Record? {
    try snapshot.characters.storedKey(of: id).flatMap { key in
      try snapshot.nodes.withNode(key: key) {
        schema.space.holds($0) && $0.position != nil ? try record($0) : nil
      }
    }
  }

  func record(_ row: NodeRow) throws -> Record {
    let name = row.state.contains(.standInName) ? nil : row.name?.string
    do {
      return try decode(row, name: name)
    } catch  where name == nil && nameStart != nil {
      // The graph keeps an empty name as none, which a type may not allow.
      guard let record = try? decode(row, name: "") else { throw error }
      return record
    }
  }

  private func decode(_ row: NodeRow, name: String?) throws -> Record {
    let attributes = row.attributes ?? Bytes("{}")
    let kept =
      try doubled.contains(where: attributes.has) ? Members(ExactText(attributes)) : nil
    // Of two members with one key the decoder takes the first, so these go before the attributes.
    var json = "{" + idStart + schema.space.json(of: row.id.owned)
    if let key = schema.nameKey, let nameStart {
      let exact = try kept?[ExactText(key)].flatMap {
        try $0.withJSON(\.shownName) == row.name?.string ? $0 : nil
      }
      if let value = exact ?? name?.jsonText ?? kept?[ExactText(key)].map({ _ in "null" }) {
        json += "," + nameStart + value
      }
    }
    for (reference, relation) in zip(schema.references, relations) {
      let value = try list(reference, relation, of: row.key, kept: kept?[ExactText(reference.key)])
      json += "," + reference.key.jsonText + ":" + value
    }
    var bytes = Array(json.utf8)
    bytes.append(UInt8(ascii: attributes.count > 2 ? "," : " "))
    bytes += attributes.buffer.dropFirst()
    return try schema.coding.decoder.decode(Record.self, from: Data(bytes))
  }

  private func list(
    _ reference: RecordSchema.Reference, _ relation: Int?, of key: NodeKey, kept: String?
  ) throws -> String {
    let ids = try relation.map { try snapshot.edges.ids(listedBy: key, relation: $0) } ?? []
    if let kept, let targets = try? kept.withJSON({ try reference.targets(in: $0) }),
      targets.withoutRepeats().map(\.description.folded) == ids.map(\.description.folded)
    {
      return kept
    }
    let items = ids.map(reference.target.json)
    if reference.shape == .one { return items.last ?? "null" }
    if reference.shape == .optionalList, ids.isEmpty,
      try relation.map({ try snapshot.edges.hasList(ListKey(source: key, relation: $0)) }) != true
    {
      return "null"
    }
    return "[" + items.joined(separator: ",") + "]"
  }
}

extension Bytes {
  fileprivate func has(_ part: [UInt8]) -> Bool {
    count >= part.count
      && (0...count - part.count).contains { start in
        part.indices.allSatisfy { self[start + $0] == part[$0] }
      }
  }
}
