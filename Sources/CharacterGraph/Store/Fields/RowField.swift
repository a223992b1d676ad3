import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

/// Something of a node or a link that can be tested, sorted by and shown, as SQL over its row.
protocol RowField {
  /// The value to sort by.
  var order: String { get }
  /// Whether it may hold both numbers and text, of which the numbers always come first.
  var mixesTypes: Bool { get }
  /// The value as JSON text.
  var json: String { get }

  /// True of the rows that pass.
  func condition(_ comparison: FieldComparison) throws -> SQLText
}

/// What a field is compared with.
struct Operand {
  let text: String
  /// The number that it is, or that its text spells.
  let number: SQLValue?
  let isText: Bool

  var bound: SQLValue { isText ? .text(text) : number ?? .null }

  /// Nil for null.
  init?(_ value: JSONValue, asText: Bool) throws {
    if value == .null { return nil }
    guard value.array == nil, value.object == nil else {
      throw GraphError(.invalidArgument, "a field is compared with a number, text or a Boolean")
    }
    text = value.string ?? value.json
    let spelled = JSONNumber.spelled(text)
    let integer = spelled?.exactly(Int64.self)
    number = integer.map(SQLValue.integer) ?? spelled?.double.map(SQLValue.double)
    // Digits past an integer's range, as in a serial number, would be rounded.
    let isRounded = integer == nil && text.utf8.allSatisfy(\.isASCIIDigit)
    // No JSON number is written in groups, so "1,358" can only come as text.
    let isNumber = value.number != nil || text.contains(",")
    isText = asText || !isNumber || number == nil || isRounded
  }

  /// True where `text`, which is SQL, has this in it, whatever the case.
  func isPart(of text: String) -> SQLText {
    "instr(\(sql: FieldFunction.folded.rawValue)(\(sql: text)), \(.text(self.text.folded))) > 0"
  }
}

/// What fields need that SQL lacks. None is used in an index, so that other programs can go on
/// reading and writing the file.
enum FieldFunction: String {
  /// Text with the case taken out. SQLite's `lower` knows only ASCII.
  case folded
  /// A field as `{"v": value}`, given attributes and its name. A JSON path matches keys only as
  /// they are spelled, and cannot hold a quote.
  case wrapped = "wrapped_field"
  /// A date that is plain, as ISO text.
  case isoDate = "iso_date"

  func define(in connection: Connection) throws {
    try connection.define(rawValue, arguments: self == .wrapped ? 2 : 1) { arguments in
      guard let first = arguments[0] else { return nil }
      switch self {
      case .folded: return first.string.folded
      case .isoDate: return DateSpelling(first.string).iso
      case .wrapped:
        return try? StoredFields.read(first) { object in
          object.field(arguments[1]?.string ?? "").map { "{\"v\":\($0.source.string)}" }
        }
      }
    }
  }
}
