/// One source of an import, with the way to read it.
struct InputPlan: Sendable {
  /// What a guess at the main list rests on, which the rest of the input may yet contradict.
  struct Grounds: Sendable {
    var basis: Route.Basis
    /// The lists that the guess saw, and chose to read or to leave.
    var seenPaths: Set<String> = []
    /// Whether it saw all of the input.
    var isWhole = true
  }

  let source: ImportInput
  var mapping: Mapping
  /// Nil if the place of the records was given.
  var grounds: Grounds?
  /// Whether its ids were guessed from only its start.
  var hasUnprovenIDs = false
  /// Whether it goes on where the source before it stopped, as a download's next page does.
  var isLaterPage = false
}
