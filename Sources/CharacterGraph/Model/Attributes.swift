import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The fields of a character or an edge that the graph itself does not use: one JSON object.
///
/// Two are equal when their text is, so the order of keys counts.
public struct Attributes: Sendable, Hashable, CustomStringConvertible {
  /// Strict JSON with no white space. Numbers have the digits that they were imported with.
  public let json: String

  /// No fields.
  public init() { json = "{}" }

  /// Throws `GraphError` if `json` is not one JSON object.
  public init(json: String) throws {
    let minified: String?
    do {
      minified = try json.withJSON { $0.isObject ? $0.minified : nil }
    } catch let error as JSONSyntaxError {
      throw GraphError(.invalidInput, "the attributes are not JSON: \(error)")
    }
    guard let minified else { throw GraphError(.invalidInput, "attributes are a JSON object") }
    self.json = minified
  }

  /// Encodes a value of your own, which must encode as an object.
  public init(encoding value: some Encodable, using encoder: JSONEncoder = JSONEncoder()) throws {
    try self.init(json: String(decoding: encoder.sortingKeys.encode(value), as: UTF8.self))
  }

  /// The text is parsed, so that a damaged value never reaches an export or a caller.
  init(stored json: String?) throws {
    guard let attributes = try? json.map(Attributes.init(json:)) ?? Attributes() else {
      throw GraphError.damagedAttributes
    }
    self = attributes
  }

  /// Whether there is no attribute.
  public var isEmpty: Bool { json == "{}" }
  public var description: String { json }

  /// Decodes the fields as a type of your own.
  public func decode<Value: Decodable>(
    _ type: Value.Type, using decoder: StreamingJSONDecoder = StreamingJSONDecoder()
  ) throws -> Value {
    try decoder.decode(type, from: Data(json.utf8))
  }

  /// Each field's key, and its value as JSON.
  var members: [(key: String, json: String)] { members { $0.minified } }

  /// Each field's key, and its value as text: a string as it is, anything else as JSON.
  package var fields: [(key: String, text: String)] { members { $0.string ?? $0.minified } }

  private func members(_ text: (JSONNode) -> String) -> [(String, String)] {
    (try? json.withJSON { $0.members.map { ($0.key.string ?? "", text($0.value)) } }) ?? []
  }
}

/// Attributes are coded as their JSON text, which keeps every digit under any encoder.
extension Attributes: Codable {
  public init(from decoder: any Decoder) throws {
    try self.init(json: decoder.singleValueContainer().decode(String.self))
  }

  public func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(json)
  }
}

extension String {
  /// Lends the value that this JSON text spells to `body`.
  func withJSON<Result>(_ body: (JSONNode) throws -> Result) throws -> Result {
    try withBytes { try JSONDocument.parse($0) }.withFirst(body)
  }
}

extension JSONEncoder {
  /// A copy that gives equal values the same text, so that storing one again changes nothing.
  var sortingKeys: JSONEncoder {
    let copy = JSONEncoder()
    copy.outputFormatting = [.sortedKeys, outputFormatting.intersection(.withoutEscapingSlashes)]
    copy.keyEncodingStrategy = keyEncodingStrategy
    copy.dateEncodingStrategy = dateEncodingStrategy
    copy.dataEncodingStrategy = dataEncodingStrategy
    copy.nonConformingFloatEncodingStrategy = nonConformingFloatEncodingStrategy
    copy.userInfo = userInfo
    return copy
  }
}
