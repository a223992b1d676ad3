import CharacterGraphSupport

/// The nodes and links of the graph that is being read.
///
/// Its links wait for its end, since they, the nodes and `directed` may come in any order.
struct NodeLinkGraph {
  /// By index; nil for an element that was no node.
  private(set) var nodes: [NodeIndex?] = []
  private var integerIDs: Set<Int64> = []
  private var hasUnusedIDs = false
  private var hasNumberedNodes = false
  /// The parcels that have links.
  private(set) var parcels: [Parcel] = []

  mutating func add(_ node: NodeIndex, _ character: RecordBatch.Appearance) {
    nodes.append(node)
    hasUnusedIDs = hasUnusedIDs || character.hasUnusedID
    hasNumberedNodes = hasNumberedNodes || character.idIsIndex
    if case .integer(let integer)? = character.id, !character.idIsIndex {
      integerIDs.insert(integer)
    }
  }

  mutating func addGap() { nodes.append(nil) }
  mutating func addLinks(of parcel: Parcel) { parcels.append(parcel) }

  /// Calls `body` for each link, with the nodes of those of its ends that are indexes.
  ///
  /// - Parameter ends: What the mapping says the ends are.
  func forEachLink(
    ends: LinkEnds?, _ draft: inout Draft,
    _ body: (RecordBatch.Link, Parcel, _ source: NodeIndex?, _ target: NodeIndex?, inout Draft)
      throws -> Void
  ) throws {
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
  private func index(of end: RecordBatch.End, _ ends: LinkEnds?) -> Int? {
    let isIndex =
      switch end.form {
      case .index: true
      case .id: false
      case .text: ends == .index
      case .number: ends.map { $0 == .index } ?? (integerIDs.isEmpty && !nodes.isEmpty)
      }
    guard isIndex else { return nil }
    if case .integer(let number) = end.id { return Int(clamping: number) } else { return -1 }
  }

  /// Whether it is a number that no node has for an id, and that one has for an index.
  private func fitsOnlyAnIndex(_ end: RecordBatch.End) -> Bool {
    guard end.form == .number, case .integer(let number) = end.id else { return false }
    return !integerIDs.isEmpty && isNode(Int(clamping: number)) && !integerIDs.contains(number)
  }

  /// Throws if a link refers to ids that the nodes were not read with.
  private func requireIDs(
    for link: RecordBatch.Link, _ ends: LinkEnds?, at place: @autoclosure () -> Place,
    _ draft: borrowing Draft
  ) throws {
    if hasUnusedIDs, ends != .index {
      throw GraphError(
        .invalidArgument, "the links refer to the nodes' own ids, which \(.id) passes over",
        advice: "Leave out \(.id). To keep these ids apart from others, add \(.prefix, "TEXT").",
        at: SourcePlace(place(), files: draft.files))
    }
    if ends == nil, fitsOnlyAnIndex(link.source) || fitsOnlyAnIndex(link.target) {
      throw GraphError(
        .unclearShape, "an end of this link is the id of no node, but the index of one",
        advice: "Say what the ends are, with \(.ends, "index") or \(.ends, "id").",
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
