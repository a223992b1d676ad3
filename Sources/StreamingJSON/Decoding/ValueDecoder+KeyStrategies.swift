#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension ValueDecoder {
  /// One of this object's keys, as the key strategy spells it.
  func converted(_ key: String) -> String {
    switch context.options.keys {
    case .useDefaultKeys:
      return key
    case .convertFromSnakeCase:
      guard key.utf8.contains(UInt8(ascii: "_")) else { return key }
      if let known = context.camelCaseKeys[key] { return known }
      let name = Self.camelCase(key)
      context.camelCaseKeys[key] = name
      return name
    case .custom(let convert):
      return convert(codingPath + [AnyCodingKey(key)]).stringValue
    @unknown default:
      return key
    }
  }

  /// `_avatar_path_` becomes `_avatarPath_`: the underscores at either end stay.
  static func camelCase(_ key: String) -> String {
    let words = key.split(separator: "_")
    guard words.count > 1, let first = words.first, let last = words.last else { return key }
    let joined = first.lowercased() + words.dropFirst().map(\.capitalized).joined()
    return key[..<first.startIndex] + joined + key[last.endIndex...]
  }
}
