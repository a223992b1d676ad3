import CharacterGraphSupport

/// An id that may be written as a string or as a whole number: `"7"`, `7` and `7.0` are all `"7"`.
///
/// A string is kept as it is, and the id is encoded as one. A fraction is an error.
@propertyWrapper
public struct LenientID: Codable, Hashable, Sendable {
  /// The id as text.
  public var wrappedValue: String

  /// The id with this text.
  public init(wrappedValue: String) { self.wrappedValue = wrappedValue }

  /// Reads the id from a number or a string.
  public init(from decoder: any Decoder) throws {
    let value = try JSONValue(from: decoder)
    if let digits = value.number?.integerDigits {
      wrappedValue = digits
    } else if let number = value.number {
      throw decoder.corruption("an id is a string or a whole number, but this is \(number)")
    } else {
      wrappedValue = try value.string ?? decoder.decodeWhole(String.self)
    }
  }

  /// Writes the id as its own type does.
  public func encode(to encoder: any Encoder) throws { try wrappedValue.encode(to: encoder) }
}

extension JSONNumber {
  fileprivate var integerDigits: String? {
    if let value = exactly(Int64.self) { return String(value) }
    if let value = exactly(UInt64.self) { return String(value) }
    return description.drop { $0 == "-" }.isASCIIDigits ? description : nil
  }
}
