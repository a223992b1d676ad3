import CharacterGraphSupport
import StreamingJSON

/// Reads the formats that an export writes, in which nothing is guessed.
enum ExportWalker {
  private static let lineKeys = [
    "id", "name", "avatarPath", "attributes", "studios", "friends", "relations",
  ]
  private static let keys = Set(lineKeys + ["kind", "origin", "continued"])

  /// Whether a value is a line of an export as JSON Lines.
  static func isLine(_ object: JSONNode) -> Bool {
    let keys = object.members.compactMap(\.key.string).filter { $0 != "kind" }
    // The value may be only the start of a line, cut in its list of friends.
    return keys.count >= lineKeys.count - 1 && lineKeys.starts(with: keys)
      && object["attributes"]?.isObject == true
  }

  static func walkRelation(_ value: JSONNode, _ output: inout BatchBuilder) throws(Unusable) {
    guard let name = value["name"]?.string, !name.loose.isEmpty else {
      throw Unusable(value, "is not a relation: it has no name")
    }
    let index = output.relations.index(
      adding: Relation(
        name: name, isInferred: value["inferred"]?.kind == .true,
        isGuess: value["guessed"]?.kind == .true))
    // What the store or the options say about it stands.
    let known = output.relations[index]
    output.relations[index].path = known.path ?? value["path"]?.string
    output.relations[index].targetKind =
      known.targetKind ?? value["kind"]?.string.map { NodeKind($0) }
  }

  static func walkSource(_ value: JSONNode, _ output: inout BatchBuilder) throws(Unusable) {
    guard value["name"]?.isString == true else {
      throw Unusable(value, "is not a source: it has no name")
    }
  }

  static func walkCollection(_ value: JSONNode, into collections: inout [String: NodeKind?])
    throws(Unusable)
  {
    guard let name = value["name"]?.string else {
      throw Unusable(value, "is not a collection: it has no name")
    }
    collections[name] = .some(value["kind"]?.string.map { NodeKind($0) })
  }

  static func walk(_ object: JSONNode, _ site: WalkSite, _ output: inout BatchBuilder)
    throws(Unusable)
  {
    for (key, value) in object.members where !keys.contains(key.string ?? "") {
      throw Unusable(
        value, "is not a field of an export",
        advice: "Put it under \"attributes\" or, if it is a list of characters, \"relations\".")
    }
    let origin = object["origin"]
    // With no `origin` it was written by hand, and states what it has.
    let stated = origin?["stated"]?.elements.compactMap(\.string)
    let statedLists = origin?["statedLists"]?.elements.compactMap(\.string)
    let isContinuation = object["continued"]?.kind == .true
    try walkFields(of: object, stated, isContinuation: isContinuation, &output.batch)
    if let pins = origin?["pins"] { try PinWalker.walk(pins, &output) }

    if let studios = object["studios"], !studios.isNull {
      let isStated = stated?.contains("studios") ?? true
      output.batch.events.append(.beginStudios(isStated ? .replace : .addUnlessStated))
      try StudioWalker.walk(studios, site, &output)
      output.batch.events.append(.endList)
    }
    let others = object["relations"]?.members.map { ($0.key.string ?? "", $0.value) } ?? []
    for (name, list) in (object["friends"].map { [("friends", $0)] } ?? []) + others {
      guard list.isArray, !name.loose.isEmpty else {
        throw Unusable(list, "is not a relation's list, as an export has here")
      }
      let isStated = !isContinuation && statedLists?.contains(name) ?? true
      guard isStated || !list.isLeaf else { continue }
      try walkList(
        list, name, isContinuation ? .continuation : isStated ? .replace : .addUnlessStated, site,
        &output)
    }
  }

  static func object(_ value: JSONNode?, _ batch: inout RecordBatch) throws(Unusable)
    -> RecordBatch.Span
  {
    guard let value, !value.isNull else { return .none }
    guard value.isObject else {
      throw Unusable(value, "is \(value.summary), but an export has an object here")
    }
    return batch.addObject(value)
  }

  private static func walkFields(
    of node: JSONNode, _ stated: [String]?, isContinuation: Bool, _ batch: inout RecordBatch
  )
    throws(Unusable)
  {
    let origin = node["origin"]
    var character = RecordBatch.Appearance(
      offset: UInt32(node.offset), isRecord: origin?["record"]?.kind != .false)
    character.id = try id(of: node, &batch)
    character.name = try field("name", of: node, stated, &batch)
    character.nameIsStandIn = origin?["standInName"]?.kind == .true
    character.clearsName = character.nameIsStandIn && stated?.contains("name") == true
    character.avatar = try field("avatarPath", of: node, stated, &batch)
    character.attributes = try object(node["attributes"], &batch)
    let provenance = RecordBatch.Provenance(
      appearance: Int32(batch.appearances.count),
      knownBy: KnownBy(exported: origin?["knownBy"]?.string),
      prefix: batch.add(origin?["prefix"]?.string ?? ""),
      kind: try field("kind", of: node, [], &batch).span ?? .none,
      position: min(max(origin?["position"]?.integer ?? 0, 0), Int(Int32.max) / 2),
      isContinuation: isContinuation)
    batch.events.append(.exportedCharacter(Int32(batch.provenances.count)))
    batch.provenances.append(provenance)
    batch.appearances.append(character)

    let own = origin?["address"] ?? node["attributes"].flatMap(RecordSigns.address)
    let fetched = origin?["fetchedFrom"].map { Array($0.elements) } ?? []
    for (address, isFetched) in (own.map { [($0, false)] } ?? []) + fetched.map({ ($0, true) }) {
      let text = batch.addTrimmed(address)
      batch.events.append(.address(text, isFetched: isFetched))
    }
  }

  private static func walkList(
    _ list: JSONNode, _ name: String, _ mode: RecordBatch.ListMode, _ site: WalkSite,
    _ output: inout BatchBuilder
  ) throws(Unusable) {
    let relation = Int32(output.relations.index(adding: Relation(name: name)))
    output.batch.events.append(.beginList(relation: relation, mode))
    var items = site.elements(of: list)
    while let item = items.nextNode() {
      let attributes = try object(item["edge"], &output.batch)
      if !attributes.isEmpty { output.batch.events.append(.edgeAttributes(attributes)) }
      let id = try id(of: item, &output.batch)
      output.batch.events.append(.reference(id))
    }
    output.batch.events.append(.endList)
  }

  private static func id(of object: JSONNode, _ batch: inout RecordBatch) throws(Unusable)
    -> RecordBatch.ID
  {
    guard let value = object["id"], let id = try batch.addID(value) else {
      throw Unusable(object, "has no id, as every character in an export does")
    }
    return id
  }

  private static func field(
    _ key: String, of object: JSONNode, _ stated: [String]?, _ batch: inout RecordBatch
  )
    throws(Unusable) -> RecordBatch.Field
  {
    guard let value = object[key], !value.isNull || stated?.contains(key) ?? true else {
      return .absent
    }
    guard value.isString || value.isNull else {
      throw Unusable(value, "is \(value.summary), but an export has a string or null here")
    }
    return batch.addField(value)
  }
}
