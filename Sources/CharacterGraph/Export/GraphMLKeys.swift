import CharacterGraphSupport
import StreamingJSON

/// Gives each scalar attribute of the nodes, or of the edges, a GraphML key whose type fits all
/// its values.
struct GraphMLKeys {
  enum ValueType: String {
    case boolean, long, double, string

    fileprivate init(_ value: JSONNode) {
      switch value.kind {
      case .true, .false: self = .boolean
      // An integer that is too long stays text, and so keeps its digits.
      case .integer: self = Int64(value.source.string) == nil ? .string : .long
      default: self = value.finiteNumber == nil ? .string : .double
      }
    }

    fileprivate func widened(toHold other: ValueType) -> ValueType {
      self == other ? self : Set([self, other]) == [.long, .double] ? .double : .string
    }
  }

  let element: String
  private let reserved: Set<String>
  private var keys: [(attribute: String, type: ValueType)] = []
  private var places: [String: Int] = [:]

  /// - Parameter reserved: Names that the export or its readers have another use for.
  init(for element: String, reserved: Set<String>) {
    self.element = element
    self.reserved = reserved
  }

  /// An attribute whose name is taken gets `attributes.` before it.
  var declarations: [(id: String, name: String, type: ValueType)] {
    keys.enumerated().map { place, key in
      var name = key.attribute
      if name.isEmpty || reserved.contains(name.folded) {
        repeat { name = "attributes." + name } while places[name] != nil
      }
      return (id(place), name, key.type)
    }
  }

  mutating func note(_ attributes: Attributes) throws {
    try Self.forEachScalar(in: attributes) { attribute, value in
      if let place = places[attribute] {
        keys[place].type = keys[place].type.widened(toHold: ValueType(value))
      } else {
        places[attribute] = keys.count
        keys.append((attribute, ValueType(value)))
      }
    }
  }

  func values(in attributes: Attributes) throws -> [(id: String, text: String)] {
    var values: [(id: String, text: String)] = []
    try Self.forEachScalar(in: attributes) { attribute, value in
      if let place = places[attribute] {
        values.append((id(place), value.string ?? value.source.string))
      }
    }
    return values
  }

  private func id(_ place: Int) -> String { "\(element)\(place)" }

  private static func forEachScalar(in attributes: Attributes, _ body: (String, JSONNode) -> Void)
    throws
  {
    guard !attributes.isEmpty else { return }
    try attributes.json.withJSON { object in
      for (key, value) in object.members where !(value.isNull || value.isArray || value.isObject) {
        body(key.string ?? "", value)
      }
    }
  }
}
