import CharacterGraphSupport

/// Reads the nodes that are about to be written many at a time, where their keys lie together.
struct ReadAhead {
  private static let mostNodes = 1000
  private static let mostBytes = 2 << 20
  /// Reading a few nodes in vain costs less than asking again.
  private static let widestGap = 3

  /// In ascending order.
  private let keys: [NodeKey]
  private var first: NodeKey = 0
  private var images: [NodeImage?] = []
  /// It follows the size of the nodes so far, so that large ones are read few at a time.
  private var limit = 8

  init(_ keys: [NodeKey] = []) { self.keys = keys }

  /// Each is given once, since it is then out of date.
  mutating func take(_ key: NodeKey) -> NodeImage? {
    images.indices.contains(key &- first) ? images[key - first].take() : nil
  }

  /// Reads a node and those that follow it closely. Returns false, and reads none, if none does.
  mutating func read(from key: NodeKey, with reader: ImageReader) throws -> Bool {
    var last = key
    for next in keys[keys.indices.partitionPoint { keys[$0] > key }...] {
      guard (1...Self.widestGap).contains(next &- last), next - key < limit else { break }
      last = next
    }
    guard last > key else { return false }
    (first, images) = (key, try reader.images(in: key...last))
    let size = images.reduce(1) { $0 + ($1?.shown?.fields.attributes?.string.utf8.count ?? 0) }
    limit = max(2, min(limit * 4, Self.mostNodes, Self.mostBytes / (size / images.count + 1)))
    return true
  }
}
