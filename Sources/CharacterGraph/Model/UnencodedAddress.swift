#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// An address that may hold a key, and so is left out when the value around it is encoded.
struct UnencodedAddress: Sendable, Hashable, Codable {
  var url: URL?
}

extension KeyedEncodingContainer {
  mutating func encode(_ address: UnencodedAddress, forKey key: Key) {}
}

extension KeyedDecodingContainer {
  func decode(_ type: UnencodedAddress.Type, forKey key: Key) -> UnencodedAddress {
    UnencodedAddress()
  }
}
