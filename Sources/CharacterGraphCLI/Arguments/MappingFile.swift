import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The file that `--mapping` names: a report's list of mappings, one of them, or the whole report.
enum MappingFile {
  static func read(_ path: String) throws -> [Mapping] {
    guard let data = try? Data(contentsOf: URL(fileURLWithPath: path)) else {
      throw GraphError(.inputOutput, "cannot read the mapping in \(path)")
    }
    do {
      let decoder = StreamingJSONDecoder()
      let written = try decoder.decode(JSONValue.self, from: data)
      let list = written["mapping"] ?? (written["format"] == nil ? written : .array([written]))
      let mappings = try decoder.decode([Mapping].self, from: JSONEncoder().encode(list))
      let understood = try decoder.decode(JSONValue.self, from: JSONEncoder().encode(mappings))
      guard let key = unknownKey(in: list, beside: understood) else { return mappings }
      throw GraphError(
        .invalidArgument, "\(path) has \(Wording.quoted(key)), which no mapping has there",
        advice: "Check its spelling.")
    } catch let error as DecodingError {
      throw GraphError(
        .invalidArgument, "\(path) is no list of mappings: \(error.explanation)",
        advice: "Start from the \"mapping\" that import --dry-run --json prints.")
    }
  }

  /// A mistyped key would otherwise be passed over. One with an empty value is never written.
  private static func unknownKey(in written: JSONValue, beside understood: JSONValue) -> String? {
    switch (written, understood) {
    case (.array(let written), .array(let understood)):
      zip(written, understood).lazy.compactMap(unknownKey).first
    case (.object(let members), _):
      members.sorted { $0.key < $1.key }.lazy.compactMap { key, value in
        understood[key].map { unknownKey(in: value, beside: $0) }
          ?? ([.null, false, 0, [], [:]].contains(value) ? nil : key)
      }.first
    default:
      nil
    }
  }
}

extension DecodingError {
  fileprivate var explanation: String {
    switch self {
    case .keyNotFound(let key, _): "\(Wording.quoted(key.stringValue)) is missing"
    case .dataCorrupted(let context), .typeMismatch(_, let context), .valueNotFound(_, let context):
      (context.codingPath.last.map { "at \($0.stringValue), " } ?? "") + context.debugDescription
    @unknown default: "it cannot be read"
    }
  }
}
