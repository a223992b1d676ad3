import CharacterGraphSupport

/// The order of an import's records, and which lists they are.
struct Feed: ~Copyable {
  /// The room between two positions, so that a record can come between them and move no other.
  static let stride = 256

  /// Each node once, at its first record.
  private var records = FlatArray<NodeIndex>()
  /// The nodes of an export, which keep its order whatever its lists name first.
  private(set) var exported = FlatArray<NodeIndex>()
  /// The spaces of which the input may be the whole list.
  private(set) var coveredSpaces: Set<SpaceIndex> = []
  /// The header of each input that is a table. It has those keys even if no row fills them.
  var columns: [Int: [String]] = [:]
  /// Whether the records go before the source's others.
  var placesFirst = false
  /// Whether a whole list may have lost most of its records, or all.
  var mayBeEmpty = false
  /// The inputs that have a record, in order.
  private(set) var inputsWithRecords: [UInt32] = []
  private var lastCovered: SpaceIndex?

  mutating func noteRecord(of node: NodeIndex) { records.append(node) }

  mutating func noteRecord(in input: UInt32) {
    if inputsWithRecords.last != input { inputsWithRecords.append(input) }
  }

  mutating func noteExported(_ node: NodeIndex) { exported.append(node) }

  @inline(__always)
  mutating func cover(_ space: SpaceIndex) {
    guard space != lastCovered else { return }
    coveredSpaces.insert(space)
    lastCovered = space
  }

  /// New records go after the stored ones. A whole list also puts the stored ones in its order.
  ///
  /// - Parameter taken: From the least position in use to the greatest.
  func place(
    in nodes: inout NodeTable, _ survivors: borrowing Survivors, taken: ClosedRange<Int>,
    isWhole: Bool
  ) {
    var order: [NodeIndex] = []
    for place in records.indices {
      let node = survivors[records[place]]
      if nodes[node].marks.insert(.placed).inserted { order.append(node) }
    }
    var positions = order.map { nodes[$0].position }
    if isWhole, exported.isEmpty {
      positions = Self.ascending(positions, after: taken.upperBound)
    } else if placesFirst {
      positions = order.indices.map { taken.lowerBound - (order.count - $0) * Self.stride }
    }
    var last = taken.upperBound
    for place in positions.indices where positions[place] == nil {
      last += Self.stride
      positions[place] = last
    }
    for (node, position) in zip(order, positions) { nodes.setPosition(node, to: position) }
  }

  /// Ascending positions, of which as many as can be are those given. Any at the end follow `last`.
  static func ascending(_ positions: [Int?], after last: Int) -> [Int] {
    var placed: [Int] = []
    for anchor in longestAscent(in: positions) {
      guard let end = positions[anchor] else { continue }
      let count = anchor - placed.count + 1
      let start = placed.last ?? end - count * stride
      // With no room before it, this one moves too.
      guard end - start >= count else { continue }
      placed += (1..<count).map { start + (end - start) / count * $0 } + [end]
    }
    let start = max(last, placed.last ?? last)
    return placed + (0..<positions.count - placed.count).map { start + ($0 + 1) * stride }
  }

  /// The indexes of a longest run of positions that are in order already, by patience sorting.
  private static func longestAscent(in positions: [Int?]) -> [Int] {
    var ends: [(index: Int, position: Int)] = []
    var earlier = [Int?](repeating: nil, count: positions.count)
    for case (let index, let position?) in positions.enumerated() {
      let length = ends.indices.partitionPoint { ends[$0].position >= position }
      earlier[index] = length > 0 ? ends[length - 1].index : nil
      ends[length..<min(length + 1, ends.count)] = [(index, position)]
    }
    return ends.last.map { sequence(first: $0.index) { earlier[$0] }.reversed() } ?? []
  }
}
