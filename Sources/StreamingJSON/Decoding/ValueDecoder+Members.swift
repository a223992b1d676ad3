/// An object's members by their coding keys. The first of two equal keys wins.
struct MemberTable {
  /// In document order, without repeats.
  private(set) var names: [String] = []
  private(set) var values: [String: JSONNode] = [:]

  mutating func add(_ value: JSONNode, named name: String) {
    if let first = values.updateValue(value, forKey: name) {
      values[name] = first
    } else {
      names.append(name)
    }
  }
}

extension ValueDecoder {
  /// Past this many members, hashing every key once beats searching them for each look-up.
  private static var searchLimit: Int { 64 }

  /// The value of the first member whose key, after the key strategy, equals `name`.
  func member(_ name: String) -> JSONNode? {
    guard !context.convertsKeys else { return members.values[name] }
    return name.withBytes { wanted in
      // Beyond ASCII, equal Strings may differ in their bytes.
      guard wanted.buffer.reduce(0, |) < 0x80 else { return members.values[name] }
      var searched = 0
      for (key, value) in node.members {
        guard key.kind == .string, searched < Self.searchLimit else { return members.values[name] }
        if key.content == wanted { return value }
        searched &+= 1
      }
      return nil
    }
  }

  /// The decoder of a member, by its key as the input spells it.
  func child(spelled name: String) throws -> ValueDecoder {
    guard node.isObject else { throw notAnObject }
    let key = AnyCodingKey(name)
    guard let member = node.members.first(where: { $0.key.string == name }) else {
      throw missing(key)
    }
    return child(member.value, at: .key(key))
  }

  var members: MemberTable {
    if let memberTable { return memberTable }
    var table = MemberTable()
    for (key, value) in node.members { table.add(value, named: converted(key.string ?? "")) }
    memberTable = table
    return table
  }
}
