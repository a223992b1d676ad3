import CharacterGraphSupport

/// Lays a family out in rows, with each generation under the one before.
struct Generations {
  /// Graphviz would take minutes over more.
  private static let mostNodes = 2000
  /// Relations whose targets are the elders, in the form of `String.loose`.
  private static let upward: Set = [
    "parents", "parent", "father", "mother", "childof", "sonof", "daughterof",
  ]
  private static let downward: Set = [
    "children", "child", "sons", "daughters", "parentof", "fatherof", "motherof",
  ]

  private let names: [String]

  /// Nil unless a relation of descent was asked for by name.
  init?(of scene: Scene) {
    names = scene.relations.map { String($0.name.loose.trimmingSuffixID) }
    guard !scene.options.edges.relations.isEmpty, scene.nodes.count <= Self.mostNodes,
      names.contains(where: Self.upward.union(Self.downward).contains)
    else { return nil }
  }

  /// An edge as Graphviz is to get it, which puts its head below its tail. Any other relation than
  /// descent, such as a marriage, may stay within a row.
  func ends(of edge: Scene.Edge) -> (tail: Int, head: Int, rows: Int) {
    let name = names[edge.relation]
    return Self.upward.contains(name)
      ? (edge.target, edge.source, 1)
      : (edge.source, edge.target, Self.downward.contains(name) ? 1 : 0)
  }
}

extension String {
  /// `father` for `fatherid`.
  fileprivate var trimmingSuffixID: Substring {
    dropLast(hasSuffix("ids") ? 3 : hasSuffix("id") ? 2 : 0)
  }
}
