import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The nodes of one record type, and how its ids are spelled among all others.
struct RecordSpace: Sendable, Equatable {
  let kind: NodeKind
  let prefix: String
  /// What goes before an id that is no address.
  let lead: String
  /// Whether the type's ids are numbers in JSON.
  let hasNumbers: Bool

  init<Record: StoredRecord>(_ type: Record.Type) {
    (kind, prefix) = (Record.kind, Record.idPrefix)
    lead = String(decoding: Space(prefix: Array(prefix.utf8), kind: kind).idPrefix, as: UTF8.self)
    do {
      _ = try StreamingJSONDecoder().decode(Record.ID.self, from: Data(#""1""#.utf8))
      hasNumbers = false
    } catch DecodingError.typeMismatch {
      hasNumbers = true
    } catch {
      hasNumbers = false
    }
  }

  /// The node's id for a record's own.
  func nodeID(_ id: JSONNode) throws -> CharacterID {
    guard let text = id.isNumber ? id.source.string : id.string, !text.isEmpty,
      text.trimmed.utf8.count == text.utf8.count
    else {
      throw GraphError(
        .invalidArgument, "\(Wording.clipped(id.minified)) cannot be the id of a \(kind)",
        advice: "An id is a number, or text that is not empty and has no white space at its ends.")
    }
    return CharacterID((text.withBytes { Address($0) == nil } ? lead : prefix) + text)
  }

  /// A record's own id, as JSON.
  func json(of id: CharacterID) -> String {
    let whole = id.description.utf8
    let start = [lead, prefix].first { whole.starts(with: $0.utf8) }?.utf8.count ?? 0
    let text = String(Substring(whole.dropFirst(start)))
    return hasNumbers && JSONNumber(text) != nil ? text : text.jsonText
  }

  func holds(_ row: NodeRow) -> Bool {
    row.kind?.string == kind.unlessCharacter?.name && row.prefix.elementsEqual(prefix.utf8)
  }
}
