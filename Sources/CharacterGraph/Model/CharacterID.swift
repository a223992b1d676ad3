import CharacterGraphSupport
import StreamingJSON

/// What tells one character from another: an integer, or any other text.
///
/// `7` and `"7"` are the same id. Text is compared byte for byte, so `"007"` is a different one.
public struct CharacterID: Sendable {
  enum Value: Sendable {
    case integer(Int64)
    case text(String)
  }

  let value: Value

  init(value: Value) { self.value = value }

  /// An id that is a whole number.
  public init(_ integer: Int) { value = .integer(Int64(integer)) }

  /// An id that is a whole number.
  public init(_ integer: Int64) { value = .integer(integer) }

  /// White space around `text` is dropped.
  public init(_ text: String) {
    value = text.withBytes { bytes in
      let id = bytes.trimmed
      return Int64(canonical: id).map(Value.integer) ?? .text(id.string)
    }
  }

  /// The id as a number, if it is one.
  public var integer: Int64? { if case .integer(let integer) = value { integer } else { nil } }

  /// A JSON number or string.
  var json: RawJSON { RawJSON(integer.map(String.init) ?? description.jsonText) }
}

extension CharacterID: CustomStringConvertible {
  public var description: String {
    switch value {
    case .integer(let integer): String(integer)
    case .text(let text): text
    }
  }
}

extension CharacterID: Hashable {
  public static func == (left: CharacterID, right: CharacterID) -> Bool {
    switch (left.value, right.value) {
    case (.integer(let left), .integer(let right)): left == right
    case (.text(let left), .text(let right)): left.hasSameBytes(as: right)
    default: false
    }
  }

  public func hash(into hasher: inout Hasher) {
    switch value {
    case .integer(let integer): hasher.combine(integer)
    case .text(let text): text.withBytes { hasher.combine($0) }
    }
  }
}

extension CharacterID: ExpressibleByIntegerLiteral, ExpressibleByStringLiteral {
  public init(integerLiteral value: Int64) { self.init(value) }
  public init(stringLiteral value: String) { self.init(value) }
}

extension CharacterID: Codable {
  public init(from decoder: any Decoder) throws {
    let container = try decoder.singleValueContainer()
    if let text = try? container.decode(String.self) {
      self.init(text)
    } else {
      self.init(try container.decode(Int64.self))
    }
  }

  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch value {
    case .integer(let integer): try container.encode(integer)
    case .text(let text): try container.encode(text)
    }
  }
}

extension Int64 {
  /// The integer that prints as exactly these bytes: no plus, no leading zero and no "-0".
  @inline(__always)
  init?(canonical text: Bytes) {
    let isNegative = text.first == UInt8(ascii: "-")
    let digits = text.part((isNegative ? 1 : 0)..<text.count)
    guard (1...19).contains(digits.count), digits[0] != UInt8(ascii: "0") || text.count == 1
    else { return nil }
    var magnitude: UInt64 = 0  // Nineteen digits always fit.
    for digit in digits {
      guard digit.isASCIIDigit else { return nil }
      magnitude = magnitude &* 10 &+ UInt64(digit &- UInt8(ascii: "0"))
    }
    guard magnitude <= (isNegative ? Int64.min : .max).magnitude else { return nil }
    self.init(bitPattern: isNegative ? 0 &- magnitude : magnitude)
  }
}
