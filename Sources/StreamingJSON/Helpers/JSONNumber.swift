import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A JSON number with all its digits, however many. It is never infinite or NaN.
///
/// Numbers are equal when their values are: `1`, `1.0` and `10e-1` are one number.
public struct JSONNumber: Sendable, LosslessStringConvertible {
  /// The number as it was written.
  public let description: String

  init(validated text: String) { description = text }

  /// Nil unless `text` is a JSON number and nothing else.
  public init?(_ text: String) {
    let document = text.withBytes { try? JSONDocument.parse($0, syntax: .strict) }
    guard document?.withFirst({ $0.isNumber && $0.source.count == text.utf8.count }) == true else {
      return nil
    }
    description = text
  }

  /// The number with an integer's digits.
  public init(_ value: some BinaryInteger) { description = String(value) }

  /// The shortest number that reads back as `value`; nil for an infinity or NaN.
  public init?(_ value: Double) {
    guard value.isFinite else { return nil }
    description = value.description
  }

  /// The value, if it is whole and fits in an `Int`.
  public var int: Int? { exactly(Int.self) }

  /// The nearest `Double`, unless the number is too large or too small for one.
  public var double: Double? { description.withBytes { NumberText($0).rounded(to: Double.self) } }

  /// The value, if a `Decimal` holds it exactly.
  public var decimal: Decimal? {
    description.withBytes(Decimal.init(json:)).flatMap {
      JSONNumber($0.description) == self ? $0 : nil
    }
  }

  /// The value, if it is whole and fits in `type`.
  public func exactly<Value: FixedWidthInteger>(_ type: Value.Type) -> Value? {
    description.withBytes { NumberText($0).exactly(type) }
  }
}

extension JSONNumber: Hashable {
  /// Compares by value, however the numbers are spelled.
  public static func == (left: JSONNumber, right: JSONNumber) -> Bool {
    left.description == right.description || left.canonical == right.canonical
  }

  /// Hashes the value, and not its spelling.
  public func hash(into hasher: inout Hasher) { hasher.combine(canonical) }

  /// One spelling for each value.
  private var canonical: String {
    description.withBytes { text in
      let number = NumberText(text)
      guard !number.isExponentClamped else { return description }
      let digits = String(decoding: number.digits.map { $0 + UInt8(ascii: "0") }, as: UTF8.self)
      return digits.isEmpty ? "0" : "\(number.isNegative ? "-" : "")\(digits)e\(number.exponent)"
    }
  }
}

extension JSONNumber: Codable {
  /// Reads a number.
  public init(from decoder: any Decoder) throws {
    if let decoder = decoder as? ValueDecoder {
      guard decoder.node.isNumber else { throw decoder.unfitNumber(Self.self) }
      self.init(validated: decoder.node.source.string)
      return
    }
    let container = try decoder.singleValueContainer()
    let double = try container.decode(Double.self)
    guard let nearest = JSONNumber(double) else {
      throw DecodingError.dataCorruptedError(
        in: container, debugDescription: "\(double) is not a JSON number")
    }
    // A whole number may have more digits than its Double. A Decimal holds 38.
    guard double == double.rounded(), abs(double) < 1e38 else {
      self = nearest
      return
    }
    self =
      (try? JSONNumber(container.decode(Int64.self)))
      ?? (try? JSONNumber(container.decode(Decimal.self).description)) ?? nearest
  }

  /// - Throws: `EncodingError` rather than round a number that no integer, `Double` or `Decimal`
  ///   can carry. ``JSONValue/json`` writes any number.
  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    if let value = exactly(Int64.self) {
      try container.encode(value)
    } else if let value = exactly(UInt64.self) {
      try container.encode(value)
    } else if let double, JSONNumber(double) == self {
      try container.encode(double)
    } else if let decimal {
      try container.encode(decimal)
    } else {
      let message = "\(self) cannot pass through an Encoder without being rounded"
      throw EncodingError.invalidValue(
        self, .init(codingPath: encoder.codingPath, debugDescription: message))
    }
  }
}
