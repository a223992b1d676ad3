import CharacterGraphSupport
import StreamingJSON

// The objects around the records, with their studios, links and page facts.
extension DocumentReader {
  mutating func readEnvelope(_ route: Route, step: Int) throws {
    let start = reader.location
    // Objects inside an array, such as a connection's edges, are not the page.
    let isPageLevel = reader.depth == step + (route.startsWithArray ? 1 : 0)
    if step == 0 { page = PageFacts(listKeys: route.steps.map(\.key)) }
    let holdsNodes = step == route.steps.count - 1 && !setting.hasLinksAmongNodes
    var graph = holdsNodes ? mapping.dialect.map(GraphEnvelope.init) : nil
    var (hasRecords, hasLateErrors) = (false, false)
    try reader.enter()
    while try reader.next(), let key = reader.key {
      let keys = isPageLevel || holdsNodes ? route.steps.prefix(step).map(\.key) + [key] : []
      if route.steps[step].matches(key) {
        hasRecords = true
        if graph != nil {
          try reader.preview(limit: 64 << 10)?.withFirst { graph?.look(atNodes: $0) }
          setting.dialect = graph?.dialect
        }
        try follow(route, from: step + 1)
      } else if key.loose == "directed", mapping.dialect != nil {
        try readDirection()
      } else if isPageLevel, key.loose == "studios" {
        try readStudios(under: keys)
      } else if isPageLevel, key == "included", vocabulary.infers, reader.isAtArray {
        try readElements { .records($0, RecordSetting(path: setting.path, place: .included)) }
      } else if try !readLinks(at: keys, of: &graph), try keys.isEmpty || !readSideLists(at: keys) {
        try readOtherField { reading, value in
          if key == "options" { graph?.read(options: value) }
          guard isPageLevel else { return }
          reading.page?.read(key: key, value)
          hasLateErrors = hasLateErrors || (key == "errors" && !value.isLeaf)
          try reading.requireNoRival(key: key, value, of: route, at: step)
          if step == 0, route.isGuessed, route.basis != .graph {
            try reading.requireOneName(key: key, value, of: route)
          }
          try reading.noteUnread(keys, value)
        }
      }
    }
    guard hasRecords else { throw otherShape(at: start) }
    if let graph, graph.hasLinks { findings.dialects.noteOnce(graph.dialect.name) }
    // A document may say that it is directed outside the object that holds its nodes.
    endedGraph = graph ?? endedGraph
    if step == 0 || !isPageLevel, let graph = endedGraph.take() {
      try emit(.endOfNodes(graph.facts(isDirected: statedDirection.take())))
    }
    if step == 0, route.steps[0].key == "data", hasLateErrors, !setting.hasFailedFields {
      throw Doubt(
        message:
          "this response has errors, too far after its data to tell which nulls they explain",
        advice: "Fetch it again, or put them first: jq '{errors, data}'"
      ).error(in: file, at: start)
    }
    if step == 0, let page { try finish(page, at: start) }
  }

  private mutating func finish(_ page: PageFacts, at start: JSONLocation) throws {
    if let error = page.error {
      throw Doubt(
        message: "this page has no records, only an error: \(error)", advice: "Fetch it again."
      )
      .error(in: file, at: start)
    }
    findings.pages.add(page)
  }

  private mutating func readDirection() throws {
    let location = reader.location
    let word = try reader.read().withFirst { $0.string?.loose ?? $0.summary }
    statedDirection = ["true": true, "1": true, "false": false, "0": false, "null": false][word]
    guard statedDirection == nil else { return }
    throw Doubt(message: "directed is \(Wording.quoted(word))", advice: "Make it true or false.")
      .error(in: file, at: location)
  }

  mutating func readStudios(under keys: [String]) throws {
    guard reader.isAtArray else { return try emit(.studios(reader.read())) }
    try reader.enter()
    while try reader.next() {
      let studios = try reader.readBatch(size: batchSize)
      for (key, value) in studios.values.elements.flatMap(\.members) {
        try noteUnread(keys + [key.string ?? ""], value)
      }
      try emit(.studios(studios))
    }
  }

  mutating func readOtherField(_ inspect: (inout Self, JSONNode) throws -> Void) throws {
    guard let start = try preview() else { return try reader.skip() }
    try start.withFirst { try inspect(&self, $0) }
    if start.isComplete { reader.consume(start) } else { try reader.skip() }
  }

  /// An envelope in which the guess saw no records, though some may lie beyond what it saw.
  mutating func readEmptyEnvelope() throws {
    let start = reader.location
    guard reader.isAtObject else { throw otherShape(at: start) }
    let keys = try preview()?.withFirst {
      $0.members.filter { $0.value.isArray || $0.value.isNull }.compactMap(\.key.string)
    }
    var page = PageFacts(listKeys: keys ?? [])
    try reader.enter()
    while try reader.next(), let key = reader.key {
      if key.loose == "studios" {
        try readStudios(under: [key])
        continue
      }
      try readOtherField { reading, value in
        page.read(key: key, value)
        // The empty list may be a level down, with the facts beside it.
        if value.members.contains(where: \.value.isArray) {
          for (key, value) in value.members { page.read(key: key.string ?? "", value) }
        }
        guard let late = reading.finder.places(under: key, value).first else { return }
        let path = Route.describe(late.keys)
        throw Doubt(
          message: "records turn up at \(path), too late to be guessed",
          advice: "Add \(.records, path)."
        ).error(in: reading.file, at: reading.reader.location)
      }
    }
    try finish(page, at: start)
  }
}
