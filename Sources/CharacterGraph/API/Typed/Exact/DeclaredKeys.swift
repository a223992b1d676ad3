import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The coding keys of a `Decodable` type, which does not list them but can be asked for each.
struct DeclaredKeys: Sendable {
  private struct Found: Error { let keys: (any CodingKey.Type)? }

  /// Stops a type's `init(from:)` at its first request.
  private struct Probe: Decoder {
    var codingPath: [any CodingKey] { [] }
    var userInfo: [CodingUserInfoKey: Any] { [:] }

    func container<Key: CodingKey>(keyedBy type: Key.Type) throws -> KeyedDecodingContainer<Key> {
      throw Found(keys: type)
    }
    func unkeyedContainer() throws -> any UnkeyedDecodingContainer { throw Found(keys: nil) }
    func singleValueContainer() throws -> any SingleValueDecodingContainer {
      throw Found(keys: nil)
    }
  }

  private let keys: any CodingKey.Type

  init(of type: any Decodable.Type) {
    var found: Found?
    do { _ = try type.init(from: Probe()) } catch { found = error as? Found }
    keys = found?.keys ?? AnyCodingKey.self
  }

  /// Whether it takes any key, as a dictionary does.
  var isOpen: Bool { contains("\0") }

  func contains(_ key: String) -> Bool { keys.init(stringValue: key) != nil }
}
