import CharacterGraphSupport
import StreamingJSON

/// Looks through a value, or the start of one, for the places that hold records.
struct RecordFinder {
  struct Place {
    var keys: [String]
    /// The record, if it is one object alone.
    var loneRecord: JSONNode?

    var isList: Bool { loneRecord == nil }
  }

  /// How many elements of a list are enough to tell what it holds.
  private static let sampleSize = 20

  private var planner: KeyPlanner

  init(_ vocabulary: Vocabulary) { planner = KeyPlanner(vocabulary) }

  /// Whether the value is an object with an id or a name.
  mutating func isRecord(_ node: JSONNode, acceptsTitle: Bool = true) -> Bool {
    guard node.isObject else { return false }
    let plan = planner.entry(for: node).plan
    let values = node.members.map(\.value)
    var candidates = ([plan.id, plan.name] + (acceptsTitle ? plan.standIns : []))
      .compactMap { $0.map { values[$0] } }
    if plan.followsPaths {
      let paths = planner.vocabulary.name + [planner.vocabulary.id].compactMap(\.self)
      candidates += paths.flatMap { $0.values(in: node) }
    }
    return candidates.map(\.unwrappedID).contains { $0.isString || $0.isNumber }
  }

  /// Whether a member of this name would make its object a record.
  mutating func identifies(_ key: String) -> Bool {
    let plan = KeyPlan(keys: [key], vocabulary: planner.vocabulary)
    return plan.id != nil || plan.name != nil || !plan.standIns.isEmpty
  }

  /// Whether the object's values are all objects, as they are when its keys are ids.
  static func holdsOnlyObjects(_ node: JSONNode) -> Bool {
    node.isObject && node.members.allSatisfy { $0.value.isObject || $0.value.isNull }
  }

  /// The places in a member of an envelope, as keys from the envelope on.
  mutating func places(under key: String, _ value: JSONNode) -> [Place] {
    guard key.loose != "studios", !PageStatus.isErrorKey(key), !PageFacts.isPager(key: key, value)
    else { return [] }
    if key == "included", value.elements.contains(where: { $0["type"] != nil && $0["id"] != nil }) {
      return []
    }
    let found = value.isArray ? places(inArray: value, areEdges: key == "edges") : places(in: value)
    return found.map { Place(keys: [key] + $0.keys, loneRecord: $0.loneRecord) }
  }

  mutating func places(in node: JSONNode) -> [Place] {
    if node.isArray { return places(inArray: node, areEdges: false) }
    guard node.isObject else { return [] }
    if isRecord(node) {
      return envelopePlaces(in: node) ?? [Place(keys: [], loneRecord: node)]
    }
    if isKeyedByID(node) { return [Place(keys: [])] }
    let found = node.members.flatMap { places(under: $0.key.string ?? "", $0.value) }
    // Beside `nodes`, `edges` are either links or the same nodes again.
    guard found.contains(where: { $0.keys.first == "nodes" }) else { return found }
    return found.filter { !Vocabulary.linkKeys.contains($0.keys.first ?? "") }
  }

  /// The places in a record-like object's `results`, `result` or `nodes`, if it is an envelope.
  mutating func envelopePlaces(in object: JSONNode) -> [Place]? {
    for key in Vocabulary.envelopeKeys {
      guard let match = FieldPath.member(of: object, startingPath: [key]) else { continue }
      let found = places(under: match.key, match.value)
      if found.contains(where: \.isList) || (!found.isEmpty && object["jsonrpc"] != nil) {
        return found
      }
      // Beside both an id and a name, an empty list is only a field.
      let plan = planner.entry(for: object).plan
      if match.value.isArray, match.value.isLeaf, plan.id == nil || plan.name == nil {
        return [Place(keys: [match.key])]
      }
    }
    return nil
  }

  /// The lists of records inside a record that are not its relations or its studios.
  mutating func unexplainedLists(in record: JSONNode) -> [Place] {
    let vocabulary = planner.vocabulary
    let paths =
      vocabulary.relationPaths.map(\.path) + vocabulary.keptFields.map(\.path) + [vocabulary.studio]
    let claimed = paths.compactMap { $0?.steps.first?.loose }
    let members = Array(record.members)
    return planner.entry(for: record).plan.kept.flatMap { member -> [Place] in
      let key = members[member].key.string ?? ""
      guard !claimed.contains(key.loose) else { return [] }
      let isReferences =
        key == "relationships"
        || References.of(record) { $0.content(of: members[member].value, key: key) != nil }
      guard !(vocabulary.mayInfer(key) && isReferences) else { return [] }
      return places(under: key, members[member].value).filter(\.isList)
    }
  }

  private mutating func places(inArray array: JSONNode, areEdges: Bool) -> [Place] {
    let objects = Array(array.elements.lazy.filter(\.isObject).prefix(Self.sampleSize))
    guard let first = objects.first(where: { !$0.isLeaf }) else { return [] }
    // A connection's edges may have ids of their own.
    if let node = first["node"], isRecord(node),
      areEdges || !isRecord(first) || first["cursor"] != nil
    {
      return [Place(keys: ["node"])]
    }
    if objects.contains(where: { isRecord($0) }) { return [Place(keys: [])] }
    // Reddit wraps each record as `{"kind": "t2", "data": {…}}`.
    if let body = first["data"], isRecord(body), first.members.count(where: { _ in true }) <= 2 {
      return [Place(keys: ["data"])]
    }
    // The elements may be pages.
    return places(in: first).filter { place in
      place.isList && Vocabulary.recordKeys.contains(place.keys.last?.loose ?? "")
    }
  }

  /// Whether a member's key is the id of its value, and not a role such as `hero`.
  static func looksLikeID(_ key: String, of value: JSONNode) -> Bool {
    key.utf8.contains(where: \.isASCIIDigit) || key.hasPrefix("-")
      || value.members.contains { $0.value.string?.loose == key.loose }
  }

  /// `{"7": {…}, "9": {…}}`, as opposed to `{"hero": {…}, "villain": {…}}`.
  private mutating func isKeyedByID(_ object: JSONNode) -> Bool {
    guard Self.holdsOnlyObjects(object) else { return false }
    let sample = object.members.lazy.filter { !$0.value.isLeaf }.prefix(Self.sampleSize)
    var count = 0
    for (key, value) in sample where isRecord(value) {
      guard Self.looksLikeID(key.string ?? "", of: value) else { return false }
      count += 1
    }
    return count > 0 && count * 2 >= Array(sample).count
  }
}

extension JSONNode {
  /// The value inside one of MongoDB's wrappers, such as `{"$oid": "…"}`; else this value.
  var unwrappedID: JSONNode {
    guard isObject else { return self }
    return self["$oid"] ?? self["$numberLong"] ?? self["$numberInt"] ?? self["$uuid"] ?? self
  }
}
