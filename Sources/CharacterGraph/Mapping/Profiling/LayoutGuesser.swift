import CharacterGraphSupport
import StreamingJSON

/// Finds the lists of a JSON input by their places and keys, from the start of its first value.
struct LayoutGuesser {
  private static let deepestEnvelope = 4

  var finder: RecordFinder

  /// - Parameters:
  ///   - isComplete: False if `top` is only the start of the value.
  ///   - hasMore: Whether other values follow it.
  ///   - records: The path that an option gives.
  mutating func outline(
    of top: JSONNode, isComplete: Bool = true, hasMore: Bool = false, records: String? = nil
  ) -> Outline {
    if let records {
      let paths = (top[records] == nil ? records.parts(between: ",") : [records]).map(
        FieldPath.init)
      var outline = Outline(main: paths.first?.steps ?? [], .given)
      outline.lists = paths.dropFirst().map { Route.path($0.steps) }
      return outline
    }
    var outline: Outline
    do {
      outline = try mainList(of: top, isComplete: isComplete)
    } catch {
      outline = Outline(doubt: error, envelopeIsNamed: finder.isRecord(top))
    }
    outline.statesDirection =
      !isComplete || top[loosely: "directed"] ?? top["graph"]?[loosely: "directed"] != nil
    if top.isArray, outline.main == "." {
      outline.mainHoldsPairs = !top.isLeaf && top.elements.prefix(20).allSatisfy(Self.isPair)
    }
    guard outline.main != ".", outline.dialect != .export, outline.dialect != .map else {
      return outline
    }
    findLists(in: top, at: [], &outline)
    if outline.mainIsLone, let main = outline.main, !outline.lists.isEmpty {
      outline.doubt = Doubt(between: ([main] + outline.lists).map { [$0] })
      outline.main = nil
    }
    guard outline.doubt != nil, !PageStatus.isErrorPage(top), PageStatus(top).errors == nil else {
      return outline
    }
    // Objects with unusual keys are rows if more of them follow, or if they hold more of their kind.
    let hasFields = top.members.contains { $0.value.isString || $0.value.isNumber }
    if hasFields,
      (hasMore && (outline.lists.isEmpty || Self.hasName(top)))
        || top.members.contains(where: { Self.holdsKin(top, $0.key.string ?? "") })
    {
      return Outline(main: [], .onlyPlace)
    }
    if isKeyedList(top) { return Outline(main: [], .onlyPlace) }
    return outline
  }

  private mutating func mainList(of top: JSONNode, isComplete: Bool) throws(Doubt) -> Outline {
    if top["chargraph"] == nil, let graph = GraphFinder.outline(of: top, isComplete: isComplete) {
      return graph
    }
    if ExportWalker.isLine(top) { return Outline(dialect: .export) }
    if top.isArray {
      let places = finder.places(in: top)
      return Outline(main: places.count == 1 ? places[0].keys : [], .onlyPlace)
    }
    if let version = top["chargraph"], version.isNumber {
      guard version.integer == 1 else {
        throw Doubt(
          message: "this export is from a newer version: its format is \(version.summary)",
          advice: "Upgrade to import it.")
      }
      return Outline(dialect: .export)
    }

    let isRecord = finder.isRecord(top)
    let usual = isRecord ? finder.envelopePlaces(in: top) : usualPlaces(in: top)
    let rank = usual?.first?.keys.first.flatMap { Vocabulary.recordKeys.firstIndex(of: $0.loose) }
    if isRecord, usual == nil {
      try requireNoLists(in: top, at: [])
      return Outline(main: [], .onlyPlace)
    }
    let places = usual ?? finder.places(in: top)
    if let place = places.first {
      guard places.count == 1 else {
        throw Doubt(between: places.map(\.keys), areLone: !places.contains(where: \.isList))
      }
      if let record = place.loneRecord { try requireNoLists(in: record, at: place.keys) }
      var outline = Outline(main: place.keys, rank.map(Route.Basis.usualKey) ?? .onlyPlace)
      outline.mainIsLone = !place.isList && rank == nil
      return outline
    }
    if top.firstListOfObjects == nil, !top.members.contains(where: { $0.value.isArray }),
      GraphDialect.ends.prefix(3).contains(where: {
        top[loosely: $0]?.isNull == false && top[loosely: $1] != nil
      })
    {
      return Outline(main: [], .onlyPlace)
    }
    guard Self.isEmptyEnvelope(top) else { throw Self.noRecords(in: top) }
    return Outline()
  }

  /// Adds the lists of objects or of pairs that an envelope holds.
  private mutating func findLists(
    in envelope: JSONNode, at keys: [String], _ outline: inout Outline
  ) {
    guard keys.count < Self.deepestEnvelope else { return }
    for (keyNode, value) in envelope.members.prefix(500)
    where !value.isBlank && !(value.isArray && value.isLeaf) {
      let key = keyNode.string ?? ""
      let path = Route.path(keys + [key])
      outline.seenPaths.insert(path)
      guard path != outline.main, !["studios", "included", "adjacency", ""].contains(key.loose),
        !PageStatus.isErrorKey(key), !PageFacts.isPager(key: key, value)
      else { continue }
      let leadsToMain = outline.main?.hasPrefix(path + ".") == true
      let first = value.elements.first { !$0.isNull }
      let isTree =
        value.isObject && value.members.contains { Self.holdsKin(value, $0.key.string ?? "") }
        && Self.hasName(value)
      if !leadsToMain,
        first?.isObject == true || first.map(Self.isPair) == true || isKeyedList(value)
          || (isTree && outline.main == nil)
      {
        outline.lists.append(path)
      } else if leadsToMain || !finder.isRecord(value) || outline.main == nil {
        findLists(in: value, at: keys + [key], &outline)
      }
    }
  }

  private static func isPair(_ value: JSONNode) -> Bool {
    let parts = Array(value.elements.prefix(4))
    return (2...3).contains(parts.count)
      && parts.prefix(2).allSatisfy { $0.isString || $0.kind == .integer }
  }

  /// Whether an object's values are alike, as they are when its keys are ids or names.
  private mutating func isKeyedList(_ object: JSONNode) -> Bool {
    let values = object.members.prefix(20).map(\.value).filter { !$0.isLeaf }
    guard RecordFinder.holdsOnlyObjects(object), values.count > 1 else { return false }
    let keys = values.map { Set($0.members.compactMap(\.key.string)) }
    let alike = keys.count { $0.intersection(keys[0]).count * 2 >= min($0.count, keys[0].count) }
    // Two or three records under keys such as `hero` and `villain` are no list.
    return alike * 4 >= keys.count * 3 && (values.count > 4 || !finder.isRecord(values[0]))
      && !values.contains {
        $0.members.allSatisfy { $0.value.elements.contains(where: \.isObject) }
      }
  }

  private static func hasName(_ object: JSONNode) -> Bool {
    object.members.contains { $0.value.isString && KeyWords($0.key.string ?? "").isName }
  }

  /// Whether what a record has under a key is more of its kind, as in a family tree.
  private static func holdsKin(_ record: JSONNode, _ key: String) -> Bool {
    guard let value = record[key], value.isArray else { return false }
    let (items, words) = (value.elements.filter(\.isObject), KeyWords(key))
    let own = Set(
      record.members.filter { $0.value.isString || $0.value.isNumber }.compactMap(\.key.string))
    let sharesKeys = items.first?.members.contains { own.contains($0.key.string ?? "") } == true
    return sharesKeys
      && (ListProfile.isTree(items, under: key)
        || (words.isTie && !Vocabulary.linkKeys.contains(key.loose) && items.allSatisfy(hasName)))
  }

  /// The places under the first of the usual keys that has any.
  private mutating func usualPlaces(in envelope: JSONNode) -> [RecordFinder.Place]? {
    for usual in Vocabulary.recordKeys {
      guard let (key, value, _) = FieldPath.member(of: envelope, startingPath: [usual]) else {
        continue
      }
      let places = finder.places(under: key, value)
      if !places.isEmpty { return places }
      // A list there is the records even if they turn out to be unusable.
      if value.isArray { return [.init(keys: [key])] }
    }
    return nil
  }

  /// Throws if a lone record could also be the envelope of a list.
  private mutating func requireNoLists(in record: JSONNode, at keys: [String]) throws(Doubt) {
    let list = finder.unexplainedLists(in: record).first { !Self.holdsKin(record, $0.keys[0]) }
    if let list { throw Doubt(recordAt: keys, holdingListAt: list.keys) }
    // A tree in it is more than a field, even if its keys are unusual.
    let tree = record.members.first { _, value in
      value.members.contains { Self.holdsKin(value, $0.key.string ?? "") }
    }
    if let key = tree?.key.string, !KeyWords(key).isTie {
      throw Doubt(recordAt: keys, holdingListAt: [key])
    }
  }

  /// `{"meals": null}`, but not `{"error": "rate limit", "data": null}`.
  private static func isEmptyEnvelope(_ object: JSONNode) -> Bool {
    var hasEmptyPlace = false
    for (key, value) in object.members {
      let name = key.string?.loose ?? ""
      let isEmpty = value.isNull || (value.isArray && value.isLeaf)
      if [.error, .remark].contains(StatusKey(name)) {
        guard isEmpty || value.kind == .false else { return false }
      } else if value.isArray, !value.isLeaf {
        let isAside =
          !value.elements.contains(where: \.isObject)
          && (PageFacts.concerns(name) || StatusKey(name) != nil)
        guard name == "studios" || isAside else { return false }
      } else if !PageFacts.concerns(name), name != "studios" {
        guard isEmpty || !value.isObject || value.isLeaf || isEmptyEnvelope(value) else {
          return false
        }
        hasEmptyPlace = hasEmptyPlace || isEmpty || (value.isObject && !value.isLeaf)
      }
    }
    // Beside other data, a null is more likely a field of a record whose id we do not recognize.
    let data = object.members.filter { member in
      let name = member.key.string?.loose ?? ""
      return member.value.isString && !PageFacts.concerns(name) && name != "status"
    }
    return hasEmptyPlace && data.isEmpty
  }

  private static func noRecords(in top: JSONNode) -> Doubt {
    let general: Phrase =
      "Name their path with \(.records), and if need be their keys with \(.id) and \(.name)."
    guard !top.isLeaf else { return Doubt(message: "there are no records in {}", advice: general) }
    let status = PageStatus(top)
    if let complaint = status.errors ?? status.failure {
      return Doubt(
        message: "there are no records here, only an error: \(complaint)",
        advice: "Fetch it again. If there are records after all, name their path with \(.records).")
    }
    guard let (keys, sample) = top.firstListOfObjects else {
      return Doubt(
        message: "there are no records in sight; the top-level keys are \(top.keyList)",
        advice: general)
    }
    if keys.last?.loose == "studios" {
      let inner = sample.firstListOfObjects.map { Route.describe(keys + $0.keys) }
      return Doubt(
        message: "there are studios here, but no records beside them",
        advice: inner.map { "If they are inside, add \(.records, $0)." }
          ?? general)
    }
    let path = Route.describe(keys)
    return Doubt(
      message:
        "the objects at \(path) have neither an id nor a name; their keys are \(sample.keyList)",
      advice:
        "Add \(.records, path), and say which key is which with \(.id) or \(.name)."
    )
  }
}
