/// One value, or one key, on the tape that `Scanner` writes.
@usableFromInline
package struct Token: BitwiseCopyable {
  @usableFromInline
  package enum Kind: UInt8, BitwiseCopyable {
    case null, `true`, `false`
    /// A number with no fraction and no exponent.
    case integer
    case number
    /// A string with no backslash in it: its bytes are its text.
    case string
    case escapedString
    case array, object
  }

  /// The offset of the first byte, which for a string is its quote.
  @usableFromInline package var start: UInt32
  /// The offset after the last byte.
  @usableFromInline package var end: UInt32
  /// The index of the token after this one and all that it contains.
  @usableFromInline package var next: UInt32
  @usableFromInline package var kind: Kind
}
