import CharacterGraph
import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension ImportReport {
  /// What `import --json` prints.
  var json: RawJSON {
    get throws {
      let encoder = JSONEncoder()
      encoder.outputFormatting = [.sortedKeys, .withoutEscapingSlashes]
      return RawJSON(String(decoding: try encoder.encode(self), as: UTF8.self))
    }
  }
}
