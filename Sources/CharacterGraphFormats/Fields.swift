import CharacterGraphSupport

/// The value of a node's or a link's attribute.
package enum AttributeValue: Equatable {
  case text(String)
  /// A number, a boolean or anything else that is valid JSON already, with no line break.
  case json(String)
  case list([AttributeValue])

  /// A number as other programs write it, such as `+2`, `.5` or `1.E3`. Nil for anything else.
  package init?(number text: String) {
    if let integer = Int64(text) {
      self = .json(String(integer))
    } else if text.utf8.first != UInt8(ascii: "0"), !text.isEmpty,
      text.utf8.allSatisfy(\.isASCIIDigit)
    {
      self = .json(text)
    } else if let number = Double(text), number.isFinite,
      !text.utf8.contains(where: { $0 | 0x20 == UInt8(ascii: "x") || $0 == 0 })
    {
      self = .json(String(number))
    } else {
      return nil
    }
  }

  /// A number if it is one, and else text. Nil for NaN, which is how tools write a missing number.
  package init?(numberOrText text: String) {
    guard let value = AttributeValue(number: text) ?? (text.folded == "nan" ? nil : .text(text))
    else {
      return nil
    }
    self = value
  }

  /// A scalar as it is written.
  package var text: String? {
    switch self {
    case .text(let text): text
    case .json(let json): json.hasPrefix("{") ? nil : json
    case .list: nil
    }
  }

  fileprivate func write(onto output: inout FlatArray<UInt8>) {
    switch self {
    case .text(let text): text.withBytes { Escapes.quote($0, onto: &output) }
    case .json(let json): json.withBytes { output.append($0) }
    case .list(let values):
      output.append(UInt8(ascii: "["))
      for (index, value) in values.enumerated() {
        if index > 0 { output.append(UInt8(ascii: ",")) }
        value.write(onto: &output)
      }
      output.append(UInt8(ascii: "]"))
    }
  }
}

/// The attributes of a node or a link, in the order that they came.
package struct Fields {
  private static let mostWithoutIndex = 8

  /// One that was removed keeps its place.
  private var members: [(key: String, value: AttributeValue?)] = []
  private var index: [String: Int] = [:]

  package init() {}

  package var isEmpty: Bool { members.allSatisfy { $0.value == nil } }

  package var all: [(key: String, value: AttributeValue)] {
    members.compactMap { key, value in value.map { (key, $0) } }
  }

  package subscript(key: String) -> AttributeValue? {
    get { place(of: key).flatMap { members[$0].value } }
    set {
      if let place = place(of: key) {
        members[place].value = newValue
      } else if newValue != nil {
        members.append((key, newValue))
        guard members.count > Self.mostWithoutIndex else { return }
        for place in index.count..<members.count { index[members[place].key] = place }
      }
    }
  }

  /// Sets a value, or makes a list if the key has one already.
  package mutating func add(_ key: String, _ value: AttributeValue) {
    guard var earlier = remove(key) else {
      self[key] = value
      return
    }
    var values = if case .list(let values) = earlier { values } else { [earlier] }
    // With no second reference the list grows in place.
    earlier = value
    values.append(earlier)
    self[key] = .list(values)
  }

  @discardableResult
  package mutating func remove(_ key: String) -> AttributeValue? {
    place(of: key).flatMap { members[$0].value.take() }
  }

  /// Takes out `name`, or else `label`, in any case, if it is a scalar that is not blank.
  package mutating func removeName() -> String? {
    for key in ["name", "label"] {
      for (place, member) in members.enumerated() where member.key.folded == key {
        guard let name = member.value?.text, !name.trimmed.isEmpty else { continue }
        members[place].value = nil
        return name
      }
    }
    return nil
  }

  /// As one value.
  var object: AttributeValue {
    var output = FlatArray<UInt8>()
    write(onto: &output)
    return .json("{" + output.string + "}")
  }

  /// The members, without braces around them.
  func write(onto output: inout FlatArray<UInt8>) {
    let start = output.count
    for case (let key, let value?) in members {
      if output.count > start { output.append(UInt8(ascii: ",")) }
      key.withBytes { Escapes.quote($0, onto: &output) }
      output.append(UInt8(ascii: ":"))
      value.write(onto: &output)
    }
  }

  private func place(of key: String) -> Int? {
    index.isEmpty ? members.firstIndex { $0.key == key } : index[key]
  }
}
