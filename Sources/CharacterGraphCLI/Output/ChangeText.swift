import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

/// Prints changes as a diff: each node once, and under it its fields and edges, old beside new.
struct ChangeText {
  static let undoHint: Printable = "To take it back, run: chargraph undo"

  /// A node's lines wait so that they can be aligned, but no more than this many.
  private static let linesHeld = 200

  private let console: Console
  private var node: CharacterID?
  private var held: [(sign: Printable, effect: Style.Effect, key: Printable, text: Printable)] = []

  init(_ console: Console) { self.console = console }

  mutating func print(_ change: GraphChange) throws {
    let (sign, effect): (Printable, Style.Effect) =
      switch change.change {
      case .added: ("+", .green)
      case .removed: ("-", .red)
      case .changed: ("~", .yellow)
      }
    let key = change.field ?? change.relation
    if change.id != node || held.count >= Self.linesHeld { try finish() }
    if change.id != node {
      let mark =
        key == nil ? console.style.apply(effect, to: sign) : console.style.apply(.yellow, to: "~")
      try console.output.line(
        "\(mark) \(console.label(GraphCharacter(id: change.id, name: change.name)))")
      node = change.id
    }
    if let key { held.append((sign, effect, key.printable, text(of: change))) }
  }

  /// Prints the lines that wait.
  mutating func finish() throws {
    let width = min(held.map(\.key.displayWidth).max() ?? 0, 24)
    for (sign, effect, key, text) in held {
      try console.output.line(
        "    \(console.style.apply(effect, to: sign)) \(key.padded(to: width))  \(text)")
    }
    held = []
  }

  private func text(of change: GraphChange) -> Printable {
    func value(_ value: JSONValue?, _ effect: Style.Effect) -> Printable {
      value.map { console.style.apply(effect, to: Wording.clipped($0.json, to: 60).printable) }
        ?? console.style.apply(.dim, to: "(none)")
    }
    let sides: Printable = "\(value(change.old, .red)) → \(value(change.new, .green))"
    guard let other = change.other else { return sides }
    let target = (change.otherName ?? other.description).printable
    if change.change == .changed { return "\(target)  \(sides)" }
    return (change.new ?? change.old).map { "\(target)  \(value($0, .dim))" } ?? target
  }
}
