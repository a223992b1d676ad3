/// What the start of an input, or all of a small one, has in it. Every guess is made from these.
struct InputProfile {
  /// How many values of each list of a large input are profiled.
  static let cellsOfPart = 20_000

  /// What messages call the input.
  let name: String
  /// What the bytes alone settle: the format, the dialect, and how a table is written.
  var mapping: Mapping
  var lists: [ListProfile] = []
  var isWhole = true
  /// The path of the main list, if its place settles that, and why.
  var mainPath: String?
  var grounds: InputPlan.Grounds?
  /// What to throw if the values do not settle it either.
  var doubt: Doubt?
  /// Whether the object around the lists has an id or a name, so that it may be a record itself.
  var envelopeIsNamed = false
  /// Whether it says if its graph is directed, or may say so beyond what was seen.
  var statesDirection = false

  /// Whether it has shown no list at all, as an empty page does not.
  var isEmpty: Bool { mainPath == nil && doubt == nil && !isSettled }

  /// Whether the format leaves nothing to guess about its lists.
  var isSettled: Bool { mapping.dialect == .export || mapping.dialect == .map }
}
