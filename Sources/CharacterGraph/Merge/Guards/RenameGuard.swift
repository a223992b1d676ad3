import CharacterGraphSupport

/// Notices an input that uses the ids of the store, or of another input, for other things.
struct RenameGuard: ~Copyable {
  private struct Tally {
    var shared = 0
    var renamed = 0
    var example: (old: String, new: String, place: Place)?
    /// Whether the example's earlier name came from the same input.
    var isOwn = false
  }

  /// For each node, 1 more than the input that last had a record of it, or 0.
  private var recordedBy = FlatArray<Int32>()
  private var tallies: [Int: Tally] = [:]

  /// It must come before the appearance's name is applied.
  @inline(__always)
  mutating func note(
    _ character: RecordBatch.Appearance, of index: NodeIndex, _ parcel: Parcel,
    _ batch: borrowing RecordBatch, _ places: inout PlaceFinder, _ nodes: borrowing NodeTable
  ) {
    let isStored = nodes[index].marks.intersection([.stored, .described]) == .stored
    guard character.isRecord || isStored, let span = character.name.span else { return }
    var earlier: Int32 = 0
    if character.isRecord {
      let missing = Int(index) + 1 - recordedBy.count
      if missing > 0 { recordedBy.append(repeating: 0, count: missing) }
      (earlier, recordedBy[Int(index)]) = (recordedBy[Int(index)], Int32(parcel.input + 1))
    }
    let isOwn = earlier == parcel.input + 1
    let hasRecord = nodes[index].state.contains(.hasRecord)
    let isShared =
      character.isRecord
      ? (isOwn
        ? parcel.hasUnprovenIDs
        : earlier > 0 || isStored || (nodes[index].marks.contains(.stored) && hasRecord))
      : !hasRecord
    guard isShared, let old = nodes.name(index) else { return }
    compare(
      old, batch[span], of: character, index, isOwn: isOwn, input: parcel.input, &places, nodes)
  }

  private mutating func compare(
    _ old: Bytes, _ new: Bytes, of character: RecordBatch.Appearance, _ index: NodeIndex,
    isOwn: Bool,
    input: Int, _ places: inout PlaceFinder, _ nodes: borrowing NodeTable
  ) {
    guard old != new else {
      tallies[input, default: Tally()].shared += 1
      return
    }
    let (old, new) = (old.string, new.string)
    // An id that only stood in for a name gives way to any, and takes the place of none.
    let id = nodes.id(index).owned.description
    if nodes[index].state.contains(.standInName), id.hasSuffix(old) { return }
    if character.nameIsStandIn, id.hasSuffix(new) { return }
    var tally = tallies[input] ?? Tally()
    tally.shared += 1
    if !Names.areRelated(old, new) {
      tally.renamed += 1
      if tally.example == nil {
        (tally.example, tally.isOwn) = ((old, new, places.place(at: character.offset)), isOwn)
      }
    }
    tallies[input] = tally
  }

  /// - Parameter clash: A sign of two kinds under one id, whose remedy is then the better one.
  func check(files: [String], otherwise clash: GraphError?) throws {
    for (_, tally) in tallies.sorted(by: { $0.key < $1.key }) {
      guard tally.renamed > 1, tally.renamed * 2 > tally.shared, let example = tally.example else {
        continue
      }
      let counts = "\(Wording.grouped(tally.renamed)) of the \(Wording.grouped(tally.shared))"
      let names = "\(Wording.quoted(example.old)) to \(Wording.quoted(example.new))"
      let place = SourcePlace(example.place, files: files)
      guard !tally.isOwn else {
        throw GraphError(
          .refused,
          "the ids are not unique after all: \(counts) that repeat have another name, from \(names) here",
          advice:
            "Name the key that is unique with \(.id), or two keys that are unique together with \(.id, "KEY,KEY"). To let the last record win, add \(.force).",
          at: place)
      }
      let apart: Phrase =
        "To keep both, import it \(files.count > 1 ? "by itself " : "")with \(.prefix, "TEXT"), which goes before each of its ids. "
        + "If they are not characters, use \(.kind, "KIND"). To rename them, add \(.force)."
      throw GraphError(
        .refused,
        "this looks like another list with the same ids: it would rename \(counts) nodes whose ids it shares, such as \(names)",
        advice: clash?.remedy.map { $0 + " For another data set, add \(.prefix, "TEXT")." }
          ?? apart, at: place)
    }
  }
}
