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

  /// What to import again with, grouped by what it would bring.
  private var advice: [String] {
    var rest = report.remedies
    func flags(_ settings: Setting...) -> String? {
      let names = settings.map(\.name)
      let found = rest.filter { names.contains($0.name) }
      rest.removeAll { names.contains($0.name) }
      return found.isEmpty ? nil : found.map(\.flag).joined(separator: " ")
    }
    return [
      flags(.id).map {
        ["No ids were found, so namesakes became one. To tell them apart, import with \($0)"]
      },
      flags(.name).map { ["No names were found. To read them, import again with \($0)"] },
      flags(.allRelations, .relations).map {
        ["Some attributes look like relations. To make them edges, import again with", "  " + $0]
      },
      flags(.relationFrom).map {
        ["To keep repeated edges apart by their relation, import with \($0)"]
      },
      flags(.sum).map { ["To add up the repeats, import again with \($0)"] },
    ].flatMap { $0 ?? [] }
  }
}
