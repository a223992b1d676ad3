import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A value that stands for a node's id, such as the `id` of a type of your own.
///
/// Every call that takes an id takes any of these: a ``CharacterID``, an integer, text or a `UUID`.
public protocol CharacterIdentifier: Sendable {
  /// The id under which the store keeps it.
  var characterID: CharacterID { get }
}

extension CharacterID: CharacterIdentifier { public var characterID: CharacterID { self } }
extension Int: CharacterIdentifier { public var characterID: CharacterID { CharacterID(self) } }
extension Int64: CharacterIdentifier { public var characterID: CharacterID { CharacterID(self) } }
extension String: CharacterIdentifier { public var characterID: CharacterID { CharacterID(self) } }
extension UUID: CharacterIdentifier { public var characterID: CharacterID { CharacterID(self) } }

extension CharacterID {
  /// In lower case. It finds a node whose id was stored in upper case too.
  public init(_ uuid: UUID) { self.init(uuid.uuidString.lowercased()) }

  static let uuidLength = 36

  /// If it is a UUID, perhaps after a prefix: the same in lower and in upper case, except itself.
  var otherSpellings: [CharacterID] {
    guard case .text(let text) = value, text.utf8.count >= Self.uuidLength else { return [] }
    let prefix = String(decoding: text.utf8.dropLast(Self.uuidLength), as: UTF8.self)
    let uuid = String(decoding: text.utf8.suffix(Self.uuidLength), as: UTF8.self)
    guard UUID(uuidString: uuid) != nil else { return [] }
    return [uuid.lowercased(), uuid.uppercased()].filter { $0 != uuid }.map {
      CharacterID(prefix + $0)
    }
  }
}
