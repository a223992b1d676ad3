import CharacterGraphSupport
import StreamingJSON

/// Turns pieces of input into parcels, handing each element to the walker that its mapping names.
struct RecordWalker: ~Copyable {
  /// A walker that all the lists with one mapping share, so that they share its key plans.
  private final class Shared {
    var walker: CharacterWalker
    /// The first source of the input that it last walked.
    var input = -1

    init(_ vocabulary: Vocabulary) { walker = CharacterWalker(vocabulary) }
  }

  private let plans: [InputPlan]
  private var characters: [Mapping.Records: Shared] = [:]
  private var links: [Mapping.Links: LinkWalker] = [:]
  private var output: BatchBuilder
  /// The first source of the input at hand, and the source of the last piece.
  private var sources = (first: 0, last: 0)
  /// How many nodes, and how many lists of neighbours, the graph at hand has had.
  private var counts = (nodes: 0, neighborLists: 0)

  init(_ plans: [InputPlan], options: ImportOptions, storedRelations: [Relation]) {
    self.plans = plans
    var relations = RelationTable(storedRelations)
    for mapping in plans.map(\.mapping) {
      for list in mapping.records where characters[list] == nil {
        characters[list] = Shared(Vocabulary(list, relations: &relations))
      }
    }
    for list in plans.flatMap(\.mapping.links) + [Mapping.Links()] where links[list] == nil {
      links[list] = LinkWalker(list, sum: options.sum, relations: &relations)
    }
    output = BatchBuilder(relations: relations, skipsInvalid: options.skipInvalid)
  }

  var findings: BatchBuilder.Findings { output.findings }

  /// Rows that are both records and links give a parcel for each.
  mutating func walk(_ piece: Piece) throws -> [Parcel] {
    let mapping = plans[piece.source].mapping
    if piece.source != sources.last, !plans[piece.source].isLaterPage {
      sources.first = piece.source
    }
    sources.last = piece.source
    output.findings.replacedSurrogates += piece.content.document?.replacedSurrogates ?? 0
    let graphLinks = mapping.links.first ?? Mapping.Links()
    var collections: [String: NodeKind?] = [:]
    switch piece.content {
    case .records(_, let setting):
      return try walkList(piece, setting)
    case .studios:
      try forEachValue(of: piece) { value, site, output throws(Unusable) in
        if !value.isBlank { try StudioWalker.walk(value, site, &output) }
      }
      return [parcel(.records, of: piece)]
    case .links(_, let dialect, _):
      try withWalker(of: graphLinks, piece) { walker, value, _, output throws(Unusable) in
        if !value.isBlank { try walker.walkLink(value, dialect, &output) }
      }
      return [parcel(.graph, of: piece)]
    case .neighbors(_, let id):
      var count = counts.neighborLists
      try withWalker(of: graphLinks, piece) { walker, value, site, output throws(Unusable) in
        count += 1
        try walker.walkNeighbors(value, of: id, index: count - 1, site, &output)
      }
      counts.neighborLists = count
      return [parcel(.graph, of: piece)]
    case .endOfNodes(var facts):
      counts = (0, 0)
      facts?.ends = graphLinks.ends
      return [parcel(.endOfGraph(facts), of: piece)]
    case .sources:
      try forEachValue(of: piece) { value, _, output throws(Unusable) in
        try ExportWalker.walkSource(value, &output)
      }
      return [parcel(.exported, of: piece)]
    case .relations:
      try forEachValue(of: piece) { value, _, output throws(Unusable) in
        if !value.isBlank { try ExportWalker.walkRelation(value, &output) }
      }
    case .collections:
      try forEachValue(of: piece) { value, _, _ throws(Unusable) in
        if !value.isBlank { try ExportWalker.walkCollection(value, into: &collections) }
      }
    }
    return [parcel(.definitions(collections: collections), of: piece)]
  }

  private mutating func walkList(_ piece: Piece, _ setting: RecordSetting) throws -> [Parcel] {
    let plan = plans[piece.source]
    let rows = setting.dialect == nil ? plan.mapping.links.filter { $0.path == setting.path } : []
    if setting.isExported, rows.isEmpty {
      try forEachValue(of: piece) { value, site, output throws(Unusable) in
        if try Self.isRecord(value) { try ExportWalker.walk(value, site, &output) }
      }
      return [parcel(.exported, of: piece)]
    }
    var parcels: [Parcel] = []
    for (index, list) in plan.mapping.records.enumerated() where list.path == setting.path {
      try walkRecords(list, piece, setting)
      var kinds = Parcel.Kinds(list, in: plan.mapping)
      // A record that came along is of its own collection, whatever the main list is.
      let cameAlong = setting.place == .included || plan.source.followedAddress != nil
      if cameAlong { (kinds.kind, kinds.infers) = (nil, true) }
      let isMain =
        (index == 0 || list.kind == plan.mapping.records[0].kind) && rows.isEmpty && !cameAlong
      let role: Parcel.Role = setting.dialect != nil ? .graph : isMain ? .records : .supplement
      parcels.append(parcel(role, of: piece, kinds: kinds))
    }
    for list in rows {
      try withWalker(of: list, piece) { walker, value, site, output throws(Unusable) in
        if !value.isBlank { try walker.walkRow(value, site, &output) }
      }
      for key in [list.source, list.target, list.between].compactMap(\.self) {
        output.findings.keys.ends.noteKey(key)
      }
      parcels.append(
        parcel(setting.isExported ? .exported : .edgeRows, of: piece, kinds: .init(kind: list.kind))
      )
    }
    return parcels
  }

  private mutating func walkRecords(
    _ list: Mapping.Records, _ piece: Piece, _ setting: RecordSetting
  )
    throws
  {
    guard let shared = characters[list] else { return }
    if shared.input != sources.first { shared.walker.startInput() }
    shared.input = sources.first
    // Two lists may each have a guess of one name, with targets of different kinds.
    for field in list.relations { output.relations.define(field) }
    guard let dialect = setting.dialect else {
      return try forEachValue(of: piece) { value, site, output throws(Unusable) in
        if list.hasBareNames, value.isString { return Self.walk(name: value, &output.batch) }
        if try Self.isRecord(value) { try shared.walker.walkRecord(value, site, &output) }
      }
    }
    var count = counts.nodes
    defer { counts.nodes = count }
    let links = plans[piece.source].mapping.links.first ?? Mapping.Links()
    try withWalker(of: links, piece) { links, value, site, output throws(Unusable) in
      if setting.hasLinksAmongNodes, dialect.isLink(value) {
        return try links.walkLink(value, dialect, &output)
      }
      let mark = output.batch.events.count
      do throws(Unusable) {
        if value.isString {
          Self.walk(name: value, &output.batch)
        } else if try Self.isRecord(value) || value.isObject {
          try shared.walker.walkNode(value, dialect, index: count, site, &output)
        }
      } catch {
        try output.skip(error, from: mark, site)
      }
      count += 1
      if output.batch.events.count == mark { output.batch.events.append(.gap) }
    }
  }

  private static func walk(name: JSONNode, _ batch: inout RecordBatch) {
    guard !name.isBlank else { return }
    let field = batch.addField(name)
    batch.append(.init(name: field, offset: UInt32(name.offset), isRecord: true))
  }

  /// False for what is blank.
  private static func isRecord(_ value: JSONNode) throws(Unusable) -> Bool {
    guard value.isObject || value.isBlank else {
      throw Unusable(value, "is \(value.summary), but a record is an object")
    }
    return !value.isLeaf
  }

  private mutating func withWalker(
    of list: Mapping.Links, _ piece: Piece,
    _ body: (LinkWalker, JSONNode, WalkSite, inout BatchBuilder) throws(Unusable) -> Void
  ) throws {
    guard let walker = links[list] else { return }
    try forEachValue(of: piece) { value, site, output throws(Unusable) in
      try body(walker, value, site, &output)
    }
  }

  /// Steps through a piece's elements, skipping or reporting those that are unusable.
  @inline(__always)
  private mutating func forEachValue(
    of piece: Piece, _ body: (JSONNode, WalkSite, inout BatchBuilder) throws(Unusable) -> Void
  ) throws {
    guard let document = piece.content.document else { return }
    output.batch.text.reserve(additional: document.bytes.count)
    let site = WalkSite(document, piece.content.setting, in: plans[piece.source].source)
    var values = site.elements(of: document.values)
    do throws(Unusable) {
      while let value = values.nextNode() {
        let mark = output.batch.events.count
        do throws(Unusable) {
          try body(value, site, &output)
        } catch {
          try output.skip(error, from: mark, site)
        }
      }
    } catch {
      let fault = site.describe(error)
      let skipping: Phrase = "To import the rest, add \(.skipInvalid)."
      throw GraphError(
        .invalidInput, "\(fault.reason)",
        advice: error.advice.map { "\($0) \(skipping)" } ?? skipping, at: fault.place)
    }
  }

  /// Hands on all that has been written since the last parcel.
  ///
  /// - Parameter kinds: Nil is those of the input's main list.
  private mutating func parcel(_ role: Parcel.Role, of piece: Piece, kinds: Parcel.Kinds? = nil)
    -> Parcel
  {
    let plan = plans[piece.source]
    var places = PlaceFinder(source: piece.source)
    if let document = piece.content.document, piece.content.setting.dialect == .graphFile {
      places = PlaceFinder(
        source: piece.source, linesOf: document.bytes, start: document.origin.position)
    } else if let document = piece.content.document {
      places = PlaceFinder(
        source: piece.source, text: document.bytes, owner: document,
        start: document.origin.position, hasColumns: !piece.content.setting.isTable)
    }
    var finished = RecordBatch()
    swap(&finished, &output.batch)
    return Parcel(
      role, finished, relations: output.relations.all, places: places,
      followedAddress: plan.source.followedAddress,
      kinds: kinds ?? plan.mapping.records.first.map { .init($0, in: plan.mapping) } ?? .init(),
      input: sources.first, hasUnprovenIDs: plan.hasUnprovenIDs)
  }
}

extension Parcel.Kinds {
  fileprivate init(_ list: Mapping.Records, in mapping: Mapping) {
    self.init(
      kind: list.kind, infers: list.references != nil,
      takenForCharacters: mapping.takenForCharacters)
  }
}
