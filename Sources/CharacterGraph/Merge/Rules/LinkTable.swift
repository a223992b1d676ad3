import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The distinct edges that an import's edge rows and graph links make.
///
/// They join the lists only when it is known which nodes are one, since that makes more repeats.
struct LinkTable: ~Copyable {
  struct Edge: BitwiseCopyable {
    var source: NodeIndex
    var target: NodeIndex
    let relation: Int32
    var attributes: TextTable.Index = 0
    /// Whether it is an edge row's, and not a graph's.
    var isRow: Bool
    /// Whether it is only the way back of another.
    var isMirror = false
  }

  private let sumKey: String?
  private var edges = FlatArray<Edge>()
  private var index = IDIndex()
  /// The totals of the edges that have been repeated, by their place.
  private var sums: [Int: Decimal] = [:]
  private var warmth: UInt32 = 0

  init(summing key: String?) { sumKey = key }

  /// Brings the buckets of these edges into the processor's cache, many at once.
  mutating func warm(for upcoming: borrowing FlatArray<Edge>) {
    // Storing the sum keeps the compiler from dropping the loads.
    warmth = upcoming.elements.reduce(0) { $0 &+ index.likelyNode(hash(of: $1)) }
  }

  /// Adds an edge with the attributes of the link that it comes from.
  @inline(__always)
  mutating func add(
    _ edge: Edge, as link: RecordBatch.Link, _ batch: borrowing RecordBatch, bothWays: Bool,
    _ draft: inout Draft
  ) throws {
    draft.nodes[edge.source].marks.insert(.listed)
    draft.nodes[edge.target].marks.insert(.listed)
    let attributes = link.attributes.isEmpty ? nil : batch[link.attributes]
    let amount = link.amount.isEmpty ? nil : batch[link.amount]
    let isNew = try add(edge, attributes, amount, &draft.lists.attributes)
    if !isNew {
      draft.report.repeatedEdges += 1
      if draft.report.repeatedEdges <= 20 { suggest(forRepeatOf: edge, attributes, &draft) }
    }
    guard bothWays, edge.source != edge.target else { return }
    var back = edge
    (back.source, back.target, back.isMirror) = (edge.target, edge.source, true)
    if try add(back, attributes, amount, &draft.lists.attributes) {
      draft.report.mirroredEdges += 1
    }
  }

  /// Appends the edges to their sources' lists.
  consuming func pour(into draft: inout Draft) throws {
    index = IDIndex()
    try writeSums(&draft.lists.attributes)
    if !draft.survivors.isEmpty { try redirect(&draft) }
    groupBySource(nodeCount: draft.nodes.indices.count)
    for place in edges.indices {
      let edge = edges[place]
      let list = try draft.beginList(relation: Int(edge.relation), of: edge.source, .add).list
      // These are distinct already, so a long list need not be searched for repeats.
      draft.lists[list].repeatLimit = .max
      if edge.isRow { draft.lists[list].setsAttributes = true }
      draft.lists.append(ListItem(target: edge.target, attributes: edge.attributes), to: list)
    }
  }

  /// A stable counting sort, so that the lists are filled one after another and lie side by side.
  private mutating func groupBySource(nodeCount: Int) {
    guard !edges.isEmpty else { return }
    var next = FlatArray<UInt32>(repeating: 0, count: nodeCount)
    for edge in edges.elements { next[Int(edge.source)] += 1 }
    var total: UInt32 = 0
    for node in next.indices { (next[node], total) = (total, total + next[node]) }
    var grouped = FlatArray(repeating: edges[0], count: edges.count)
    for edge in edges.elements {
      grouped[Int(next[Int(edge.source)])] = edge
      next[Int(edge.source)] += 1
    }
    swap(&edges, &grouped)
  }

  /// Returns whether the edge is new.
  @inline(__always)
  private mutating func add(
    _ edge: Edge, _ attributes: Bytes?, _ amount: Bytes?, _ texts: inout TextTable
  ) throws -> Bool {
    let hash = hash(of: edge)
    guard let place = place(of: edge, hash: hash) else {
      index.insert(NodeIndex(edges.count), hash: hash)
      edges.append(edge)
      edges[edges.count &- 1].attributes = texts.add(attributes)
      return true
    }
    if let amount { try add(amount, to: place, texts) }
    // In a graph, a link of its own says more about an edge than the link that goes the other way.
    let isOwn = edges[place].isMirror && !edge.isMirror && !edge.isRow && attributes != nil
    if edges[place].attributes == 0 || isOwn {
      edges[place].attributes = texts.add(attributes)
      edges[place].isMirror = edge.isMirror
    }
    return false
  }

  @inline(__always)
  private func hash(of edge: Edge) -> UInt32 {
    let ends = Int64(truncatingIfNeeded: UInt64(edge.source) << 32 | UInt64(edge.target))
    return index.hash(.integer(ends &+ Int64(edge.relation) &* 0x1_0001_0001_0001))
  }

  @inline(__always)
  private func place(of edge: Edge, hash: UInt32) -> Int? {
    index.find(hash) {
      let other = edges[Int($0)]
      return (other.source, other.target, other.relation) == (
        edge.source, edge.target, edge.relation
      )
    }.map(Int.init)
  }

  /// A repeat loses what it does not share with the first, unless an option keeps it.
  private func suggest(forRepeatOf edge: Edge, _ attributes: Bytes?, _ draft: inout Draft) {
    guard let place = place(of: edge, hash: hash(of: edge)), !edges[place].isMirror else { return }
    func fields(_ object: Bytes?) -> [(key: String, text: String, isNumber: Bool)] {
      AttributeLog.read(object) {
        $0.members.map { ($0.key.string ?? "", $0.value.minified, $0.value.isNumber) }
      } ?? []
    }
    let first = fields(draft.lists.attributes[edges[place].attributes])
    for field in fields(attributes) {
      let isRelation =
        ["type", "kind", "relation", "relationship", "rel", "label", "interaction"].contains(
          field.key.loose)
        && draft.options.relationFrom == nil && !field.isNumber
        && !field.text.loose.hasSuffix("directed\"")
        && first.contains { $0.key == field.key && $0.text != field.text }
      let isAmount =
        ["weight", "value", "count"].contains(field.key.loose) && field.isNumber && sumKey == nil
      guard isRelation || isAmount else { continue }
      draft.report.remedies.noteOnce((isRelation ? Setting.relationFrom : .sum).set(to: field.key))
    }
  }

  private mutating func add(_ amount: Bytes, to place: Int, _ texts: borrowing TextTable) throws {
    let earlier =
      sums[place] ?? Decimal(string: self.amount(in: texts[edges[place].attributes]) ?? "0")
    guard let earlier, let more = Decimal(string: amount.string), (earlier + more).isFinite else {
      throw GraphError(
        .invalidInput, "\(Wording.clipped(amount.string)) is too large or too small to add up",
        advice: "Leave out \(.sum).")
    }
    sums[place] = earlier + more
  }

  private func amount(in attributes: Bytes?) -> String? {
    AttributeLog.read(attributes) { object in
      object.members.first { $0.key.string?.loose == sumKey?.loose && $0.value.isNumber }?.value
        .source.string
    }
  }

  private mutating func writeSums(_ texts: inout TextTable) throws {
    guard let sumKey else { return }
    for (place, sum) in sums {
      let object = texts[edges[place].attributes] ?? Bytes("{}")
      let key = AttributeLog.keys(of: object).first { $0.loose == sumKey.loose } ?? sumKey
      let summed = try "{\(key.jsonText):\(sum)}".withBytes {
        try AttributeLog.setting($0, in: object)
      }
      edges[place].attributes = summed.withBytes { texts.add($0) }
    }
    sums = [:]
  }

  /// Adds the edges again, between the nodes that their ends have become.
  private mutating func redirect(_ draft: inout Draft) throws {
    var old = FlatArray<Edge>()
    swap(&old, &edges)
    var attributes = FlatArray<UInt8>()
    for place in old.indices {
      var edge = old[place]
      (edge.source, edge.target) = (draft.survivors[edge.source], draft.survivors[edge.target])
      attributes.truncate(to: 0)
      attributes.append(draft.lists.attributes[edge.attributes] ?? Bytes(""))
      let text = attributes.isEmpty ? nil : attributes.bytes
      let isNew = try ((sumKey == nil ? nil : amount(in: text)) ?? "").withBytes {
        try add(edge, text, $0.isEmpty ? nil : $0, &draft.lists.attributes)
      }
      if !isNew, !edge.isMirror { draft.report.repeatedEdges += 1 }
    }
    try writeSums(&draft.lists.attributes)
  }
}
