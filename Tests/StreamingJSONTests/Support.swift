import Foundation
import StreamingJSON

/// What the tests ask of both decoders.
protocol AnyJSONDecoder: AnyObject {
  var keyDecodingStrategy: JSONDecoder.KeyDecodingStrategy { get set }
  var dateDecodingStrategy: JSONDecoder.DateDecodingStrategy { get set }
  var dataDecodingStrategy: JSONDecoder.DataDecodingStrategy { get set }
  var nonConformingFloatDecodingStrategy: JSONDecoder.NonConformingFloatDecodingStrategy {
    get set
  }
  func decode<Value: Decodable>(_ type: Value.Type, from data: Data) throws -> Value
}

extension JSONDecoder: AnyJSONDecoder {}
extension StreamingJSONDecoder: AnyJSONDecoder {}

enum Backend: CaseIterable {
  case streaming, foundation

  var decoder: any AnyJSONDecoder { self == .streaming ? StreamingJSONDecoder() : JSONDecoder() }

  func decode<Value: Decodable>(_ type: Value.Type, _ text: String) throws -> Value {
    try decoder.decode(type, from: Data(text.utf8))
  }
}

func decode<Value: Decodable>(_ type: Value.Type, _ text: String) throws -> Value {
  try Backend.streaming.decode(type, text)
}

/// A value after it has been through `JSONEncoder`.
func encoded(_ value: some Encodable) throws -> JSONValue {
  try StreamingJSONDecoder().decode(JSONValue.self, from: JSONEncoder().encode(value))
}

func describe(_ path: [any CodingKey]) -> String {
  path.map { $0.intValue.map { "#\($0)" } ?? $0.stringValue }.joined(separator: "/")
}

/// The case and the coding path of a `DecodingError`, and its message.
struct Failure {
  let kind: String
  let path: String
  let message: String
  let cause: (any Error)?

  init(_ error: any Error) {
    let context: DecodingError.Context
    switch error as? DecodingError {
    case .typeMismatch(_, let found): (kind, context) = ("typeMismatch", found)
    case .valueNotFound(_, let found): (kind, context) = ("valueNotFound", found)
    case .keyNotFound(let key, let found): (kind, context) = ("no \(key.stringValue)", found)
    case .dataCorrupted(let found): (kind, context) = ("dataCorrupted", found)
    default: (kind, context) = ("other", .init(codingPath: [], debugDescription: "\(error)"))
    }
    path = describe(context.codingPath)
    message = context.debugDescription
    cause = context.underlyingError
  }

  var summary: String { "\(kind) at \(path)" }
}

/// What `body` throws, or nil if it does not.
func failure<Ignored>(of body: () throws -> Ignored) -> Failure? {
  do {
    _ = try body()
    return nil
  } catch {
    return Failure(error)
  }
}
