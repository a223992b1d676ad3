import CharacterGraphSupport
import StreamingJSON

/// A node's name, avatar and attributes, and which of them have been stated.
struct Fields: Equatable {
  var name: ExactText?
  var avatar: ExactText?
  /// A JSON object.
  var attributes: ExactText?
  var state: NodeState = []

  var hasRecord: Bool { state.contains(.hasRecord) }

  var isBlank: Bool { state.isEmpty && name == nil && avatar == nil && attributes == nil }

  /// Its name, unless that is only a title or an id.
  var realName: ExactText? { state.contains(.standInName) ? nil : name }

  /// As JSON. Nil if it is absent.
  func value(of field: NodeField) throws -> String? {
    switch field {
    case .name: name?.string.jsonText
    case .avatar: avatar?.string.jsonText
    case .attribute(let path): try Members(attributes).value(at: path[...])
    }
  }

  func lacks(_ field: NodeField) throws -> Bool {
    try field == .name ? realName == nil : value(of: field) ?? "null" == "null"
  }

  /// Gives each field its JSON, in order. Nil takes a field away.
  mutating func set(_ values: [(field: NodeField, json: String?)]) throws {
    guard !values.isEmpty else { return }
    var members = try Members(attributes)
    for (field, json) in values {
      switch field {
      case .name:
        name = json.flatMap(Self.text)
        state = state.subtracting(.standInName).union(.statedName)
      case .avatar:
        avatar = json.flatMap(Self.text)
        state.insert(.statedAvatar)
      case .attribute(let path):
        try members.set(path[...], to: json)
      }
    }
    attributes = members.text
  }

  /// The field that someone means. A key with dots in it wins over the path that it looks like.
  func field(named text: String) throws -> NodeField {
    if text == "name" { return .name }
    if text == "avatar" || text == "avatarPath" { return .avatar }
    let whole = String(text.unicodeScalars.dropFirst(text.utf8.first == UInt8(ascii: ".") ? 1 : 0))
    let members = try Members(attributes)
    if members[ExactText(whole)] != nil { return .attribute([whole]) }
    let path = whole.unicodeScalars.split(separator: ".", omittingEmptySubsequences: false).map(
      String.init)
    guard text != "id", !path.contains(""), path.count <= NodeField.longestPath else {
      throw GraphError(.invalidArgument, "\(Wording.quoted(text)) is not a field that can be set")
    }
    for outer in path.indices.dropFirst().map({ path[..<$0] }) {
      guard let value = try members.value(at: outer), value != "null", !value.hasPrefix("{") else {
        continue
      }
      throw GraphError(
        .invalidArgument,
        "\(Wording.quoted(outer.joined(separator: "."))) is not an object, so it has no fields")
    }
    return .attribute(path)
  }

  /// A name or an avatar, from JSON that is no list or object.
  static func text(of json: String) -> ExactText? {
    let text = try? json.withBytes { try JSONDocument.parse($0) }.withFirst {
      $0.isNull ? "" : $0.string?.trimmed ?? $0.minified
    }
    return text.flatMap { $0.isEmpty ? nil : ExactText($0) }
  }
}
