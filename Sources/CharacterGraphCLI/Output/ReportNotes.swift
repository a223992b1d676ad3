import CharacterGraph
import CharacterGraphSupport

/// What an import's report has to say besides its counts.
struct ReportNotes {
  let report: ImportReport
  /// Whether each merge, conflict and removal gets a line of its own.
  let isVerbose: Bool

  var lines: [String] { inputNotes + identityNotes + edgeNotes + removalNotes + optionNotes }

  private var inputNotes: [String] {
    var lines = report.pages?.missing.map { ["Part of a longer list; missing: \($0)."] } ?? []
    if report.conflicts > 0 {
      lines.append("\(Wording.count(report.conflicts, "conflict")) (two names under one id):")
      lines += report.examples.conflicts.prefix(isVerbose ? .max : 3).map {
        "  \(short($0.id)) is \(Wording.quoted($0.name)) at \($0.place) and \(Wording.quoted($0.otherName)) at \($0.otherPlace)"
      }
    }
    if report.skipped > 0 {
      lines.append("\(Wording.count(report.skipped, "element")) skipped:")
      lines += report.examples.skipped.prefix(3).map { "  \($0.place): \($0.reason)" }
    }
    if report.replacedSurrogates > 0 {
      lines.append(
        "\(Wording.count(report.replacedSurrogates, "cut character was", "cut characters were")) read as U+FFFD."
      )
    }
    if !report.repeatedKeys.isEmpty {
      lines.append(
        "Given twice in one object, where the last counts: \(Wording.list(report.repeatedKeys)).")
    }
    if report.namesakes > 0 {
      lines.append(
        Wording.count(
          report.namesakes, "record has an earlier one's name but other fields, and was",
          "records have an earlier one's name but other fields, and were")
          + " kept apart. If they are one, import into a new file with \(Setting(.id, report.keys.name.count == 1 ? report.keys.name[0] : "name").flag)"
      )
    }
    if let collection = report.takenForCharacters {
      lines.append(
        "The records of \(Wording.quoted(collection)) were taken for the characters. "
          + "If they are not, import into a new file with \(Setting(.kind, collection).flag)")
    }
    return lines
  }

  private var identityNotes: [String] {
    let examples = report.examples
    var lines: [String] = []
    let key = report.keys.id.isEmpty ? "name" : "id"
    let merge = { (merge: ImportReport.Merge) in
      "\(Wording.quoted(merge.name)) is \(short(merge.into))"
    }
    lines += note(
      report.repeats, "record repeats an earlier one's \(key) and was merged with it",
      "records repeat an earlier one's \(key) and were merged with it", examples.repeats.map(short))
    lines += note(
      report.merges, "name was matched to its record", "names were matched to their records",
      examples.merges.map(merge), isFull: isVerbose)
    lines += note(
      report.addressMerges, "address was matched to its record",
      "addresses were matched to their records",
      examples.addressMerges.map(merge), isFull: isVerbose)
    lines += note(
      report.ambiguousNames, "name belongs to several characters and was not merged",
      "names belong to several characters and were not merged",
      examples.ambiguousNames.map(Wording.quoted))
    // The ends of an edge list are seldom described, and that is no news.
    guard report.edgeRows < report.records || report.records == 0 else { return lines }
    return lines
      + note(
        report.placeholders, "placeholder is listed but not yet described",
        "placeholders are listed but not yet described", examples.placeholders.map(short))
  }

  private var edgeNotes: [String] {
    [
      (
        report.unmatchedGuesses,
        "reference of a guessed relation fits nobody, and is only an attribute.",
        "references of guessed relations fit nobody, and are only attributes."
      ),
      (
        report.linksWithoutEnds, "link has fewer than two ends, and made no edge.",
        "links have fewer than two ends, and made no edge."
      ),
      (
        report.mirroredEdges, "link is undirected, and is an edge each way.",
        "links are undirected, and are an edge each way."
      ),
      (
        report.repeatedEdges, "link joins the same pair as an earlier one. Both are kept.",
        "links join the same pair as an earlier one. All are kept."
      ),
    ].filter { $0.0 > 0 }.map { Wording.count($0, $1, $2) }
  }

  private var removalNotes: [String] {
    guard isVerbose else { return [] }
    let verb = report.dryRun ? "Would remove" : "Removed"
    return report.examples.removed.map { node in
      "\(verb) \(node.kind) \(node.id)\(node.name.map { " " + Wording.quoted($0) } ?? ""), with its edges"
    }
      + report.examples.removedEdges.map {
        "\(verb) \($0.target) from the \($0.relation) of \($0.source)"
      }
  }

  private var optionNotes: [String] {
    (report.unreadPaths.isEmpty
      ? [] : ["Lists that were not read: \(Wording.list(report.unreadPaths))."])
      + (report.omissions.isEmpty ? [] : ["Left out: \(Wording.list(report.omissions))."])
      + (report.unmatchedOptions.isEmpty
        ? []
        : [
          "Nothing in the input matches \(Wording.list(report.unmatchedOptions.map(\.flag), "or"))."
        ])
  }

  private func short(_ id: CharacterID) -> String { Wording.clipped(id.description, to: 50) }

  private func note(
    _ count: Int, _ one: String, _ many: String, _ samples: [String], isFull: Bool = false
  ) -> [String] {
    guard count > 0 else { return [] }
    let heading = Wording.count(count, one, many) + ":"
    if isFull { return [heading] + samples.map { "  " + $0 } }
    return [
      heading + " " + samples.prefix(3).joined(separator: ", ")
        + (count > min(samples.count, 3) ? ", …" : "")
    ]
  }
}
