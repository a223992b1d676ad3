import CharacterGraphSupport
import StreamingJSON

/// The attributes of all the links between two nodes, as one object.
///
/// Numbers are summed, and other values that differ become a list. Where both directions count, the
/// larger sum does, so that an undirected link is not counted twice.
struct PairFields {
  private var members: [String: [(value: JSONValue, isIncoming: Bool)]] = [:]

  init(_ links: LinkReader, from node: NodeKey, to other: NodeKey, _ direction: EdgeDirection)
    throws
  {
    let sides = direction == .outgoing ? [false] : direction == .incoming ? [true] : [false, true]
    for isIncoming in sides {
      try links.forEachLink(from: isIncoming ? other : node, to: isIncoming ? node : other) {
        link in
        guard let attributes = link.attributes?.string else { return }
        for (key, value) in try JSONValue(stored: attributes).object ?? [:] where value != .null {
          members[key, default: []].append((value, isIncoming))
        }
      }
    }
  }

  var json: JSONValue {
    .object(
      members.mapValues { entries in
        let sides = [false, true].map { side in
          entries.filter { $0.isIncoming == side }.map(\.value)
        }
        .filter { !$0.isEmpty }
        let sums = sides.compactMap(Self.sum)
        if sums.count == sides.count, let larger = sums.max(by: { $0.double ?? 0 < $1.double ?? 0 })
        {
          return entries.count == 1 ? entries[0].value : .number(larger)
        }
        let distinct = entries.map(\.value).withoutRepeats()
        return distinct.count == 1
          ? distinct[0] : .array(distinct.flatMap { $0.array ?? [$0] }.withoutRepeats())
      })
  }

  /// Nil unless all are numbers, or spell one.
  private static func sum(of values: [JSONValue]) -> JSONNumber? {
    let numbers = values.compactMap { $0.number ?? $0.string.flatMap(JSONNumber.spelled) }
    guard numbers.count == values.count else { return nil }
    if numbers.count == 1 { return numbers[0] }
    let total = numbers.reduce(0) { $0 + ($1.double ?? .nan) }
    return Int64(exactly: total).map { JSONNumber($0) } ?? JSONNumber(total)
  }
}
