import CharacterGraphSupport
import StreamingJSON

/// Streams through one JSON input, and hands on the lists that its mapping names in bounded pieces.
struct DocumentReader {
  /// What the readers of an import learn besides the records.
  struct Findings: Sendable {
    var recordPaths: [String] = []
    var pages = PageLedger()
    var unreadPaths: [String] = []
    var dialects: [String] = []
    /// The parts of graph files that have no place in the store, in words.
    var omissions: [String] = []
    /// The header of each input that is a table.
    var columns: [Int: [String]] = [:]
  }

  /// How much of a value is looked at before it is read.
  static let previewSize = 1 << 20

  let reader: JSONReader
  let plan: InputPlan
  let vocabulary: Vocabulary
  let batchSize: Int
  /// The paths of the mapping's lists, other than the main one.
  let sidePaths: [String]
  let emit: (Piece.Content) throws -> Void
  var finder: RecordFinder
  var page: PageFacts?
  /// The name of the first envelope that had one.
  var envelopeName: String?
  /// A graph whose nodes and links have been read, and what its document says of their direction.
  var endedGraph: GraphEnvelope?
  var statedDirection: Bool?
  var findings: Findings
  /// What holds for the elements of the main list that come next.
  var setting: RecordSetting

  var mapping: Mapping { plan.mapping }
  var file: String { plan.source.name }

  init(
    _ reader: JSONReader, _ plan: InputPlan, batchSize: Int, storedRelations: [Relation],
    findings: Findings = Findings(), emit: @escaping (Piece.Content) throws -> Void
  ) {
    let (mapping, main) = (plan.mapping, plan.mapping.paths.first ?? ".")
    self.reader = reader
    self.plan = plan
    self.batchSize = batchSize
    self.findings = findings
    self.emit = emit
    vocabulary = Vocabulary(mapping.records.first ?? .usual(), storedRelations: storedRelations)
    finder = RecordFinder(vocabulary)
    sidePaths = mapping.paths.filter { $0 != main }
    setting = RecordSetting(path: main)
    if let dialect = mapping.dialect, mapping.links.first?.path == main {
      (setting.dialect, setting.hasLinksAmongNodes) = (dialect, true)
    }
  }

  mutating func read() throws {
    guard try reader.next() else { throw GraphError(.invalidInput, "\(file) is empty") }
    if try reader.preview(limit: 256)?.withFirst(Self.isGraphFile) == true {
      return try readGraphFile()
    }
    let layout = try preview()?.withFirst { Layout(plan, over: $0, &finder) }
    if let layout { findings.recordPaths.noteOnce(layout.path) }
    var isFirst = true
    repeat {
      try readValue(layout, isFirst: isFirst)
      isFirst = false
    } while try reader.next()
    if setting.hasLinksAmongNodes, let dialect = mapping.dialect {
      findings.dialects.noteOnce(dialect.name)
      try emit(.endOfNodes(GraphFacts(isDirected: dialect.isDirected)))
    }
  }

  private mutating func readValue(_ layout: Layout?, isFirst: Bool) throws {
    switch layout {
    case .map:
      try readMap()
    case .exportLines:
      try emit(.records(reader.readBatch(size: batchSize), RecordSetting(isExported: true)))
    case nil:
      try readEmptyEnvelope()
    case .export:
      try readExport()
    case .values(let acceptsTitle):
      let document = try reader.readBatch(size: batchSize)
      if isFirst { try requireNoUnseenLists(in: document) }
      try emitRecords(document, .topLevel(acceptsTitle: acceptsTitle))
    case .nested(let route):
      // Some servers end a list with a page of `{}`.
      if plan.isLaterPage || !isFirst, reader.isAtObject,
        try reader.preview(limit: 64)?.withFirst({
          $0.source.last == UInt8(ascii: "}") && $0.isLeaf
        })
          == true
      {
        return try reader.skip()
      }
      guard reader.isAtArray ? route.startsWithArray : reader.isAtObject && !route.startsWithArray
      else { throw otherShape(at: reader.location) }
      setting.hasFailedFields = try route.steps.first?.key == "data" && hasGraphQLErrors()
      try follow(route, from: 0)
    }
  }

  /// Servers may put `errors` after `data`, and the records have to be read in the light of them.
  private func hasGraphQLErrors() throws -> Bool {
    try reader.preview(limit: 8 << 20)?.withFirst { $0["errors"]?.isLeaf == false } == true
  }

  private mutating func readMap() throws {
    guard reader.isAtObject else { throw otherShape(at: reader.location) }
    try reader.enter()
    while try reader.next(), let key = reader.key { try emit(.neighbors(reader.read(), of: key)) }
  }

  // MARK: The route

  mutating func follow(_ route: Route, from step: Int) throws {
    guard step < route.steps.count else { return try readRecords(at: route) }
    if reader.isAtObject { return try readEnvelope(route, step: step) }
    if reader.isAtArray {
      try reader.enter()
      while try reader.next() {
        let isScalar = !reader.isAtObject && !reader.isAtArray
        let isNull = try isScalar && preview()?.withFirst(\.isNull) == true
        if isNull { try reader.skip() } else { try follow(route, from: step) }
      }
      return
    }
    throw otherShape(at: reader.location)
  }

  private mutating func emitRecords(
    _ document: JSONDocument, _ place: RecordSetting.Place = .listed
  ) throws {
    if page?.fingerprint == nil {
      page?.fingerprint = document.withFirst { $0.isNull ? nil : $0.source.hashValue }
    }
    setting.place = place
    try emit(.records(document, setting))
  }

  /// A list of records or, if it starts with a list, of such lists.
  private mutating func readList() throws {
    try reader.enter()
    var holdsLists: Bool?
    while try reader.next() {
      // A link may be a list of its ends.
      holdsLists = holdsLists ?? (reader.isAtArray && !mapping.records.isEmpty)
      if holdsLists == true {
        if reader.isAtArray {
          setting.isInInnerList = true
          try readList()
        } else {
          try emitRecords(reader.read())
        }
      } else {
        try emitRecords(reader.readBatch(size: batchSize))
      }
    }
  }

  /// The end of the route: a list, one record, an object keyed by id, or null.
  private mutating func readRecords(at route: Route) throws {
    if reader.isAtArray { return try readList() }

    guard reader.isAtObject, let start = try preview() else {
      return try emitRecords(reader.read())
    }
    defer { withExtendedLifetime(start) {} }
    let isRecord = finder.isRecord(start.first)
    if !isRecord, !route.isGuessed, setting.dialect == nil, mapping.links.isEmpty,
      let inner = listInside(start.first)
    {
      let path = Route.describe(route.steps.map(\.key) + inner)
      throw Doubt(
        message: "\(route.description) is not a record, but it holds some at \(path)",
        advice: "Use \(.records, path)."
      ).error(in: file, at: reader.location)
    }
    if !isRecord, RecordFinder.holdsOnlyObjects(start.first) {
      try reader.enter()
      while try reader.next(), let key = reader.key {
        try emitRecords(
          reader.read(), .keyed(by: key, isGuessed: route.isGuessed && route.basis != .graph))
      }
    } else if start.isComplete {
      reader.consume(start)
      try emitRecords(start)
    } else {
      try emitRecords(reader.read())
    }
  }

  /// The way to a list of records in an object that is no record and is not keyed by id.
  private mutating func listInside(_ object: JSONNode) -> [String]? {
    let places = finder.places(in: object)
    guard places.count == 1, let place = places.first, !place.keys.isEmpty else { return nil }
    return place.isList || !RecordFinder.holdsOnlyObjects(object) ? place.keys : nil
  }

  func readElements(as content: (JSONDocument) -> Piece.Content) throws {
    try reader.enter()
    while try reader.next() { try emit(content(reader.readBatch(size: batchSize))) }
  }

  private mutating func readExport() throws {
    let start = reader.location
    var isExport = false
    if reader.isAtObject {
      try reader.enter()
      while try reader.next() {
        switch (reader.key, reader.isAtArray) {
        case ("chargraph", _): isExport = try reader.read().withFirst { $0.integer == 1 }
        case ("studios", _): try readStudios(under: ["studios"])
        case ("relations", true): try readElements(as: Piece.Content.relations)
        case ("collections", true): try readElements(as: Piece.Content.collections)
        case ("sources", true): try readElements(as: Piece.Content.sources)
        case ("results", true), ("hidden", true):
          try readElements { .records($0, RecordSetting(isExported: true)) }
        default: try reader.skip()
        }
      }
    }
    guard isExport else {
      throw Doubt(
        message: "this value is not an export, as the first one was",
        advice: "Import it as a file of its own."
      ).error(in: file, at: start)
    }
  }

  func preview() throws -> JSONDocument? {
    try reader.preview(limit: Self.previewSize)
  }
}
