import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

// An app names fields as its types do, which is not always as they are stored.

extension Fields {
  /// The field that an import would have put a key's value in.
  func field(forKey key: String, holding json: String) throws -> NodeField {
    let isText = json == "null" || json.hasPrefix("\"")
    guard isText, try Members(attributes)[ExactText(key)] == nil else { return .attribute([key]) }
    let isName = key == "name" || (realName != nil && isSpelling(key, of: Vocabulary.nameKeys))
    return isName
      ? .name : isSpelling(key, of: ["avatar", "avatarPath"]) ? .avatar : .attribute([key])
  }

  /// A dotted path as it is stored: in snake case, if that is how the node or the encoder has it.
  func path(meantBy path: String, encoder: JSONEncoder, holding json: String) throws -> String {
    let steps = path.split(separator: ".", omittingEmptySubsequences: false).map(String.init)
    if steps.count == 1, try field(forKey: path, holding: json) == .name { return "name" }
    var members = try Members(attributes)
    guard members[ExactText(path)] == nil, path != "avatarPath" else { return path }
    let isSnake = if case .convertToSnakeCase = encoder.keyEncodingStrategy { true } else { false }
    return try steps.map { step in
      let stored = members.all.map(\.key.string)
      let key =
        stored.first { $0 == step } ?? stored.first { $0.camelCased == step }
        ?? (isSnake ? step.snakeCased : step)
      members = try Members(members[ExactText(key)].map(ExactText.init))
      return key
    }.joined(separator: ".")
  }

  private func isSpelling(_ key: String, of usual: [String]) -> Bool {
    usual.contains { $0.loose == key.loose }
  }
}
