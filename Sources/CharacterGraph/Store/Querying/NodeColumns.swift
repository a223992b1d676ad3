import CharacterGraphQuery
import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

/// The properties and kinds of nodes, for one query.
final class NodeColumns {
  /// One property of every node, or of those that have been asked about.
  private final class Column {
    let place: Place
    var known: [NodeKey: QueryValue] = [:]
    /// By node. Empty until the table has been scanned for it.
    @exclusivity(unchecked) var all: [QueryValue] = []

    init(_ place: Place) { self.place = place }
  }

  private enum Place {
    case id, name, avatar
    /// As the number that the query knows it by.
    case kind
    case attribute(String)

    static let byKey: KeyValuePairs<String, Place> = ["id": .id, "name": .name, "avatar": .avatar]
  }

  private static let select = "SELECT key, id, name, avatar_path, attributes, kind FROM node"
  private static let byKey = select + " WHERE key = ?"

  private let connection: Connection
  private let lastKey: NodeKey
  private let kindNumbers: [String: Int]
  /// How many nodes are looked up for a column before all are read.
  private let patience: Int
  private let kinds = Column(.kind)
  private var properties: [String: Column] = [:]

  init(_ connection: Connection, lastKey: NodeKey, kinds: [NodeKind], patience: Int) {
    self.connection = connection
    self.lastKey = lastKey
    self.patience = patience
    kindNumbers = Dictionary(zip(kinds.map(\.name), 0...)) { first, _ in first }
  }

  func reader(of key: String) -> (NodeKey) throws -> QueryValue {
    let column =
      properties[key] ?? Column(Place.byKey.first { $0.key == key }?.value ?? .attribute(key))
    properties[key] = column
    return { column.all.indices.contains($0) ? column.all[$0] : try self.fetch(column, at: $0) }
  }

  func kind(of node: NodeKey) throws -> Int {
    let number = kinds.all.indices.contains(node) ? kinds.all[node] : try fetch(kinds, at: node)
    return if case .integer(let number) = number { Int(number) } else { 0 }
  }

  func properties(of node: NodeKey) throws -> QueryMap {
    try withRow(of: node) { row in
      var attributes: JSONDocument?
      let own = try Place.byKey.map { (key: $0, value: try value(at: $1, in: row, &attributes)) }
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
    var attributes: JSONDocument?
    let value = try withRow(of: node) { try self.value(at: column.place, in: $0, &attributes) }
    column.known[node] = value
    return value
  }

  /// Fills every column that is in demand, so that a row's attributes are parsed once for all.
  private func scan() throws {
    let columns = (properties.values + [kinds]).filter { $0.known.count > patience / 4 }
    for column in columns {
      (column.all, column.known) = (Array(repeating: .null, count: lastKey + 1), [:])
    }
    try connection.forEachRow(Self.select) { row in
      let node = row.int(0)
      guard (0...lastKey).contains(node) else { throw GraphError.damagedKey }
      var attributes: JSONDocument?
      for column in columns { column.all[node] = try value(at: column.place, in: row, &attributes) }
    }
  }

  /// - Parameter attributes: The row's, once they have been parsed.
  private func value(at place: Place, in row: Row, _ attributes: inout JSONDocument?) throws
    -> QueryValue
  {
    func text(_ column: Int32) -> QueryValue { row.string(column).map(QueryValue.string) ?? .null }
    switch place {
    case .id: return row.integer(1).map(QueryValue.integer) ?? text(1)
    case .name: return text(2)
    case .avatar: return text(3)
    case .kind: return .integer(Int64(row.string(5).flatMap { kindNumbers[$0] } ?? 0))
    case .attribute(let key):
      attributes = try attributes ?? StoredFields.parse(row.bytes(4))
      return attributes?.withFirst { $0[key].map(QueryValue.init) } ?? .null
    }
  }

  private func withRow<Result>(of node: NodeKey, _ body: (Row) throws -> Result) throws -> Result {
    guard let result = try connection.first(Self.byKey, .int(node), as: body) else {
      throw GraphError.missingEnd
    }
    return result
  }
}
