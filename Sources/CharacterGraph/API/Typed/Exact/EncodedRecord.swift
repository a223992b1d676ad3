import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A record taken apart into what a node has: an id, a name, lists and attributes.
///
/// A name or a list that the graph cannot give back as it is, such as an empty name or a list with
/// repeats, is an attribute too. `RecordAssembler` prefers that for as long as the two agree.
struct EncodedRecord {
  let id: CharacterID
  private(set) var fields = Fields(state: .hasRecord)
  /// The targets of each of the schema's references, or nil if its field is.
  private(set) var lists: [[CharacterID]?] = []

  init<Record: StoredRecord>(_ record: Record, _ schema: RecordSchema) throws {
    let data = try schema.coding.data(record)
    do {
      _ = try schema.coding.decoder.decode(Record.self, from: data)
    } catch {
      throw GraphError(
        .invalidArgument,
        "this \("\(Record.self)") could not be read back once it was saved: \(SkippedRecord.reason(for: error))",
        advice: "If its decoder has a custom strategy, give the type an `encoder` to match.")
    }
    self = try String(decoding: data, as: UTF8.self).withJSON { try Self(object: $0, schema) }
  }

  private init(object: JSONNode, _ schema: RecordSchema) throws {
    guard object.isObject, let id = object[schema.idKey] else {
      throw GraphError(
        .invalidArgument, "a \(schema.space.kind) must encode \(Wording.quoted(schema.idKey))")
    }
    self.id = try schema.space.nodeID(id)
    var taken = [id.index]
    var members: [String] = []
    if let key = schema.nameKey {
      fields.state.insert(.statedName)
      if let name = object[key] {
        fields.name = name.shownName.map(ExactText.init)
        if name.isPlainName { taken.append(name.index) }
      }
    }
    for reference in schema.references {
      let value = object[reference.key]
      let targets = try reference.targets(in: value)
      let distinct = targets.withoutRepeats()
      lists.append(value?.isNull == false ? distinct : nil)
      if let value, !value.isNull, distinct.count == targets.count { taken.append(value.index) }
      if value == nil, reference.shape == .optionalList {
        members.append(reference.key.jsonText + ":null")
      }
    }
    for (key, value) in object.members where !taken.contains(value.index) {
      members.append(key.source.string + ":" + value.source.string)
    }
    guard !members.isEmpty else { return }
    let attributes = "{" + members.joined(separator: ",") + "}"
    try AttributeLog.requireWithinLimit(attributes.utf8.count, of: self.id.description)
    fields.attributes = ExactText(attributes)
  }
}
