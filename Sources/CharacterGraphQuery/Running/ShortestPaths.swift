/// One or all of the shortest paths between two known nodes, of those that meet the conditions.
///
/// A search from both ends gives the least length, and nearly always the answer. If more paths are
/// wanted, or that one fails a condition, it walks all those of that length, and then longer ones.
final class ShortestPaths: RowIterator {
  private let finder: LinkFinder
  private let traversal: Traversal
  private let test: (inout Row) throws -> Bool
  private var ends = (start: 0, goal: 0)
  /// What the search found, until it has been tried.
  private var firstRun: [QueryLink]?
  /// The length that is being walked. Nil when there is no more to find.
  private var length: Int?
  private var walk: Walk?
  private var distances: [Int: Int]?
  private var hasFound = false

  init(_ finder: LinkFinder, test: @escaping (inout Row) throws -> Bool) {
    self.finder = finder
    traversal = finder.traversal
    self.test = test
  }

  func start(_ row: inout Row) throws {
    (firstRun, length, walk, distances, hasFound) = (nil, nil, nil, nil, false)
    let bounds = traversal.length
    guard let start = row[traversal.hop.from].node, let goal = row[traversal.hop.to].node,
      try finder.admits(start, &row), try finder.admits(goal, &row),
      let run = start == goal && bounds.least == 0
        ? [] : try finder.shortestRun(from: start, to: goal, atMost: bounds.most, &row)
    else { return }
    ends = (start, goal)
    length = max(run.count, bounds.least)
    if traversal.hop.shortest == .one, run.count >= bounds.least { firstRun = run }
  }

  func next(_ row: inout Row) throws -> Bool {
    if let run = firstRun.take(), try accept(run, &row) { return true }
    while let length, length <= traversal.length.most {
      let walk = try walk ?? newWalk(length: length, &row)
      self.walk = walk
      while let end = try walk.next(&row) {
        if end == ends.goal, try accept(walk.links, &row) { return true }
      }
      self.walk = nil
      self.length = hasFound || length > 0 && !walk.wasCutShort ? nil : length + 1
    }
    return false
  }

  private func newWalk(length: Int, _ row: inout Row) throws -> Walk {
    // Without conditions no longer path will be needed, so nodes further off do not matter.
    let reach = traversal.conditions.isEmpty && traversal.length.least <= 1 ? length : .max
    distances =
      try distances
      ?? Dictionary(
        uniqueKeysWithValues: finder.distances(
          from: ends.goal, atMost: reach, backwards: true, &row
        )
        .map { ($0.node, $0.distance) })
    let exactly = Pattern.Length(least: length, most: length)
    return Walk(from: ends.start, length: exactly, finder, distancesToGoal: distances)
  }

  private func accept(_ run: [QueryLink], _ row: inout Row) throws -> Bool {
    traversal.keep(run, &row)
    traversal.path?.fill(&row)
    guard try test(&row) else { return false }
    hasFound = true
    if traversal.hop.shortest == .one { length = nil }
    return true
  }
}
