import CharacterGraphSupport

/// The ways in which programs write numbers and lists into a table's cells.
enum CellText {
  /// What R, pandas, spreadsheets and databases write for no value.
  static let missing = ["NA", "N/A", "#N/A", "NULL", "None", "nan", "\\N", "-"]

  /// Whether the text is a number in JSON's grammar, with `point` before its fraction.
  @inline(__always)
  static func isNumber(_ text: Bytes, point: UInt8 = UInt8(ascii: ".")) -> Bool {
    var offset = 0
    func skip(_ byte: UInt8) -> Bool {
      guard offset < text.count, text[offset].asciiLowercased == byte else { return false }
      offset &+= 1
      return true
    }
    func skipDigits() -> Bool {
      let start = offset
      while offset < text.count, text[offset].isASCIIDigit { offset &+= 1 }
      return offset > start
    }
    _ = skip(UInt8(ascii: "-"))
    guard skip(UInt8(ascii: "0")) || skipDigits(), !skip(point) || skipDigits() else {
      return false
    }
    if skip(UInt8(ascii: "e")) {
      _ = skip(UInt8(ascii: "+")) || skip(UInt8(ascii: "-"))
      guard skipDigits() else { return false }
    }
    return offset == text.count
  }

  /// The digits of `2` or `2.0`, which is how pandas writes an id in a column that has gaps.
  @inline(__always)
  static func wholeNumber(_ text: Bytes) -> Bytes? {
    var end = 0
    while end < text.count, text[end].isASCIIDigit { end &+= 1 }
    guard end > 0, end < 19, end == 1 || text[0] != UInt8(ascii: "0") else { return nil }
    let rest = text.part(end..<text.count)
    return rest.isEmpty || rest == Bytes(".0") || rest == Bytes(".00") ? text.part(0..<end) : nil
  }

  /// A number that was typed in full-width digits, such as `１２`, in plain ones.
  @inline(__always)
  static func narrowed(_ text: Bytes) -> String? {
    text.count > 2 && text[text.count - 3] == 0xEF ? narrowedNumber(text.string) : nil
  }

  private static func narrowedNumber(_ text: String) -> String? {
    let plain = text.replacingScalars { scalar in
      (0xFF0C...0xFF19).contains(scalar.value)
        ? String(Unicode.Scalar(UInt8(scalar.value - 0xFEE0))) : nil
    }
    return plain.utf8.allSatisfy { $0.isASCIIDigit || ",-.".utf8.contains($0) } ? plain : nil
  }

  /// A number whose digits may be grouped, such as `1,200.5` or `1.200,5`, as JSON writes it.
  static func number(_ text: Bytes, hasDecimalCommas: Bool) -> String? {
    if let plain = narrowed(text) {
      return plain.withBytes { number($0, hasDecimalCommas: hasDecimalCommas) }
    }
    guard text.count < 40, text.last?.isASCIIDigit == true else {
      return isNumber(text) ? text.string : nil
    }
    let (point, mark): (Character, Character) = hasDecimalCommas ? (",", ".") : (".", ",")
    let halves = text.string.split(separator: point, omittingEmptySubsequences: false)
    let groups = halves[0].split(omittingEmptySubsequences: false) {
      $0 == mark || $0 == "'" || $0 == "\u{A0}" || $0 == "\u{202F}"
    }
    let isGrouped =
      groups.dropFirst().allSatisfy { $0.count == 3 }
      && (groups.count == 1 || (1...3).contains(groups[0].count { $0 != "-" }))
    let plain = ([groups.joined()] + halves.dropFirst().map(String.init)).joined(separator: ".")
    if isGrouped, plain.withBytes({ isNumber($0) }) { return plain }
    return isNumber(text) ? text.string : nil
  }

  /// A list in square brackets, with Python's single quotes made JSON's. It may still be invalid.
  @inline(__always)
  static func list(_ text: Bytes) -> [UInt8]? {
    text.first == UInt8(ascii: "[") && text.last == UInt8(ascii: "]") ? requoted(text) : nil
  }

  private static func requoted(_ text: Bytes) -> [UInt8] {
    let (single, double, escape) = (UInt8(ascii: "'"), UInt8(ascii: "\""), UInt8(ascii: "\\"))
    var json: [UInt8] = []
    var opening: UInt8?
    var bytes = text.makeIterator()
    while let byte = bytes.next() {
      switch byte {
      case escape:
        let next = bytes.next() ?? escape
        json += next == single ? [single] : [escape, next]
      case opening ?? single, opening ?? double:
        opening = opening == nil ? byte : nil
        json.append(double)
      default:
        json += byte == double ? [escape, double] : [byte]
      }
    }
    return json
  }
}
