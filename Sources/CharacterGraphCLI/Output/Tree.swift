import CharacterGraph
import CharacterGraphSupport

/// Draws a character's surroundings, each neighbour under the one that led to it.
enum Tree {
  /// Past this many steps the branches stop, or a long chain would print mostly indentation.
  private static let deepestBranch = 12

  static func print(_ root: GraphCharacter, _ neighbors: [Neighbor], to console: Console) throws {
    let children = Dictionary(grouping: neighbors, by: \.via)
    // A stack in place of recursion, since a chain may be any length.
    var pending = [(character: root, branch: "", indent: "")]
    while let (character, branch, indent) = pending.popLast() {
      try console.output.line(
        console.style.apply(.dim, to: branch.printable) + console.label(character))
      for (index, child) in (children[character.id] ?? []).reversed().enumerated() {
        let (twig, trunk) =
          child.distance > deepestBranch
          ? ("[\(child.distance)] ", "") : index == 0 ? ("└── ", "    ") : ("├── ", "│   ")
        pending.append((child.character, indent + twig, indent + trunk))
      }
    }
  }
}

extension Console {
  /// A character's name, with its id beside it unless they are the same.
  func label(_ character: GraphCharacter) -> Printable {
    let (name, id) = (character.displayName.printable, character.id.description.printable)
    return name == id ? name : "\(name)  \(style.apply(.cyan, to: id))"
  }
}
