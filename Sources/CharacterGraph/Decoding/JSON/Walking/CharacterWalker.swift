import CharacterGraphSupport
import StreamingJSON

/// Walks a record and the lists nested in it, to any depth, with unkeyed containers.
struct CharacterWalker: ~Copyable {
  private typealias Given = AppearanceReader.Given

  /// The character that a list belongs to.
  private struct Owner: BitwiseCopyable {
    let isRecord: Bool
    /// Set if a later record of it may go on with its lists.
    var hash: Int?
  }

  private var reader: AppearanceReader
  private let finder: ListFinder
  private let infers: Bool
  private let keepsNamesakesApart: Bool
  private let hasScope: Bool
  /// Whether a character may have several records that each hold a part of its lists.
  private let holdsTrees: Bool
  private var namesakes = NamesakeSorter()
  /// The folded names of the characters with no id that the object at hand is nested in.
  private var ancestors: [String] = []
  /// A hash for each list that a row of a table, or a record in a tree, has begun.
  private var begunLists: Set<Int> = []

  var vocabulary: Vocabulary { finder.vocabulary }

  init(_ vocabulary: Vocabulary) {
    reader = AppearanceReader(vocabulary)
    finder = ListFinder(vocabulary: vocabulary)
    infers = vocabulary.infers
    keepsNamesakesApart = vocabulary.readsUsualKeys(of: .id)
    hasScope = vocabulary.idScope != nil
    holdsTrees = vocabulary.mapping.relations.contains(where: \.holdsRecords)
  }

  /// Forgets what holds only within one input.
  mutating func startInput() { (namesakes, begunLists) = (NamesakeSorter(), []) }

  mutating func walkRecord(_ object: JSONNode, _ site: WalkSite, _ output: inout BatchBuilder)
    throws(Unusable)
  {
    reader.plans.forgetIfFull()
    let mark = output.batch.events.count
    try walk(object, Given(isRecord: true), site, &output)
    if hasScope, let scope = vocabulary.idScope?.values(in: object).first, !scope.isBlank {
      output.batch.scopeIDs(from: mark, within: scope)
    }
  }

  /// A graph's node, whose id and fields may lie apart.
  mutating func walkNode(
    _ node: JSONNode, _ dialect: GraphDialect, index: Int, _ site: WalkSite,
    _ output: inout BatchBuilder
  ) throws(Unusable) {
    reader.plans.forgetIfFull()
    var given = Given(
      isRecord: true, index: dialect.numbersNodes && vocabulary.id == nil ? index : nil)
    let body = dialect.body(of: node)
    if let key = dialect.idKey, body != nil || key != "id", let id = node[key] {
      (given.id, given.usedValue) = (try output.batch.addID(id), id.index)
      output.findings.keys.id.noteKey(key)
    }
    if body != nil { given.outer = node }
    try walk(body ?? node, given, site, &output)
  }

  private mutating func walk(
    _ object: JSONNode, _ given: Given, _ site: WalkSite, _ output: inout BatchBuilder
  )
    throws(Unusable)
  {
    guard var reading = try reader.read(object, given, site, &output) else { return }
    let isKnownByName = reading.character.id == nil && keepsNamesakesApart
    if isKnownByName { tellApart(&reading, object, site, &output.batch) }
    defer { if isKnownByName { ancestors.removeLast() } }
    guard reading.plan.hasLists || infers else {
      return reader.finish(reading, of: object, given, without: [], site, &output.batch)
    }
    // Walking a mention plans another object, so all of this one's values are found first.
    let plan = reader.plans[reading.plan]
    var lists = finder.namedLists(of: object, plan, reader.plans, &output)
    var used: [Int] = []
    if infers {
      let given = reading.character.address
      let own =
        given.isEmpty ? Array((site.followedAddress ?? "").utf8) : Array(output.batch[given])
      lists += own.withBytes {
        finder.inferredLists(
          of: object, plan, reader.plans, References(own: Address($0)), used: &used, &output)
      }
    }
    if !given.isRecord, !plan.edgeAttributes.isEmpty {
      used += describeEdge(plan.edgeAttributes, of: object, &output.batch)
    }
    reader.finish(reading, of: object, given, without: used, site, &output.batch)
    var owner = Owner(isRecord: given.isRecord)
    if given.isRecord, holdsTrees || site.setting.isTable {
      owner.hash = output.batch.hash(of: reading.character)
    }
    for list in plan.numberedLists {
      walkNumbered(list.slots, list.relation, object, owner, site, &output)
    }
    if !plan.studios.isEmpty || plan.followsPaths {
      try walkStudios(of: object, plan, owner, site, &output)
    }
    for index in plan.keptFields {
      let field = vocabulary.keptFields[index]
      guard let picker = ReferencePicker(field, of: object) else { continue }
      output.findings.keys.relations.noteKey(field.path.text)
      picker.write(to: &output) { mode(of: $0, owner, isPartial: picker.isPartial, site) }
    }
    for list in lists { try walk(list, of: object, owner, site, &output) }
  }

  /// Gives an id to a record, or to an object nested in its namesake, that is another character.
  private mutating func tellApart(
    _ reading: inout AppearanceReader.Reading, _ object: JSONNode, _ site: WalkSite,
    _ batch: inout RecordBatch
  ) {
    let name = batch[reading.character.name.span ?? .none].string
    let folded = name.folded
    defer { ancestors.append(folded) }
    guard reading.character.isRecord || ancestors.contains(folded) else { return }
    let plan = reader.plans[reading.plan]
    // The rows of a table may each give one more reference.
    let ignored =
      site.setting.isTable ? plan.keptFields.map { vocabulary.keptFields[$0].path.text } : []
    let fields = plan.kept.filter { $0 != plan.name && !ignored.contains(plan.key($0)) }
      .map { (key: plan.key($0), value: reader.plans.value($0, of: object)) }
    guard let id = namesakes.id(ofRecordNamed: name, with: NamesakeSorter.fields(fields)) else {
      return
    }
    (reading.character.id, reading.character.hasNamesake) = (.text(batch.add(id)), true)
  }

  /// Writes a mention's fields as those of the edge to it, and returns their places.
  private func describeEdge(_ members: [Int], of object: JSONNode, _ batch: inout RecordBatch)
    -> [Int]
  {
    let (start, values) = (batch.text.count, members.map { reader.plans.value($0, of: object) })
    for value in values where !value.isNull { batch.addMember(value, toObjectAt: start) }
    let attributes = batch.endObject(at: start)
    batch.events.append(.edgeAttributes(attributes))
    return values.map(\.index)
  }

  /// - Parameter relation: An index into the relations, or -1 for the studios.
  @inline(__always)
  private mutating func mode(
    of relation: Int, _ owner: Owner, isPartial: Bool, isPage: Bool = false, _ site: WalkSite
  ) -> RecordBatch.ListMode {
    guard owner.isRecord else { return .addUnlessStated }
    if isPartial || site.setting.hasFailedFields { return .add }
    if let hash = owner.hash, !begunLists.insert(hash &+ relation).inserted { return .continuation }
    return isPage ? .lastPage : .replace
  }

  // MARK: Relations

  private mutating func walk(
    _ list: FoundList, of object: JSONNode, _ owner: Owner, _ site: WalkSite,
    _ output: inout BatchBuilder
  ) throws(Unusable) {
    let mark = output.batch.events.count
    output.batch.events.append(.endList)  // Replaced below, once the list's mode is known.
    var (isPartial, isPage) = (list.isPartial, false)
    switch list.source {
    case .values(let values):
      if values.allSatisfy(\.isNull), vocabulary.listFields[list.relation]?.nullIsEmpty != true {
        isPartial = true
      }
      for value in values {
        if value.isString, let parts = try Self.parts(of: value, split(of: list), site) {
          for part in parts { output.batch.addReference(part) }
          continue
        }
        let items = ListItems(value, key: output.relations[list.relation].name)
        (isPartial, isPage) = (isPartial || items.isPartial, isPage || items.isPage)
        do {
          let areRecords = holdsTrees && vocabulary.listFields[list.relation]?.holdsRecords == true
          try walk(items, as: Given(isRecord: areRecords, isNested: true), site, &output)
        } catch var fault {
          if fault.node.index == value.index,
            let path = Self.pathInside(value, of: output.relations[list.relation], object)
          {
            fault.advice = "If the list is inside it, add \(.relations, path)."
          }
          throw fault
        }
      }
    case .references(let items):
      isPage = items?.isPage == true
      if let items { try walk(items, as: Given(isRecord: false, isReference: true), site, &output) }
    case .identifiers(let data):
      try walkIdentifiers(data, &output.batch)
    }
    let mode = mode(of: list.relation, owner, isPartial: isPartial, isPage: isPage, site)
    output.batch.events[mark] = .beginList(relation: Int32(list.relation), mode)
    output.batch.events.append(.endList)
  }

  private func split(of list: FoundList) -> String? { vocabulary.listFields[list.relation]?.split }

  /// The items in one text, or nil if it is one item.
  ///
  /// - Parameter marks: What may part a list in a table, and so must not be taken for part of a name.
  private static func parts(
    of text: JSONNode, _ split: String?, doubting marks: String = ";|,", _ site: WalkSite
  ) throws(Unusable) -> [String]? {
    if split != nil { return text.string?.parts(between: split) }
    guard site.setting.isTable, let mark = marks.utf8.first(where: text.content.contains) else {
      return nil
    }
    throw Unusable(
      text, "is \(text.summary), which may be one item or several",
      advice: "If they are several, add \(.split, String(Unicode.Scalar(mark))) to part them. "
        + "If it is one, give \(.split) a character that no cell has.")
  }

  /// The way from a character to the list in a wrapper that we do not know, such as `{"data": […]}`.
  private static func pathInside(_ wrapper: JSONNode, of relation: Relation, _ character: JSONNode)
    -> String?
  {
    let outer = character.members.first { $0.value.index == wrapper.index }?.key.string
    let inner =
      wrapper.members.first(where: \.value.isArray)?.key.string.map { [$0] }
      ?? wrapper.firstListOfObjects?.keys
    return inner.map { ([outer ?? relation.path ?? relation.name] + $0).joined(separator: ".") }
  }

  private mutating func walk(
    _ items: ListItems, as mention: Given, _ site: WalkSite, _ output: inout BatchBuilder
  )
    throws(Unusable)
  {
    guard let value = items.value else { return }
    guard value.isArray else {
      guard !mention.isReference, items.isKeyed else {
        return try walkItem(value, isEdge: items.areEdges, mention, site, &output)
      }
      for (key, item) in value.members { try walkKeyedItem(item, key: key, site, &output) }
      return
    }
    var container = site.elements(of: value)
    while let item = container.nextNode() {
      let mark = output.batch.events.count
      do {
        try walkItem(item, isEdge: items.areEdges, mention, site, &output)
      } catch {
        try output.skip(error, from: mark, site)
      }
    }
  }

  @inline(__always)
  private mutating func walkItem(
    _ element: JSONNode, isEdge: Bool, _ mention: Given, _ site: WalkSite,
    _ output: inout BatchBuilder
  ) throws(Unusable) {
    guard isEdge, let node = element["node"] else {
      return try walkItem(element, mention, site, &output)
    }
    let attributes = output.batch.addObject(
      element, without: [node.index, element["cursor"]?.index ?? 0, 0, 0])
    let mark = output.batch.events.count
    output.batch.events.append(.edgeAttributes(attributes))
    try walkItem(node, mention, site, &output)
    // An edge to nothing must not leave its attributes to the next.
    if output.batch.events.count == mark + 1 { output.batch.events.truncate(to: mark) }
  }

  @inline(__always)
  private mutating func walkItem(
    _ item: JSONNode, _ mention: Given, _ site: WalkSite, _ output: inout BatchBuilder
  )
    throws(Unusable)
  {
    if item.isBlank { return }
    guard item.isObject, !item.isWrappedID else {
      if let id = try output.batch.addID(item) { output.batch.events.append(.reference(id)) }
      return
    }
    if mention.isReference, References(own: nil).judge(item) == .blank { return }
    try walk(item, mention, site, &output)
  }

  /// A member of a list that is keyed by id, or by keys that mean nothing.
  private mutating func walkKeyedItem(
    _ item: JSONNode, key: JSONNode, _ site: WalkSite, _ output: inout BatchBuilder
  )
    throws(Unusable)
  {
    var mention = Given(isRecord: false)
    let isPushed = item.kind != .true && ListItems.isPushKey(key.string ?? "")
    guard !isPushed, item[loosely: "id"] == nil else {
      return try walkItem(item, mention, site, &output)
    }
    guard let id = try output.batch.addID(key) else { return }
    guard item[loosely: "name"] == nil else {
      mention.id = id
      return try walk(item, mention, site, &output)
    }
    // With no name, its fields are about the edge: {"u2": {"since": 1999}}.
    let attributes = output.batch.addObject(item)
    output.batch.events.append(.edgeAttributes(attributes))
    output.batch.events.append(.reference(id))
  }

  private func walkIdentifiers(_ data: JSONNode, _ batch: inout RecordBatch) throws(Unusable) {
    for item in data.isArray ? Array(data.elements) : [data] where !item.isBlank {
      guard let type = item["type"], type.isString, let value = item["id"],
        let id = try batch.addID(value)
      else {
        throw Unusable(item, "is not a reference: it needs a type and an id")
      }
      let attributes = item["meta"].map { batch.addObject($0) } ?? .none
      batch.events.append(.edgeAttributes(attributes))
      let spelling = batch.addTrimmed(type)
      batch.append(.init(id: id, type: spelling, offset: UInt32(item.offset), isRecord: false))
    }
  }

  private mutating func walkNumbered(
    _ slots: [KeyPlan.NumberedSlot], _ name: String, _ object: JSONNode, _ owner: Owner,
    _ site: WalkSite, _ output: inout BatchBuilder
  ) {
    let relation = Int32(output.relations.index(adding: Relation(name: name)))
    let mode = mode(of: Int(relation), owner, isPartial: false, site)
    output.batch.events.append(.beginList(relation: relation, mode))
    for slot in slots {
      let value = reader.plans.value(slot.member, of: object)
      guard value.isString || value.isNumber, !value.isBlank else { continue }
      let fields = slot.partners.compactMap { name, member -> String? in
        let partner = reader.plans.value(member, of: object)
        return partner.isBlank ? nil : name.jsonText + ":" + partner.minified
      }
      if !fields.isEmpty {
        let attributes = output.batch.add("{\(fields.joined(separator: ","))}")
        output.batch.events.append(.edgeAttributes(attributes))
      }
      let name = output.batch.addField(value)
      output.batch.append(.init(name: name, offset: UInt32(object.offset), isRecord: false))
    }
    output.batch.events.append(.endList)
  }

  private mutating func walkStudios(
    of object: JSONNode, _ plan: KeyPlan, _ owner: Owner, _ site: WalkSite,
    _ output: inout BatchBuilder
  ) throws(Unusable) {
    var studios = plan.studios.map { reader.plans.value($0, of: object) }
    var isPartial = false
    if studios.isEmpty, let path = vocabulary.studio {
      studios = path.values(in: object)
      isPartial = ListItems.isPartial(studios, at: path, in: object)
      if !studios.isEmpty { output.findings.keys.studio.noteKey(path.text) }
    }
    guard studios.contains(where: { !$0.isNull }) else { return }
    isPartial = isPartial || studios.contains { ListItems($0, key: "studios").isPartial }
    let isPage = studios.contains(where: \.isObject)
    let mode = mode(of: -1, owner, isPartial: isPartial, isPage: isPage, site)
    output.batch.events.append(.beginStudios(mode))
    for value in studios {
      // A comma is as likely to be part of a studio's name, as in "Acme, Inc.".
      guard value.isString,
        let names = try Self.parts(of: value, vocabulary.mapping.studioSplit, doubting: ";|", site)
      else {
        try StudioWalker.walk(value, site, &output)
        continue
      }
      for name in names where !name.isEmpty {
        let spelling = output.batch.add(name)
        output.batch.events.append(.studio(spelling))
      }
    }
    output.batch.events.append(.endList)
  }
}

extension JSONNode {
  /// Whether an object that is not empty is one of MongoDB's wrappers.
  @inline(__always)
  fileprivate var isWrappedID: Bool {
    node(at: index &+ 1).source[1] == UInt8(ascii: "$") && unwrappedID.index != index
  }
}

extension RecordBatch {
  fileprivate mutating func addReference(_ text: String) {
    let spelling = add(text)
    if let id = id(spelled: spelling) { events.append(.reference(id)) }
  }

  /// Equal for the appearances of one character.
  fileprivate func hash(of character: Appearance) -> Int {
    character.id.map { self[$0].owned.hashValue }
      ?? self[character.name.span ?? .none].string.folded.hashValue
  }

  /// Puts a scope before the ids of a record and of all that it lists, but not before names.
  fileprivate mutating func scopeIDs(from mark: Int, within scope: JSONNode) {
    var idsAreText = false
    for index in mark..<events.count {
      switch events[index] {
      case .character(let place):
        guard let old = appearances[Int(place)].id else { continue }
        if index == mark, case .text = old { idsAreText = true }
        let new = id(old, within: scope)
        appearances[Int(place)].id = new
      case .reference(let old):
        if case .text = old, !idsAreText { continue }
        let new = id(old, within: scope)
        events[index] = .reference(new)
      default:
        continue
      }
    }
  }
}
