/// A value, or the error that kept it from decoding. Decoding an `Attempt` always succeeds.
public struct Attempt<Value: Decodable>: Decodable {
  /// The value or the error.
  public let result: Result<Value, any Error>

  /// Tries to read a value, and keeps the error if that fails.
  public init(from decoder: any Decoder) {
    result = Result { try decoder.decodeWhole(Value.self) }
  }
}

extension Attempt: Sendable where Value: Sendable {}

extension UnkeyedDecodingContainer {
  /// Moves past the next element, whatever it is.
  ///
  /// A `decode` that throws leaves the container where it was, so a loop that goes on after an
  /// error has to call this.
  public mutating func skip() throws { _ = try decode(Ignored.self) }
}

private struct Ignored: Decodable {
  init(from decoder: any Decoder) {}
}

extension Decoder {
  /// Unlike `Value(from:)`, this applies the decoder's strategies to a date, a URL or a dictionary.
  func decodeWhole<Value: Decodable>(_ type: Value.Type) throws -> Value {
    try singleValueContainer().decode(type)
  }

  /// A `dataCorrupted` error about this decoder's value.
  func corruption(_ message: String, cause: (any Error)? = nil) -> DecodingError {
    .dataCorrupted(.init(codingPath: codingPath, debugDescription: message, underlyingError: cause))
  }
}
