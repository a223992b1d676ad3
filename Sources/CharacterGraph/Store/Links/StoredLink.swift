import CharacterGraphQuery
import CharacterGraphSQLite
import CharacterGraphSupport

/// A link as it leaves one of its ends. An undirected link leaves both, and so is met twice.
struct StoredLink {
  enum Form {
    /// An edge that only a list states is one too.
    case directed
    case undirected
    /// An undirected link, seen from its target.
    case wayBack

    /// From the column `origin`.
    init(origin: Int?) {
      self =
        origin.map { $0 & 3 == 2 ? .undirected : $0 & 3 == 3 ? .wayBack : .directed } ?? .directed
    }
  }

  let source: NodeKey
  let relation: Int
  let target: NodeKey
  let form: Form
  /// Its place among the links of its edge that have the same form. Nil if the edge has no others.
  var ordinal: Int?
  /// The place of its edge in the source's list.
  var position = 0
  /// Valid only during the call that was given it.
  var attributes: Bytes?

  /// What it is known by from either end.
  var identity: QueryLink {
    get throws {
      guard let from = Int32(exactly: source), let to = Int32(exactly: target),
        let relation = Int32(exactly: relation), let ordinal = Int32(exactly: ordinal ?? 0),
        from >= 0, to >= 0
      else { throw GraphError.damagedKey }
      return QueryLink(
        source: form == .wayBack ? to : from, relation: relation,
        target: form == .wayBack ? from : to, ordinal: ordinal, isDirected: form == .directed)
    }
  }
}

/// Reads the tables of links. An edge with one link is a row of `link`, and one with several has
/// them in `parallel_link`.
struct LinkRows {
  let connection: Connection
  /// True of the `attributes` of the links that are wanted. Nil is all of them.
  var filter: SQLText?
  /// Whether a link is wanted, given its `origin`.
  var isWanted: ((StoredLink, _ origin: Int?) throws -> Bool)?

  /// - Parameter edges: What follows `FROM` in a query of `link`.
  func forEachLink(of edges: SQLText, _ body: (StoredLink) throws -> Void) throws {
    let columns: SQLText = "origin, attributes, \(filter ?? "1")"
    func visit(_ link: StoredLink, origin: Int?, _ row: Row) throws {
      guard filter == nil || row.int(2) == 1 else { return }
      var link = link
      link.attributes = row.bytes(1)
      if try isWanted?(link, origin) ?? true { try body(link) }
    }
    try connection.forEachRow(
      of: "SELECT \(columns), source, relation, target, position FROM \(edges)"
    ) { row in
      let (source, relation, target, position) = (row.int(3), row.int(4), row.int(5), row.int(6))
      func link(_ origin: Int?) -> StoredLink {
        StoredLink(
          source: source, relation: relation, target: target, form: .init(origin: origin),
          position: position)
      }
      let origin = row.integer(0).map { Int($0) }
      guard origin == 0 else { return try visit(link(origin), origin: origin, row) }

      var counts: [StoredLink.Form: Int] = [:]
      try connection.forEachRow(
        of: """
          SELECT \(columns) FROM parallel_link WHERE source = \(.int(source))
          AND relation = \(.int(relation)) AND target = \(.int(target)) AND origin IS NOT NULL
          ORDER BY number
          """
      ) { row in
        var link = link(row.int(0))
        link.ordinal = counts[link.form, default: 0]
        counts[link.form, default: 0] += 1
        try visit(link, origin: row.int(0), row)
      }
    }
  }

  /// The edges that leave a node, for `forEachLink(of:)`.
  static func edges(from source: NodeKey, relations: [Int]?) -> SQLText {
    "link WHERE source = \(.int(source)) AND \(sql: isAmong(relations))"
  }

  static func edges(to target: NodeKey, relations: [Int]?) -> SQLText {
    """
    backlink CROSS JOIN link USING (source, relation, target)
    WHERE target = \(.int(target)) AND \(sql: isAmong(relations))
    """
  }

  static func edge(from source: NodeKey, to target: NodeKey, relations: [Int]?) -> SQLText {
    "\(edges(from: source, relations: relations)) AND target = \(.int(target))"
  }

  /// Nil is every relation.
  static func isAmong(_ relations: [Int]?) -> String {
    relations.map { "relation IN (\($0.map(String.init).joined(separator: ",")))" } ?? "true"
  }
}
