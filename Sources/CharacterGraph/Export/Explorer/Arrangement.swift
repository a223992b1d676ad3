/// A node on the page, in points, with y growing downward.
struct Disc {
  var center: SIMD2<Double>
  let radius: Double
}

/// Fits Graphviz's layout to a screen: wider than tall, with room around each node.
///
/// Graphviz can part overlapping nodes too, but on a large graph that takes several times as long
/// as the layout.
struct Arrangement {
  private static let gap = 10.0
  /// How many times their own area the nodes get, at least.
  private static let roominess = 5.0

  /// In the order in which they were given.
  private(set) var discs: [Disc]

  /// - Parameters:
  ///   - alone: Nodes with no edges, which are set in rows under the rest.
  ///   - keepsPlaces: Whether the others stay where Graphviz put them.
  init(_ laidOut: [Disc], alone: [Disc], keepsPlaces: Bool = false) {
    discs = laidOut
    if !discs.isEmpty, !keepsPlaces {
      widen()
      for _ in 0..<60 { guard part() else { break } }
    }
    setInRows(alone)
  }

  /// Centres the nodes, lays their longest axis flat, and spreads them out.
  private mutating func widen() {
    func mean(_ value: (SIMD2<Double>) -> Double) -> Double {
      discs.reduce(0) { $0 + value($1.center) } / Double(discs.count)
    }
    let middle = SIMD2(mean(\.x), mean(\.y))
    let reach = mean { ($0 - middle).length }
    for index in discs.indices {
      // As in a lens, the crowded middle grows at the cost of the sparse rim.
      let place = discs[index].center - middle
      discs[index].center = place * (reach > 0 ? 1.3 / (1 + 0.3 * place.length / reach) : 1)
    }
    let (xx, yy, xy) = (mean { $0.x * $0.x }, mean { $0.y * $0.y }, mean { $0.x * $0.y })
    guard xx + yy > 0 else { return }
    // The variances along the longest axis and across it are the eigenvalues of the covariance.
    let along = (xx + yy) / 2 + SIMD2((xx - yy) / 2, xy).length
    let direction = xx >= yy ? SIMD2(along - yy, xy) : SIMD2(xy, along - xx)
    let axis = direction.length > 0 ? direction / direction.length : SIMD2(1, 0)
    let stretch = min(max(1.5 * (max(xx + yy - along, 0) / along).squareRoot(), 1), 1.35)

    let wanted =
      Self.roominess
      * discs.reduce(0) { $0 + ($1.radius + Self.gap / 2) * ($1.radius + Self.gap / 2) }
    let scale = max((wanted / (2 * (xx + yy) * stretch)).squareRoot(), 1)
    for index in discs.indices {
      let place = discs[index].center * scale
      discs[index].center = SIMD2(
        (place * axis).sum() * stretch, place.y * axis.x - place.x * axis.y)
    }
  }

  /// Pushes apart the nodes that are too close. Returns whether any were.
  private mutating func part() -> Bool {
    let side = 2 * (discs.map(\.radius).max() ?? 0) + Self.gap
    let cells = discs.map { SIMD2<Int>($0.center / side, rounding: .down) }
    let members = Dictionary(grouping: discs.indices) { cells[$0] }
    var hasMoved = false
    for node in discs.indices {
      for step in 0..<9 {
        for other in members[cells[node] &+ SIMD2(step % 3 - 1, step / 3 - 1)] ?? []
        where other > node {
          let between = discs[other].center - discs[node].center
          let overlap = discs[node].radius + discs[other].radius + Self.gap - between.length
          guard overlap > 1 else { continue }
          let push =
            (between.length > 0 ? between / between.length : SIMD2(0.6, 0.8)) * overlap * 0.7
          discs[node].center -= push
          discs[other].center += push
          hasMoved = true
        }
      }
    }
    return hasMoved
  }

  private mutating func setInRows(_ alone: [Disc]) {
    let (left, right) = (discs.map(\.center.x).min() ?? 0, discs.map(\.center.x).max() ?? 0)
    let top = (discs.map(\.center.y).max() ?? 0) + 70
    // A few have room for their names.
    let pitch = 2 * (alone.map(\.radius).max() ?? 0) + (alone.count > 30 ? Self.gap : 60)
    let columns = min(
      max(Int((right - left) / pitch), Int((2 * Double(alone.count)).squareRoot())), alone.count)
    let start = (left + right - Double(columns - 1) * pitch) / 2
    discs += alone.enumerated().map { place, disc in
      let cell = SIMD2(Double(place % columns), Double(place / columns))
      return Disc(center: SIMD2(start, top) + cell * pitch, radius: disc.radius)
    }
  }
}

extension SIMD2<Double> {
  fileprivate var length: Double { (x * x + y * y).squareRoot() }
}
