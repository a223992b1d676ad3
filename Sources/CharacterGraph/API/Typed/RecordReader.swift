import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Reads nodes as a type of the caller's own.
final class RecordReader {
  let snapshot: Snapshot
  var roles: KeyRoles
  let decoder: StreamingJSONDecoder

  init(_ snapshot: Snapshot, for type: Any.Type, keys: RecordKeys, decoder: StreamingJSONDecoder)
    throws
  {
    self.snapshot = snapshot
    self.decoder = decoder
    roles = KeyRoles(of: type, keys: keys, relations: try snapshot.relations.all())
  }

  func record<Record: Decodable>(_ row: NodeRow) throws -> Record {
    try NodeDecoder(reader: self, node: RecordNode(row), relation: nil, codingPath: [])
      .decode(Record.self)
  }

  /// A decoder of the node's attributes, with the caller's strategies.
  func attributes(of node: RecordNode) throws -> any Decoder {
    struct Capture: Decodable {
      let decoder: any Decoder
      init(from decoder: any Decoder) { self.decoder = decoder }
    }
    guard let capture = try? decoder.decode(Capture.self, from: node.attributes) else {
      throw GraphError.damagedAttributes
    }
    return capture.decoder
  }

  /// An id, a name or an avatar as any type that would decode from it, as text or as a number.
  func decode<Value: Decodable>(_ text: String?, path: @autoclosure () -> [any CodingKey]) throws
    -> Value
  {
    if let text, Value.self == String.self, let value = text as? Value { return value }
    if let text, Value.self == Int.self, let value = Int(text).flatMap({ $0 as? Value }) {
      return value
    }
    if let text, Value.self == UUID.self,
      let value = UUID(uuidString: text).flatMap({ $0 as? Value })
    {
      return value
    }
    let number = text.flatMap { CharacterID($0).integer }.map { [String($0)] } ?? []
    return try decode(firstOf: number + [text.jsonText], path: path())
  }

  func decode<Value: Decodable>(firstOf texts: [String], path: [any CodingKey]) throws -> Value {
    for json in texts {
      if let value = try? decoder.decode(Value.self, from: Data(json.utf8)) { return value }
    }
    let context = DecodingError.Context(
      codingPath: path,
      debugDescription: "Expected \(Value.self), but the store has \(Wording.clipped(texts[0])).")
    throw texts == ["null"]
      ? DecodingError.valueNotFound(Value.self, context) : .typeMismatch(Value.self, context)
  }
}

/// A copy of a node's row, which a decoder can keep.
struct RecordNode {
  let key: NodeKey
  let character: GraphCharacter
  /// The id as its source spelled it: without the prefix and the kind that an import put before it.
  let sourceID: String
  let attributes: Data
  let knownBy: KnownBy
  let state: NodeState

  init(_ row: NodeRow) {
    (key, character, knownBy, state) = (row.key, row.character, row.knownBy, row.state)
    attributes = Data(buffer: (row.attributes ?? Bytes("{}")).buffer)
    var id = character.id.description.utf8[...]
    if id.starts(with: row.prefix) { id = id.dropFirst(row.prefix.count) }
    if let kind = row.kind, id.starts(with: kind + [UInt8(ascii: ":")]) {
      id = id.dropFirst(kind.count + 1)
    }
    sourceID = String(Substring(id))
  }
}
