import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension ImportReport {
  /// What `import --json` prints: the report, with its settings as flags.
  var json: RawJSON {
    get throws {
      let encoder = JSONEncoder()
      encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
      var members = try StreamingJSONDecoder().decode(
        [String: JSONValue].self, from: encoder.encode(self))
      members["suggestions"] = .array(remedies.map { .string($0.flag) })
      members["unmatchedOptions"] = .array(unmatchedOptions.map { .string($0.flag) })
      return RawJSON(String(decoding: try encoder.encode(members), as: UTF8.self))
    }
  }
}
