import CharacterGraphSupport

// What the ledger does to a dossier on its way to the store.

extension [Dossier] {
  var inMergeOrder: [Dossier] {
    sorted { ($0.edits.merge?.order ?? 0, $0.key) < ($1.edits.merge?.order ?? 0, $1.key) }
  }
}

extension Dossier {
  /// What decides whether it is the one bearer of a name.
  struct Bearing: Equatable {
    let names: [String]
    let keeper: NodeKey?
  }

  var bearing: Bearing? {
    guard knownBy == .id else { return nil }
    let names = statements.compactMap(\.fields.name?.string)
    return Bearing(
      names: names.count > 1 ? names.withoutRepeats() : names, keeper: edits.merge?.keeper)
  }

  /// Whether its `bearing` is plainly the other's, which is quick to tell.
  func bearsName(as other: Dossier) -> Bool {
    guard let name = statements.first?.fields.name else { return false }
    func hasOnlyName(_ dossier: Dossier) -> Bool {
      dossier.knownBy == .id
        && dossier.statements.indices.allSatisfy { dossier.statements[$0].fields.name == name }
    }
    return hasOnlyName(self) && hasOnlyName(other) && edits.merge == other.edits.merge
  }

  /// Takes away the source's statement if the node is one of these, and else its edges to them.
  mutating func retract(_ source: SourceKey, from nodes: Set<NodeKey>) {
    guard let place = place(of: source) else { return }
    func isRetracted(_ edge: Edge) -> Bool { nodes.contains(edge.target) }
    if nodes.contains(key) {
      statements.remove(at: place)
    } else if statements[place].hasEdge(where: isRetracted) {
      statements[place].changeLists { list in
        guard !list.isStudios else { return }
        list.items.removeAll(where: isRetracted)
        list.links.removeAll(where: isRetracted)
      }
    }
  }

  mutating func revise(_ change: (inout Dossier) throws -> Void) throws {
    try change(&self)
    if isUnsettled, knownBy == .id { isUnsettled = false }
    // Stamps compare sources, so a node with one has no use for them.
    guard statements.count == 1, statements[0].lastStamp != 0 else { return }
    (statements[0].stamp, statements[0].stamps) = (0, [:])
    statements[0].changeLists { $0.stamp = 0 }
  }

  /// A node that was only saved by hand has no source to show again, so it keeps just the result of
  /// the edits that are not pinned, and costs no more than an imported one.
  mutating func foldLooseEdits(into shown: inout Statement) {
    guard !edits.isEmpty, !edits.hasPins, statements.count == 1, statements[0].source == .nobody,
      !shown.hasEdge(where: \.isUndirected)
    else { return }
    shown.changeLists { list in
      let links = list.links.map { Edge(target: $0.target, attributes: $0.attributes) }
      let attributes = Dictionary(links.map { ($0.target, $0.attributes) }) { $1 }
      list.items = (list.items + links).map {
        Edge(target: $0.target, attributes: attributes[$0.target] ?? $0.attributes)
      }
      list.links = []
      list.normalize()
    }
    (statements, edits) = ([shown], Edits())
  }
}

extension Statement {
  /// The shown rows of a node with statements beneath them do not say where anything came from.
  mutating func dropProvenance() {
    (source, input, otherInputs, stamp, stamps) = (.nobody, .nobody, [], 0, [:])
    changeLists { ($0.adds, $0.stamp) = (false, 0) }
  }
}
