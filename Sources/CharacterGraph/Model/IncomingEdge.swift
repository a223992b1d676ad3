/// A directed edge, seen from its target.
package struct IncomingEdge {
  package let source: GraphCharacter
  package let relation: String
  package let attributes: Attributes
  /// Whether it is one undirected link, and so is among the target's own edges as well.
  package let isUndirected: Bool
}
