import CharacterGraphCSQLite
import CharacterGraphSupport

extension Connection {
  /// Takes the arguments as text, and gives text or NULL.
  package typealias TextFunction = (_ arguments: [Bytes?]) -> String?

  private final class Box {
    let function: TextFunction
    init(_ function: @escaping TextFunction) { self.function = function }
  }

  /// Makes a function known to this connection's SQL. Defining it again does no harm.
  package func define(_ name: String, arguments count: Int32, _ function: @escaping TextFunction)
    throws
  {
    let code = sqlite3_create_function_v2(
      handle, name, count, SQLITE_UTF8 | SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY,
      Unmanaged.passRetained(Box(function)).toOpaque(),
      { context, count, values in
        let arguments = UnsafeBufferPointer(start: values, count: Int(count)).map { value in
          sqlite3_value_text(value).map { Bytes(start: $0, count: Int(sqlite3_value_bytes(value))) }
        }
        let box = Unmanaged<Box>.fromOpaque(sqlite3_user_data(context)).takeUnretainedValue()
        guard let text = box.function(arguments) else { return sqlite3_result_null(context) }
        // The last argument is `SQLITE_TRANSIENT`, a macro that Swift cannot import.
        sqlite3_result_text64(
          context, text, UInt64(text.utf8.count),
          unsafeBitCast(-1, to: sqlite3_destructor_type.self), UInt8(SQLITE_UTF8))
      }, nil, nil, { $0.map { Unmanaged<Box>.fromOpaque($0).release() } })
    // SQLite keeps the definition that it has while a statement is running.
    if code != SQLITE_BUSY { try check(code) }
  }
}
