import CharacterGraphSupport

/// The nodes and links of the graph that is being read.
///
/// Its links wait for its end, since they, the nodes and `directed` may come in any order.
struct NodeLinkGraph {
  private struct Ends {
    let areIndexes: Bool
    let isGiven: Bool
  }

  /// By index; nil for an element that was no node.
  private(set) var nodes: [NodeIndex?] = []
  private var integerIDs: Set<Int64> = []
  private var hasIDs = false
  private var hasUnusedIDs = false
  private var hasNumberedNodes = false
  /// The parcels that have links.
  private(set) var parcels: [Parcel] = []

  mutating func add(_ node: NodeIndex, _ character: RecordBatch.Appearance) {
    nodes.append(node)
    hasUnusedIDs = hasUnusedIDs || character.hasUnusedID
    hasNumberedNodes = hasNumberedNodes || character.idIsIndex
    guard let id = character.id, !character.idIsIndex else { return }
    hasIDs = true
    if case .integer(let integer) = id { integerIDs.insert(integer) }
  }

  mutating func addGap() { nodes.append(nil) }
  mutating func addLinks(of parcel: Parcel) { parcels.append(parcel) }

  /// Calls `body` for each link, with the nodes of those of its ends that are indexes.
  ///
  /// - Parameter given: What the mapping says the ends are.
  func forEachLink(
    ends given: LinkEnds?, _ draft: inout Draft,
    _ body: (RecordBatch.Link, Parcel, _ source: NodeIndex?, _ target: NodeIndex?, inout Draft)
      throws -> Void
  ) throws {
    let ends = Ends(
      areIndexes: given.map { $0 == .index } ?? numbersAreIndexes(), isGiven: given != nil)
    for parcel in parcels {
      var places = parcel.places
      for place in parcel.batch.links.indices {
        let link = parcel.batch.links[place]
        try requireIDs(for: link, ends, at: places.place(at: link.offset), draft)
        let (source, target) = (
          index(of: link.source, ends), index(of: link.target, ends)
        )
        if source.map(isNode) ?? true, target.map(isNode) ?? true {
          try body(link, parcel, source.flatMap { nodes[$0] }, target.flatMap { nodes[$0] }, &draft)
        } else {
          try draft.skip(
            "an end of this link is not the index of one of the \(Wording.count(nodes.count, "node"))",
            at: places.place(at: link.offset), advice: "If it is an id, add \(.ends, "id"). ")
        }
      }
    }
  }

  private func isNode(_ index: Int) -> Bool { nodes.indices.contains(index) && nodes[index] != nil }

  /// Nil if the end is an id.
  private func index(of end: RecordBatch.End, _ ends: Ends) -> Int? {
    guard end.form == .index || (ends.areIndexes && end.form != .id) else { return nil }
    let isForced = ends.isGiven || end.form == .index
    guard case .integer(let number) = end.id else { return isForced ? -1 : nil }
    return isForced || mayBeIndex(end) ? Int(clamping: number) : nil
  }

  /// Digits in quotes are an index only where there are no ids to mean.
  private func mayBeIndex(_ end: RecordBatch.End) -> Bool { end.form != .text || !hasIDs }

  /// They are if no node has a number for an id, or if some end fits no id and all fit an index.
  private func numbersAreIndexes() -> Bool {
    guard !integerIDs.isEmpty else { return !nodes.isEmpty }
    var missesAnID = false
    for parcel in parcels {
      for place in parcel.batch.links.indices {
        let link = parcel.batch.links[place]
        for end in [link.source, link.target] where end.form == .text || end.form == .number {
          guard case .integer(let number) = end.id, mayBeIndex(end), isNode(Int(clamping: number))
          else { return false }
          missesAnID = missesAnID || !integerIDs.contains(number)
        }
      }
    }
    return missesAnID
  }

  /// Throws if a link refers to ids that the nodes were not read with.
  private func requireIDs(
    for link: RecordBatch.Link, _ ends: Ends, at place: @autoclosure () -> Place,
    _ draft: borrowing Draft
  ) throws {
    if hasUnusedIDs, !(ends.isGiven && ends.areIndexes) {
      throw GraphError(
        .invalidArgument, "the links refer to the nodes' own ids, which \(.id) passes over",
        advice: "Leave out \(.id). To keep these ids apart from others, add \(.prefix, "TEXT").",
        at: SourcePlace(place(), files: draft.files))
    }
    if hasNumberedNodes,
      index(of: link.source, ends) == nil || index(of: link.target, ends) == nil
    {
      throw GraphError(
        .unclearShape, "this link refers to ids, but some nodes have neither an id nor a name",
        advice: "Say which of their keys is the id, with \(.id).",
        at: SourcePlace(place(), files: draft.files))
    }
  }
}
