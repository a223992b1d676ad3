import CharacterGraphSupport

/// Works out what the keys of someone's type ask for, as an import does for the keys of a record.
struct KeyRoles {
  enum Part: CaseIterable { case id, name, avatar }

  enum Role {
    /// `rivals` are the type's keys that an import would have preferred for that part.
    case part(Part, rivals: [String])
    /// A title or a label, which is the name only where there was no other.
    case standIn
    case relation(Relation)
    case studios
    case attribute
  }

  private struct TypedKey: Hashable {
    let type: ObjectIdentifier
    let key: String
  }

  let relations: [Relation]
  private let keys: RecordKeys
  /// Such as `userId`, in a type `User`.
  private let ownIDKey: String
  private var known: [TypedKey: Role] = [:]

  init(of type: Any.Type, keys: RecordKeys, relations: [Relation]) {
    ownIDKey = Self.ownIDKey(of: type)
    self.keys = keys
    self.relations = relations
  }

  static func ownIDKey(of type: Any.Type) -> String { "\(type)".lowercased() + "Id" }

  mutating func role<Key: CodingKey>(of key: Key) -> Role {
    let typed = TypedKey(type: ObjectIdentifier(Key.self), key: key.stringValue)
    if let role = known[typed] { return role }
    let role = guess(typed.key) { Key(stringValue: $0) != nil }
    known[typed] = role
    return role
  }

  private func guess(_ key: String, typeHas: (String) -> Bool) -> Role {
    let loose = key.loose
    if let relation = relations.first(where: { $0.name.loose == loose }) {
      return .relation(relation)
    }
    for part in Part.allCases {
      let guesses = guesses(for: part)
      guard let rank = guesses.firstIndex(where: { $0.loose == loose }) else { continue }
      return .part(part, rivals: guesses[..<rank].flatMap(Self.spellings).filter(typeHas))
    }
    if Vocabulary.standInKeys.contains(loose) { return .standIn }
    if Vocabulary.studioKeys.contains(loose) { return .studios }
    // idMeal, strMeal and strMealThumb.
    if key.hasPrefix("id"), typeHas("str" + key.dropFirst(2)) { return .part(.id, rivals: []) }
    guard key.hasPrefix("str") else { return .attribute }
    if key.hasSuffix("Thumb"), typeHas("id" + key.dropFirst(3).dropLast(5)) {
      return .part(.avatar, rivals: [])
    }
    return typeHas("id" + key.dropFirst(3)) ? .part(.name, rivals: []) : .attribute
  }

  private func guesses(for part: Part) -> [String] {
    switch part {
    case .id: keys.id.map { [$0] } ?? Vocabulary.idKeys + [ownIDKey, "url"]
    case .name: keys.name.map { [$0] } ?? Vocabulary.nameKeys
    case .avatar: keys.avatar.map { [$0] } ?? Vocabulary.avatarKeys
    }
  }

  /// A type does not list its keys, but can be asked for each likely spelling of one.
  private static func spellings(of key: String) -> [String] {
    let words = key.map { $0.isUppercase ? " " + $0.lowercased() : String($0) }.joined()
      .split(separator: " ")
    let last = words.last ?? ""
    return [
      key, "_" + key, words.joined(separator: "_"), key.prefix(1).uppercased() + key.dropFirst(),
      key.dropLast(last.count) + last.uppercased(),
    ].withoutRepeats()
  }
}
