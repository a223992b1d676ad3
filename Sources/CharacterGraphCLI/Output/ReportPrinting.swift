import CharacterGraph
import CharacterGraphSupport
import StreamingJSON

extension Console {
  /// Prints the report of an import, or those of a refresh, and what their step changed.
  ///
  /// - Parameter headings: For a refresh, what each report is of.
  func print(_ reports: [ImportReport], for call: Call, headings: [String] = []) throws {
    guard !call.has(.json) else {
      let (json, values) = (output.jsonWriter(), try reports.map { try $0.json })
      if headings.isEmpty { json.value(values[0]) } else { json.value(values) }
      return json.endLine()
    }
    let isVerbose = call.values["verbose"] != nil
    for (index, report) in reports.enumerated() {
      if !headings.isEmpty { try output.line(style.apply(.cyan, to: headings[index].printable)) }
      let notes = report.source.notes.map { style.apply(.yellow, to: $0.printable) }
      for line in ReportText(report: report, style: style, isVerbose: isVerbose).lines + notes {
        try output.line(line)
      }
    }
    // What was only added is told well enough by its count.
    let hasReplaced = reports.contains {
      $0.edges.removed > 0 || $0.kinds.values.contains { $0.updated + $0.removed > 0 }
    }
    guard let last = reports.last, !last.changes.isEmpty, hasReplaced || last.dryRun else { return }
    var text = ChangeText(self)
    for change in last.changes { try text.print(change) }
    try text.finish()
    let isCut = !isVerbose && last.changes.count >= (last.dryRun ? ImportCall.changesForetold : 5)
    if last.dryRun {
      if isCut { try output.line("… To see every change, add --verbose.") }
    } else {
      try output.line(
        isCut
          ? "… To see it all, run: chargraph changes. \(ChangeText.undoHint)" : ChangeText.undoHint)
    }
  }
}

extension SourceReport {
  fileprivate var notes: [String] {
    let drop = "To take back all that a source said, run: chargraph sources --drop NAME"
    let counts = [
      (
        keptNodes, "node stays, because another source has it.",
        "nodes stay, because another source has them."
      ),
      (
        repeatedLinks, "link repeats one of another source, and their weights add up.",
        "links repeat those of another source, and their weights add up."
      ),
    ].filter { $0.0 > 0 }.map { Wording.count($0, $1, $2) }
    guard hiddenChangeCount > 0 else { return counts.isEmpty ? [] : counts + [drop] }
    return (counts.isEmpty ? [] : counts + [drop])
      + [
        Wording.count(hiddenChangeCount, "change is hidden by a pin", "changes are hidden by pins")
          + ". To show one, run: chargraph edits --revert WHO KEY"
      ]
      + hiddenChanges.map {
        "  \($0.field ?? "") of \($0.name ?? $0.id.description) is now \(Wording.clipped($0.new?.json ?? "null"))"
      }
  }
}
