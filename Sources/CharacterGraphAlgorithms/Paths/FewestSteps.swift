/// Breadth-first searches that ask for each node's neighbours, so that nothing has to be loaded.
package enum FewestSteps {
  /// A search from one end of a path.
  private struct Side {
    /// Each node reached, with the one that it was reached from.
    var parents: [Int: Int]
    var frontier: [Int]

    init(_ start: Int) {
      parents = [start: start]
      frontier = [start]
    }

    /// From `node` back to the start.
    func trail(from node: Int) -> [Int] {
      Array(sequence(first: node) { parents[$0] == $0 ? nil : parents[$0] })
    }
  }

  /// A shortest path of at most so many steps, with both its ends.
  ///
  /// It searches from both, a whole step at a time from whichever has fewer nodes to try. Since no
  /// earlier step met the other side, the first meeting is on a shortest path.
  package static func path(
    from start: Int, to goal: Int, atMost most: Int = .max,
    neighbors: (_ node: Int, _ isBackwards: Bool) throws -> [Int]
  ) rethrows -> [Int]? {
    var sides = [Side(start), Side(goal)]
    var meeting = start == goal ? start : nil
    var steps = 0

    while meeting == nil, steps < most, !sides[0].frontier.isEmpty, !sides[1].frontier.isEmpty {
      let side = sides[0].frontier.count <= sides[1].frontier.count ? 0 : 1
      var found: [Int] = []
      for node in sides[side].frontier where meeting == nil {
        for next in try neighbors(node, side == 1)
        where meeting == nil && sides[side].parents[next] == nil {
          sides[side].parents[next] = node
          found.append(next)
          if sides[1 - side].parents[next] != nil { meeting = next }
        }
      }
      sides[side].frontier = found
      steps += 1
    }
    return meeting.map {
      sides[0].trail(from: $0).reversed() + sides[1].trail(from: $0).dropFirst()
    }
  }

  /// Visits each node within `depth` steps once, nearest first, but not the start.
  package static func explore(
    from start: Int, depth: Int, along next: (Int) throws -> [Int],
    visit: (_ node: Int, _ distance: Int, _ via: Int) throws -> Void
  ) rethrows {
    var seen: Set = [start]
    var frontier = [start]
    var distance = 0
    while distance < depth, !frontier.isEmpty {
      distance += 1
      var found: [Int] = []
      for node in frontier {
        for neighbor in try next(node) where seen.insert(neighbor).inserted {
          found.append(neighbor)
          try visit(neighbor, distance, node)
        }
      }
      frontier = found
    }
  }
}
