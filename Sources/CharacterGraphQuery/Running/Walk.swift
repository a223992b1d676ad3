/// Goes depth first through the runs of links from a node. No run takes a link twice.
final class Walk {
  /// A node on the current run, and the links from it that are still to be tried.
  private struct Fork {
    let node: Int
    var untried: ArraySlice<QueryLink>?
  }

  /// The current run.
  private(set) var links: [QueryLink] = []
  /// Whether a longer walk would have gone further anywhere.
  private(set) var wasCutShort = false

  private let finder: LinkFinder
  private let length: Pattern.Length
  private let distancesToGoal: [Int: Int]?
  private var forks: [Fork]
  private var taken: Set<QueryLink> = []
  private var hasStarted = false

  /// - Parameter distancesToGoal: If given, the walk goes only where it can still reach the goal.
  init(
    from start: Int, length: Pattern.Length, _ finder: LinkFinder,
    distancesToGoal: [Int: Int]? = nil
  ) {
    self.finder = finder
    self.length = length
    self.distancesToGoal = distancesToGoal
    forks = length.least <= length.most ? [Fork(node: start)] : []
  }

  /// Moves on to the next run that is long enough, and returns the node that it ends at.
  func next(_ row: inout Row) throws -> Int? {
    if !hasStarted {
      hasStarted = true
      if length.least == 0 { return forks.first?.node }
    }
    while let node = forks.last?.node {
      let top = forks.count - 1
      if forks[top].untried == nil {
        let mayGoOn = links.count < length.most || distancesToGoal != nil
        forks[top].untried = mayGoOn ? try finder.links(at: node, &row)[...] : []
      }
      guard let link = forks[top].untried?.popFirst() else {
        forks.removeLast()
        if let last = links.popLast() { taken.remove(last) }
        continue
      }
      let end = link.end(opposite: node)
      guard !taken.contains(link), canFinish(from: end) else { continue }
      taken.insert(link)
      links.append(link)
      forks.append(Fork(node: end))
      if links.count >= length.least { return end }
    }
    return nil
  }

  private func canFinish(from node: Int) -> Bool {
    guard let distancesToGoal else { return true }
    guard let distance = distancesToGoal[node] else { return false }
    let fits = links.count + 1 + distance <= length.most
    wasCutShort = wasCutShort || !fits
    return fits
  }
}
