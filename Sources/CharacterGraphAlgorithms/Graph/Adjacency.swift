/// Each node's edges, with all the rows end to end in one array.
///
/// The rows `0: [1, 2]`, `1: []` and `2: [0]` are `ends = [1, 2, 0]` and `starts = [0, 2, 2, 3]`.
/// An edge is an index into `ends`.
struct Adjacency: Sendable {
  /// Where each row starts. One more entry ends the last.
  private var starts = [0]
  /// The node at the far end of each edge.
  private(set) var ends: [Int32] = []
  /// One for each edge, or none if all weigh 1.
  private var weights: [Double] = []
  let isWeighted: Bool
  /// Whether the weights are lengths, and not strengths.
  var holdsLengths = false

  var count: Int { starts.count - 1 }
  var nodes: Range<Int> { 0..<count }

  @inline(__always)
  func edges(of node: Int) -> Range<Int> { starts[node]..<starts[node &+ 1] }

  @inline(__always)
  func end(of edge: Int) -> Int { Int(ends[edge]) }

  @inline(__always)
  func weight(of edge: Int) -> Double { isWeighted ? weights[edge] : 1 }

  /// A strong tie is a short one.
  @inline(__always)
  func length(of edge: Int) -> Double { holdsLengths ? weight(of: edge) : 1 / weight(of: edge) }

  /// No rows yet. `append` and `endRow` add them.
  init(isWeighted: Bool, capacity: Int = 0) {
    self.isWeighted = isWeighted
    ends.reserveCapacity(capacity)
    weights.reserveCapacity(isWeighted ? capacity : 0)
  }

  /// Sorts edges into rows, and keeps their order within each. It calls `forEachEdge` twice.
  @inline(__always)
  init(
    count: Int, isWeighted: Bool,
    forEachEdge: ((_ row: Int, _ end: Int, _ weight: Double) -> Void) -> Void
  ) {
    var starts = Array(repeating: 0, count: count + 1)
    forEachEdge { row, _, _ in starts[row + 1] += 1 }
    for row in 0..<count { starts[row + 1] += starts[row] }
    var next = starts
    var ends = Array(repeating: Int32(0), count: starts[count])
    var weights = Array(repeating: 1.0, count: isWeighted ? ends.count : 0)
    forEachEdge { row, end, weight in
      ends[next[row]] = Int32(end)
      if isWeighted { weights[next[row]] = weight }
      next[row] += 1
    }
    (self.starts, self.ends, self.weights, self.isWeighted) = (starts, ends, weights, isWeighted)
  }

  @inline(__always)
  mutating func append(_ end: Int, weight: Double) {
    ends.append(Int32(end))
    if isWeighted { weights.append(weight) }
  }

  @inline(__always)
  mutating func endRow() { starts.append(ends.count) }

  mutating func append(rowsOf other: Adjacency) {
    let offset = ends.count
    starts += other.starts.dropFirst().lazy.map { $0 + offset }
    ends += other.ends
    weights += other.weights
  }

  @inline(__always)
  func forEachEdge(_ body: (_ row: Int, _ end: Int, _ weight: Double) -> Void) {
    for node in nodes {
      for edge in edges(of: node) { body(node, end(of: edge), weight(of: edge)) }
    }
  }

  /// Every edge turned round.
  func reversed() -> Adjacency {
    var reversed = Adjacency(count: count, isWeighted: isWeighted) { add in
      forEachEdge { add($1, $0, $2) }
    }
    reversed.holdsLengths = holdsLengths
    return reversed
  }

  /// The rows of some nodes, in ascending order, which have no edges to the others.
  func keeping(_ members: [Int]) -> Adjacency {
    var places = Array(repeating: Int32(0), count: count)
    for (place, node) in members.enumerated() { places[node] = Int32(place) }
    var kept = self
    kept.starts = members.map { starts[$0] } + [ends.count]
    kept.ends = ends.map { places[Int($0)] }
    return kept
  }

  /// The rows of both, where edges to the same node become one: the strongest, or with
  /// `adding` their sum.
  func merged(with other: Adjacency? = nil, adding: Bool = false) -> Adjacency {
    var merged = Adjacency(isWeighted: isWeighted, capacity: ends.count + (other?.ends.count ?? 0))
    merged.holdsLengths = holdsLengths
    // The last edge that was written to each node, which is a repeat if it is in this row.
    var latest = Array(repeating: -1, count: count)
    for node in nodes {
      let rowStart = merged.ends.count
      @inline(__always) func take(from rows: Adjacency) {
        for edge in rows.edges(of: node) {
          let (end, weight) = (rows.end(of: edge), rows.weight(of: edge))
          if latest[end] < rowStart {
            latest[end] = merged.ends.count
            merged.append(end, weight: weight)
          } else if isWeighted {
            let known = merged.weights[latest[end]]
            merged.weights[latest[end]] =
              adding ? known + weight : holdsLengths ? min(known, weight) : max(known, weight)
          }
        }
      }
      take(from: self)
      if let other { take(from: other) }
      merged.endRow()
    }
    return merged
  }
}
