import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A date such as `2024-03-09T17:45:00Z` or `2024-03-09T18:45:00.250+01:00`, whatever the
/// decoder's date strategy.
///
/// It is encoded in UTC, with the digits of a fraction that it takes to read the same date back.
@propertyWrapper
public struct ISO8601Date: Codable, Hashable, Sendable {
  /// The moment that the text names.
  public var wrappedValue: Date

  /// Wraps a date.
  public init(wrappedValue: Date) { self.wrappedValue = wrappedValue }

  /// Reads a date and a time with a zone.
  public init(from decoder: any Decoder) throws {
    let text = try decoder.decodeWhole(String.self)
    guard let date = Timestamp.parse(text) else {
      throw decoder.corruption("\(Escapes.quoted(text)) is not a date like 2024-03-09T17:45:00Z")
    }
    wrappedValue = date
  }

  /// Writes the moment in UTC.
  public func encode(to encoder: any Encoder) throws {
    guard let text = Timestamp.format(wrappedValue) else {
      let message = "the date is not in the years 0000 to 9999"
      // Not the date itself: printing one that is NaN traps.
      throw EncodingError.invalidValue(
        wrappedValue.timeIntervalSince1970,
        .init(codingPath: encoder.codingPath, debugDescription: message))
    }
    try text.encode(to: encoder)
  }
}

extension JSONDecoder.DateDecodingStrategy {
  /// Reads every `Date` as ``ISO8601Date`` does: with or without a fraction, on every system.
  public static var lenientISO8601: Self { .custom { try ISO8601Date(from: $0).wrappedValue } }
}
