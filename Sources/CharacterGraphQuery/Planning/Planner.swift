/// Puts a match in order, whichever way it was written.
///
/// It starts at the node that has the fewest candidates, follows hops from there, and tests each
/// condition as soon as its variables are known.
struct Planner {
  private let match: Match
  private let graph: any QueryGraph
  private var steps: [Step] = []
  private var filled: Set<Int> = []
  // What is still to be done.
  private var hops: [Hop]
  private var paths: [NamedPath]
  private var conditions: [Condition]

  static func steps(for match: Match, on graph: any QueryGraph) throws -> [Step] {
    var planner = Planner(
      match: match, graph: graph, hops: match.hops, paths: match.paths, conditions: match.conditions
    )
    repeat { planner.settle() } while try planner.advance()
    return planner.steps + (planner.conditions.isEmpty ? [] : [.filter(planner.conditions)])
  }

  private func isKnown(_ slot: Int) -> Bool { slot < match.firstSlot || filled.contains(slot) }

  private func isReady(_ term: Term) -> Bool { !term.isRandom && term.inputs.allSatisfy(isKnown) }

  /// Adds the paths and the conditions that can be worked out by now.
  private mutating func settle() {
    for path in paths
    where isKnown(path.start) && !hops.contains(where: { path.links.contains($0.slot) }) {
      steps.append(.path(path))
      filled.insert(path.slot)
    }
    paths = paths.filter { !filled.contains($0.slot) }
    let ready = takeReadyConditions()
    if !ready.isEmpty { steps.append(.filter(ready)) }
  }

  private mutating func takeReadyConditions() -> [Condition] {
    let ready = conditions.filter { isReady($0.term) }
    conditions = conditions.filter { !isReady($0.term) }
    return ready
  }

  /// Adds the cheapest next step, and returns whether there was one.
  private mutating func advance() throws -> Bool {
    let starts = try Starts(conditions: conditions.map(\.term), graph: graph, isReady: isReady)
    var best: (hop: Hop, cost: Double)?
    for hop in hops where hop.shortest == nil && (isKnown(hop.from) || isKnown(hop.to)) {
      let end = isKnown(hop.from) ? hop.to : hop.from
      // A run of links multiplies rows far more than one link does.
      let cost = isKnown(end) || hop.isGiven ? 0 : starts[end].count * (hop.length == nil ? 1 : 1e3)
      if cost < best?.cost ?? .infinity { best = (hop, cost) }
    }
    if let best {
      follow(best.hop)
    } else if let hop = hops.first(where: { $0.isGiven && $0.length == nil }) {
      steps.append(.ends(ofLink: hop.slot, into: hop.from))
      filled.insert(hop.from)
    } else if let node = match.nodes.filter({ !isKnown($0) }).min(by: {
      starts[$0].count < starts[$1].count
    }) {
      steps.append(starts[node].seek.map(Step.seek) ?? .scan(into: node, kind: starts[node].kind))
      filled.insert(node)
    } else if let hop = hops.first {
      follow(hop)
    } else {
      return false
    }
    return true
  }

  private mutating func follow(_ hop: Hop) {
    hops.removeAll { $0.slot == hop.slot }
    var traversal = Traversal(hop: hop)
    if !isKnown(hop.from) {
      (traversal.hop.from, traversal.hop.to) = (hop.to, hop.from)
      traversal.hop.direction = hop.direction.reversed
      traversal.isReversed = true
    }
    traversal.isClosing = isKnown(traversal.hop.to)

    let rivals = match.hops.filter(hop.competes)
    traversal.avoids = rivals.map(\.slot).filter(isKnown)
    traversal.keepsLinks =
      hop.isNamed || rivals.contains { !isKnown($0.slot) }
      || conditions.contains { $0.term.inputs.contains(hop.slot) }
    let path = paths.first { $0.links.contains(hop.slot) }
    if let length = hop.length {
      traversal.guards = conditions.compactMap { self.guard(from: $0.term, on: hop, in: path) }
      traversal.wantsEndsOnly =
        match.ignoresRepeats && !traversal.keepsLinks && length.least <= 1 && hop.shortest == nil
    }
    filled.formUnion([hop.slot, traversal.hop.to])
    if hop.shortest != nil {
      if let path { filled.insert(path.slot) }
      paths.removeAll { $0.slot == path?.slot }
      (traversal.path, traversal.conditions) = (path, takeReadyConditions())
    }
    steps.append(.follow(traversal))
  }

  /// Makes `all(r IN relationships(p) WHERE …)` and its like a test for each step of the way.
  private func `guard`(from term: Term, on hop: Hop, in path: NamedPath?) -> Traversal.Guard? {
    guard case .quantifier(let quantifier, let slot) = term.kind,
      quantifier == .all || quantifier == .none
    else { return nil }
    let (list, test) = (term.operands[0], term.operands[1])
    func isOfPath(_ function: String) -> Bool {
      path != nil && list.arguments(of: function)?.first?.slot == path?.slot
    }
    guard list.slot == hop.slot || isOfPath("relationships") || isOfPath("nodes"), !test.isRandom,
      test.inputs.subtracting([slot]).allSatisfy(isKnown)
    else { return nil }
    return Traversal.Guard(
      isOnNodes: isOfPath("nodes"), slot: slot, term: test, wanted: quantifier == .all)
  }
}
