import CharacterGraphSupport

/// The lists of a JSON input, and the main one if its place gives it away.
struct Outline {
  var main: String?
  var basis = Route.Basis.onlyPlace
  var dialect: GraphDialect?
  var hasLinksAmongNodes = false
  /// Whether the elements of the main list are short lists, as pairs of ends are.
  var mainHoldsPairs = false
  /// Whether the main list is only one object, which may be a title for the lists beside it.
  var mainIsLone = false
  var lists: [String] = []
  /// The path of every member of the envelope that has something in it.
  var seenPaths: Set<String> = []
  /// Why there is no main list.
  var doubt: Doubt?
  var envelopeIsNamed = false
  var statesDirection = false

  /// True for an envelope with nothing in it, which says nothing about the values after it.
  var isEmpty: Bool { main == nil && doubt == nil && dialect == nil }
}

extension Outline {
  init(main keys: [String], _ basis: Route.Basis, _ dialect: GraphDialect? = nil) {
    self.init(main: Route.path(keys), basis: basis, dialect: dialect)
    // Any list of nodes may turn out to have links beside it.
    guard dialect == nil, keys.last?.loose == "nodes" else { return }
    self.dialect = ["graph", "graphs"].contains(keys.dropLast().last) ? .jsonGraph : .nodeLink
  }
}
