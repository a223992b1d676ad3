import CharacterGraphSupport
import StreamingJSON

/// Reads one object's own fields: its id, name, avatar, address, type and attributes.
struct AppearanceReader: ~Copyable {
  typealias Appearance = RecordBatch.Appearance

  /// What an object's surroundings give it.
  struct Given: BitwiseCopyable {
    var isRecord: Bool
    /// It takes the place of the object's own id.
    var id: RecordBatch.ID?
    /// It stands in if the object has neither an id nor a name.
    var index: Int?
    /// The node around the object, which holds the node's fields.
    var outer: JSONNode?
    /// The place of a value that has been used already, and so is no attribute.
    var usedValue = 0
    /// Whether the object is a reference, which its address identifies if it has no id.
    var isReference = false
    /// Whether it is inside a record, so that the place of that record says nothing about it.
    var isNested = false
  }

  /// An appearance that still lacks its attributes.
  struct Reading: BitwiseCopyable {
    var character: Appearance
    let plan: PlanTable.Brief
    /// The members whose values turned out to be of use, and so are not attributes.
    fileprivate var used = SIMD4<Int32>(repeating: -1)
  }

  private let vocabulary: Vocabulary
  var plans: PlanTable

  init(_ vocabulary: Vocabulary) {
    self.vocabulary = vocabulary
    plans = PlanTable(vocabulary)
  }

  /// Nil for an object with nothing in it but nulls, as a LEFT JOIN writes one.
  @inline(__always)
  mutating func read(
    _ object: JSONNode, _ given: Given, _ site: WalkSite, _ output: inout BatchBuilder
  )
    throws(Unusable) -> Reading?
  {
    let (plan, isNew) = plans.plan(for: object, isRecord: given.isRecord)
    if isNew { noteKeys(of: plans[plan], &output.findings, in: object) }
    var reading = Reading(
      character: Appearance(id: given.id, offset: UInt32(object.offset), isRecord: given.isRecord),
      plan: plan)
    if plan.id >= 0, given.id == nil, case let value = plans.value(plan.id, of: object),
      !plan.idIsURL || (value.isString && !(given.isRecord && site.setting.place.isKeyed))
    {
      reading.character.id = try output.batch.addID(value)
      reading.character.idIsURL = plan.idIsURL
      reading.used[0] = Int32(plan.id)
    }
    if plan.name >= 0, case let value = plans.value(plan.name, of: object), value.isName {
      reading.character.name = output.batch.addField(value)
      reading.used[1] = Int32(plan.name)
    }
    for place in plan.avatars.range {
      let value = plans.value(plans.member(at: place), of: object)
      guard value.isString || (value.isNull && reading.used[2] < 0) else { continue }
      reading.character.avatar = output.batch.addField(value)
      reading.used[2] = Int32(plans.member(at: place))
      if reading.character.avatar.span != nil { break }
    }
    if plan.hasUnusualFields {
      try readUnusualFields(of: object, plans[plan], given, site, into: &reading.character, &output)
    }
    if plan.hasSigns {
      readSigns(of: object, plans[plan], given, into: &reading.character, &output)
    }
    if given.isRecord, !given.isNested {
      try applySetting(to: &reading.character, object, given, site, &output)
    }
    if reading.character.id == nil {
      guard reading.character.name.span != nil else {
        if object.members.allSatisfy(\.value.isBlank) { return nil }
        throw Self.anonymous(object)
      }
      reading.character.nameIsStandIn = false
    }
    return reading
  }

  /// It must follow `read`, with no other object read in between.
  ///
  /// - Parameter lists: The places of the values that are read as relations.
  @inline(__always)
  func finish(
    _ reading: Reading, of object: JSONNode, _ given: Given, without lists: [Int], _ site: WalkSite,
    _ batch: inout RecordBatch
  ) {
    // A mention states only what is not null, and so does a record whose fields may have failed.
    let statesNulls = given.isRecord && !site.setting.hasFailedFields
    let start = batch.text.count
    for place in reading.plan.kept.range {
      let member = plans.member(at: place)
      if any(reading.used .== Int32(truncatingIfNeeded: member)) { continue }
      let value = plans.value(member, of: object)
      if (value.isNull && !statesNulls) || value.index == given.usedValue { continue }
      if lists.isEmpty || !lists.contains(value.index) { batch.addMember(value, toObjectAt: start) }
    }
    if let outer = given.outer {
      addFields(around: object, in: outer, reading, given, at: start, &batch)
    }
    var character = reading.character
    character.attributes = batch.endObject(at: start)
    batch.append(character)
  }

  /// A node keeps what stands beside its fields, and an id among them that is not the graph's.
  private func addFields(
    around object: JSONNode, in outer: JSONNode, _ reading: Reading, _ given: Given, at start: Int,
    _ batch: inout RecordBatch
  ) {
    if given.id != nil, reading.plan.id >= 0, !reading.plan.idIsURL {
      batch.addMember(plans.value(reading.plan.id, of: object), toObjectAt: start)
    }
    for (key, value) in outer.members
    where value.index != object.index && value.index != given.usedValue
      && object[key.string ?? ""] == nil
    {
      batch.addMember(value, toObjectAt: start)
    }
  }

  private func readUnusualFields(
    of object: JSONNode, _ plan: KeyPlan, _ given: Given, _ site: WalkSite,
    into character: inout Appearance, _ output: inout BatchBuilder
  ) throws(Unusable) {
    if plan.mayBeErrorPage, !site.setting.isTable, given.id == nil, PageStatus.isErrorPage(object) {
      throw Unusable(
        object, "looks like an error page; its keys are \(object.keyList)",
        advice: "Fetch that page again.")
    }
    for (earlier, last) in plan.duplicates {
      let value = plans.value(last, of: object)
      if value.minified.hasSameBytes(as: plans.value(earlier, of: object).minified) { continue }
      guard !plan.isVital(last) else {
        throw Unusable(value, "is given twice in one object, with different values")
      }
      output.findings.repeatedKeys.noteKey(plan.key(last))
    }
    if plan.followsPaths { try followPaths(in: object, plan, into: &character, &output) }
    for member in plan.otherIDs where character.id == nil {
      character.id = try output.batch.addID(plans.value(member, of: object))
      if character.id != nil { output.findings.keys.id.noteKey(plan.key(member)) }
    }
    for member in plan.otherNames where character.name.span == nil {
      guard case let value = plans.value(member, of: object), value.isString, !value.isBlank else {
        continue
      }
      character.name = output.batch.addField(value)
      output.findings.keys.name.noteKey(plan.key(member))
    }
    // In a graph's node, the label is the name and the title is a tooltip.
    let isNode = given.isRecord && site.setting.dialect != nil
    for member in isNode ? plan.standIns.reversed() : plan.standIns {
      Self.offer(
        standIn: plans.value(member, of: object), key: plan.key(member), to: &character, &output)
    }
  }

  private static func offer(
    standIn value: JSONNode?, key: String, to character: inout Appearance,
    _ output: inout BatchBuilder
  ) {
    guard character.name.span == nil, let value, value.isString, !value.isBlank else { return }
    if case .null = character.name { character.clearsName = true }
    character.name = output.batch.addField(value)
    character.nameIsStandIn = true
    output.findings.keys.name.noteKey(key)
  }

  /// Reads the parts that lie at a dotted path, or at several.
  private func followPaths(
    in object: JSONNode, _ plan: KeyPlan, into character: inout Appearance,
    _ output: inout BatchBuilder
  ) throws(Unusable) {
    if plan.id == nil, let path = vocabulary.id, vocabulary.name != [path], path.steps.count > 1,
      let value = path.values(in: object).first
    {
      character.id = try output.batch.addID(value)
      output.findings.keys.id.noteKey(path.text)
    }
    if character.name.span == nil {
      var parts: [String] = []
      var isStated = false
      for path in vocabulary.name {
        guard let value = path.values(in: object).first, value.isName else { continue }
        isStated = true
        if !value.isBlank { parts.append(value.string?.trimmed ?? value.source.string) }
        output.findings.keys.name.noteKey(path.text)
      }
      let name = output.batch.add(parts.joined(separator: " "))
      if isStated { character.name = name.isEmpty ? .null : .text(name) }
    }
    if plan.avatars.isEmpty, let path = vocabulary.avatar,
      let value = path.values(in: object).first(where: { $0.isString || $0.isNull })
    {
      character.avatar = output.batch.addField(value)
      output.findings.keys.avatar.noteKey(path.text)
    }
  }

  private func readSigns(
    of object: JSONNode, _ plan: KeyPlan, _ given: Given, into character: inout Appearance,
    _ output: inout BatchBuilder
  ) {
    for member in plan.addresses where character.address.isEmpty {
      let value = plans.value(member, of: object)
      let text = value.isObject ? RecordSigns.selfLink(in: value) : value
      character.address =
        text?.withText { Address($0) == nil ? nil : output.batch.add($0) } ?? .none
    }
    if given.isReference, character.id == nil, !character.address.isEmpty {
      (character.id, character.idIsURL) = (.text(character.address), true)
    }
    guard let type = plan.type.map({ plans.value($0, of: object) }), type.isString else { return }
    character.type = output.batch.addTrimmed(type)
    // JSON:API and Django keep the name a level down.
    guard let member = plan.body, character.name.span == nil, vocabulary.readsUsualKeys(of: .name)
    else { return }
    let (body, lead) = (plans.value(member, of: object), plan.key(member) + ".")
    for key in Vocabulary.nameKeys {
      guard let name = body[loosely: key], name.isString, !name.isBlank else { continue }
      character.name = output.batch.addField(name)
      return output.findings.keys.name.noteKey(lead + key)
    }
    for key in Vocabulary.standInKeys {
      Self.offer(standIn: body[key], key: lead + key, to: &character, &output)
    }
  }

  private func applySetting(
    to character: inout Appearance, _ object: JSONNode, _ given: Given, _ site: WalkSite,
    _ output: inout BatchBuilder
  ) throws(Unusable) {
    Self.offer(standIn: given.outer?["label"], key: "label", to: &character, &output)
    switch site.setting.place {
    case .topLevel(acceptsTitle: false) where character.id == nil && character.nameIsStandIn:
      throw Unusable(
        object, "has only a title, unlike the first record; its keys are \(object.keyList)",
        advice: "If it is an error page, fetch that page again.")
    case .keyed(let key, let isGuessed) where character.id == nil:
      let lacksName = character.name.span == nil
      if isGuessed, PageStatus.isErrorKey(key) || (lacksName && !vocabulary.name.isEmpty) {
        throw Self.anonymous(object)
      }
      guard vocabulary.readsUsualKeys(of: .id) else { break }
      let spelling = output.batch.add(key.trimmed)
      character.id = output.batch.id(spelled: spelling)
      output.findings.keys.id.noteKey("(its key)")
      if lacksName, site.setting.dialect == nil, case .text = character.id {
        (character.name, character.nameIsStandIn) = (.text(spelling), true)
      }
    default:
      break
    }
    if site.setting.dialect != nil, !vocabulary.readsUsualKeys(of: .id), let path = vocabulary.id,
      path.text.loose != "id"
    {
      character.hasUnusedID = object["id"] != nil
    }
    if let index = given.index, character.id == nil, character.name.span == nil {
      (character.id, character.idIsIndex) = (.integer(Int64(index)), true)
      output.findings.keys.id.noteKey("(its index)")
    }
    guard site.setting.hasFailedFields else { return }
    if case .null = character.name { character.name = .absent }
    if case .null = character.avatar { character.avatar = .absent }
    character.clearsName = false
  }

  private func noteKeys(
    of plan: KeyPlan, _ findings: inout BatchBuilder.Findings, in object: JSONNode
  ) {
    if let id = plan.id { findings.keys.id.noteKey(plan.key(id)) }
    if let name = plan.name, plans.value(name, of: object).isName {
      findings.keys.name.noteKey(plan.key(name))
    }
    if let avatar = plan.avatars.first(where: { plans.value($0, of: object).isName }) {
      findings.keys.avatar.noteKey(plan.key(avatar))
    }
    for member in plan.studios { findings.keys.studio.noteKey(plan.key(member)) }
    for list in plan.lists {
      findings.keys.relations.noteKey(plan.key(list.member))
      findings.readRelations.insert(vocabulary.relations[list.relation].name.loose)
    }
    for list in plan.numberedLists { findings.keys.relations.noteKey(list.relation) }
  }

  private static func anonymous(_ object: JSONNode) -> Unusable {
    Unusable(
      object, "has neither an id nor a name; its keys are \(object.keyList)",
      advice: "If one of those is its id or its name, say so with \(.id) or \(.name). "
        + "If it is an edge, name its ends with \(.source) and \(.target).")
  }
}

extension JSONNode {
  /// Anything else under a name's key, such as `{"first": …}`, stays an attribute.
  @inline(__always)
  fileprivate var isName: Bool { isString || isNumber || isNull }
}

extension RecordSetting.Place {
  var isKeyed: Bool { if case .keyed = self { true } else { false } }
}
