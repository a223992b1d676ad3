import StreamingJSON

/// Streams through one input, and hands on its records, studios and links in bounded pieces.
struct DocumentReader {
  /// What the readers of an import learn besides the records.
  struct Findings: Sendable {
    var recordPaths: [String] = []
    var pages = PageLedger()
    var unreadPaths: [String] = []
  }

  /// What is gathered while inside one object on the route.
  private struct Envelope {
    var hasRecords = false
    var hasLinks = false
    var isDirected = false
  }

  let reader: JSONReader
  let file: String
  private let records: FieldPath?
  private let batchSize: Int
  private let emit: (Piece.Content) throws -> Void
  var guesser: LayoutGuesser
  private var page: PageFacts?
  /// The name of the first envelope that had one.
  var envelopeName: String?
  private(set) var findings: Findings

  init(
    _ reader: JSONReader, file: String, options: ImportOptions, vocabulary: Vocabulary,
    findings: Findings, emit: @escaping (Piece.Content) throws -> Void
  ) {
    self.reader = reader
    self.file = file
    records = options.records.map(FieldPath.init)
    batchSize = options.batchSize
    guesser = LayoutGuesser(finder: RecordFinder(vocabulary))
    self.findings = findings
    self.emit = emit
  }

  mutating func read() throws {
    guard try reader.next() else { throw GraphError(.invalidInput, "\(file) is empty") }
    var layout: Layout?
    repeat {
      let isFirst = layout == nil
      layout = try layout ?? guessLayout()
      switch layout {
      case nil:
        try readEmptyEnvelope()
      case .export:
        try readExport()
      case .values(let acceptsTitle):
        let document = try reader.readBatch(size: batchSize)
        if isFirst, records == nil {
          // The guess may have seen only the start of it.
          try doubting(at: document.location(of: document.first)) {
            guesser throws(LayoutGuesser.Doubt) in
            try guesser.requireNoLists(in: document.first, at: [])
          }
        }
        try emit(.records(document, .topLevel(acceptsTitle: acceptsTitle)))
      case .nested(let route):
        guard reader.isAtArray ? route.startsWithArray : reader.isAtObject && !route.startsWithArray
        else { throw otherShape(than: route, at: reader.location) }
        try follow(route, from: 0)
      }
    } while try reader.next()
  }

  private mutating func guessLayout() throws -> Layout? {
    guard reader.isAtArray || reader.isAtObject, let preview = try preview() else {
      let value = try reader.read()
      throw unclear(
        .init(
          message: "there are no records in \(value.withFirst(\.summary))",
          advice: "The input should be an array or an object."), at: value.location(of: value.first)
      )
    }
    defer { withExtendedLifetime(preview) {} }
    let records = records
    let layout = try doubting(at: preview.location(of: preview.first)) {
      guesser throws(LayoutGuesser.Doubt) in
      try guesser.layout(of: preview.first, records: records)
    }
    let path: String? =
      switch layout {
      case nil: nil
      case .export: "results"
      case .values: "."
      case .nested(let route): route.description
      }
    if let path, !findings.recordPaths.contains(path) { findings.recordPaths.note(path) }
    return layout
  }

  // MARK: The route

  private mutating func follow(_ route: Route, from step: Int) throws {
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
    throw otherShape(than: route, at: reader.location)
  }

  private mutating func readEnvelope(_ route: Route, step: Int) throws {
    let start = reader.location
    let holdsNodes = step == route.steps.count - 1 && route.steps[step].key.loose == "nodes"
    // Objects inside an array, such as a connection's edges, are not the page.
    let isPageLevel = reader.depth == step + (route.startsWithArray ? 1 : 0)
    if step == 0 { page = PageFacts() }
    var envelope = Envelope()
    try reader.enter()
    while try reader.next(), let key = reader.key {
      if route.steps[step].matches(key) {
        envelope.hasRecords = true
        try follow(route, from: step + 1)
      } else if isPageLevel, key.loose == "studios" {
        try readStudios(under: route.steps.prefix(step).map(\.key) + [key])
      } else if holdsNodes, Vocabulary.linkKeys.contains(key.loose), try isAtLinks() {
        envelope.hasLinks = true
        try readElements(as: Piece.Content.links)
      } else {
        try readOtherField { reading, value in
          if holdsNodes, key.loose == "directed" {
            envelope.isDirected = try reading.flag(key, value)
          }
          guard isPageLevel else { return }
          reading.page?.read(key: key, value)
          try reading.requireNoRival(key: key, value, of: route, at: step)
          if step == 0, route.isGuessed { try reading.requireOneName(key: key, value, of: route) }
          reading.noteUnread(route.steps.prefix(step).map(\.key) + [key], value)
        }
      }
    }
    guard envelope.hasRecords else { throw otherShape(than: route, at: start) }
    if holdsNodes {
      try emit(.endOfNodes(envelope.hasLinks ? .init(isDirected: envelope.isDirected) : nil))
    }
    if step == 0, let page { try finish(page, at: start) }
  }

  private mutating func finish(_ page: PageFacts, at start: JSONLocation) throws {
    if let error = page.error {
      throw unclear(
        .init(
          message: "this page has no records, only an error: \(error)",
          advice: "Fetch it again."), at: start)
    }
    findings.pages.add(page)
  }

  /// Notes a list of objects beside the records, which may be more of the graph.
  private mutating func noteUnread(_ keys: [String], _ value: JSONNode) {
    let isList = value.elements.contains { $0.isObject || $0.isArray }
    let path = Route.describe(keys)
    guard isList, !Vocabulary.errorKeys.contains(keys.last ?? ""),
      !findings.unreadPaths.contains(path)
    else { return }
    findings.unreadPaths.note(path)
  }

  private mutating func emitRecords(_ document: JSONDocument, _ setting: RecordSetting) throws {
    if page?.fingerprint == nil {
      page?.fingerprint = document.withFirst { $0.isNull ? nil : $0.source.hashValue }
    }
    try emit(.records(document, setting))
  }

  /// A list of records or, if it starts with a list, of such lists.
  private mutating func readList(_ setting: RecordSetting) throws {
    try reader.enter()
    var holdsLists: Bool?
    while try reader.next() {
      holdsLists = holdsLists ?? reader.isAtArray
      if holdsLists == true {
        if reader.isAtArray {
          try readList(setting)
        } else {
          try emitRecords(reader.read(), setting)
        }
      } else {
        try emitRecords(reader.readBatch(size: batchSize), setting)
      }
    }
  }

  /// The end of the route: a list, one record, an object keyed by id, or null.
  private mutating func readRecords(at route: Route) throws {
    let setting = route.steps.last?.key.loose == "nodes" ? RecordSetting.node : .plain
    if reader.isAtArray { return try readList(setting) }

    guard reader.isAtObject, let start = try preview() else {
      return try emitRecords(reader.read(), setting)
    }
    defer { withExtendedLifetime(start) {} }
    let isRecord = guesser.finder.isRecord(start.first)
    if !isRecord, !route.isGuessed, let inner = listInside(start.first) {
      let path = Route.describe(route.steps.map(\.key) + inner)
      throw unclear(
        .init(
          message: "\(route.description) is not a record, but it holds some at \(path)",
          advice: "Use --records \(Wording.shellWord(path))."), at: reader.location)
    }
    if !isRecord, RecordFinder.holdsOnlyObjects(start.first) {
      try reader.enter()
      while try reader.next(), let key = reader.key {
        try emitRecords(reader.read(), .keyed(by: key, isGuessed: route.isGuessed))
      }
    } else if start.isComplete {
      reader.consume(start)
      try emitRecords(start, setting)
    } else {
      try emitRecords(reader.read(), setting)
    }
  }

  /// The way to a list of records in an object that is no record and is not keyed by id.
  private mutating func listInside(_ object: JSONNode) -> [String]? {
    let places = guesser.finder.places(in: object)
    guard places.count == 1, let place = places.first, !place.keys.isEmpty else { return nil }
    return place.isList || !RecordFinder.holdsOnlyObjects(object) ? place.keys : nil
  }

  // MARK: The rest of an envelope

  private func readElements(as content: (JSONDocument) -> Piece.Content) throws {
    try reader.enter()
    while try reader.next() { try emit(content(reader.readBatch(size: batchSize))) }
  }

  private mutating func readStudios(under keys: [String]) throws {
    guard reader.isAtArray else { return try emit(.studios(reader.read())) }
    try reader.enter()
    while try reader.next() {
      let studios = try reader.readBatch(size: batchSize)
      for (key, value) in studios.values.elements.flatMap(\.members) {
        noteUnread(keys + [key.string ?? ""], value)
      }
      try emit(.studios(studios))
    }
  }

  /// Links, as opposed to a connection's edges or a page's hyperlinks.
  private func isAtLinks() throws -> Bool {
    guard reader.isAtArray, let start = try reader.preview(limit: 64 << 10) else { return false }
    return start.withFirst { array in
      guard let first = array.elements.first(where: { !$0.isNull }) else { return true }
      return first["target"] != nil || ["node", "cursor", "href"].allSatisfy { first[$0] == nil }
    }
  }

  private mutating func readOtherField(_ inspect: (inout Self, JSONNode) throws -> Void) throws {
    guard let start = try preview() else { return try reader.skip() }
    try start.withFirst { try inspect(&self, $0) }
    if start.isComplete { reader.consume(start) } else { try reader.skip() }
  }

  /// An envelope in which the guess saw no records, though some may lie beyond what it saw.
  private mutating func readEmptyEnvelope() throws {
    let start = reader.location
    var page = PageFacts()
    try reader.enter()
    while try reader.next(), let key = reader.key {
      if key.loose == "studios" {
        try readStudios(under: [key])
        continue
      }
      try readOtherField { reading, value in
        page.read(key: key, value)
        guard let late = reading.guesser.finder.places(under: key, value).first else { return }
        let path = Route.describe(late.keys)
        throw reading.unclear(
          .init(
            message: "records turn up at \(path), too late to be guessed",
            advice: "Add --records \(Wording.shellWord(path))."), at: reading.reader.location)
      }
    }
    try finish(page, at: start)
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
        case ("results", true): try readElements { .records($0, .exported) }
        default: try reader.skip()
        }
      }
    }
    guard isExport else {
      throw unclear(
        .init(
          message: "this value is not an export, as the first one was",
          advice: "Import it as a file of its own."), at: start)
    }
  }

  private func preview() throws -> JSONDocument? {
    try reader.preview(limit: LayoutGuesser.previewSize)
  }
}
