import CharacterGraphCSQLite

/// The values of one row, as integers. It is valid only during the call that was given it.
@usableFromInline
package struct IntegerRow {
  @usableFromInline let values: UnsafeMutablePointer<OpaquePointer?>

  @inlinable package subscript(column: Int) -> Int { Int(sqlite3_value_int64(values[column + 1])) }
}

extension Connection {
  private struct Visitor {
    let body: (IntegerRow) throws -> Void
    var error: (any Error)?
  }

  /// Visits rows in the order in which they are stored, in about half the time of `forEachRow`.
  ///
  /// They are fed to an aggregate function, so SQLite does not stop and start again for each.
  package func scan(
    integers columns: String, from table: String, _ body: (IntegerRow) throws -> Void
  ) throws {
    let code = sqlite3_create_function_v2(
      handle, "visit_row", -1, SQLITE_UTF8 | SQLITE_DIRECTONLY, nil, nil,
      { context, count, values in
        guard count > 0, let values,
          let visitor = sqlite3_value_pointer(values[0], Connection.visitorType)?
            .assumingMemoryBound(to: Visitor.self)
        else { return }
        do {
          try visitor.pointee.body(IntegerRow(values: values))
        } catch {
          visitor.pointee.error = error
          sqlite3_result_error(context, "", 0)
        }
      }, { _ in }, nil)
    // SQLite keeps the definition that it has while a statement is running.
    if code != SQLITE_BUSY { try check(code) }

    try withoutActuallyEscaping(body) { body in
      var visitor = Visitor(body: body)
      try withUnsafeMutablePointer(to: &visitor) { visitor in
        try withStatement("SELECT visit_row(?, \(columns)) FROM \(table)") { statement in
          try check(sqlite3_bind_pointer(statement.handle, 1, visitor, Self.visitorType, nil))
          do { _ = try step(statement) } catch { throw visitor.pointee.error ?? error }
        }
      }
    }
  }

  /// SQLite hands a pointer only to a function that knows this name, which SQL cannot forge.
  private static var visitorType: UnsafePointer<CChar> {
    UnsafeRawPointer(("visitor" as StaticString).utf8Start).assumingMemoryBound(to: CChar.self)
  }
}
