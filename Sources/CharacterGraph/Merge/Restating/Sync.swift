import CharacterGraphSupport

/// Finds what a source takes back, because the input is its whole list and does not have it.
///
/// Records cover the nodes of their prefix and kind. Links cover links, and no node.
struct Sync {
  private let testimony: Testimony
  private let sources: SourceTable
  private var spaces: [Space]

  /// - Parameter mainSpace: What an input with neither records nor links covers.
  init(_ testimony: Testimony, sources: SourceTable, mainSpace: SpaceIndex) {
    self.testimony = testimony
    self.sources = sources
    var covered = testimony.draft.feed.coveredSpaces.sorted()
    if covered.isEmpty, testimony.draft.links.links.isEmpty { covered = [mainSpace] }
    spaces = covered.map { testimony.draft.nodes.spaces[$0] }
  }

  /// Throws if so many are lost that the input cannot be the whole list.
  func lostClaims(_ retraction: Retraction, _ ledger: Ledger) throws -> [Claim] {
    var spared: Set<NodeKey> = []
    for index in testimony.draft.nodes.indices
    where !testimony.draft.nodes[index].marks.isDisjoint(with: [.named, .absorbed]) {
      spared.insert(testimony.draft.nodes[index].key)
    }
    let covered = Set(spaces)
    var counts: [Space: (all: Int, lost: Int)] = [:]
    var records: [InputKey: (all: Int, lost: Int)] = [:]
    var lost: [Claim] = []
    try testimony.draft.nodes.store.forEachClaim { claim in
      let space = Space(prefix: Array(claim.prefix.utf8), kind: claim.kind)
      if claim.hasRecord { records[claim.input, default: (0, 0)].all += 1 }
      guard covered.contains(space), try covers(claim, ledger) else { return }
      counts[space, default: (0, 0)].all += 1
      guard !spared.contains(claim.node), !retraction.isSpent(claim) else { return }
      lost.append(claim)
      if claim.hasRecord { records[claim.input]?.lost += 1 }
      if !retraction.isKept(claim.node) { counts[space]?.lost += 1 }
    }
    try requireOtherFilesToStay(records)
    for space in spaces {
      let (all, lost) = counts[space] ?? (0, 0)
      try Self.check(
        removing: lost, of: all, space.kind == .character ? "character" : "node", testimony)
    }
    return lost
  }

  private func covers(_ claim: Claim, _ ledger: Ledger) throws -> Bool {
    let voice = testimony.voice
    guard let filter = voice.inputs.first, sources.inputs[filter]?.form == .filter else {
      return claim.source == voice.source
        || (claim.input <= .earlierFormat && !testimony.draft.feed.mayBeEmpty)
        || testimony.draft.exports.sources.contains(claim.source)
    }
    guard claim.source == voice.source, claim.hasRecord else { return false }
    guard claim.input != filter, !claim.isPlain, sources.inputs[claim.input]?.form == .filter else {
      return claim.input == filter
    }
    return try ledger.archive.image(of: claim.node).dossier[claim.source]?.otherInputs.contains(
      filter) == true
  }

  /// A file that was imported before, and is synced alone, was never all that its source has.
  private func requireOtherFilesToStay(_ records: [InputKey: (all: Int, lost: Int)]) throws {
    let voice = testimony.voice
    guard !testimony.options.force, voice.inputs.allSatisfy(voice.known.contains) else { return }
    let wiped = records.filter { input, count in
      count.lost == count.all && !voice.known.contains(input)
        && sources.inputs[input]?.form == .file
        && sources.source(of: input) == voice.source
    }
    guard !wiped.isEmpty else { return }
    let count = Wording.count(wiped.values.map(\.all).reduce(0, +), "record")
    throw GraphError(
      .refused,
      "\(.sync) is not safe here: it would remove every record that another file brought (\(count))",
      advice:
        "Give all the files to one import, or import each list with its own \(.sourceName, "NAME"). To go ahead, add \(.force)."
    )
  }

  static func check(removing count: Int, of stored: Int, _ noun: String, _ testimony: Testimony)
    throws
  {
    let report = testimony.draft.report
    let reason: String
    if testimony.options.force {
      return
    } else if let missing = report.pages?.missing {
      reason = "the input is part of a longer list, and lacks \(missing)"
    } else if report.records == 0, !testimony.draft.feed.mayBeEmpty {
      reason = "the input has no records"
    } else if report.skipped > 0 {
      reason = "\(Wording.count(report.skipped, "element was", "elements were")) skipped"
    } else if count * 2 > stored, !testimony.draft.feed.mayBeEmpty {
      reason = "over half of the stored \(noun)s would go"
    } else {
      return
    }
    throw GraphError(
      .refused,
      "\(.sync) is not safe here: \(reason) (it would remove \(Wording.grouped(count)) of "
        + "\(Wording.count(stored, noun)))",
      advice:
        "Give the whole list in one import, or leave out \(.sync). To go ahead, add \(.force).")
  }
}
