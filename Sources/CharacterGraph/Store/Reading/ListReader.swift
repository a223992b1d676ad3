import CharacterGraphSQLite
import StreamingJSON

/// Answers a `CharacterQuery`.
struct ListReader {
  let snapshot: Snapshot

  /// Streams the answer, with the values of some fields. A negative limit or offset counts as 0.
  func forEachCharacter(
    in query: CharacterQuery, fields: [String], limit: Int?, offset: Int,
    _ body: (GraphCharacter, [JSONValue]) throws -> Void
  ) throws {
    let offset = max(offset, 0)
    let end = offset + min(max(limit ?? .max, 0), .max - offset)
    let selection = try Selection(query, in: snapshot, needed: end, columns: fields)
    let columns =
      try [Row.characterColumns] + fields.map { try selection.fields.field(named: $0).json }
    var skipped = 0
    try forEachRow(columns.joined(separator: ", "), of: selection, after: nil, limit: end) { row in
      guard skipped == offset else {
        skipped += 1
        return
      }
      try body(row.character(from: 0), row.columns.dropFirst(4).map(row.jsonValue))
    }
  }

  func counts(of field: String, in query: CharacterQuery) throws -> [ValueCount] {
    let selection = try Selection(query, in: snapshot, needed: .max, columns: [field])
    return try ValueCounter(
      connection: snapshot.connection, tables: selection.tables, conditions: selection.conditions
    ).counts(of: selection.fields.field(named: field))
  }

  /// - Parameter refine: Adds to the SQL what a `CharacterQuery` cannot say.
  func count(_ query: CharacterQuery, refine: (inout Selection) throws -> Void = { _ in }) throws
    -> Int
  {
    var selection = try Selection(query, in: snapshot, needed: .max)
    try refine(&selection)
    var count = 0
    try snapshot.connection.forEachRow(
      of: "SELECT count(*) FROM \(selection.tables) WHERE \(SQLText(allOf: selection.conditions))"
    ) { count = $0.int(0) }
    return count
  }

  /// Up to `limit` rows that follow the cursor.
  func page<Record>(
    of query: CharacterQuery, limit: Int?, after cursor: QueryCursor?,
    refine: (inout Selection) throws -> Void = { _ in },
    _ record: (NodeRow) throws -> Record
  ) throws -> RecordPage<Record> {
    let limit = min(limit ?? .max, .max - 1)
    guard limit > 0 else { throw GraphError(.invalidArgument, "a page's limit is at least 1") }
    var selection = try Selection(query, in: snapshot, needed: cursor == nil ? limit + 1 : .max)
    try refine(&selection)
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

  /// Throws if the query names a kind, a source or a field that nothing has.
  func require(_ query: CharacterQuery, columns: [String]) throws {
    let fields = FieldReader(for: query, columns: columns, in: snapshot)
    try query.kind.map(snapshot.nodes.require)
    _ = try query.sourceName.map(snapshot.sources.selection)
    try query.filters.forEach(fields.require)
    try query.edgeFilters.forEach(snapshot.linkFields.require)
    try (columns + [query.sortField].compactMap(\.self)).forEach(fields.require(field:))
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
