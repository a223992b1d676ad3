import CharacterGraphSupport
import StreamingJSON

/// How the top-level values of one input lead to its main list.
enum Layout {
  /// Each top-level value is an element, as in JSON Lines.
  case values(acceptsTitle: Bool)
  /// Each top-level value has the list at the end of a route.
  case nested(Route)
  /// The document that an export writes.
  case export
  /// The lines that an export writes.
  case exportLines
  /// An object whose keys are nodes, and whose values list their neighbours.
  case map

  /// Lays a mapping over the first value of its input. Nil if the mapping has no list.
  init?(_ plan: InputPlan, over top: JSONNode, _ finder: inout RecordFinder) {
    let mapping = plan.mapping
    if mapping.dialect == .export || mapping.dialect == .map {
      self = mapping.dialect == .map ? .map : ExportWalker.isLine(top) ? .exportLines : .export
      return
    }
    guard let path = mapping.paths.first.map(FieldPath.init) else { return nil }
    let isKeyed = RecordFinder.holdsOnlyObjects(top) && !finder.isRecord(top)
    if path.steps.isEmpty, top.isObject, !isKeyed || mapping.records.isEmpty {
      self = .values(acceptsTitle: !finder.isRecord(top, acceptsTitle: false))
    } else {
      let basis = plan.grounds?.basis ?? (mapping.dialect == nil ? .given : .graph)
      self = .nested(Route(path, in: top, basis: basis))
    }
  }

  /// Where the records are, for the report.
  var path: String {
    switch self {
    case .export: "results"
    case .values, .exportLines, .map: "."
    case .nested(let route): route.description
    }
  }
}

/// The keys that lead to a list. Arrays on the way are stepped through.
struct Route {
  struct Step {
    let key: String
    /// False when the key was typed and has not been seen, so any spelling of it will do.
    var isExact = true

    func matches(_ other: String) -> Bool { isExact ? key == other : key.loose == other.loose }
  }

  /// Why the list was taken for the main one.
  enum Basis: Equatable {
    /// An option or a mapping said so, and nothing else is looked at.
    case given
    /// It starts with one of the usual keys, which only a better one can rival.
    case usualKey(rank: Int)
    /// It was the only place with records, and any other is a rival.
    case onlyPlace
    /// It holds the nodes of a graph, beside which anything may stand.
    case graph
  }

  private(set) var steps: [Step] = []
  let basis: Basis
  /// Whether the first top-level value was an array.
  let startsWithArray: Bool

  /// Takes the input's own spelling of each key, as far as `top` goes.
  init(_ path: FieldPath, in top: JSONNode, basis: Basis) {
    (self.basis, startsWithArray) = (basis, top.isArray)
    var (node, rest) = (top, path.steps[...])
    while !rest.isEmpty {
      if node.isArray, let first = node.elements.first(where: { !$0.isLeaf }) {
        node = first
      } else if let match = FieldPath.member(of: node, startingPath: rest) {
        steps.append(Step(key: match.key))
        (node, rest) = (match.value, rest.dropFirst(match.length))
      } else {
        break
      }
    }
    steps += rest.map { Step(key: $0, isExact: false) }
  }

  var isGuessed: Bool { basis != .given }
  var description: String { Self.describe(steps.map(\.key)) }

  static func path(_ keys: [String]) -> String { keys.isEmpty ? "." : keys.joined(separator: ".") }
  static func describe(_ keys: [String]) -> String { Wording.clipped(path(keys), to: 200) }
}
