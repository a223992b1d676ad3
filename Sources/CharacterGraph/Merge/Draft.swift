import CharacterGraphSupport

/// Who the nodes of an import are, and what it says of them.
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
  var links = LinkTable()
  var exports = ExportedDossiers()
  var sources: SourceTable
  var report: ImportReport

  init(_ store: any StoredGraph, options: ImportOptions, files: [String], report: ImportReport)
    throws
  {
    let catalog = try Catalog(store)
    let nodes = try NodeTable(store, prefix: options.prefix)
    self.options = options
    self.files = files
    self.nodes = nodes
    self.catalog = catalog
    sources = store.sources
    self.report = report
  }

  /// Readies a list for its items. The list is none if they are not to be added.
  @inline(__always)
  mutating func beginList(relation: Int, of owner: NodeIndex, _ mode: RecordBatch.ListMode) throws
    -> ListIndex
  {
    let mode = options.append ? .add : mode
    // A stored list may be stated. Then it takes no mention's items, so those are kept apart.
    let ofMentions = mode == .addUnlessStated && nodes[owner].marks.contains(.stored)
    let list = lists.list(of: owner, relation: relation, ofMentions: ofMentions, in: &nodes)
    switch mode {
    case .replace: lists.restate(list)
    case .lastPage: if !lists[list].alwaysAdds { lists.restate(list) }
    case .add: lists[list].alwaysAdds = true
    case .continuation: break
    case .addUnlessStated: if lists[list].isStated { return .none }
    }
    return list
  }

  /// Readies a list of one of a parcel's relations.
  @inline(__always)
  mutating func beginList(
    _ index: Int, in parcel: Parcel, of subject: NodeRules.Subject, _ mode: RecordBatch.ListMode,
    _ batch: borrowing RecordBatch
  ) throws -> ListIndex {
    try beginList(relation: catalog.key(ofRelation: index, in: parcel), of: subject.node, mode)
  }

  /// - Parameter isRow: False for a graph document's link.
  @inline(__always)
  mutating func addLink(
    _ link: RecordBatch.Link, of parcel: Parcel, from source: NodeIndex, to target: NodeIndex,
    relation: Int, bothWays: Bool, isRow: Bool
  ) throws {
    nodes[source].marks.insert(.listed)
    nodes[target].marks.insert(.listed)
    links.add(
      LinkTable.Link(
        source: source, target: target, relation: Int32(relation),
        attributes: lists.attributes.add(parcel.batch[link.attributes]), input: nodes.input,
        isUndirected: bothWays, isRow: isRow))
  }

  /// A graph document states all the links of its nodes.
  mutating func noteGraph(of members: [NodeIndex]) throws {
    links.noteGraph(in: nodes.input)
    for node in members {
      nameByID(node)
      nodes[node].marks.insert(.inGraph)
    }
  }

  /// Notes that two nodes are one. What is said of them is joined when it is written.
  mutating func join(_ node: NodeIndex, into survivor: NodeIndex) throws {
    let (own, other) = (nodes[node], nodes[survivor])
    if own.knownBy != .reference, other.name.isEmpty, !other.state.contains(.statedName),
      let name = nodes.name(node)
    {
      Array(name).withBytes { nodes.setName(survivor, to: $0) }
      nodes.setState(survivor, own.state.intersection([.statedName, .standInName]))
    }
    nodes[survivor].marks.formUnion(own.marks.intersection([.named, .listed, .inGraph, .edited]))
    nodes.setPosition(survivor, to: other.position ?? own.position)
    nodes.retire(node)
    survivors.note(node, became: survivor)
  }

  /// Its id less its prefix, if that is text which could serve as a name.
  func nameInID(_ index: NodeIndex) -> Bytes? {
    guard case .text(let id) = nodes.bareID(index),
      !id.drop(while: { $0 == UInt8(ascii: "-") }).allSatisfy(\.isASCIIDigit)
    else { return nil }
    return id
  }

  /// Gives a node with a text id and no name that id, less its prefix, as a stand-in.
  mutating func nameByID(_ index: NodeIndex) {
    guard nodes.name(index) == nil, let id = nameInID(index) else { return }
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

  mutating func countPlaceholders() {
    for index in nodes.indices
    where nodes[index].isPlaceholder && nodes[index].marks.contains(.named)
      && !nodes[index].marks.contains(.edited)
    {
      report.placeholders += 1
      let id = nodes.id(index)
      report.examples.placeholders.note(id.owned)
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
