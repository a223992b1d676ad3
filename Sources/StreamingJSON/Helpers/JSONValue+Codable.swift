import CharacterGraphSupport

extension JSONValue: Codable {
  /// Reads any JSON value.
  public init(from decoder: any Decoder) throws {
    if let decoder = decoder as? ValueDecoder {
      self.init(decoder.node)
      return
    }
    let container = try decoder.singleValueContainer()
    if container.decodeNil() {
      self = .null
    } else if let value = try? container.decode(String.self) {
      self = .string(value)
    } else if let value = try? container.decode(Bool.self) {
      self = .bool(value)
    } else if (try? decoder.container(keyedBy: AnyCodingKey.self)) != nil {
      // A dictionary, not the keyed container, so that no key strategy renames the keys.
      self = .object(try container.decode([String: JSONValue].self))
    } else if (try? decoder.unkeyedContainer()) != nil {
      self = .array(try container.decode([JSONValue].self))
    } else {
      self = .number(try JSONNumber(from: decoder))
    }
  }

  /// Writes the value.
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch self {
    case .null: try container.encodeNil()
    case .bool(let value): try container.encode(value)
    case .number(let value): try container.encode(value)
    case .string(let value): try container.encode(value)
    case .array(let value): try container.encode(value)
    case .object(let value): try container.encode(value)
    }
  }

  /// The first of two equal keys wins.
  package init(_ root: JSONNode) {
    // Going backwards meets each container after its contents, so deep nesting needs no recursion.
    var finished: [JSONValue] = []
    for index in (root.index + 1..<root.endIndex).reversed() {
      let value = JSONValue(root.node(at: index), takingContentsFrom: &finished)
      finished.append(value)
    }
    self.init(root, takingContentsFrom: &finished)
  }

  /// `stack` has a container's keys and values with the first on top.
  private init(_ node: JSONNode, takingContentsFrom stack: inout [JSONValue]) {
    switch node.kind {
    case .null: self = .null
    case .true, .false: self = .bool(node.kind == .true)
    case .integer, .number: self = .number(JSONNumber(validated: node.source.string))
    case .string, .escapedString: self = .string(node.string ?? "")
    case .array: self = .array(node.elements.map { _ in stack.removeLast() })
    case .object:
      var members: [String: JSONValue] = [:]
      for _ in node.members {
        let (key, value) = (stack.removeLast(), stack.removeLast())
        if case .string(let key) = key, members[key] == nil { members[key] = value }
      }
      self = .object(members)
    }
  }
}
