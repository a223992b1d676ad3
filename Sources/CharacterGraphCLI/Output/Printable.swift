import CharacterGraph
import CharacterGraphSupport

/// Text that cannot drive a terminal, and the only text that a `Console` prints.
///
/// A literal is the program's own, and stays as it is. Whatever is interpolated is escaped.
///
///     try console.output.line("Removed \(name).")
struct Printable: Equatable, ExpressibleByStringInterpolation {
  struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var text = ""

    init(literalCapacity: Int, interpolationCount: Int) {}

    mutating func appendLiteral(_ literal: StaticString) { text += literal.description }
    mutating func appendInterpolation(_ other: Printable) { text += other.text }
    mutating func appendInterpolation(_ value: some CustomStringConvertible) {
      text += Printable(value.description).text
    }
  }

  private(set) var text: String

  /// On one line, with everything that could drive a terminal spelled as an escape.
  init(_ data: String) {
    text = data
    guard data.utf8.contains(where: { $0 < 0x20 || $0 >= 0x7F }) else { return }
    text = data.replacingScalars { scalar in
      switch scalar {
      case "\n": #"\n"#
      case "\r": #"\r"#
      case "\t": #"\t"#
      default: scalar.isDisruptive ? scalar.escape : nil
      }
    }
  }

  init(stringLiteral literal: StaticString) { text = literal.description }
  init(stringInterpolation: StringInterpolation) { text = stringInterpolation.text }

  init(joining parts: some Sequence<Printable>, separator: Printable = "") {
    text = parts.map(\.text).joined(separator: separator.text)
  }

  var isEmpty: Bool { text.isEmpty }
  var displayWidth: Int { text.displayWidth }

  func padded(to width: Int) -> Printable { self + .spaces(width - displayWidth) }

  static func spaces(_ count: Int) -> Printable { Printable(String.spaces(count)) }
  static func + (left: Printable, right: Printable) -> Printable { "\(left)\(right)" }
}

extension String {
  var printable: Printable { Printable(self) }

  /// How many of a terminal's cells it takes: two for East Asian characters and emoji.
  var displayWidth: Int {
    guard utf8.contains(where: { $0 >= 0x80 }) else { return utf8.count }
    return reduce(0) { $0 + ($1.unicodeScalars.contains(where: \.isWide) ? 2 : 1) }
  }

  func padded(to width: Int) -> String { self + Self.spaces(width - displayWidth) }

  static func spaces(_ count: Int) -> String { String(repeating: " ", count: Swift.max(count, 0)) }
}

extension Unicode.Scalar {
  fileprivate var isWide: Bool {
    switch value {
    case 0x1100...0x115F, 0x2E80...0xA4CF, 0xAC00...0xD7A3, 0xF900...0xFAFF: true
    case 0xFE0F, 0xFE30...0xFE6F, 0xFF00...0xFF60, 0xFFE0...0xFFE6, 0x20000...0x3FFFF: true
    default: properties.isEmojiPresentation
    }
  }
}

extension [String] {
  /// Lines of these pieces, with spaces between them. A piece is never broken.
  func wrapped(to width: Int) -> [String] {
    reduce(into: []) { lines, piece in
      if let last = lines.last, last.displayWidth + piece.displayWidth < width {
        lines[lines.count - 1] += " " + piece
      } else {
        lines.append(piece)
      }
    }
  }
}
