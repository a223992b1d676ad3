import CharacterGraphSupport
import StreamingJSON

/// Picks the references out of a field that stays an attribute. What is none is passed over.
struct ReferencePicker {
  private struct Pick {
    let reference: JSONNode
    /// The item that holds it, whose other fields describe the edge, or a keyed item's value.
    var details: JSONNode?
    var relationName: JSONNode?
  }

  private let field: Mapping.RelationField
  private let relation: Int
  private var picks: [Pick] = []
  /// Whether the field says that there is more of it.
  private(set) var isPartial: Bool

  /// Nil if the object does not have the field.
  init?(_ kept: Vocabulary.KeptField, of object: JSONNode) {
    let values = kept.path.values(in: object)
    let start = FieldPath.member(of: object, startingPath: kept.path.steps[...])?.value
    guard !values.isEmpty || start?.isLeaf == true else { return nil }
    (field, relation) = (kept.mapping, kept.relation)
    isPartial = ListItems.isPartial(values, at: kept.path, in: object)
    for value in values {
      for item in value.isArray ? Array(value.elements) : [value] { pick(from: item) }
    }
  }

  private mutating func pick(from item: JSONNode) {
    func relationName(in object: JSONNode) -> JSONNode? {
      field.relationFrom.flatMap { object.isObject ? object[loosely: $0] : object }
    }
    guard let key = field.item, item.isObject else { return picks.append(Pick(reference: item)) }
    guard key == Mapping.RelationField.keys else {
      guard let value = item[loosely: key] else { return }
      picks += (value.isArray ? Array(value.elements) : [value]).map {
        Pick(reference: $0, details: item, relationName: relationName(in: item))
      }
      return
    }
    for (key, value) in item.members where !value.isNull && value.kind != .false {
      picks.append(Pick(reference: key, details: value, relationName: relationName(in: value)))
    }
  }

  /// Writes a list for each relation that the items have.
  func write(to output: inout BatchBuilder, mode: (_ relation: Int) -> RecordBatch.ListMode) {
    let relations = picks.map { pick in
      guard let name = pick.relationName?.string?.trimmed, !name.loose.isEmpty else {
        return relation
      }
      var named = Relation(name: name, targetKind: field.kind)
      named.isGuess = field.isGuess
      return output.relations.index(adding: named)
    }
    let grouped = Dictionary(grouping: picks.indices) { relations[$0] }
    for index in ((field.relationFrom == nil ? [relation] : []) + relations).withoutRepeats() {
      output.batch.events.append(.beginList(relation: Int32(index), mode(index)))
      for place in grouped[index] ?? [] { write(picks[place], to: &output.batch) }
      output.batch.events.append(.endList)
    }
  }

  private func write(_ pick: Pick, to batch: inout RecordBatch) {
    let value = pick.reference.unwrappedID
    let ids: [RecordBatch.ID?] =
      if let text = value.string {
        text.parts(between: field.split).map { id(spelled: $0, &batch) }
      } else {
        [try? batch.addID(value)]
      }
    for case let id? in ids {
      let attributes = attributes(of: pick, &batch)
      if !attributes.isEmpty { batch.events.append(.edgeAttributes(attributes)) }
      batch.events.append(.reference(id))
    }
  }

  private func id(spelled text: String, _ batch: inout RecordBatch) -> RecordBatch.ID? {
    text.withBytes { bytes in
      var spelling = bytes
      if let address = Address(bytes) {
        guard let collection = field.collection, address.collection?.string == collection else {
          return nil
        }
        if field.addressEndsInID { spelling = address.lastPart }
      }
      let span = batch.add(spelling)
      return batch.id(spelled: span)
    }
  }

  private func attributes(of pick: Pick, _ batch: inout RecordBatch) -> RecordBatch.Span {
    guard let details = pick.details else { return .none }
    guard details.isObject else {
      guard pick.relationName == nil, details.kind != .true else { return .none }
      return batch.add("{\"\(details.isNumber ? "weight" : "value")\":\(details.minified)}")
    }
    let own = field.item.flatMap { details[loosely: $0] }
    return batch.addObject(
      details, without: [own?.index ?? 0, pick.relationName?.index ?? 0, 0, 0])
  }
}

extension String {
  /// The items of a list in one text, without the white space around them.
  func parts(between separator: String?) -> [String] {
    guard let separator, !separator.isEmpty else { return [trimmed] }
    return utf8.split(separator: separator.utf8).map { String(decoding: $0, as: UTF8.self).trimmed }
  }
}
