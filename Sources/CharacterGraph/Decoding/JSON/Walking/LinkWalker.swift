import CharacterGraphSupport
import StreamingJSON

/// Reads the elements of one list of links: edge rows, a graph's links, or lists of neighbours.
struct LinkWalker {
  private typealias Link = RecordBatch.Link

  let mapping: Mapping.Links
  /// The key of the number that repeats add up.
  private let sum: String?
  /// The relation of a link that names none.
  private let usualRelation: Int32
  private let keptKeys: Set<String>?
  private let oneWayRelations: [Int32]

  /// - Parameter relations: Gains the relation that the mapping names.
  init(_ mapping: Mapping.Links, sum: String?, relations: inout RelationTable) {
    self.mapping = mapping
    self.sum = sum
    keptKeys = mapping.attributes.map(Set.init)
    let index = relations.index(adding: Relation(name: mapping.relation ?? "friends"))
    if mapping.relation != nil, let kind = mapping.targetKind { relations[index].targetKind = kind }
    usualRelation = Int32(index)
    oneWayRelations = mapping.oneWay.map { Int32(relations.index(adding: Relation(name: $0))) }
  }

  // MARK: Edge rows

  func walkRow(_ row: JSONNode, _ site: WalkSite, _ output: inout BatchBuilder)
    throws(Unusable)
  {
    if let key = mapping.between { return try walkGroup(row, under: key, &output) }
    guard let from = mapping.source else { return try walkPair(row, form: .id, &output) }
    let source = try Self.end(from, of: row)
    guard let to = mapping.target else { return try walkMatrixRow(row, of: source, &output) }
    let target = try Self.end(to, of: row)
    let name = mapping.relationFrom.flatMap { Self.value(at: $0, in: row) }
    var link = try link(source, target, form: .id, named: name, at: row, &output)
    if site.setting.isExported, row["undirected"]?.string == "true" { link.direction = .bothWays }
    link.attributes =
      site.setting.isExported
      ? try ExportWalker.object(row["attributes"], &output.batch)
      : attributes(of: row, without: [source.index, target.index, name?.index ?? 0, 0], &output)
    try add(link, fields: row, &output)
  }

  /// An object whose list holds the ends. Every two of them are joined, and neither comes first.
  private func walkGroup(_ row: JSONNode, under key: String, _ output: inout BatchBuilder)
    throws(Unusable)
  {
    guard let list = Self.value(at: key, in: row), list.isArray || list.isNull else {
      throw Unusable(row, "is a link with no list at \(Wording.clipped(key))")
    }
    let ends = list.elements.filter { !$0.isBlank }
    guard ends.count <= 100 else { throw Unusable(list, "has too many ends to be a link") }
    if ends.count < 2 { output.findings.linksWithoutEnds += 1 }
    let name = mapping.relationFrom.flatMap { Self.value(at: $0, in: row) }
    let attributes = attributes(of: row, without: [list.index, name?.index ?? 0, 0, 0], &output)
    for (place, source) in ends.enumerated() {
      for target in ends.dropFirst(place + 1) {
        var link = try link(source, target, form: .id, named: name, at: row, &output)
        (link.attributes, link.direction) = (attributes, .bothWays)
        try add(link, fields: row, &output)
      }
    }
  }

  private func walkMatrixRow(
    _ row: JSONNode, of source: JSONNode, _ output: inout BatchBuilder
  ) throws(Unusable) {
    // A row of zeros is a node all the same.
    if let id = try output.batch.addID(source) { output.batch.events.append(.reference(id)) }
    for (target, cell) in row.members where cell.index != source.index && !cell.isBlank {
      if cell.isNumber, Double(cell.source.string) == 0 { continue }
      if keptKeys?.contains(target.string ?? "") == true { continue }
      var link = try link(source, target, form: .id, named: nil, at: row, &output)
      setValue(cell, of: &link, &output)
      try add(link, fields: nil, &output)
    }
  }

  @inline(__always)
  private static func end(_ key: String, of row: JSONNode) throws(Unusable) -> JSONNode {
    guard let value = value(at: key, in: row), !value.isBlank else {
      throw Unusable(row, "is an edge with no \(Wording.clipped(key))")
    }
    return value
  }

  /// The exact spelling comes first, since looking for a loose one builds strings.
  @inline(__always)
  private static func value(at key: String, in row: JSONNode) -> JSONNode? {
    if let value = row[key] { return value }
    guard row.isArray else { return FieldPath(key).values(in: row).first }
    return UInt8(key).flatMap { row.elements.dropFirst(Int($0)).first { _ in true } }
  }

  // MARK: Graphs

  func walkLink(_ element: JSONNode, _ dialect: GraphDialect, _ output: inout BatchBuilder)
    throws(Unusable)
  {
    if dialect == .graphFile { return try walkLink(ofGraphFile: element, &output) }
    output.findings.keys.relations.noteKey("links")
    if element.isArray { return try walkPair(element, form: nil, &output) }
    if let key = mapping.between { return try walkGroup(element, under: key, &output) }
    let body = dialect.body(of: element)
    let holder = dialect == .cytoscape ? body ?? element : element
    guard let (source, target) = ends(of: holder) else {
      throw Unusable(element, "is not a link: it has no source and target")
    }
    let name =
      mapping.relationFrom.flatMap { key in
        [holder, body].lazy.compactMap { $0.flatMap { Self.value(at: key, in: $0) } }.first
      }
      ?? dialect.relationKeys.lazy.compactMap { holder[$0] }.first
    var link = try link(
      source, target, form: dialect == .neo4j ? .id : nil, named: name, at: element, &output)

    // Where the fields have an object of their own, what stands beside it is the format's.
    let fields = body ?? element
    if body != nil || dialect != .neo4j {
      let mark = dialect == .graphology ? element["undirected"] : nil
      link.attributes = attributes(
        of: fields, without: [source.index, target.index, name?.index ?? 0, mark?.index ?? 0],
        and: dialect == .jsonGraph && body != nil && body?["label"] == nil ? element["label"] : nil,
        &output)
    }
    setDirection(of: &link, from: element, dialect)
    try add(link, fields: fields, &output)
  }

  /// Its format has settled its ends, whatever its fields are called.
  private func walkLink(ofGraphFile element: JSONNode, _ output: inout BatchBuilder)
    throws(Unusable)
  {
    let fields = element["attributes"] ?? element
    let name =
      mapping.relationFrom.flatMap { Self.value(at: $0, in: fields) } ?? element["relation"]
    var link = try link(
      Self.end("source", of: element), Self.end("target", of: element), form: .id, named: name,
      at: element, &output)
    link.attributes = attributes(of: fields, without: [name?.index ?? 0, 0, 0, 0], &output)
    link.direction = element["directed"]?.kind == .false ? .bothWays : .oneWay
    output.findings.keys.relations.noteKey(output.relations[Int(link.relation)].name)
    try add(link, fields: fields, &output)
  }

  /// A node's neighbours: NetworkX's `adjacency`, or a value of a map.
  ///
  /// - Parameter id: The node's id, if the list is a map's. Otherwise it is the node at `index`.
  func walkNeighbors(
    _ list: JSONNode, of id: String?, index: Int, _ site: WalkSite, _ output: inout BatchBuilder
  ) throws(Unusable) {
    guard list.isArray || list.isObject else {
      throw Unusable(list, "is \(list.summary), but a node's neighbours are a list")
    }
    output.findings.keys.relations.noteKey("links")
    var source = RecordBatch.End(id: .integer(Int64(index)), form: .index)
    if let id {
      let spelling = output.batch.add(id.trimmed)
      guard let id = output.batch.id(spelled: spelling) else {
        throw Unusable(list, "has a blank key")
      }
      source = .init(id: id, form: .id)
      output.batch.append(.init(id: id, offset: UInt32(list.offset), isRecord: true))
    }
    // An object's keys are the neighbours, and its values describe the links.
    for (key, value) in list.members where !value.isNull && value.kind != .false {
      var link = try link(key, key, form: .id, named: nil, at: key, &output)
      (link.source, link.direction) = (source, .oneWay)
      if value.isObject { link.attributes = attributes(of: value, without: .zero, &output) }
      if value.isString || value.isNumber { setValue(value, of: &link, &output) }
      try add(link, fields: value.isObject ? value : nil, &output)
    }
    guard list.isArray else { return }
    var items = site.elements(of: list)
    while let item = items.nextNode() {
      guard !item.isBlank else { continue }
      do throws(Unusable) {
        let name = mapping.relationFrom.flatMap { Self.value(at: $0, in: item) }
        var link = try link(item, item, form: .id, named: name, at: item, &output)
        link.attributes = attributes(
          of: item, without: [item["id"]?.index ?? 0, name?.index ?? 0, 0, 0], &output)
        // An undirected graph lists each link from both its ends already.
        (link.source, link.direction) = (source, .oneWay)
        try add(link, fields: item, &output)
      } catch {
        try output.skip(error, from: output.batch.events.count, site)
      }
    }
  }

  /// `["a", "b"]`, perhaps with an object of fields or a weight after them.
  private func walkPair(
    _ pair: JSONNode, form: RecordBatch.End.Form?, _ output: inout BatchBuilder
  ) throws(Unusable) {
    let parts = Array(pair.elements.prefix(4))
    guard parts.count == 2 || (parts.count == 3 && (parts[2].isObject || parts[2].isNumber)) else {
      throw Unusable(
        pair, "is not a link: a list must be its two ends, and perhaps its fields or its weight")
    }
    let extra = parts.dropFirst(2).first
    let name = mapping.relationFrom.flatMap { key in extra.flatMap { Self.value(at: key, in: $0) } }
    var link = try link(parts[0], parts[1], form: form, named: name, at: pair, &output)
    if let extra, extra.isNumber {
      setValue(extra, of: &link, &output)
    } else if let extra {
      link.attributes = attributes(of: extra, without: [name?.index ?? 0, 0, 0, 0], &output)
    }
    try add(link, fields: extra?.isObject == true ? extra : nil, &output)
  }

  private func ends(of link: JSONNode) -> (JSONNode, JSONNode)? {
    if let source = mapping.source.flatMap({ Self.value(at: $0, in: link) }),
      let target = mapping.target.flatMap({ Self.value(at: $0, in: link) })
    {
      return (source, target)
    }
    for isExact in [true, false] where mapping.source == nil {
      for (from, to) in GraphDialect.ends {
        if let source = isExact ? link[from] : link[loosely: from],
          let target = isExact ? link[to] : link[loosely: to]
        {
          return (source, target)
        }
      }
    }
    return nil
  }

  private func setDirection(of link: inout Link, from element: JSONNode, _ dialect: GraphDialect) {
    if oneWayRelations.contains(link.relation) {
      link.direction = .oneWay
    } else if dialect == .graphology, element["undirected"]?.kind == .true {
      link.direction = .bothWays
    } else if dialect == .jsonGraph, let isDirected = element["directed"]?.yesOrNo {
      link.direction = isDirected ? .oneWay : .bothWays
    } else if dialect == .vis, let arrows = element["arrows"].map(Arrows.init) {
      link.direction = arrows.isOneWay ? .oneWay : .bothWays
      if arrows.isOneWay, arrows.from { (link.source, link.target) = (link.target, link.source) }
    }
  }

  // MARK: The parts of any link

  /// - Parameter form: Nil if the way that each end is written decides.
  @inline(__always)
  private func link(
    _ source: JSONNode, _ target: JSONNode, form: RecordBatch.End.Form?, named name: JSONNode?,
    at element: JSONNode, _ output: inout BatchBuilder
  ) throws(Unusable) -> Link {
    Link(
      source: try end(source, form: form, &output.batch),
      target: try end(target, form: form, &output.batch),
      relation: try relation(named: name, &output) ?? usualRelation, attributes: .none,
      offset: UInt32(element.offset))
  }

  /// Gives a link what the mapping says of every one, and writes it.
  @inline(__always)
  private func add(_ link: Link, fields: JSONNode?, _ output: inout BatchBuilder)
    throws(Unusable)
  {
    var link = link
    if let fields {
      try requireNumberToAddUp(in: fields)
      if let key = mapping.directionFrom, let value = fields[key] {
        let word = value.string?.loose ?? value.source.string
        if word == "undirected" || word == "false" { link.direction = .bothWays }
        if word == "directed" || word == "true" { link.direction = .oneWay }
      }
      if let key = mapping.idScope {
        let scope = try Self.end(key, of: fields)
        link.source.id = output.batch.id(link.source.id, within: scope)
        link.target.id = output.batch.id(link.target.id, within: scope)
      }
    }
    if let isDirected = mapping.directed { link.direction = isDirected ? .oneWay : .bothWays }
    output.batch.links.append(link)
  }

  @inline(__always)
  private func end(_ value: JSONNode, form: RecordBatch.End.Form?, _ batch: inout RecordBatch)
    throws(Unusable) -> RecordBatch.End
  {
    // D3 replaces each end with its whole node once it has laid the graph out.
    let written = value.isObject ? value["id"] ?? value["index"] ?? value["name"] ?? value : value
    guard let id = try batch.addID(written) else {
      throw Unusable(value, "is \(value.summary), but a link's end is an id or an index")
    }
    return RecordBatch.End(id: id, form: form ?? (written.isNumber ? .number : .text))
  }

  /// - Parameter extra: The value of a member of another object, to keep with them.
  @inline(__always)
  private func attributes(
    of fields: JSONNode, without used: SIMD4<Int>, and extra: JSONNode? = nil,
    _ output: inout BatchBuilder
  ) -> RecordBatch.Span {
    let start = output.batch.text.count
    if let extra, !any(used .== extra.index) { output.batch.addMember(extra, toObjectAt: start) }
    for (key, value) in fields.members
    where !any(used .== value.index) && keptKeys?.contains(key.string ?? "") != false {
      output.batch.addMember(value, toObjectAt: start)
    }
    return output.batch.endObject(at: start)
  }

  /// A link with one value and no key for it.
  private func setValue(_ value: JSONNode, of link: inout Link, _ output: inout BatchBuilder) {
    link.attributes = output.batch.add(
      "{\"\(value.isNumber ? "weight" : "value")\":\(value.minified)}")
  }

  /// Nil if there is no name, or it is blank.
  @inline(__always)
  private func relation(named value: JSONNode?, _ output: inout BatchBuilder)
    throws(Unusable) -> Int32?
  {
    guard let value, !value.isBlank else { return nil }
    guard let name = value.string?.trimmed ?? (value.isNumber ? value.source.string : nil),
      output.relations.index(named: name) != nil || !name.loose.isEmpty
    else { throw Unusable(value, "is \(value.summary), but a relation is a name") }
    output.findings.hasNamedLinks = true
    return Int32(
      output.relations.index(adding: Relation(name: name, targetKind: mapping.targetKind)))
  }

  @inline(__always)
  private func requireNumberToAddUp(in fields: JSONNode) throws(Unusable) {
    guard let sum, let value = fields[sum] ?? fields[loosely: sum], !value.isBlank, !value.isNumber
    else { return }
    throw Unusable(value, "is \(value.summary), which cannot be added up")
  }
}
