import CharacterGraph
import CharacterGraphSupport

// The options that choose nodes and links. Every command that takes one reads it here.
extension Option {
  static let filter = Option(
    name: "where", value: "FILTER", isRepeatable: true,
    help: "Only those that pass, as in 'age>=18'; also =, !=, <, <=, > and ~")
  static let edgeFilter = Option(
    name: "edge-where", value: "FILTER", isRepeatable: true,
    help: "Only the links that pass, as in 'book=1'")
  static let from = Option(
    name: "from", value: "SOURCE", help: "Only this source's nodes and links")
  static let length = Option(
    name: "length", value: "KEY", help: "Read each link's distance or cost from this attribute")
  static let via = Option(
    name: "via", value: "RELATION", kind: .stored(.relations), isRepeatable: true,
    help: "Join those who share a neighbour by this relation")
  static let match = Option(
    name: "match", value: "TEXT", help: "Only what this pattern query returns")

  static func kind(_ help: String) -> Option {
    Option(name: "kind", value: "KIND", kind: .stored(.kinds), help: help + " (default: character)")
  }

  static func columns(_ help: String) -> Option {
    Option(name: "columns", value: "KEY,KEY", isRepeatable: true, help: help)
  }

  static let choosingLinks: [Option] = [.anyRelation, .edgeFilter, .from]
}

extension Call {
  var kind: NodeKind { text(.kind("")).map { NodeKind($0) } ?? .character }

  var columns: [String] {
    texts(.columns("")).flatMap { $0.split(separator: ",") }.map { String($0).trimmed }
      .withoutRepeats()
  }

  /// Every `--where`, or every `--edge-where`.
  func filters(_ option: Option = .filter) throws -> [FieldFilter] {
    do {
      return try texts(option).map(FieldFilter.init(parsing:))
    } catch let error as GraphError {
      throw UsageError(message: error.headline, advice: error.remedy?.forCommand)
    }
  }

  /// The query, with only what `--where`, `--edge-where` and `--from` keep.
  func narrowed(_ query: CharacterQuery) throws -> CharacterQuery {
    let query = try query.where(filters()).whereEdge(filters(.edgeFilter))
    return text(.from).map(query.from) ?? query
  }

  func edgeSelection(_ console: Console) throws -> EdgeSelection {
    try requireAtMostOne(of: .anyRelation, .via)
    try requireAtMostOne(of: .weight, .length)
    if has(.parameter), !has(.match) { throw UsageError(message: "--param needs --match") }
    var edges = EdgeSelection(
      relations: texts(.anyRelation), filters: try filters(.edgeFilter), source: text(.from),
      via: has(.via) ? .init(texts(.via), joining: kind) : nil, weight: text(.weight),
      length: text(.length), undirected: has(.bothWays))
    edges.match = try text(.match).map { try patternMatch($0, console) }
    return edges
  }

  /// For a command in which `--kind` only says whom `--via` joins.
  func requireViaForKind() throws {
    if has(.kind("")), !has(.via) { throw UsageError(message: "--kind needs --via RELATION") }
  }

  /// Says so if a filter such as `height>150` had to leave out a value such as "172cm".
  func noteUnreadNumbers(_ console: Console) throws {
    let (ofNodes, ofLinks) = try (filters(), filters(.edgeFilter))
    guard (ofNodes + ofLinks).contains(where: \.ordersNumbers) else { return }
    try console.note(
      afterOutput: read(console) { try $0.hints.unreadNumbers(of: ofNodes, onEdges: ofLinks) })
  }

  /// What would give an answer, where the filters left none.
  func hint(forEmpty query: CharacterQuery, in graph: borrowing GraphSnapshot, field: String? = nil)
    throws -> String?
  {
    let hints = graph.hints
    if let spelling = try hints.spelling(of: filters(), onEdges: filters(.edgeFilter)) {
      return spelling.forCommand
    }
    guard command.options.contains(where: { $0.name == "kind" }), !has(.kind("")) else {
      return nil
    }
    let holders = field.map { query.where($0, .isPresent) } ?? query
    return try hints.otherKind(than: kind) { try graph.count(holders.ofKind($0)) }?.forCommand
  }
}
