import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A record type's decoder, and the encoder that writes what it reads back unchanged.
struct RecordCoding: @unchecked Sendable {
  let decoder = StreamingJSONDecoder()
  /// It is not changed once it is set up.
  private let encoder: JSONEncoder
  private let keys: JSONDecoder.KeyDecodingStrategy

  /// - Parameter spellings: Keys that are known to be stored so, as `line_1` may be for `line1`.
  init(decoder given: StreamingJSONDecoder, encoder inverse: JSONEncoder?, spellings: [String]) {
    keys = given.keyDecodingStrategy
    decoder.keyDecodingStrategy = keys
    decoder.dateDecodingStrategy = given.dateDecodingStrategy
    decoder.dataDecodingStrategy = given.dataDecodingStrategy
    decoder.nonConformingFloatDecodingStrategy = given.nonConformingFloatDecodingStrategy
    decoder.userInfo = given.userInfo
    encoder = (inverse ?? JSONEncoder()).sortingKeys
    encoder.outputFormatting.insert(.withoutEscapingSlashes)

    if case .convertFromSnakeCase = keys {
      // Foundation's own snake case loses the capitals of `avatarURL`.
      let known = Dictionary(spellings.map { ($0.camelCased, $0) }) { first, _ in first }
      encoder.keyEncodingStrategy = .custom { path in
        let key = path.last?.stringValue ?? ""
        return AnyCodingKey(known[key] ?? key.snakeCased)
      }
    }
    switch given.dateDecodingStrategy {
    case .secondsSince1970: encoder.dateEncodingStrategy = .secondsSince1970
    case .millisecondsSince1970: encoder.dateEncodingStrategy = .millisecondsSince1970
    case .iso8601:
      encoder.dateEncodingStrategy = .custom { try ExactDate.encode($0, to: $1) }
      decoder.dateDecodingStrategy = .custom { try ExactDate.decode(from: $0) }
    default: break
    }
    if case .deferredToData = given.dataDecodingStrategy {
      encoder.dataEncodingStrategy = .deferredToData
    }
    var words = ("Infinity", "-Infinity", "NaN")
    if case .convertFromString(let high, let low, let nan) = given
      .nonConformingFloatDecodingStrategy
    {
      words = (high, low, nan)
    }
    decoder.nonConformingFloatDecodingStrategy = .convertFromString(
      positiveInfinity: words.0, negativeInfinity: words.1, nan: words.2)
    encoder.nonConformingFloatEncodingStrategy = .convertToString(
      positiveInfinity: words.0, negativeInfinity: words.1, nan: words.2)
  }

  func data(_ value: some Encodable) throws -> Data { try encoder.encode(value) }

  /// Lends the value's JSON to `body`.
  func withJSON<Result>(of value: some Encodable, _ body: (JSONNode) throws -> Result) throws
    -> Result
  {
    try String(decoding: data(value), as: UTF8.self).withJSON(body)
  }

  /// The key in JSON for a coding key.
  func stored(_ key: String) -> String {
    guard case .custom(let convert) = encoder.keyEncodingStrategy else { return key }
    return convert([AnyCodingKey(key)]).stringValue
  }

  /// The coding key for a key in JSON.
  func declared(_ key: String) -> String {
    switch keys {
    case .convertFromSnakeCase: key.camelCased
    case .custom(let convert): convert([AnyCodingKey(key)]).stringValue
    default: key
    }
  }
}

extension String {
  /// `is_active` as `isActive`, as a decoder converts it.
  var camelCased: String { StreamingJSONDecoder.camelCase(self) }

  /// `isActive` as `is_active`, or as it is if that would not be read back as the same key.
  var snakeCased: String {
    guard contains(where: \.isUppercase) else { return self }
    let snake = map { $0.isUppercase ? "_" + $0.lowercased() : String($0) }.joined()
    return snake.camelCased == self ? snake : self
  }
}

/// ISO 8601 with as many digits of a second as it takes to come back equal.
private enum ExactDate {
  static func encode(_ date: Date, to encoder: any Encoder) throws {
    let time = date.timeIntervalSinceReferenceDate
    let whole = time.isFinite ? time.rounded(.down) : 0
    var text = Date.ISO8601FormatStyle().format(Date(timeIntervalSinceReferenceDate: whole))
    guard time.isFinite else {
      throw EncodingError.invalidValue(
        date, .init(codingPath: encoder.codingPath, debugDescription: "The date is not finite."))
    }
    let digits = [(3, 1e3), (6, 1e6), (9, 1e9), (18, 1e18)].map { count, scale in
      let digits = String(Int64(((time - whole) * scale).rounded()))
      return String(repeating: "0", count: max(count - digits.count, 0)) + digits
    }
    if time != whole {
      let exact = digits.first { whole + fraction($0[...]) == time } ?? digits[3]
      text = text.dropLast() + ".\(exact)Z"
    }
    var container = encoder.singleValueContainer()
    try container.encode(text)
  }

  static func decode(from decoder: any Decoder) throws -> Date {
    let container = try decoder.singleValueContainer()
    let text = try container.decode(String.self)
    let head = text.prefix { $0 != "." }
    let digits = text[head.endIndex...].dropFirst().prefix(while: \.isNumber)
    guard let whole = try? Date.ISO8601FormatStyle().parse(String(head + text[digits.endIndex...]))
    else {
      throw DecodingError.dataCorruptedError(
        in: container, debugDescription: "\(Wording.quoted(text)) is not an ISO 8601 date.")
    }
    return whole + fraction(digits)
  }

  private static func fraction(_ digits: Substring) -> Double { Double("0.\(digits)0") ?? 0 }
}
