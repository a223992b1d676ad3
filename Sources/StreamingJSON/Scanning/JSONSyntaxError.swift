/// Input that is not JSON, or is past one of the limits.
public struct JSONSyntaxError: Error, Sendable, Hashable, CustomStringConvertible {
  package enum Reason: Sendable, Hashable {
    case empty
    case cutOff
    case unexpected(UInt8, expected: Expectation)
    case invalidNumber
    case invalidEscape
    case unpairedSurrogate
    case controlCharacter(UInt8)
    case invalidUTF8
    case tooDeep
    case tooLarge(limit: Int)
  }

  package enum Expectation: String, Sendable {
    case value = "a value"
    case key = "a key in double quotes"
    case colon = "':' after the key"
    case commaOrBracket = "',' or ']'"
    case commaOrBrace = "',' or '}'"
    case end = "the end of the input"
  }

  package let reason: Reason

  /// Where the fault is.
  public let location: JSONLocation

  /// The location's path, step by step.
  let steps: [PathStep]

  package init(reason: Reason, at position: TextPosition, path: [PathStep]) {
    self.reason = reason
    location = JSONLocation(position, path: path)
    steps = path
  }

  /// What the fault is, without its place.
  public var message: String {
    switch reason {
    case .empty: "the input is empty"
    case .cutOff: "the input is cut off: it ends in the middle of a value"
    case .unexpected(let byte, let expected):
      "expected \(expected.rawValue), but found \(Self.name(of: byte))"
    case .invalidNumber: "this is not a JSON number"
    case .invalidEscape: #"this is not a JSON escape; a backslash is written \\"#
    case .unpairedSurrogate: #"this \u escape is half of a surrogate pair"#
    case .controlCharacter(let byte): "a string holds \(Self.name(of: byte)) that is not escaped"
    case .invalidUTF8: "the text is not valid UTF-8"
    case .tooDeep: "arrays and objects are nested deeper than the limit of \(JSONLimits.depth)"
    case .tooLarge(let limit): "one value is larger than the limit of \(limit >> 20) MB"
    }
  }

  /// The place and the message.
  public var description: String { "\(location): \(message)" }

  private static func name(of byte: UInt8) -> String {
    switch byte {
    case UInt8(ascii: "\n"), UInt8(ascii: "\r"): "a line break"
    case UInt8(ascii: "\t"): "a tab"
    case UInt8(ascii: "'"): "a single quote"
    case 0x20..<0x7F: "'\(Unicode.Scalar(byte))'"
    case 0x80...: "a character outside ASCII (such as a curly quote or a no-break space)"
    default: "a control character (0x\(byte < 16 ? "0" : "")\(String(byte, radix: 16)))"
    }
  }
}
