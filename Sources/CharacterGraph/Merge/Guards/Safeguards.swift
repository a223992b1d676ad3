import CharacterGraphSupport

/// The checks that stop an import which is valid, but is very likely a mistake.
enum Safeguards {
  /// Fewer than this many odd cases are taken to be real.
  private static let threshold = 10

  /// Sample generators number each person's friends 0, 1, 2, which would wire everyone to three.
  static func check(
    _ names: NameRules, example: ImportReport.Conflict?, otherwise clash: GraphError?
  ) throws {
    guard names.conflictingMentions >= threshold, names.conflictingMentions * 2 > names.mentions,
      let example
    else { return }
    let byName: Phrase = "To tell characters apart by name, add \(.id, "name")."
    throw GraphError(
      .refused,
      "these ids look like positions in a list: \(Wording.grouped(names.conflictingMentions)) of "
        + "\(Wording.count(names.mentions, "nested character")) have another name than their id's; "
        + describe(example),
      advice: clash?.remedy.map { $0 + " " + byName } ?? byName
        + " To trust the ids, add \(.force).",
      at: example.otherPlace)
  }

  static func strictConflict(_ conflict: ImportReport.Conflict) -> GraphError {
    GraphError(
      .refused, describe(conflict),
      advice: "Correct one of them, or leave out \(.strict) to let the record win.",
      at: conflict.otherPlace)
  }

  static func sharedURL(_ conflict: ImportReport.Conflict) -> GraphError {
    GraphError(
      .unclearShape, "url was taken for the id, but " + describe(conflict),
      advice:
        "To tell characters apart by name, add \(.id, "name"). To trust the urls, add \(.id, "url").",
      at: conflict.otherPlace)
  }

  private static func describe(_ conflict: ImportReport.Conflict) -> Phrase {
    "id \(Wording.clipped(conflict.id.description)) is \(Wording.quoted(conflict.otherName)) here "
      + "and \(Wording.quoted(conflict.name)) at \(conflict.place)"
  }
}
