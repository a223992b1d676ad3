import CharacterGraphSupport

/// The part of the graph that an import has touched, as it is going to be.
///
/// The rules each work on it in turn. It reads the store, and writes nothing.
struct Draft: ~Copyable {
  let options: ImportOptions
  /// What messages call each of the import's sources.
  let files: [String]
  var nodes: NodeTable
  var lists = ListTable()
  var addresses = AddressTable()
  var catalog: Catalog
  var survivors = Survivors()
  var feed = Feed()
  var pins: PinTable
  var report: ImportReport
  var links: LinkTable?
  var rowRelations: Set<Int> = []
  var laterRecords: [NodeIndex: LaterRecords] = [:]

  init(_ store: any StoredGraph, options: ImportOptions, files: [String], report: ImportReport)
    throws
  {
    let catalog = try Catalog(store)
    let pins = try PinTable(store.pins())
    let nodes = try NodeTable(store, prefix: options.prefix)
    self.pins = pins
    links = LinkTable(summing: options.sum)
    self.options = options
    self.files = files
    self.nodes = nodes
    self.catalog = catalog
    self.report = report
  }

  /// Readies a list for its items. The list is none if they are not to be added.
  @inline(__always)
  mutating func beginList(relation: Int, of owner: NodeIndex, _ mode: RecordBatch.ListMode) throws
    -> (list: ListIndex, isNew: Bool)
  {
    let (list, isNew) = try lists.list(of: owner, relation: relation, in: &nodes)
    switch options.append ? .add : mode {
    case .replace: lists.restate(list, in: &nodes)
    case .lastPage: if !lists[list].alwaysAdds { lists.restate(list, in: &nodes) }
    case .add: lists[list].alwaysAdds = true
    case .continuation: break
    case .addUnlessStated: if lists[list].isStated { return (.none, isNew) }
    }
    return (list, isNew)
  }

  /// Readies a list of one of a parcel's relations.
  @inline(__always)
  mutating func beginList(
    _ index: Int, in parcel: Parcel, of subject: NodeRules.Subject, _ mode: RecordBatch.ListMode,
    _ batch: borrowing RecordBatch
  ) throws -> ListIndex {
    let key = catalog.key(ofRelation: index, in: parcel)
    let (list, isNew) = try beginList(relation: key, of: subject.node, mode)
    let (relation, owner) = (parcel.relations[index], nodes[subject.node])
    if isNew, owner.marks.contains(.stored), !owner.attributes.isEmpty, relation.path == nil,
      !relation.isGuess
    {
      try FieldRules.removeAttribute(
        namedFor: relation, from: subject.node, sparing: batch[subject.attributes], &self)
    }
    return list
  }

  /// - Parameter isRow: False for a graph document's link.
  mutating func addLink(
    _ link: RecordBatch.Link, of parcel: Parcel, from source: NodeIndex, to target: NodeIndex,
    relation: Int, bothWays: Bool, isRow: Bool
  ) throws {
    if isRow { rowRelations.insert(relation) }
    var table = links.take()
    try table?.add(
      .init(source: source, target: target, relation: Int32(relation), isRow: isRow), as: link,
      parcel.batch, bothWays: bothWays, &self)
    links = table
  }

  /// A graph document states all the links of its nodes.
  mutating func noteGraph(of members: [NodeIndex]) throws {
    for node in members {
      nameByID(node)
      if try lists.list(of: node, relation: Relation.friendsKey, in: &nodes).isNew {
        _ = try beginList(relation: Relation.friendsKey, of: node, .replace)
      }
    }
  }

  /// Makes two nodes one.
  mutating func join(_ node: NodeIndex, into survivor: NodeIndex) throws {
    try Absorption(laterRecords: laterRecords).absorb(node, into: survivor, &self)
  }

  /// Gives a node with a text id and no name that id, less its prefix, as a stand-in.
  mutating func nameByID(_ index: NodeIndex) {
    guard nodes.name(index) == nil, case .text(let id) = nodes.bareID(index),
      !id.drop(while: { $0 == UInt8(ascii: "-") }).allSatisfy(\.isASCIIDigit)
    else { return }
    Array(id).withBytes { nodes.setName(index, to: $0) }
    nodes.setState(index, .standInName)
  }

  /// A guess makes no node: a placeholder that only guessed relations refer to is left out.
  mutating func dropUnmatchedGuesses() {
    for index in nodes.indices
    where nodes[index].isPlaceholder
      && nodes[index].marks.isDisjoint(with: [.stored, .listed, .described])
    {
      if case .text(let id) = nodes.bareID(index), Address(id) != nil { continue }
      nodes.retire(index)
      report.unmatchedGuesses += 1
    }
  }

  /// Counts an element that cannot be used, or throws unless such are to be skipped.
  mutating func skip(_ reason: String, at place: Place, advice: Phrase = "") throws {
    let place = SourcePlace(place, files: files)
    guard options.skipInvalid else {
      throw GraphError(
        .invalidInput, "\(reason)", advice: advice + "To import the rest, add \(.skipInvalid).",
        at: place)
    }
    report.skipped += 1
    report.examples.skipped.note(.init(place: place, reason: reason))
  }
}
