/// The best way to find each node of a match by itself, going by the conditions on it.
struct Starts {
  struct Start {
    var seek: Seek?
    var kind: Int?
    /// How many nodes the seek or the scan gives.
    fileprivate var found: Double
    /// The share of them that is guessed to pass the other conditions.
    fileprivate var share = 1.0

    var count: Double { found * share }
  }

  private var starts: [Int: Start] = [:]
  private let scan: Start

  /// - Parameter isReady: Whether a term can be evaluated before the node is found.
  init(conditions: [Term], graph: any QueryGraph, isReady: (Term) -> Bool) throws {
    scan = Start(found: Double(try graph.estimatedCount(ofKind: nil)))
    for condition in conditions {
      if let seek = Self.seek(for: condition, isReady: isReady) {
        let values = seek.values.constant?.list?.count ?? max(seek.values.operands.count, 1)
        let found = Double(values) * (seek.key == .id ? 0.5 : 0.9)
        if self[seek.slot].seek == nil || found < self[seek.slot].found {
          (self[seek.slot].seek, self[seek.slot].found) = (seek, found)
        }
      } else if case .isLabeled(let kinds, _) = condition.kind,
        let slot = condition.operands[0].slot
      {
        guard kinds.count <= 1, self[slot].seek == nil else { continue }
        self[slot].kind = kinds.first
        self[slot].found = Double(try kinds.first.map(graph.estimatedCount) ?? 0)
      } else if condition.inputs.count == 1, let slot = condition.inputs.first {
        if case .comparisons([.equal]) = condition.kind {
          self[slot].share *= 0.05
        } else {
          self[slot].share *= 0.5
        }
      }
    }
  }

  private(set) subscript(slot: Int) -> Start {
    get { starts[slot] ?? scan }
    set { starts[slot] = newValue }
  }

  /// For `a.id = x`, `x = a.id` and `a.id IN xs`, and likewise by name.
  private static func seek(for condition: Term, isReady: (Term) -> Bool) -> Seek? {
    func seek(_ property: Term, among values: Term) -> Seek? {
      guard isReady(values) else { return nil }
      if let slot = property.arguments(of: "id")?.first?.slot {
        return Seek(slot: slot, key: .id, values: values)
      }
      guard case .property(let name) = property.kind, let key = IndexedKey(rawValue: name),
        let slot = property.operands[0].slot
      else { return nil }
      return Seek(slot: slot, key: key, values: values)
    }
    if let sides = condition.arguments(of: Operator.isIn.rawValue) {
      return seek(sides[0], among: sides[1])
    }
    guard case .comparisons([.equal]) = condition.kind else { return nil }
    let sides = condition.operands
    let lists = sides.map { Term(.list, [$0], type: .list, at: $0.span) }
    return seek(sides[0], among: lists[1]) ?? seek(sides[1], among: lists[0])
  }
}
