/// The whole graph in three arrays, for the algorithms that need all of it.
///
/// A character is its index in `keys`.
struct CompactGraph {
  /// In ascending order, which is the order of first appearance.
  let keys: [NodeKey]
  /// The source of each edge, grouped by target.
  private(set) var sources: [Int32] = []
  /// Where each target's group starts in `sources`; one more entry ends the last.
  private var starts = [0]

  init(_ graph: Graph, relation: Int?) throws {
    keys = try graph.allKeys()
    try graph.forEachLink(relation: relation) { source, target in
      guard let from = index(of: source), let to = index(of: target), to + 1 >= starts.count else {
        throw GraphError.missingEnd
      }
      while starts.count <= to { starts.append(sources.count) }
      sources.append(Int32(truncatingIfNeeded: from))
    }
    while starts.count <= keys.count { starts.append(sources.count) }
  }

  @inline(__always)
  func incoming(_ node: Int) -> Range<Int> { starts[node]..<starts[node + 1] }

  var outgoingCounts: [Int] {
    sources.reduce(into: Array(repeating: 0, count: keys.count)) { $0[Int($1)] += 1 }
  }

  /// Keys count from 1 with no gaps until a character is removed.
  @inline(__always)
  func index(of key: NodeKey) -> Int? {
    if keys.indices.contains(key &- 1), keys[key &- 1] == key { return key &- 1 }
    let index = keys.indices.partitionPoint { keys[$0] >= key }
    return index < keys.count && keys[index] == key ? index : nil
  }
}
