import CharacterGraphSupport
import StreamingJSON

/// A line of GEDCOM, such as `0 @I1@ INDI` or `2 DATE 1819`, with those that continue it.
struct GEDCOMLine {
  let number: Int
  let level: Int
  /// Without its `@`s.
  let id: String?
  let tag: String
  /// In the file's encoding, since a continuation may part the bytes of one letter.
  var value: [UInt8]

  /// Nil unless it starts with a level and a tag.
  init?(_ bytes: [UInt8], number: Int) {
    var rest = bytes[...]
    func word() -> String {
      let word = rest.drop { $0 <= 0x20 }.prefix { $0 > 0x20 }
      rest = rest[word.endIndex...].dropFirst()
      return String(decoding: word, as: UTF8.self)
    }
    guard let level = Int(word()), (0...99).contains(level) else { return nil }
    id = Self.pointer(in: &rest)
    tag = word().uppercased()
    guard !tag.isEmpty else { return nil }
    (self.number, self.level, value) = (number, level, Array(rest))
  }

  /// The id that the value points to, if it does.
  var pointer: String? {
    var rest = value[...]
    return Self.pointer(in: &rest).flatMap { rest.allSatisfy { $0 <= 0x20 } ? $0 : nil }
  }

  private static func pointer(in rest: inout ArraySlice<UInt8>) -> String? {
    let (text, mark) = (rest.drop { $0 <= 0x20 }, UInt8(ascii: "@"))
    guard text.first == mark, let end = text.dropFirst().firstIndex(of: mark),
      case let id = text[..<end].dropFirst(), !id.isEmpty, id.first != UInt8(ascii: "#")
    else { return nil }
    rest = text[end...].dropFirst()
    // Any spelling will do that keeps two ids apart.
    return String(validUTF8: id) ?? String(String.UnicodeScalarView(id.map(Unicode.Scalar.init)))
  }
}

/// Parts a GEDCOM file into its records, and reads their text in the encoding that it declares.
final class GEDCOMInput {
  /// iconv's names for what programs write after `CHAR`.
  private static let encodings = [
    "ansi": "WINDOWS-1252", "ibmwindows": "WINDOWS-1252", "windows": "WINDOWS-1252",
    "ibmpc": "CP437", "msdos": "CP437", "ibmdos": "CP437",
  ]

  private let input: TextInput
  private var upcoming: GEDCOMLine?
  /// What the header's `CHAR` says.
  var encoding = ""

  init(_ source: @escaping ByteSource) { input = TextInput(source) }

  var line: Int { input.line }
  var isAtEnd: Bool { get throws { try input.nextLine() == nil } }

  /// A line of level 0 and those below it. Empty at the end of the file.
  func nextRecord() throws -> [GEDCOMLine] {
    var record = upcoming.take().map { [$0] } ?? []
    var size = 0
    while record.first?.tag != "TRLR", let (bytes, number) = try input.nextLine() {
      size += bytes.count + MemoryLayout<GEDCOMLine>.size
      guard size <= JSONLimits.valueSize else { throw FormatError.tooLarge(line: number) }
      guard let line = GEDCOMLine(bytes, number: number), line.level == 0 || !record.isEmpty else {
        // Some programs break a note's lines without saying so.
        guard ["NOTE", "TEXT"].contains(record.last?.tag) else {
          throw FormatError(
            line: number, "a line of GEDCOM starts with a level and a tag, and this one does not")
        }
        record[record.count - 1].value += [0x0A] + bytes
        continue
      }
      if line.level == 0, !record.isEmpty {
        upcoming = line
        break
      }
      if ["CONC", "CONT"].contains(line.tag), !record.isEmpty {
        record[record.count - 1].value += (line.tag == "CONT" ? [0x0A] : []) + line.value
      } else {
        record.append(line)
      }
    }
    return record
  }

  /// The value, without the white space around it. Nil if that leaves nothing.
  func text(of line: GEDCOMLine) throws -> String? {
    // A file that was saved again as UTF-8 still declares its old encoding.
    guard let text = String(validUTF8: line.value) ?? decoded(line.value) else {
      var error = FormatError(
        line: line.number,
        "this line is not \(encoding.isEmpty ? "UTF-8" : Wording.clipped(encoding)) text")
      error.needsEncoding = true
      throw error
    }
    let trimmed = (line.value.contains(UInt8(ascii: "@")) ? text.replacing("@@", with: "@") : text)
      .trimmed
    return trimmed.isEmpty ? nil : trimmed
  }

  private func decoded(_ bytes: [UInt8]) -> String? {
    let name = encoding.loose
    if name == "ansel" { return ANSEL.decoded(bytes) }
    return TextConverter.string(from: bytes, in: Self.encodings[name] ?? encoding)
  }
}
