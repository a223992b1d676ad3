import CharacterGraphSupport

/// What each member of an object means, worked out once for its set of keys.
///
/// Members are given by their place in the object.
final class KeyPlan {
  struct NumberedSlot {
    let member: Int
    /// The members with the same number that become the edge's attributes, and their names.
    let partners: [(name: String, member: Int)]
  }

  struct List {
    let member: Int
    /// The member to read when `member` is null.
    let fallback: Int?
    /// An index into the vocabulary's relations.
    let relation: Int
    /// Whether another relation's path leads through it, so that it may only wrap that list.
    let mayBeWrapper: Bool
  }

  private(set) var id: Int?
  /// Whether the id is only a guessed `url`, which need not be one.
  private(set) var idIsURL = false
  private(set) var name: Int?
  /// The guesses to fall back on when the id or the name is null or blank.
  private(set) var otherIDs: [Int] = []
  private(set) var otherNames: [Int] = []
  /// `title` and `label`, in order of preference.
  private(set) var standIns: [Int] = []
  /// In order of preference.
  private(set) var avatars: [Int] = []
  private(set) var studios: [Int] = []
  /// In document order.
  private(set) var lists: [List] = []
  private(set) var numberedLists: [(relation: String, slots: [NumberedSlot])] = []
  /// The members that are attributes, unless their value is used as the id, name or avatar.
  private(set) var kept: [Int] = []
  /// The indexes of the vocabulary's kept fields that start at one of these keys.
  private(set) var keptFields: [Int] = []
  /// The members that, in a mention, describe the edge to it.
  private(set) var edgeAttributes: [Int] = []
  /// Members whose key comes again later. Only the last is read.
  private(set) var duplicates: [(earlier: Int, last: Int)] = []
  /// Whether a dotted path has to be followed, since no single key matches it.
  private(set) var followsPaths = false
  let mayBeErrorPage: Bool
  /// The members that may give its own address, in order of preference.
  private(set) var addresses: [Int] = []
  /// The member that says what it is, and the one that then holds its fields.
  private(set) var type: Int?
  private(set) var body: Int?
  /// JSON:API's `relationships`.
  private(set) var relationships: Int?

  private let keys: [String]
  private let looseKeys: [String]
  private var membersByLooseKey: [String: [Int]] = [:]
  private var taken: Set<Int> = []

  init(keys: [String], vocabulary: Vocabulary) {
    self.keys = keys
    looseKeys = keys.map(\.loose)
    let readsSigns = vocabulary.readsUsualKeys(of: .signs)
    mayBeErrorPage = readsSigns && PageStatus.mayBeErrorPage(keys: keys)
    let lasts = Dictionary(keys.enumerated().map { (Array($1.utf8), $0) }) { _, last in last }
    for (member, key) in keys.enumerated() {
      if let last = lasts[Array(key.utf8)], last != member {
        duplicates.append((member, last))
        taken.insert(member)
      } else {
        membersByLooseKey[looseKeys[member], default: []].append(member)
      }
    }
    planNumberedKeys(vocabulary.numberedKeys)
    planLists(vocabulary)
    planIDAndName(vocabulary)
    planAvatarAndStudios(vocabulary)
    if readsSigns { planSigns() }
    let wanted = vocabulary.mapping.attributes.map(Set.init)
    kept = keys.indices.filter { !taken.contains($0) && wanted?.contains(keys[$0]) != false }
    edgeAttributes = vocabulary.mapping.edgeAttributes.compactMap(find).filter(kept.contains)
    keptFields = vocabulary.keptFields.indices.filter { index in
      let path = vocabulary.keptFields[index].path
      return path.steps.first.map { find($0) ?? find(path.text) != nil } ?? true
    }
  }

  /// Whether a second value for this member would change who the object is, or its edges.
  func isVital(_ member: Int) -> Bool {
    member == id || member == name || lists.contains { $0.member == member }
  }

  /// The key of a member, as the input spells it.
  func key(_ member: Int) -> String { keys[member] }

  /// The members under a part's usual keys, if the vocabulary reads those.
  ///
  /// - Parameter typed: Its key in TheMealDB and its kin, which have idMeal, strMeal and strMealThumb.
  private func usual(
    _ part: Mapping.Records.Part, _ keys: [String], _ vocabulary: Vocabulary,
    typed: ((Substring) -> String)? = nil
  ) -> [Int] {
    guard vocabulary.readsUsualKeys(of: part) else { return [] }
    let type = looseKeys.lazy.filter { $0.hasPrefix("id") && $0 != "id" }.map { $0.dropFirst(2) }
      .first { self.membersByLooseKey["str" + $0] != nil }
    return (keys + [type.flatMap { typed?($0) }].compactMap(\.self)).compactMap(find)
  }

  private func planIDAndName(_ vocabulary: Vocabulary) {
    followsPaths = followsPaths || vocabulary.name.count > 1
    let names = vocabulary.name.count == 1 ? vocabulary.name.compactMap(find) : []
    otherNames = (names + usual(.name, Vocabulary.nameKeys, vocabulary) { "str" + $0 })
      .withoutRepeats()
    name = otherNames.isEmpty ? nil : otherNames.removeFirst()
    standIns = usual(.title, Vocabulary.standInKeys, vocabulary)

    // To identify by the name is to be known by name, where case does not count.
    let ids = [vocabulary.id.flatMap(find)].compactMap(\.self).filter { $0 != name }
    otherIDs = (ids + usual(.id, Vocabulary.idKeys, vocabulary) { "id" + $0 }).withoutRepeats()
    if !otherIDs.isEmpty {
      id = otherIDs[0]
      taken.insert(otherIDs.removeFirst())
    } else if let url = usual(.id, ["url"], vocabulary).first {
      (id, idIsURL) = (url, true)
    }
  }

  private func planAvatarAndStudios(_ vocabulary: Vocabulary) {
    avatars =
      ([vocabulary.avatar.flatMap(find)].compactMap(\.self)
      + usual(.avatar, Vocabulary.avatarKeys, vocabulary) { "str" + $0 + "thumb" }).withoutRepeats()
    studios =
      ([vocabulary.studio.flatMap(find)].compactMap(\.self)
      + usual(.studio, Vocabulary.studioKeys, vocabulary)).withoutRepeats().sorted()
    taken.formUnion(studios)
  }

  private func planSigns() {
    addresses = (RecordSigns.addressKeys + ["links"]).compactMap(find)
    let sign = RecordSigns.typeKeys.first {
      keys.contains($0.key) && $0.beside.contains(where: keys.contains)
    }
    type = sign.flatMap { find($0.key) }
    guard let sign, sign.key != "__typename" else { return }
    body = find(sign.beside[0])
    relationships = find("relationships")
  }

  private func planLists(_ vocabulary: Vocabulary) {
    let paths = Dictionary(vocabulary.relationPaths) { first, _ in first }
    let wrappers = paths.values.filter { $0.steps.count > 1 }.compactMap { $0.steps.first?.loose }
    // Going by the object's keys keeps the cost apart from the number of relations.
    let suffix = "connection"
    let names =
      keys + looseKeys.filter { $0.hasSuffix(suffix) }.map { String($0.dropLast(suffix.count)) }
    for index in Set(names.compactMap(vocabulary.relations.index(named:))).union(paths.keys)
      .sorted()
    {
      let (relation, path) = (vocabulary.relations[index], paths[index])
      if !vocabulary.readsList(of: index)
        || numberedLists.contains(where: { $0.relation.loose == relation.name.loose })
      {
        continue
      }
      // In `friends.data`, `friends` holds the list somewhere inside, and is not the list.
      let plainKeys = relation.plainKeys.filter { $0.loose != path?.steps.first?.loose }
      let members = [path.flatMap(find)].compactMap(\.self) + plainKeys.compactMap(find)
      guard let member = members.first, !taken.contains(member) else { continue }
      let mayBeWrapper = wrappers.contains(looseKeys[member])
      if !mayBeWrapper { taken.insert(member) }
      lists.append(
        List(
          member: member, fallback: members.dropFirst().first, relation: index,
          mayBeWrapper: mayBeWrapper))
    }
    lists.sort { $0.member < $1.member }
  }

  private func planNumberedKeys(_ groups: [ImportOptions.NumberedKeys]) {
    var claimed: Set<String> = []
    for group in groups {
      guard let main = group.prefixes.first, claimed.insert(main.loose).inserted,
        !numberedLists.contains(where: { $0.relation.loose == group.relation.loose })
      else { continue }
      let partners = group.prefixes.dropFirst().map { (name: $0, members: members(numbered: $0)) }
      let slots = members(numbered: main).sorted { $0.key < $1.key }.map { number, member in
        NumberedSlot(
          member: member,
          partners: partners.compactMap { partner in
            partner.members[number].map { (partner.name, $0) }
          })
      }
      if !slots.isEmpty { numberedLists.append((group.relation, slots)) }
    }
  }

  private func members(numbered prefix: String) -> [UInt64: Int] {
    let start = prefix.loose
    let pairs = looseKeys.enumerated().compactMap { member, key -> (UInt64, Int)? in
      guard key.utf8.starts(with: start.utf8) else { return nil }
      return UInt64(key.dropFirst(start.count)).map { ($0, member) }
    }
    return Dictionary(pairs) { first, _ in first }
  }

  /// An exact spelling wins over an earlier loose one.
  private func find(_ key: String) -> Int? {
    let candidates = membersByLooseKey[key.loose] ?? []
    return candidates.first { keys[$0] == key } ?? candidates.first
  }

  private func find(_ path: FieldPath) -> Int? {
    let member = find(path.steps.joined(separator: "."))
    if member == nil, path.steps.count > 1 { followsPaths = true }
    return member
  }
}
