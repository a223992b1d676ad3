/// GEDCOM's old encoding (ANSI Z39.47), which iconv lacks. An accent comes before its letter.
enum ANSEL {
  /// From 0xA1 on. A space is a byte with no meaning.
  private static let letters = Array(
    "ŁØĐÞÆŒʹ·♭®±ƠƯʼ ʻłøđþæœʺı£ð ơư□■°ℓ℗©♯¿¡ß€    eoß".unicodeScalars)
  /// From 0xE0 on.
  private static let accents: [UInt32] = [
    0x309, 0x300, 0x301, 0x302, 0x303, 0x304, 0x306, 0x307, 0x308, 0x30C, 0x30A, 0xFE20, 0xFE21,
    0x315, 0x30B, 0x310, 0x327, 0x328, 0x323, 0x324, 0x325, 0x333, 0x332, 0x326, 0x31C, 0x32E,
    0xFE22, 0xFE23, 0x338, 0x338, 0x313,
  ]

  /// Nil if a byte has no meaning.
  static func decoded(_ bytes: [UInt8]) -> String? {
    var text = String.UnicodeScalarView()
    var pending: [Unicode.Scalar] = []
    for byte in bytes {
      let (letter, accent) = (Int(byte) - 0xA1, Int(byte) - 0xE0)
      if accents.indices.contains(accent), let mark = Unicode.Scalar(accents[accent]) {
        pending.append(mark)
        continue
      }
      guard byte < 0x80 || (letters.indices.contains(letter) && letters[letter] != " ") else {
        return nil
      }
      text.append(byte < 0x80 ? Unicode.Scalar(byte) : letters[letter])
      text += pending
      pending = []
    }
    return String(text + pending)
  }
}
