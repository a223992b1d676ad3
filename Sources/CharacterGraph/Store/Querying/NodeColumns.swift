import CharacterGraphQuery
import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

/// The properties and kinds of nodes, for one query.
final class NodeColumns {
  /// One property of every node, or of those that have been asked about.
  private final class Column {
    /// Nil is the number of the node's kind.
    let key: String?
    var known: [NodeKey: QueryValue] = [:]
    /// By node. Empty until the table has been scanned for it.
    @exclusivity(unchecked) var all: [QueryValue] = []

    init(key: String?) { self.key = key }
  }

  private static let select = "SELECT key, id, name, avatar_path, attributes, kind FROM node"
  private static let byKey = select + " WHERE key = ?"

  private let connection: Connection
  private let lastKey: NodeKey
  private let kindNumbers: [String: Int]
  /// How many nodes are looked up for a column before all are read.
  private let patience: Int
  private let kinds = Column(key: nil)
  private var properties: [String: Column] = [:]

  init(_ connection: Connection, lastKey: NodeKey, kinds: [NodeKind], patience: Int) {
    self.connection = connection
    self.lastKey = lastKey
    self.patience = patience
    kindNumbers = Dictionary(zip(kinds.map(\.name), 0...)) { first, _ in first }
  }

  func reader(of key: String) -> (NodeKey) throws -> QueryValue {
    let column = properties[key] ?? Column(key: key)
    properties[key] = column
    return { column.all.indices.contains($0) ? column.all[$0] : try self.fetch(column, at: $0) }
  }

  func kind(of node: NodeKey) throws -> Int {
    let number = kinds.all.indices.contains(node) ? kinds.all[node] : try fetch(kinds, at: node)
    return if case .integer(let number) = number { Int(number) } else { 0 }
  }

  func properties(of node: NodeKey) throws -> QueryMap {
    try withRow(of: node) { row in
      let own = ["id", "name", "avatar"].compactMap { key in
        Self.own(key, in: row).map { (key: key, value: $0) }
      }
      let others = try QueryMap(attributes: row.bytes(4)).members.filter { member in
        !own.contains { $0.key == member.key }
      }
      return QueryMap(own.filter { !$0.value.isNull } + others)
    }
  }

  private func fetch(_ column: Column, at node: NodeKey) throws -> QueryValue {
    if let value = column.known[node] { return value }
    if column.known.count >= patience, column.all.isEmpty { try scan() }
    if column.all.indices.contains(node) { return column.all[node] }
    var value = QueryValue.null
    try withRow(of: node) { try read([column], in: $0) { value = $1 } }
    column.known[node] = value
    return value
  }

  /// Fills every column that is in demand, so that a row's attributes are parsed once for all.
  private func scan() throws {
    let columns = (properties.values + [kinds]).filter { $0.known.count > patience / 4 }
    var values = columns.map { _ in [QueryValue](repeating: .null, count: lastKey + 1) }
    try connection.forEachRow(Self.select) { row in
      let node = row.int(0)
      guard (0...lastKey).contains(node) else { throw GraphError.damagedKey }
      try read(columns, in: row) { values[$0][node] = $1 }
    }
    for (column, all) in zip(columns, values) { (column.all, column.known) = (all, [:]) }
  }

  /// Gives `found` each value that the row has, with its column's place.
  private func read(_ columns: [Column], in row: Row, found: (Int, QueryValue) -> Void) throws {
    var attributes: JSONDocument?
    for place in columns.indices {
      guard let key = columns[place].key else {
        found(place, .integer(Int64(row.string(5).flatMap { kindNumbers[$0] } ?? 0)))
        continue
      }
      if let value = Self.own(key, in: row) {
        found(place, value)
      } else {
        attributes = try attributes ?? StoredFields.parse(row.bytes(4))
        if let value = attributes?.withFirst({ $0[key].map(QueryValue.init) }) { found(place, value) }
      }
    }
  }

  /// Nil unless the key is that of a column of `node`.
  private static func own(_ key: String, in row: Row) -> QueryValue? {
    func text(_ column: Int32) -> QueryValue { row.string(column).map(QueryValue.string) ?? .null }
    return switch key {
    case "id": row.integer(1).map(QueryValue.integer) ?? text(1)
    case "name": text(2)
    case "avatar": text(3)
    default: nil
    }
  }

  private func withRow<Result>(of node: NodeKey, _ body: (Row) throws -> Result) throws -> Result {
    guard let result = try connection.first(Self.byKey, .int(node), as: body) else {
      throw GraphError.missingEnd
    }
    return result
  }
}
