/// The nodes that the graph does not show, and for those that were merged, the node that does.
struct HiddenNodes {
  /// Its own key, for one that is not merged.
  private var keepers: [NodeKey: NodeKey] = [:]
  private var members: [NodeKey: [NodeKey]] = [:]

  var isEmpty: Bool { keepers.isEmpty }

  func contains(_ key: NodeKey) -> Bool { keepers[key] != nil }
  func keeper(of key: NodeKey) -> NodeKey { isEmpty ? key : keepers[key] ?? key }
  func merged(into keeper: NodeKey) -> [NodeKey] { isEmpty ? [] : members[keeper] ?? [] }

  /// The node that shows it: itself, its keeper, or none.
  @inline(__always)
  func shownKey(_ key: NodeKey) -> NodeKey? {
    guard !isEmpty, let keeper = keepers[key] else { return key }
    return contains(keeper) ? nil : keeper
  }

  mutating func hide(_ key: NodeKey, keeper: NodeKey?) {
    show(key)
    keepers[key] = keeper ?? key
    if let keeper { members[keeper, default: []].append(key) }
  }

  mutating func show(_ key: NodeKey) {
    guard let keeper = keepers.removeValue(forKey: key) else { return }
    members[keeper]?.removeAll { $0 == key }
  }
}
