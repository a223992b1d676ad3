/// A coding key for names that are known only at run time.
///
///     let object = try decoder.container(keyedBy: AnyCodingKey.self)
///     let name = try object.decode(String.self, forKey: "name_\(language)")
public struct AnyCodingKey: CodingKey, Hashable, ExpressibleByStringInterpolation {
  /// The key as text.
  public let stringValue: String
  /// The index, if the key is one.
  public let intValue: Int?

  /// The key with this name.
  public init(_ name: String) {
    stringValue = name
    intValue = nil
  }

  /// A key of this name.
  public init(stringValue: String) { self.init(stringValue) }
  /// A key of this name.
  public init(stringLiteral value: String) { self.init(value) }

  /// A key for this index.
  public init(intValue: Int) {
    stringValue = String(intValue)
    self.intValue = intValue
  }

  /// An array's element, named as `JSONDecoder` names it.
  init(index: Int) {
    stringValue = "Index \(index)"
    intValue = index
  }

  init(_ step: PathStep) {
    switch step {
    case .key(let name): self.init(name)
    case .index(let index): self.init(index: index)
    }
  }
}

extension PathStep {
  /// A member's key may have an integer too, but only an element's has no name of its own.
  init(_ key: any CodingKey) {
    if let index = key.intValue, key.stringValue == AnyCodingKey(index: index).stringValue {
      self = .index(index)
    } else {
      self = .key(key.stringValue)
    }
  }
}
