import CharacterGraphSQLite
import StreamingJSON

/// Answers a `CharacterQuery`.
struct ListReader {
  let snapshot: Snapshot

  /// Streams the answer. A negative limit or offset counts as 0.
  func forEachCharacter(
    in query: CharacterQuery, limit: Int? = nil, offset: Int = 0,
    _ body: (GraphCharacter) throws -> Void
  ) throws {
    try forEachRow(Row.characterColumns, in: query, limit: limit, offset: offset) {
      try body($0.character(from: 0))
    }
  }

  /// As `forEachCharacter`, with the values of some fields.
  func forEachCharacter(
    in query: CharacterQuery, fields: [String], limit: Int?,
    _ body: (GraphCharacter, [JSONValue]) throws -> Void
  ) throws {
    let columns = try [Row.characterColumns] + fields.map { try snapshot.fields.field(named: $0).json }
    try forEachRow(columns.joined(separator: ", "), in: query, limit: limit, offset: 0) { row in
      try body(row.character(from: 0), row.columns.dropFirst(4).map(row.jsonValue))
    }
  }

  func count(_ query: CharacterQuery) throws -> Int {
    let selection = try Selection(query, in: snapshot, needed: .max)
    var count = 0
    try snapshot.connection.forEachRow(
      of: "SELECT count(*) FROM \(selection.tables) WHERE \(SQLText(allOf: selection.conditions))"
    ) { count = $0.int(0) }
    return count
  }

  /// Up to `limit` rows that follow the cursor.
  func page<Record>(
    of query: CharacterQuery, limit: Int?, after cursor: QueryCursor?,
    _ record: (NodeRow) throws -> Record
  ) throws -> RecordPage<Record> {
    let limit = min(limit ?? .max, .max - 1)
    guard limit > 0 else { throw GraphError(.invalidArgument, "a page's limit is at least 1") }
    let selection = try Selection(query, in: snapshot, needed: cursor == nil ? limit + 1 : .max)
    let order = selection.order
    var page = RecordPage<Record>()
    var last: QueryCursor?
    try forEachRow(
      "\(NodeReader.columns), \(order.value)", of: selection,
      after: cursor.map { try selection.resuming($0, in: snapshot) }, limit: limit + 1
    ) { row in
      guard last == nil else {
        page.next = last
        return
      }
      let node = NodeRow(row)
      page.records.append(try record(node))
      if page.records.count == limit {
        last = order.cursor(after: node, value: row.value(row.columns.upperBound - 1))
      }
    }
    return page
  }

  /// Throws if the query names a kind or a field that nothing has.
  func require(_ query: CharacterQuery) throws {
    try query.kind.map(snapshot.nodes.require)
    try query.filters.forEach(snapshot.fields.require)
    try query.sortField.map(snapshot.fields.require(field:))
  }

  private func forEachRow(
    _ columns: String, in query: CharacterQuery, limit: Int?, offset: Int,
    _ body: (Row) throws -> Void
  ) throws {
    let offset = max(offset, 0)
    let end = offset + min(max(limit ?? .max, 0), .max - offset)
    var skipped = 0
    try forEachRow(columns, of: Selection(query, in: snapshot, needed: end), after: nil, limit: end)
    { row in
      if skipped < offset { skipped += 1 } else { try body(row) }
    }
  }

  private func forEachRow(
    _ columns: String, of selection: Selection, after cursor: QueryCursor?, limit: Int,
    _ body: (Row) throws -> Void
  ) throws {
    var remaining = limit
    for run in selection.order.runs(after: cursor) where remaining > 0 {
      // Of two bounds on one side SQLite seeks to the first, and a cursor's is the tighter.
      let conditions =
        cursor == nil
        ? selection.conditions + [run.condition] : [run.condition] + selection.conditions
      try snapshot.connection.forEachRow(
        of: """
          SELECT \(sql: columns) FROM \(selection.tables) WHERE \(SQLText(allOf: conditions))
          \(sql: run.orderBy) LIMIT \(.int(remaining))
          """
      ) { row in
        remaining -= 1
        try body(row)
      }
    }
  }
}
