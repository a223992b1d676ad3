import CharacterGraphSupport
import StreamingJSON

/// A field that can be set.
enum NodeField: Hashable, Comparable {
  case name
  case avatar
  /// The keys that lead to it.
  case attribute([String])

  /// Well within the depth of JSON that can be read back.
  static let longestPath = 32

  /// As it is stored: `name`, `avatar`, or a JSON array of keys.
  var stored: String {
    switch self {
    case .name: "name"
    case .avatar: "avatar"
    case .attribute(let path): path.jsonText
    }
  }

  /// As someone would type it.
  var typed: String {
    guard case .attribute(let path) = self else { return stored }
    let text = path.joined(separator: ".")
    return ["id", "name", "avatar", "avatarPath"].contains(text) ? "." + text : text
  }

  /// Itself, and each object that it lies inside.
  var withOuterFields: [NodeField] {
    guard case .attribute(let path) = self else { return [self] }
    return path.indices.map { .attribute(Array(path[...$0])) }
  }

  static func < (left: NodeField, right: NodeField) -> Bool {
    (left.depth, left.stored) < (right.depth, right.stored)
  }

  private var depth: Int { if case .attribute(let path) = self { path.count } else { 0 } }
}

extension NodeField {
  init?(stored text: String) {
    if let field = [.name, NodeField.avatar].first(where: { $0.stored == text }) {
      self = field
    } else if let document = try? text.withBytes({ try JSONDocument.parse($0) }),
      let field = document.withFirst(NodeField.init(path:))
    {
      self = field
    } else {
      return nil
    }
  }

  init?(path: JSONNode) {
    let keys = path.elements.compactMap(\.string)
    guard (1...Self.longestPath).contains(keys.count), keys.count == path.elementCount else {
      return nil
    }
    self = .attribute(keys)
  }
}
