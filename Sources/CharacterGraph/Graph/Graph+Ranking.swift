extension Graph {
  /// The best first. Equal scores are in order of first appearance.
  package func top(_ count: Int, by ranking: Ranking, relation: String?) throws -> [RankedCharacter]
  {
    let compact = try CompactGraph(self, relation: relationKey(named: relation))
    let scores = compact.scores(by: ranking)
    return try CompactGraph.best(count, of: compact.keys.indices, by: scores).map {
      RankedCharacter(character: try character(key: compact.keys[$0]), score: scores[$0])
    }
  }
}

extension CompactGraph {
  func scores(by ranking: Ranking) -> [Double] {
    switch ranking {
    case .incoming: keys.indices.map { Double(incoming($0).count) }
    case .outgoing: outgoingCounts.map(Double.init)
    default: pageRank()
    }
  }

  static func best(_ count: Int, of nodes: some Sequence<Int>, by scores: [Double]) -> [Int] {
    guard count > 0 else { return [] }
    // Scores that should be equal can differ in their last bits, by the order of additions.
    func order(_ node: Int) -> (UInt64, Int) {
      (~((scores[node].bitPattern + 1 << 15) >> 16), node)
    }
    var best: [Int] = []
    var cutoff: Int?
    func trim() {
      best.sort { order($0) < order($1) }
      best.removeLast(max(best.count - count, 0))
    }
    for node in nodes {
      if let cutoff, order(cutoff) < order(node) { continue }
      best.append(node)
      if best.count / 2 > count {
        trim()
        cutoff = best.last
      }
    }
    trim()
    return best
  }

  /// Power iteration. A character with no edges shares its rank with everyone.
  private func pageRank() -> [Double] {
    let damping = 0.85
    let count = Double(keys.count)
    let degrees = outgoingCounts
    var ranks = Array(repeating: 1 / count, count: keys.count)
    var shares = ranks
    // Each round shrinks the error by the damping at least, so only rounding could outlast these.
    var change = Double.infinity
    for _ in 0..<200 where change > 1e-10 {
      var dangling = 0.0
      for node in keys.indices {
        if degrees[node] == 0 { dangling += ranks[node] }
        shares[node] = ranks[node] / Double(max(degrees[node], 1))
      }
      let base = (1 - damping + damping * dangling) / count
      change = 0
      for node in keys.indices {
        var sum = 0.0
        for edge in incoming(node) { sum += shares[Int(sources[edge])] }
        let rank = base + damping * sum
        change += abs(rank - ranks[node])
        ranks[node] = rank
      }
    }
    return ranks
  }
}
