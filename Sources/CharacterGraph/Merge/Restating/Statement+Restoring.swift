extension Statement {
  /// Takes in the same source's statement from an export, whose links replace those of their inputs.
  ///
  /// - Parameter inputs: Those that the export speaks for.
  mutating func restore(_ exported: Statement, besides inputs: Set<InputKey>) throws {
    try hear(News(exported))
    position = position ?? exported.position
    for list in exported.lists where !list.links.isEmpty {
      var own = self[list.relation]
      guard own.links != list.links else { continue }
      let replaced = Set(list.links.map { [$0.input, $0.target] })
      own.links.removeAll { replaced.contains([$0.input, $0.target]) }
      // An export of a part does not say where its links came from. One that is here is no new one.
      var unmatched = Dictionary(grouping: own.links, by: \.target)
      own.links += list.links.filter { link in
        guard
          let twin = unmatched[link.target]?.firstIndex(where: {
            $0.attributes == link.attributes && $0.isUndirected == link.isUndirected
              && !inputs.contains($0.input)
          })
        else { return true }
        unmatched[link.target]?.remove(at: twin)
        return false
      }
      own.sumKey = list.sumKey
      own.normalize()
      self[list.relation] = own
    }
  }
}
