import CharacterGraphSupport

// Fields of nested objects.
extension RelationGuesser {
  func fieldOfObjects(_ parent: Column) -> Mapping.RelationField? {
    let (inner, words) = (profile.columns(under: parent), words(of: parent))
    // The fields in a wrapper, such as Django's, are each looked at by themselves.
    guard parent.isList || parent.words.noun != nil else { return nil }
    let name = tellingKey(of: parent)
    let candidates = inner.filter {
      $0.count > 0
        && ($0.keys.last == Mapping.RelationField.keys
          || ($0.words.isGenericReference && (parent.isList || !$0.isList))
          || (parent.isList && !$0.isList && ($0.words.isTie || (words.isTie && $0.isText))))
    }
    let fits = candidates.compactMap { column in
      // Where the key is no sign of a reference, a few values that fit are none either.
      let isCalledSo =
        column.keys.last != Mapping.RelationField.keys
        && (column.words.isGenericReference || column.words.isTie)
      return bestFit(of: column, words: words).flatMap {
        isCalledSo || $0.isMost ? (column: column, fit: $0) : nil
      }
    }
    // Under `parents`, a type such as `adoptive` describes the edge and does not name it.
    let isSpecific = words.isTie && !words.isTie(among: Glossary.vagueTies)
    let relationKey = inner.first {
      !isSpecific && LinkGuesser(list: list, others: [], store: store).namesRelations($0)
        && $0.words.all != ["name"]
    }
    let ownName =
      list.records.name.first.flatMap { profile[parent.path + "." + $0] }
      ?? profile[parent.path + ".name"]
    let ownID = profile[parent.path + ".id"]
    let best = fits.max {
      ($0.fit.matches, $0.column.words.isID ? 1 : 0) < (
        $1.fit.matches, $1.column.words.isID ? 1 : 0
      )
    }
    // Numbers that fit prove nothing if the names beside them are other names.
    let namesAgree =
      best?.fit.areNumbers != true
      || ownName.map { name in
        lists.contains {
          $0.kind == best?.fit.kind && ($0.names.isEmpty || $0.share(of: name) > 0.5)
        }
      } != false
    let describesPeople =
      words.isTie && parent.keys.count == 1 && ownName?.cells.count == parent.objectCount
      && parent.count == 0
      && ownID.map { $0.share(in: list.ids) == 0 } != false
    if let best, namesAgree, best.fit.isMost || relationKey != nil || !describesPeople {
      var field = guess(name: name, path: parent.path, kind: best.fit.kind)
      field.item = best.column.keys.last
      field.split = best.fit.split
      field.relationFrom = relationKey.flatMap { $0.path == best.column.path ? nil : $0.keys.last }
      if field.item == Mapping.RelationField.keys {
        field.relationFrom = relationOfKeyedItems(inner)
      }
      return field
    }
    guard describesPeople, relationKey == nil,
      store.relations.allSatisfy({ $0.name.loose != name.loose || $0.isGuess })
    else { return nil }
    var field = Mapping.RelationField(name: name, path: parent.path)
    field.holdsRecords = !profile.treeKeys.isEmpty || list.rowCount == 1
    return field
  }

  /// Where the items of {"Bo": "brother"} or {"Bo": {"type": "brother"}} name their relation.
  private func relationOfKeyedItems(_ items: [Column]) -> String? {
    let values = items.filter { $0.keys.last != Mapping.RelationField.keys }
    if values.allSatisfy({ $0.objectCount == 0 }) {
      return values.allSatisfy { $0.isText && $0.isShort(25) }
        && Set(values.flatMap(\.distinct)).count <= 64 ? "value" : nil
    }
    let guesser = LinkGuesser(list: list, others: [], store: store)
    return values.lazy.flatMap(profile.columns(under:)).first {
      guesser.namesRelations($0) && $0.words.all != ["name"]
    }?.keys.last
  }

  /// The keys that only mentions have, with different values for one character.
  func edgeAttributes(of fields: [Mapping.RelationField]) -> [String] {
    let own = Set(
      (profile.columns.filter { $0.keys.count == 1 }.map(\.path) + claimedPaths(fields)
        + store.relations.map(\.name)).map(\.loose))
    return fields.filter { !$0.isGuess && !$0.holdsRecords }.compactMap { profile[$0.path] }.flatMap
    { parent -> [String] in
      let inner = profile.columns(under: parent)
      let keys =
        [list.records.id].compactMap(\.self)
        + (list.records.usualKeys.contains(.id) ? Vocabulary.idKeys : []) + Vocabulary.nameKeys
      guard let identity = keys.lazy.compactMap({ profile[parent.path + "." + $0] }).first else {
        return []
      }
      let owners = Dictionary(identity.cells.map { ($0.object, $0.value) }) { first, _ in first }
      return inner.filter { column in
        var seen: [String: String] = [:]
        return !column.isList && !own.contains(column.keys.last?.loose ?? "")
          && column.keys.last != Mapping.RelationField.keys && column.keys.last != "__typename"
          && column.cells.contains { cell in
            owners[cell.object].flatMap { seen.updateValue(cell.value, forKey: $0) } ?? cell.value
              != cell.value
          }
      }.compactMap(\.keys.last)
    }.withoutRepeats()
  }

  /// Why a field that looks like a relation is none.
  func note(on column: Column) -> ImportReport.LeftField? {
    let words = words(of: column)
    if column.objectCount > 0 {
      guard column.keys.count == 1, column.count == 0, let id = profile[column.path + ".id"],
        id.count == column.objectCount,
        profile[column.path + ".name"] ?? profile[column.path + ".title"] != nil,
        id.distinct.count < id.count || column.isList, !column.path.contains("=")
      else { return nil }
      let remedy = Setting(.relations, "\(column.path)=\(NodeKind(naming: column.path))")
      return .init(path: column.path, reason: .otherThings, remedy: remedy)
    }
    guard column.count > 0, column.keys.count < 3, column.keys.last != Mapping.RelationField.keys
    else { return nil }
    if column.isNumeric {
      let isReference = words.isID && words.noun != nil && column.distinct.count < column.count
      return isReference ? .init(path: column.path, reason: .idsOfNoList) : nil
    }
    let isFlag = column.values.isSubset(of: ["true", "false", "yes", "no"])
    return words.isTie && column.isShort() && column.keys.count == 1 && !isFlag
      ? .init(path: column.path, reason: .namesOfNoRecords) : nil
  }
}
