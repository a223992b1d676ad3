/// What a store may do with its file.
public enum OpeningMode: Sendable {
  /// Reads and writes, and makes the file if there is none.
  case create
  /// Reads and writes. A missing file is `.notFound`, so a mistyped path makes no database.
  case existing
  /// Never changes the file, which must exist. A write is `.refused`; a dry run works.
  case readOnly

  var creates: Bool { self == .create }
  var writes: Bool { self != .readOnly }
}
