import CharacterGraphSupport

/// Text that is equal only if its bytes are, as in SQLite. A `String` equals its decomposed twin.
struct ExactText: Hashable, Sendable {
  let string: String

  init(_ string: String) { self.string = string }
  init(_ bytes: Bytes) { string = bytes.string }

  static func == (left: ExactText, right: ExactText) -> Bool {
    left.string.hasSameBytes(as: right.string)
  }

  func hash(into hasher: inout Hasher) { string.withBytes { hasher.combine($0) } }
}

extension ExactText? {
  @inline(__always)
  init(_ bytes: Bytes?) { self = bytes.map { ExactText($0) } }

  @inline(__always)
  func withBytes<Result>(_ body: (Bytes?) throws -> Result) rethrows -> Result {
    guard let self else { return try body(nil) }
    return try self.string.withBytes(body)
  }
}
