import CharacterGraphSupport
import StreamingJSON

/// A name as the indexes hold it: its unaccented words, with one space between them.
///
/// Chinese, Japanese and Korean do not mark words with spaces, so each of their characters counts
/// as a word. "Jean-Luc Pépé 悟空" becomes "jean luc pepe 悟 空".
enum SearchName {
  static func write(_ name: Bytes, onto output: inout FlatArray<UInt8>) {
    let start = output.count
    var isInWord = false
    @inline(__always)
    func add(_ scalar: Unicode.Scalar) {
      let standsAlone = standsAlone(scalar)
      guard standsAlone || isWordPart(scalar) else {
        isInWord = false
        return
      }
      if standsAlone || !isInWord, output.count > start { output.append(UInt8(ascii: " ")) }
      UTF8.encode(scalar) { output.append($0) }
      isInWord = !standsAlone
    }
    guard name.allSatisfy({ $0 < 0x80 }) else { return Unaccenting.forEachScalar(in: name, add) }
    for byte in name { add(Unicode.Scalar(byte.asciiLowercased)) }
  }

  static func of(_ name: String) -> String {
    var output = FlatArray<UInt8>(capacity: name.utf8.count)
    name.withBytes { write($0, onto: &output) }
    return output.string
  }

  static func words(in searchName: String) -> [String] {
    searchName.utf8.split(separator: UInt8(ascii: " ")).map { String(decoding: $0, as: UTF8.self) }
  }

  @inline(__always)
  static func standsAlone(_ scalar: Unicode.Scalar) -> Bool {
    switch scalar.value {
    case ..<0x2600: false
    case 0x30A0, 0x30FB: false  // The katakana hyphen and dot, which part words.
    case 0x3005...0x3007, 0x3040...0x31FF, 0x3400...0x9FFF, 0xAC00...0xD7A3: true
    case 0xF900...0xFAFF, 0xFF66...0xFF9D, 0x20000...0x3FFFF: true
    case 0x2600...0x27BF, 0x1F000...0x1FAFF: true  // Emoji.
    default: false
    }
  }

  @inline(__always)
  private static func isWordPart(_ scalar: Unicode.Scalar) -> Bool {
    guard scalar.isASCII else {
      return scalar.properties.isAlphabetic || scalar.properties.numericType != nil
    }
    let byte = UInt8(truncatingIfNeeded: scalar.value)
    return byte.isASCIILetter || byte.isASCIIDigit
  }
}
