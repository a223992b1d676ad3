import CharacterGraphQuery
import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

/// The store as a pattern query sees it. Nodes and relations go by their keys.
///
/// It starts by looking things up in the indexes, which is the quickest way from one node. Once a
/// query has asked about many nodes, one scan of the table is cheaper, and arrays answer the rest.
final class QueriedGraph: QueryGraph {
  let kindNames: [Int: String]
  let relationNames: [Int: String]
  private let connection: Connection
  private let lastKey: NodeKey
  private let kinds: [(kind: NodeKind, count: Int)]
  private let columns: NodeColumns
  private let links: LinkIndex

  init(_ snapshot: Snapshot) throws {
    connection = snapshot.connection
    lastKey = try snapshot.nodes.lastKey()
    // Counting the characters would take longer than many a query, and an estimate will do.
    let others = try connection.rows(
      "SELECT kind, count(*) FROM node WHERE kind IS NOT NULL GROUP BY kind"
    ) { (kind: $0.kind(0), count: $0.int(1)) }
    kinds = [(.character, lastKey - others.reduce(0) { $0 + $1.count })] + others
    kindNames = Dictionary(uniqueKeysWithValues: kinds.enumerated().map { ($0, $1.kind.name) })
    relationNames = try snapshot.relations.namesByKey()
    // By then the look-ups have cost about a tenth of a scan.
    let patience = 8 + lastKey / 40
    columns = NodeColumns(
      connection, lastKey: lastKey, kinds: kinds.map(\.kind), patience: patience)
    links = LinkIndex(connection, lastKey: lastKey, patience: patience)
  }

  func estimatedCount(ofKind kind: Int?) -> Int { kind.map { kinds[$0].count } ?? lastKey }

  func nodes(ofKind kind: Int?) throws -> [Int] {
    let nodes = NodeReader(connection: connection)
    guard let kind, kinds.count > 1 else { return try nodes.allKeys() }
    return try nodes.keys(of: kinds[kind].kind)
  }

  func nodes(whose key: IndexedKey, is value: QueryValue) throws -> [Int] {
    func keys(where column: String, is value: SQLValue) throws -> [Int] {
      try connection.rows("SELECT key FROM node WHERE \(column) = ?", value) { $0.int(0) }
    }
    return switch (key, value) {
    case (.id, .integer(let id)): try keys(where: "id", is: .integer(id))
    case (.id, .float(let id)): try keys(where: "id", is: .double(id))
    case (.id, .string(let id)): try keys(where: "id", is: .string(id))
    case (.name, .string(let name)): try keys(where: "search_name", is: .text(SearchName.of(name)))
    default: []
    }
  }

  func kind(of node: Int) throws -> Int { try columns.kind(of: node) }

  func reader(ofProperty key: String) -> (Int) throws -> QueryValue { columns.reader(of: key) }

  func reader(ofLinks direction: LinkDirection, relations: [Int]?) -> LinkLister {
    { [links] in try links.append(at: $0, direction, relations: relations, to: &$1) }
  }

  func properties(of node: Int) throws -> QueryMap { try columns.properties(of: node) }

  func properties(of link: QueryLink) throws -> QueryMap {
    try withAttributes(of: link) { try QueryMap(attributes: $0) }
  }

  func withAttributes<Result>(of link: QueryLink, _ body: (Bytes?) throws -> Result) throws
    -> Result
  {
    var result: Result?
    try LinkRows(connection: connection).forEachLink(
      of: LinkRows.edge(from: link.source, to: link.target, relations: [link.relation])
    ) { if $0.form != .wayBack, try $0.identity == link { result = try body($0.attributes) } }
    guard let result else { throw GraphError.damaged("a link is stored at only one of its ends") }
    return result
  }
}

extension QueryMap {
  init(attributes: Bytes?) throws {
    let members = try StoredFields.read(attributes) { object in
      object.members.filter { !$0.value.isNull }.map { ($0.key.string ?? "", QueryValue($0.value)) }
    }
    self.init(members ?? [])
  }
}
