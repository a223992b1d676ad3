import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// An absolute URL, or nil for anything else: a missing key, null, a blank or a broken one.
///
/// White space around the URL is dropped. It needs a scheme, and `http` and `https` need a host.
@propertyWrapper
public struct LenientURL: Codable, Hashable, Sendable {
  /// The URL, if there is a usable one.
  public var wrappedValue: URL?

  /// Wraps a URL without checking it.
  public init(wrappedValue: URL?) { self.wrappedValue = wrappedValue }

  /// Reads an address, or nil from anything that is none.
  public init(from decoder: any Decoder) {
    // `URL(string:)` alone takes "n/a" for a relative path.
    guard let text = try? decoder.decodeWhole(String.self), let url = URL(string: text.trimmed),
      let scheme = url.scheme?.lowercased(), !scheme.isEmpty
    else { return }
    let needsHost = scheme == "http" || scheme == "https"
    wrappedValue = needsHost && (url.host() ?? "").isEmpty ? nil : url
  }

  /// Writes the address, or null.
  public func encode(to encoder: any Encoder) throws {
    try (wrappedValue?.absoluteString).encode(to: encoder)
  }
}

extension KeyedDecodingContainer {
  /// Lets the key of a ``LenientURL`` be missing, in a synthesized `init(from:)` too.
  public func decode(_ type: LenientURL.Type, forKey key: Key) throws -> LenientURL {
    try decodeIfPresent(type, forKey: key) ?? LenientURL(wrappedValue: nil)
  }
}
