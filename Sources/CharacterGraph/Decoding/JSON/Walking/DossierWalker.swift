import CharacterGraphSupport
import StreamingJSON

/// Reads one node of an export as its dossier. `ExportedOrigins` writes the parts beneath the graph.
struct DossierWalker {
  let site: WalkSite

  /// The node and, in an export of format 2, those that were merged into it.
  func nodes(_ object: JSONNode, _ output: inout BatchBuilder) throws(Unusable) -> [ExportBatch
    .Node]
  {
    let (origin, id) = (object["origin"], try id(of: object, &output))
    var dossier = Dossier(
      key: output.batch.exported.key(of: id), id: id, prefix: origin?["prefix"]?.string ?? "",
      kind: try text("kind", of: object).map { NodeKind($0.string) } ?? .character,
      isUnsettled: origin?["unsettled"]?.kind == .true)
    dossier.addresses = addresses(of: object, in: dossier)
    var shown: Fields?
    if let statements = origin?["statements"] {
      shown = try fields(of: object)
      for value in statements.elements {
        var statement = try statement(value, state: value, &output)
        for list in Self.elements(value["lists"]) { try addList(list, to: &statement, &output) }
        dossier.statements.append(statement)
      }
    } else {
      var statement = try statement(object, state: origin, &output)
      try addShownLists(of: object, to: &statement, &output)
      dossier.statements = [statement]
    }
    if let edits = origin?["edits"] { dossier.edits = try self.edits(edits, &output) }
    var merged: [Dossier] = []
    if let value = origin?["pins"] {
      guard let others = try? earlierPins(value, &output).apply(to: &dossier) else {
        throw Unusable(value, "is not a node's pins, as an export has here")
      }
      merged = others
    }
    return [
      .init(dossier: dossier, shown: shown, isContinuation: object["continued"]?.kind == .true)
    ]
      + merged.map { .init(dossier: $0) }
  }

  /// - Parameter state: What the merge rules remember. With none it was written by hand, and states
  ///   what it has.
  private func statement(_ object: JSONNode, state: JSONNode?, _ output: inout BatchBuilder)
    throws(Unusable) -> Statement
  {
    let stated = state?["stated"]?.elements.compactMap(\.string)
    func isStated(_ key: String) -> Bool {
      object[key].map { stated?.contains(key) ?? (key != "studios" || !$0.isNull) } == true
    }
    // An export from before there were sources has a state and no input.
    let input =
      state.map { $0["input"].map { $0.integer ?? ExportBatch.ownInput } ?? .earlierFormat }
      ?? ExportBatch.ownInput
    var statement = Statement(
      source: .nobody, input: input,
      otherInputs: Self.elements(state?["otherInputs"]).compactMap(\.integer),
      knownBy: KnownBy(exported: state?["knownBy"]?.string),
      position: state?["position"].map(Self.count), stamp: Self.count(state?["stamp"]))
    statement.fields = try fields(of: object)
    let isStandIn = state?["standInName"]?.kind == .true
    let flags: [(NodeState, Bool)] = [
      (.hasRecord, state?["record"]?.kind != .false), (.standInName, isStandIn),
      (.statedName, isStated("name") || (statement.fields.name != nil && !isStandIn)),
      (.statedAvatar, isStated("avatarPath") || statement.fields.avatar != nil),
    ]
    statement.fields.state = NodeState(flags.filter(\.1).map(\.0))
    if !statement.fields.hasRecord { statement.position = nil }
    for (field, stamp) in state?["stamps"].map({ Array($0.members) }) ?? [] {
      if let field = field.string.flatMap(NodeField.init(stored:)) {
        statement.stamps[field] = Self.count(stamp)
      }
    }
    statement[StatedList.studios] = StatedList(
      relation: StatedList.studios,
      items: try studios(object["studios"], &output).map { Edge(target: $0) },
      isStated: isStated("studios"), stamp: Self.count(state?["stamps"]?["studios"]))
    return statement
  }

  private func fields(of object: JSONNode) throws(Unusable) -> Fields {
    try Fields(
      name: text("name", of: object), avatar: text("avatarPath", of: object),
      attributes: attributes(object["attributes"]))
  }

  private func addShownLists(
    of object: JSONNode, to statement: inout Statement, _ output: inout BatchBuilder
  ) throws(Unusable) {
    let statedLists = object["origin"]?["statedLists"]?.elements.compactMap(\.string)
    let others = object["relations"]?.members.map { ($0.key.string ?? "", $0.value) } ?? []
    for (name, value) in (object["friends"].map { [("friends", $0)] } ?? []) + others {
      guard value.isArray, !name.loose.isEmpty else {
        throw Unusable(value, "is not a relation's list, as an export has here")
      }
      let isStated = object["continued"]?.kind != .true && statedLists?.contains(name) ?? true
      guard isStated || !value.isLeaf else { continue }
      var list = StatedList(
        relation: output.relations.index(adding: Relation(name: name)), isStated: isStated)
      var items = site.elements(of: value)
      while let item = items.nextNode() {
        list.items.append(
          Edge(target: try key(of: item, &output), attributes: try attributes(item["edge"])))
      }
      statement[list.relation] = list
    }
  }

  private func addList(
    _ value: JSONNode, to statement: inout Statement, _ output: inout BatchBuilder
  ) throws(Unusable) {
    var list = StatedList(
      relation: try relation(of: value, &output), isStated: value["stated"]?.kind == .true,
      adds: value["adds"]?.kind == .true,
      sumKey: value["sum"]?.string, stamp: Self.count(value["stamp"]))
    for item in Self.elements(value["edges"]) {
      let edge = try edge(item, &output)
      if edge.form == .item { list.items.append(edge) } else { list.links.append(edge) }
    }
    statement[list.relation] = list
  }

  private func edge(_ value: JSONNode, _ output: inout BatchBuilder) throws(Unusable) -> Edge {
    guard
      let form = Edge.Form.allCases.first(where: { $0.exported == value["link"]?.string ?? "item" })
    else {
      throw Unusable(value, "is not an edge, as an export has here")
    }
    return try Edge(
      target: key(of: value, &output), attributes: attributes(value["edge"]), form: form,
      input: form == .item ? .nobody : value["input"]?.integer ?? ExportBatch.ownInput)
  }

  private func edits(_ object: JSONNode, _ output: inout BatchBuilder) throws(Unusable) -> Edits {
    var edits = Edits(isRemoved: object["removed"]?.kind == .true)
    for item in Self.elements(object["fields"]) {
      edits.fields[try field(of: item)] = .init(
        json: item["value"]?.minified, isPinned: item["pinned"]?.kind != .false)
    }
    for item in Self.elements(object["links"]) {
      var edge = try edge(item, &output)
      edge.attributes = item["edge"].flatMap { $0.isObject ? ExactText($0.minified) : nil }
      (edge.form, edge.input) = (edge.form == .item ? .directed : edge.form, .edits)
      edits.links.append(
        .init(
          relation: try relation(of: item, &output), edge: edge,
          isLinked: item["linked"]?.kind != .false, isPinned: item["pinned"]?.kind != .false))
    }
    if let value = object["studios"] { edits.studios = try studios(value, &output) }
    if let merge = object["merge"] {
      edits = Edits(
        merge: .init(
          keeper: try key(of: merge, &output), order: Self.count(merge["order"]),
          isPinned: merge["pinned"]?.kind != .false))
    }
    return edits
  }

  private func earlierPins(_ object: JSONNode, _ output: inout BatchBuilder) throws(Unusable)
    -> EarlierPins
  {
    var pins = EarlierPins()
    for item in Self.elements(object["fields"]) {
      pins.fields.append(
        (
          try field(of: item), item["value"]?.minified ?? "null",
          try optionalID(item["lender"], &output)
        ))
    }
    for item in Self.elements(object["links"]) {
      guard let target = try optionalID(item["target"], &output) else {
        throw Unusable(item, "has no target")
      }
      pins.links.append(
        (
          try relation(of: item, &output), output.batch.exported.key(of: target),
          item["linked"]?.kind == .true, try optionalID(item["lender"], &output)
        ))
    }
    for item in Self.elements(object["formerSelves"]) {
      pins.formerSelves.append(
        EarlierPins.FormerSelf(
          id: try optionalID(item["id"], &output), name: item["name"]?.string,
          knownBy: KnownBy(exported: item["knownBy"]?.string),
          prefix: item["prefix"]?.string ?? "",
          kind: item["kind"]?.string.map { NodeKind($0) } ?? .character))
    }
    return pins
  }

  private func addresses(of object: JSONNode, in dossier: Dossier) -> [StoredAddress] {
    let origin = object["origin"]
    // Only an export with no word on its sources leaves the address to be found in the attributes.
    let isComplete = origin?["input"] != nil || origin?["statements"] != nil
    let own =
      origin?["address"]
      ?? (isComplete ? nil : object["attributes"].flatMap(RecordSigns.address))
    let id = String(dossier.id.description.dropFirst(dossier.prefix.count)).withBytes {
      Address($0)?.text
    }
    var addresses: [StoredAddress] = []
    for (value, form) in (own.map { [($0, Address.Form())] } ?? [])
      + Self.elements(origin?["fetchedFrom"]).map({ ($0, .fetched) })
    {
      let address = value.string?.trimmed.withBytes {
        Address($0).map { StoredAddress(text: $0.text, form: $0.form.union(form)) }
      }
      if let address, address.text != id || isComplete,
        !addresses.contains(where: { $0.text == address.text })
      {
        addresses.append(address)
      }
    }
    return addresses.inStoredOrder
  }

  private func studios(_ value: JSONNode?, _ output: inout BatchBuilder) throws(Unusable) -> [Int] {
    guard let value, !value.isNull else { return [] }
    let (start, first) = (output.batch.events.count, output.batch.exported.studios.count)
    try StudioWalker.walk(value, site, &output)
    for case .studio(let span) in output.batch.events.elements[start...] {
      let name = output.batch[span].string
      output.batch.exported.studios.append(name)
    }
    output.batch.events.truncate(to: start)
    return Array(first..<output.batch.exported.studios.count)
  }

  private func field(of item: JSONNode) throws(Unusable) -> NodeField {
    guard
      let field = item["field"].flatMap({
        $0.string.map(NodeField.init(stored:)) ?? NodeField(path: $0)
      })
    else {
      throw Unusable(item, "is not an edited field, as an export has here")
    }
    return field
  }

  private func relation(of object: JSONNode, _ output: inout BatchBuilder) throws(Unusable) -> Int {
    guard let name = object["relation"]?.string, !name.loose.isEmpty else {
      throw Unusable(object, "names no relation")
    }
    return output.relations.index(adding: Relation(name: name))
  }

  private func optionalID(_ value: JSONNode?, _ output: inout BatchBuilder) throws(Unusable)
    -> CharacterID?
  {
    guard let value, let id = try output.batch.addID(value) else { return nil }
    return output.batch[id].owned
  }

  private func id(of object: JSONNode, _ output: inout BatchBuilder) throws(Unusable) -> CharacterID
  {
    guard let id = try optionalID(object["id"], &output) else {
      throw Unusable(object, "has no id, as every character in an export does")
    }
    return id
  }

  private func key(of object: JSONNode, _ output: inout BatchBuilder) throws(Unusable) -> NodeKey {
    let id = try id(of: object, &output)
    return output.batch.exported.key(of: id)
  }

  private func text(_ key: String, of object: JSONNode) throws(Unusable) -> ExactText? {
    guard let value = object[key], !value.isNull else { return nil }
    guard let text = value.string?.trimmed else {
      throw Unusable(value, "is \(value.summary), but an export has a string or null here")
    }
    return text.isEmpty ? nil : ExactText(text)
  }

  private func attributes(_ value: JSONNode?) throws(Unusable) -> ExactText? {
    guard let value, !value.isNull else { return nil }
    guard value.isObject else {
      throw Unusable(value, "is \(value.summary), but an export has an object here")
    }
    return value.isLeaf ? nil : ExactText(value.minified)
  }

  private static func elements(_ list: JSONNode?) -> [JSONNode] {
    list.map { Array($0.elements) } ?? []
  }

  /// A position or a stamp, small enough to add to.
  private static func count(_ value: JSONNode?) -> Int {
    min(max(value?.integer ?? 0, 0), Int.max / 1024)
  }
}
