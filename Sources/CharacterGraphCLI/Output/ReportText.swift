import CharacterGraph
import CharacterGraphSupport

/// An import's report, for people.
struct ReportText {
  let report: ImportReport
  let style: Style
  var isVerbose = false

  var lines: [Printable] {
    (report.downloadLines + [source]).map(\.printable) + [style.apply(.bold, to: changes.printable)]
      + ReportNotes(report: report, isVerbose: isVerbose).lines.map {
        style.apply(.yellow, to: $0.printable)
      }
      + advice.map(\.printable)
  }

  /// "Read 3 records from results (id: id; name: name; relations: friends)."
  private var source: String {
    let keys = report.keys
    let places = keys.records.map { $0 == "." ? "the top level" : $0 }
    let identity = keys.id.isEmpty && !keys.name.isEmpty ? ["the name"] : keys.id
    let roles = [
      ("written as", report.dialects), ("ends", keys.ends), ("id", identity), ("name", keys.name),
      ("avatar", keys.avatar), ("studio", keys.studio), ("relations", keys.relations),
    ]
    let counts = [(report.records - report.edgeRows, "record"), (report.edgeRows, "edge row")]
      .filter { $0.0 > 0 }
    let read = counts.isEmpty ? "0 records" : Wording.list(counts.map { Wording.count($0, $1) })
    let used = roles.filter { !$0.1.isEmpty }.map { "\($0): \($1.joined(separator: ", "))" }
    return
      ("Read \(read)"
      + (places.isEmpty || (report.edgeRows > 0 && keys.records == ["."])
        ? "" : " from \(Wording.list(places))")
      + (used.isEmpty ? "." : " (\(used.joined(separator: "; ")))."))
  }

  private var changes: String {
    guard report.hasChanges else {
      return report.dryRun ? "Nothing would change." : "Nothing changed."
    }
    let edge =
      report.keys.relations.allSatisfy { ["friends", "friendsconnection"].contains($0.loose) }
        && !report.keys.relations.isEmpty
      ? "friendship" : "edge"
    let kinds = report.kinds.sorted {
      ($0.key == "character" ? "" : $0.key) < ($1.key == "character" ? "" : $1.key)
    }
    func nodes(_ count: (String, ImportReport.CharacterChanges) -> Int) -> [(Int, String)] {
      kinds.map { (count($0, $1), $0 == "character" ? $0 : $0 + " node") }
    }
    // What a merge takes away lives on in another node.
    let removed = nodes { $1.removed - (report.mergedByKind[$0] ?? 0) }
    let groups: [(past: String, future: String, counts: [(Int, String)])] = [
      (
        "Added", "Would add",
        nodes { $1.added } + [
          (max(report.edges.added - report.movedEdges, 0), edge), (report.studios.added, "studio"),
        ]
      ),
      ("Updated", "Would update", nodes { $1.updated }),
      ("Merged", "Would merge", [(report.mergedByKind.values.reduce(0, +), "duplicate")]),
      ("Removed", "Would remove", removed + [(report.edges.removed - report.movedEdges, "edge")]),
    ]
    let sentences = groups.compactMap { group -> String? in
      let counts = group.counts.filter { $0.0 > 0 }.map { Wording.count($0, $1) }
      return counts.isEmpty
        ? nil : "\(report.dryRun ? group.future : group.past) \(Wording.list(counts))."
    }
    return (sentences + (report.dryRun ? ["Nothing was changed."] : [])).joined(separator: " ")
  }

  /// What stays an attribute and why. It is news only when the import brings new nodes.
  private var advice: [String] {
    guard report.kinds.values.contains(where: { $0.added > 0 }) else { return [] }
    let reasons: [(ImportReport.LeftField.Reason, String)] = [
      (.namesOfNoRecords, "the names there are not those of records"),
      (.idsOfNoList, "no list here has those ids"),
      (.otherThings, "the objects there are not the records"),
    ]
    let lines = reasons.compactMap { reason, words -> String? in
      let paths = report.leftFields.filter { $0.reason == reason }.map { Wording.clipped($0.path) }
      return paths.isEmpty ? nil : "Kept as attributes, since \(words): \(Wording.list(paths))."
    }
    guard !report.remedies.isEmpty else { return lines }
    let flags = report.remedies.map(\.flag).joined(separator: " ")
    return lines + ["To get more from this input, import it again with \(flags)"]
  }
}
