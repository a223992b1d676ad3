import CharacterGraphSupport

/// A node's keys: its attributes, and under the keys that they lack its id, name, avatar and lists.
struct NodeContainer<Key: CodingKey>: KeyedDecodingContainerProtocol {
  let decoder: NodeDecoder
  let attributes: KeyedDecodingContainer<Key>

  private var reader: RecordReader { decoder.reader }
  private var node: RecordNode { decoder.node }

  var codingPath: [any CodingKey] { decoder.codingPath }

  var allKeys: [Key] {
    let own = ["id", "name", "avatarPath", "studios"] + reader.roles.relations.map(\.name)
    return own.compactMap(Key.init).filter { !attributes.contains($0) && contains($0) }
      + attributes.allKeys
  }

  func contains(_ key: Key) -> Bool {
    attributes.contains(key) || (try? hasValue(for: key)) != false
  }

  func decodeNil(forKey key: Key) throws -> Bool {
    if attributes.contains(key) { return try attributes.decodeNil(forKey: key) }
    guard case .relation(let relation) = role(of: key) else { return try !hasValue(for: key) }
    // Only an optional number or string asks this first, and an empty list is none of those.
    return try list(relation, key).isAtEnd
  }

  func decode<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value {
    switch role(of: key) {
    case .part(.id, _):
      return try decoder.id(path: codingPath + [key])
    case .part(.name, _), .standIn:
      // An empty name is stored as none.
      let name = node.character.name ?? (type == String.self ? "" : nil)
      return try reader.decode(name, path: codingPath + [key])
    case .part(.avatar, _):
      return try reader.decode(node.character.avatarPath, path: codingPath + [key])
    case .studios:
      let names = try reader.snapshot.studios.names(of: node.key)
      return try reader.decode(
        firstOf: [names.jsonText, names.first.jsonText], path: codingPath + [key])
    case .relation(let relation):
      return try list(relation, key).decodeWhole(type)
    case .attribute:
      do {
        return try attributes.decode(type, forKey: key)
      } catch DecodingError.keyNotFound where !attributes.contains(key) {
        let who = Wording.quoted(node.character.id.description)
        let remark = node.state.contains(.hasRecord) ? "" : ", which has only been mentioned,"
        throw DecodingError.keyNotFound(
          key,
          .init(
            codingPath: codingPath, debugDescription: "\(who)\(remark) has no \(key.stringValue)."))
      }
    }
  }

  /// A list that is empty is no item, for a type that wants one.
  func decodeIfPresent<Value: Decodable>(_ type: Value.Type, forKey key: Key) throws -> Value? {
    guard case .relation(let relation) = role(of: key) else {
      return try decodeNil(forKey: key) ? nil : decode(type, forKey: key)
    }
    guard try hasValue(for: key) else { return nil }
    let list = try list(relation, key)
    return list.isAtEnd ? try? list.decodeWhole(type) : try list.decodeWhole(type)
  }

  func nestedContainer<Nested: CodingKey>(keyedBy type: Nested.Type, forKey key: Key) throws
    -> KeyedDecodingContainer<Nested>
  {
    try superDecoder(forKey: key).container(keyedBy: type)
  }

  func nestedUnkeyedContainer(forKey key: Key) throws -> any UnkeyedDecodingContainer {
    try superDecoder(forKey: key).unkeyedContainer()
  }

  func superDecoder() -> any Decoder { decoder }

  func superDecoder(forKey key: Key) throws -> any Decoder {
    guard case .relation(let relation) = role(of: key) else {
      return try attributes.superDecoder(forKey: key)
    }
    return try list(relation, key)
  }

  private func role(of key: Key) -> KeyRoles.Role {
    let role = reader.roles.role(of: key)
    if case .attribute = role { return role }
    return attributes.contains(key) ? .attribute : role
  }

  /// Whether an optional property that no attribute fills gets a value.
  private func hasValue(for key: Key) throws -> Bool {
    switch reader.roles.role(of: key) {
    case .part(let part, let rivals):
      guard rivals.compactMap(Key.init).allSatisfy(attributes.contains) else { return false }
      switch part {
      case .id:
        return node.knownBy != .name
          && (key.stringValue.loose != "url" || node.sourceID.contains("/"))
      case .name: return node.character.name != nil && !node.state.contains(.standInName)
      case .avatar: return node.character.avatarPath != nil
      }
    case .standIn:
      return node.state.contains(.standInName)
        && !attributes.allKeys.contains { $0.stringValue.loose == "title" }
    case .studios:
      return try !reader.snapshot.studios.keys(of: node.key).isEmpty
    case .relation(let relation):
      return try decoder.relation == nil
        && reader.snapshot.edges.hasList(ListKey(source: node.key, relation: relation.key))
    case .attribute:
      return false
    }
  }

  /// Lists are read one level deep, so those of a list's items are empty.
  private func list(_ relation: Relation, _ key: Key) throws -> ListDecoder {
    let targets =
      decoder.relation == nil
      ? try reader.snapshot.edges.neighbors(of: node.key, relation: relation.key, .outgoing) : []
    return ListDecoder(
      reader: reader, relation: relation, targets: targets, codingPath: codingPath + [key])
  }
}
