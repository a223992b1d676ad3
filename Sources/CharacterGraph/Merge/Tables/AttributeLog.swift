import CharacterGraphSupport
import StreamingJSON

/// A JSON object followed by changes to it, each a tag byte and another object.
///
/// Applying every change as it came would take time in proportion to the whole object. Logging
/// them, and applying them once they outweigh it, keeps an import linear.
enum AttributeLog {
  /// The tags are control bytes, which JSON text cannot hold.
  enum Change: UInt8 {
    /// Each member replaces the one with its key.
    case set = 1
    /// Each member is added, unless its key is there.
    case fill
  }

  static func requireWithinLimit(_ size: Int, of node: @autoclosure () -> String) throws {
    guard size > JSONLimits.valueSize else { return }
    throw GraphError(
      .invalidInput,
      "the attributes of \(Wording.clipped(node())) add up to more than the limit of \(JSONLimits.valueSize >> 20) MB"
    )
  }

  /// Whether the change is known, with no parsing, to make no difference.
  @inline(__always)
  static func isRedundant(_ change: Change, _ object: Bytes, after log: Bytes?) -> Bool {
    guard let log else { return false }
    let start = log.count - object.count
    guard start >= 0, log.part(start..<log.count) == object else { return false }
    return start == 0 || log[start - 1] == change.rawValue
  }

  /// Lends `body` a stored or a stated object. Nil if there is none, or it is damaged.
  @discardableResult
  static func read<Result>(_ object: Bytes?, _ body: (JSONNode) -> Result?) -> Result? {
    object.flatMap { try? JSONDocument.parse($0) }?.withFirst(body)
  }

  /// The object with its changes made; empty if it has no members.
  ///
  /// - Parameter parse: Gives the object that an entry stands for.
  static func apply(_ log: Bytes, reading parse: (Bytes) throws -> JSONDocument?) throws -> [UInt8]
  {
    var documents: [JSONDocument] = []
    var members: [(key: Bytes, value: Bytes)] = []
    var places: [Bytes: Int] = [:]
    var (start, change) = (0, Change.set)
    while start < log.count {
      let end = log[start...].firstIndex { Change(rawValue: $0) != nil } ?? log.count
      guard let document = try parse(log.part(start..<end)) else {
        throw GraphError.damagedAttributes
      }
      documents.append(document)
      for (key, value) in document.first.members {
        if let place = places[key.source] {
          if change == .set { members[place].value = value.source }
        } else {
          places[key.source] = members.count
          members.append((key.source, value.source))
        }
      }
      (start, change) = (end + 1, end < log.count ? Change(rawValue: log[end]) ?? .set : .set)
    }

    var object: [UInt8] = []
    for (key, value) in members {
      object.append(object.isEmpty ? UInt8(ascii: "{") : UInt8(ascii: ","))
      object += key.buffer
      object.append(UInt8(ascii: ":"))
      object += value.buffer
    }
    withExtendedLifetime(documents) {}
    return object.isEmpty ? [] : object + [UInt8(ascii: "}")]
  }
}
