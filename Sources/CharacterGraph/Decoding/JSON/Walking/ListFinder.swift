import CharacterGraphSupport
import StreamingJSON

/// One of an object's relations, with the values that hold its items.
struct FoundList {
  enum Source {
    /// What stands under the relation's key, or at the end of its path.
    case values([JSONNode])
    /// References, in a field that nobody named as a relation.
    case references(ListItems?)
    /// JSON:API's `{"type", "id"}`, alone or in a list.
    case identifiers(JSONNode)
  }

  let relation: Int
  let source: Source
  var isPartial = false
}

/// Finds the lists of the object that a `PlanTable` planned last.
struct ListFinder {
  let vocabulary: Vocabulary

  /// The lists of the relations that the store or the mapping names.
  func namedLists(
    of object: JSONNode, _ plan: KeyPlan, _ plans: borrowing PlanTable, _ output: inout BatchBuilder
  ) -> [FoundList] {
    var lists: [FoundList] = []
    var filled: [Int] = []
    for list in plan.lists {
      var value = plans.value(list.member, of: object)
      if value.isNull, let fallback = list.fallback { value = plans.value(fallback, of: object) }
      guard !(list.mayBeWrapper && value.isWrapper) else { continue }
      lists.append(FoundList(relation: list.relation, source: .values([value])))
      if plan.followsPaths, !value.isNull { filled.append(list.relation) }
    }
    guard plan.followsPaths else { return lists }
    for (relation, path) in vocabulary.relationPaths where !filled.contains(relation) {
      guard let start = FieldPath.member(of: object, startingPath: path.steps[...])?.value else {
        continue
      }
      let values = path.values(in: object)
      // An empty array on the way states an empty list, and `friends` need not have its `data`.
      let isEmptyOnTheWay = start.isArray && start.isLeaf
      let isUnwrapped =
        !start.isWrapper
        && vocabulary.relations[relation].plainKeys.contains { $0.loose == path.steps.first?.loose }
      guard !values.isEmpty || isUnwrapped || isEmptyOnTheWay else { continue }
      lists.append(
        FoundList(
          relation: relation, source: .values(values.isEmpty ? [start] : values),
          isPartial: ListItems.isPartial(values, at: path, in: object)))
      output.findings.keys.relations.noteKey(path.text)
      output.findings.readRelations.insert(vocabulary.relations[relation].name.loose)
    }
    return lists
  }

  /// The fields that are relations for holding references.
  ///
  /// One with nothing in it stays an attribute, so that it does not matter which record came first.
  ///
  /// - Parameter used: Gains the places of the values that are no longer attributes.
  func inferredLists(
    of object: JSONNode, _ plan: KeyPlan, _ plans: borrowing PlanTable, _ references: References,
    used: inout [Int], _ output: inout BatchBuilder
  ) -> [FoundList] {
    var lists: [FoundList] = []
    for member in plan.kept
    where member != plan.name && !plan.addresses.contains(member) && !plan.avatars.contains(member)
    {
      let (key, value) = (plan.key(member), plans.value(member, of: object))
      if plan.keptFields.contains(where: { vocabulary.keptFields[$0].path.text == key }) {
        continue
      }
      if member == plan.relationships {
        let found = relationships(in: value, &output)
        let named = found.count { !output.relations[$0.relation].isGuess }
        if named == value.members.count(where: { _ in true }) { used.append(value.index) }
        lists += found
        continue
      }
      switch references.content(of: value, key: key) {
      case .items(let items):
        guard let relation = relation(named: key, &output) else { continue }
        lists.append(
          FoundList(relation: relation, source: .references(items), isPartial: items.isPartial))
        if !output.relations[relation].isGuess { used.append(value.index) }
      case .nothing where !value.isNull:
        guard let relation = output.relations.index(named: key),
          output.relations[relation].isInferred,
          !output.relations[relation].isGuess || vocabulary.mapping.references != nil
        else { continue }
        lists.append(FoundList(relation: relation, source: .references(nil)))
      case .nothing, nil:
        continue
      }
    }
    return lists
  }

  private func relationships(in object: JSONNode, _ output: inout BatchBuilder) -> [FoundList] {
    object.members.compactMap { key, relationship in
      guard let name = key.string, let data = relationship["data"],
        let relation = relation(named: name, &output)
      else { return nil }
      let isPartial =
        data.isArray
        && PageFacts(wrapper: relationship, listKeys: [name]).isPartial(count: data.elementCount)
      return FoundList(relation: relation, source: .identifiers(data), isPartial: isPartial)
    }
  }

  private func relation(named key: String, _ output: inout BatchBuilder) -> Int? {
    let certainty = vocabulary.mapping.references
    var index = output.relations.index(named: key)
    if index == nil, certainty != nil, !key.loose.isEmpty {
      let name =
        key.hasSuffix("Connection") && key != "Connection"
        ? String(key.dropLast("Connection".count)) : key
      var relation = Relation(name: name, isInferred: true)
      relation.isGuess = certainty == .guessed
      index = output.relations.index(adding: relation)
    }
    guard let index, certainty != nil || !output.relations[index].isGuess else { return nil }
    if certainty == .named, output.relations[index].isInferred {
      output.relations[index].isGuess = false
    }
    output.findings.keys.relations.noteKey(key)
    return index
  }
}

extension JSONNode {
  /// Whether it is an object that is neither a connection nor a character.
  fileprivate var isWrapper: Bool {
    isObject && ["edges", "nodes", "id", "name"].allSatisfy { self[$0] == nil }
  }
}
