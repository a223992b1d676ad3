/// A node as it is stored: its dossier, and what the graph shows of it.
///
/// It is a class because every writer is handed it, and a copy would count a dozen references.
final class NodeImage: Equatable {
  let dossier: Dossier
  /// Nil if it is hidden. Else it includes what the nodes merged into it give.
  let shown: Statement?
  /// Comparing `shown` with nil would copy it.
  let isShown: Bool
  /// Whether the shown rows tell all, so that no statement is stored beneath them.
  let isPlain: Bool

  init(dossier: Dossier, shown: Statement? = nil) {
    (self.dossier, self.shown) = (dossier, shown)
    (isShown, isPlain) = (shown != nil, dossier.showsOnly(shown))
  }

  /// A node that shows its one statement.
  init(plain dossier: consuming Dossier) {
    shown = dossier.statements[0]
    self.dossier = dossier
    (isShown, isPlain) = (true, true)
  }

  static func == (left: NodeImage, right: NodeImage) -> Bool {
    left.isPlain == right.isPlain && left.dossier == right.dossier
      && (left.isPlain || left.shown == right.shown)
  }

  var character: GraphCharacter {
    GraphCharacter(
      id: dossier.id, kind: dossier.kind,
      name: (shown?.fields.name ?? dossier.statements.lazy.compactMap(\.fields.name).first)?.string,
      avatarPath: shown?.fields.avatar?.string)
  }

  /// The names that a source knows it by, and that the graph does not show.
  var hiddenNames: Set<ExactText> {
    var names: Set<ExactText> = []
    let shownName = shown?.fields.name
    for index in dossier.statements.indices {
      if let name = dossier.statements[index].fields.name, name != shownName { names.insert(name) }
    }
    return names
  }

  /// The nodes, and as -1 less their keys the studios, that it refers to and shows no edge to.
  var hiddenTargets: Set<Int> {
    func targets(of list: StatedList) -> [Int] {
      (list.items + list.links).map { list.isStudios ? -1 - $0.target : $0.target }
    }
    let shownLists = shown?.lists ?? []
    var stated = dossier.edits.links.map { $0.edge.target }
    for index in dossier.statements.indices {
      for list in dossier.statements[index].lists {
        let other = shownLists.list(of: list.relation)
        if list.items != other.items || list.links != other.links { stated += targets(of: list) }
      }
    }
    return stated.isEmpty ? [] : Set(stated).subtracting(shownLists.flatMap(targets))
  }
}

extension Dossier {
  /// Whether it is nothing but one statement that a node's own rows can hold.
  var isOneStatement: Bool {
    statements.count == 1 && edits.isEmpty && statements[0].otherInputs.isEmpty
  }

  func showsOnly(_ shown: Statement?) -> Bool { isOneStatement && statements[0] == shown }
}
