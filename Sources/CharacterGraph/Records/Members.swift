import CharacterGraphSupport
import StreamingJSON

/// A JSON object, to be read and changed a member at a time. Values are JSON text.
///
/// All that is not changed keeps its place and its digits.
struct Members {
  private var members: [(key: ExactText, spelling: String, value: String?)] = []
  private var places: [ExactText: Int] = [:]

  init(_ object: ExactText? = nil) throws {
    guard let object else { return }
    guard let document = try? object.string.withBytes({ try JSONDocument.parse($0) }) else {
      throw GraphError.damagedAttributes
    }
    document.withFirst {
      for (key, value) in $0.members {
        set(ExactText(key.string ?? ""), spelled: key.source.string, to: value.source.string)
      }
    }
  }

  /// Nil if it has no members.
  var text: ExactText? {
    let parts = members.compactMap { member in member.value.map { member.spelling + ":" + $0 } }
    return parts.isEmpty ? nil : ExactText("{" + parts.joined(separator: ",") + "}")
  }

  var all: [(key: ExactText, value: String)] {
    members.compactMap { member in member.value.map { (member.key, $0) } }
  }

  subscript(key: ExactText) -> String? {
    get { places[key].flatMap { members[$0].value } }
    set { set(key, spelled: key.string.jsonText, to: newValue) }
  }

  func value(at path: ArraySlice<String>) throws -> String? {
    guard let key = path.first, let value = self[ExactText(key)] else { return nil }
    return try path.count == 1 ? value : Members(ExactText(value)).value(at: path.dropFirst())
  }

  /// Nil removes the member. A value on the way that is no object becomes one.
  mutating func set(_ path: ArraySlice<String>, to json: String?) throws {
    guard let key = path.first.map(ExactText.init) else { return }
    guard path.count > 1 else {
      self[key] = json
      return
    }
    guard try json != nil || value(at: path) != nil else { return }
    var inner = try Members(self[key].map(ExactText.init))
    try inner.set(path.dropFirst(), to: json)
    self[key] = inner.text?.string ?? "{}"
  }

  /// Takes those of the other's members that `wins` chooses, given the value that each has here.
  mutating func take(
    _ other: Members, where wins: (ExactText, _ own: String?, _ new: String) -> Bool
  ) {
    for case (let key, let spelling, let value?) in other.members where wins(key, self[key], value)
    {
      set(key, spelled: spelling, to: value)
    }
  }

  private mutating func set(_ key: ExactText, spelled: @autoclosure () -> String, to json: String?)
  {
    if let place = places[key] {
      members[place].value = json
    } else if json != nil {
      places[key] = members.count
      members.append((key, spelled(), json))
    }
  }
}
