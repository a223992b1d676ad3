extension String {
  /// Equal for names that differ only in letter case, Unicode composition or the sort of a space.
  package var folded: String {
    guard utf8.allSatisfy({ $0 < 0x80 }) else {
      return lowercased().replacingScalars {
        $0.properties.generalCategory == .spaceSeparator ? " " : nil
      }
    }
    return String(unsafeUninitializedCapacity: utf8.count) {
      $0.initialize(fromContentsOf: utf8.lazy.map(\.asciiLowercased))
    }
  }

  /// Equal for keys and relation names that differ only in case, spaces, `_` and `-`.
  package var loose: String {
    let separators = [UInt8(ascii: " "), UInt8(ascii: "_"), UInt8(ascii: "-")]
    return String(decoding: utf8.filter { !separators.contains($0) }, as: UTF8.self).folded
  }

  package var trimmed: String { withBytes { $0.trimmed.string } }

  /// Equality as SQLite sees it: `==` also equates composed and decomposed accents.
  package func hasSameBytes(as other: String) -> Bool {
    withBytes { own in other.withBytes { own == $0 } }
  }
}

extension UInt8 {
  @inlinable package var asciiLowercased: UInt8 {
    self &- UInt8(ascii: "A") < 26 ? self | 0x20 : self
  }
  @inlinable package var isASCIIDigit: Bool { self &- UInt8(ascii: "0") < 10 }
  @inlinable package var isASCIILetter: Bool { (self | 0x20) &- UInt8(ascii: "a") < 26 }
}

extension Bytes {
  /// Valid UTF-8 without the white space at its ends.
  @inlinable @inline(__always)
  package var trimmed: Bytes {
    func isVisibleASCII(_ byte: UInt8) -> Bool { byte &- 0x21 < 0x5F }
    return isEmpty || (isVisibleASCII(self[0]) && isVisibleASCII(self[count &- 1]))
      ? self : trimmingScalars()
  }

  @usableFromInline
  func trimmingScalars() -> Bytes {
    let scalars = string.unicodeScalars
    let leading = scalars.prefix(while: \.properties.isWhitespace).reduce(0) { $0 + $1.utf8.count }
    guard leading < count else { return part(0..<0) }
    let trailing = scalars.reversed().prefix(while: \.properties.isWhitespace)
    return part(leading..<count - trailing.reduce(0) { $0 + $1.utf8.count })
  }
}
