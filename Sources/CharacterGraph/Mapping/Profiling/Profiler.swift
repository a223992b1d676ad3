import CharacterGraphSupport
import StreamingJSON

/// Makes the profile of one input, or of the pages of one download.
struct Profiler {
  /// Thrown to stop reading.
  private struct Enough: Error {}

  let options: ImportOptions
  let storedRelations: [Relation]
  /// How many values of each list are profiled. Nil is all that a small input has.
  private let cellLimit: Int?
  private(set) var profile: InputProfile

  /// - Parameter head: All of the input if `isWhole`, and otherwise its start.
  init(
    _ head: [UInt8], isWhole: Bool, name: String, format: ImportFormat, given: Mapping? = nil,
    cellLimit: Int? = nil,
    options: ImportOptions, storedRelations: [Relation]
  ) throws {
    self.options = options
    self.cellLimit = cellLimit
    self.storedRelations = storedRelations
    profile = InputProfile(name: name, mapping: given ?? Mapping(format: format), isWhole: isWhole)
    profile.mainPath = given?.paths.first
    try InputDiagnosis.explaining(name, head.reader()) { read in
      if format == .csv, given?.table == nil {
        profile.mapping.table = try TableGuesser(options).table(of: read, isWhole: isWhole)
        profile.mainPath = "."
      } else if given == nil {
        try outline(
          JSONReader(source: read),
          limit: isWhole ? head.count : min(head.count / 2, DocumentReader.previewSize))
      }
    }
    // A mapping that was given needs a profile only to tell which options fit it.
    if given == nil || options.namesKeys { try add(head, isWhole: isWhole) }
  }

  /// Adds the rows of the input, or of a later page of it.
  mutating func add(_ head: [UInt8], isWhole: Bool, name: String? = nil) throws {
    profile.isWhole = profile.isWhole && isWhole
    guard !profile.isSettled else { return }
    // Only a graph keeps a second list worth reading that far for.
    let reach = isWhole || profile.mapping.dialect != nil ? head.count : DocumentReader.previewSize
    do {
      try InputDiagnosis.explaining(name ?? profile.name, head.reader(upTo: reach)) { read in
        try profile.mapping.format == .csv ? addRows(read) : addElements(read, isLater: name != nil)
      }
    } catch is Enough {
    } catch let error as GraphError where !isWhole || error.code == .unclearShape {
      // The text ends where it was cut. Any other fault is met again, with more to say, when it is read.
    }
  }

  mutating func noteUnreadPages() { profile.isWhole = false }

  private mutating func isFull(at cellCount: Int) -> Bool {
    guard let limit = cellLimit ?? (profile.isWhole ? nil : InputProfile.cellsOfPart),
      cellCount >= limit
    else { return false }
    profile.isWhole = false
    return true
  }

  private mutating func addRows(_ read: @escaping ByteSource) throws {
    let table = profile.mapping.table ?? Mapping.Table()
    var reader = CSVReader(table, source: read)
    guard try reader.readHeader(of: table) else { return }
    if var export = TableReader.mappingOfExport(columns: reader.names) {
      export.table = table
      profile.mapping = export
      return
    }
    var list = profile.lists.popLast() ?? ListProfile(path: ".", columnNames: reader.names)
    defer { profile.lists = [list] }
    while try reader.next() {
      guard !isFull(at: list.cellCount) else { throw Enough() }
      list.add(reader.row)
    }
  }

  // MARK: JSON

  /// Finds the lists in the first value that has any.
  private mutating func outline(_ reader: JSONReader, limit: Int) throws {
    var guesser = LayoutGuesser(
      finder: RecordFinder(Vocabulary(options, storedRelations: storedRelations)))
    guard try reader.next() else { throw GraphError(.invalidInput, "\(profile.name) is empty") }
    repeat {
      let location = reader.location
      guard reader.isAtArray || reader.isAtObject, let first = try reader.preview(limit: limit)
      else {
        throw Doubt(
          message: "there are no records in \(try reader.read().withFirst(\.summary))",
          advice: "The input should be an array or an object."
        ).error(in: profile.name, at: location)
      }
      if first.isComplete { reader.consume(first) }
      let hasMore = first.isComplete && (try? reader.next()) == true
      let outline = first.withFirst {
        guesser.outline(
          of: $0, isComplete: first.isComplete, hasMore: hasMore, records: options.records)
      }
      adopt(outline, at: location)
      if outline.dialect == .export, first.withFirst(DocumentReader.isGraphFile) {
        profile.mapping.links = [DocumentReader.exportedLinks]
      }
      guard outline.isEmpty, hasMore else { return }
    } while true
  }

  private mutating func adopt(_ outline: Outline, at location: JSONLocation) {
    profile.mainPath = outline.main
    profile.doubt = outline.doubt?.placed(in: profile.name, at: location)
    profile.envelopeIsNamed = outline.envelopeIsNamed
    profile.statesDirection = outline.statesDirection
    profile.mapping.dialect = outline.dialect
    if outline.basis != .given {
      profile.grounds = .init(
        basis: outline.basis, seenPaths: outline.seenPaths, isWhole: profile.isWhole)
    }
    // Until the values have been seen, every list is read as records.
    let paths = ([outline.main].compactMap(\.self) + outline.lists).withoutRepeats()
    profile.mapping.records = paths.map { path in
      var records = Mapping.Records.usual(at: path)
      records.override(with: options)
      return records
    }
    if let main = outline.main, outline.hasLinksAmongNodes || outline.mainHoldsPairs {
      profile.mapping.links = [Mapping.Links(path: main)]
      if outline.mainHoldsPairs { profile.mapping.records = [] }
    }
  }

  private mutating func addElements(_ read: @escaping ByteSource, isLater: Bool) throws {
    var plan = InputPlan(source: .bytes([], name: profile.name), mapping: profile.mapping)
    // A usual list of links beside a graph's nodes is its links, whatever else it might be.
    if plan.mapping.dialect != nil {
      plan.mapping.records.removeAll { list in
        FieldPath(list.path).steps.last.map { Vocabulary.linkKeys.contains($0.loose) } == true
          && list.path != profile.mainPath
      }
    }
    plan.isLaterPage = isLater
    var pieces: [Piece.Content] = []
    var reader = DocumentReader(
      JSONReader(source: read), plan, batchSize: 64 << 10, storedRelations: storedRelations
    ) { pieces.append($0) }
    defer { for piece in pieces { withExtendedLifetime(piece) { add(piece) } } }
    try reader.read()
  }

  private mutating func add(_ piece: Piece.Content) {
    switch piece {
    case .records(let document, let setting) where setting.place != .included:
      if let dialect = setting.dialect { profile.mapping.dialect = dialect }
      for element in document.values.elements where !element.isNull {
        guard let dialect = setting.dialect, element.isObject else {
          if !element.isLeaf || (element.isString && !setting.isInInnerList) {
            add(element, id: setting.place.key, at: setting.path)
          }
          continue
        }
        if setting.hasLinksAmongNodes, dialect.isLink(element) {
          add(link: element, dialect, at: setting.path)
        } else {
          let id = dialect.idKey.flatMap { element[$0] }.map { $0.string ?? $0.source.string }
          add(dialect.body(of: element) ?? element, id: id ?? setting.place.key, at: setting.path)
        }
      }
    case .links(let document, let dialect, let path):
      profile.mapping.dialect = dialect
      for element in document.values.elements where !element.isBlank {
        add(link: element, dialect, at: path)
      }
    case .endOfNodes(let facts)
    where facts != nil && !profile.lists.contains(where: \.isGraphLinks):
      var links = ListProfile(path: "links")
      links.isGraphLinks = true
      profile.lists.append(links)
    default:
      break
    }
  }

  private mutating func add(link: JSONNode, _ dialect: GraphDialect, at path: String) {
    add(dialect.body(of: link) ?? link, id: nil, at: path, isGraphLink: true)
  }

  private mutating func add(
    _ element: JSONNode, id: String?, at path: String, isGraphLink: Bool = false
  ) {
    let isTyped = element["__typename"] == nil && profile.mapping.dialect == nil
    let collection = (isTyped ? RecordSigns.type(of: element) : nil).map(RecordSigns.collectionName)
    var index = profile.lists.firstIndex {
      $0.path == path && $0.collection == collection && $0.isGraphLinks == isGraphLink
    }
    if index == nil, profile.lists.count < 200 {
      var list = ListProfile(path: path)
      (list.collection, list.isGraphLinks, index) = (collection, isGraphLink, profile.lists.count)
      profile.lists.append(list)
    }
    if let index, !isFull(at: profile.lists[index].cellCount) {
      profile.lists[index].add(element, id: id)
    }
  }
}

extension RecordSetting.Place {
  fileprivate var key: String? { if case .keyed(let key, _) = self { key } else { nil } }
}

extension [UInt8] {
  fileprivate func reader(upTo limit: Int = .max) -> ByteSource {
    var rest = prefix(limit)
    return { buffer in
      let part = rest.prefix(buffer.count)
      part.withUnsafeBytes { buffer.copyMemory(from: $0) }
      rest = rest.dropFirst(part.count)
      return part.count
    }
  }
}
