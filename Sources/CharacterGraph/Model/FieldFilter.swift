import CharacterGraphSupport
import StreamingJSON

/// A test of one field of a node or a link.
///
///     FieldFilter("age", .atLeast(18))
///     FieldFilter("home.city", .equals("Oslo"))
///
/// A node's field is `id`, `name`, `avatar`, `kind`, `studios`, a relation, or the dotted path of an
/// attribute. A leading dot always means an attribute. A link has only attributes.
public struct FieldFilter: Sendable, Hashable {
  /// The name of the field.
  package let field: String
  /// What it must be.
  package let comparison: FieldComparison

  /// A filter that the field passes if the comparison holds.
  public init(_ field: String, _ comparison: FieldComparison) {
    self.field = field
    self.comparison = comparison
  }

  /// Reads `KEY OP VALUE`, where OP is `=`, `!=`, `<`, `<=`, `>`, `>=` or `~`. A VALUE that spells a
  /// JSON number, string or null is that, and any other is text.
  ///
  /// Throws `.invalidArgument` if the text has another form.
  package init(parsing text: String) throws {
    let signs = "=!<>".unicodeScalars
    let field = text.unicodeScalars.prefix { !signs.contains($0) && $0 != "~" }
    let rest = text.unicodeScalars.dropFirst(field.count)
    let sign = rest.first == "~" ? "~" : String(rest.prefix(while: signs.contains))
    let value = String(rest.dropFirst(sign.utf8.count)).trimmed
    guard !String(field).trimmed.isEmpty, !value.isEmpty,
      let test = FieldComparison.Test(rawValue: sign == "==" ? "=" : sign)
    else {
      throw GraphError(
        .invalidArgument, "\(Wording.quoted(text)) is not a filter",
        advice: "Write a key, one of = != < <= > >= ~, and a value, as in 'age>=18'.")
    }
    let operand = Self.value(typed: value)
    self.init(
      String(field).trimmed,
      test == .contains ? .contains(operand.string ?? value) : .init(test: test, value: operand))
  }

  /// Whether it asks for the numbers on one side of another.
  package var ordersNumbers: Bool { comparison.test.isOrdering && comparison.value.number != nil }

  /// As it is written in Swift.
  var literal: String {
    let value = comparison.value.string?.debugDescription ?? comparison.value.json
    return "FieldFilter(\(field.debugDescription), .\(comparison.test)(\(value)))"
  }

  private static func value(typed text: String) -> JSONValue {
    if text == "null" { return .null }
    if let number = JSONNumber(text) { return .number(number) }
    let document = try? text.withBytes { try JSONDocument.parse($0, syntax: .strict) }
    return .string(document?.withFirst(\.string) ?? text)
  }
}

/// What a field is compared with, and how.
///
/// Numbers are compared as numbers, also those stored as text, dates as dates, and other text byte
/// for byte. So text such as "172cm" is neither above a number nor below it.
public struct FieldComparison: Sendable, Hashable {
  enum Test: String {
    case equals = "="
    case notEquals = "!="
    case lessThan = "<"
    case atMost = "<="
    case greaterThan = ">"
    case atLeast = ">="
    case contains = "~"

    var isOrdering: Bool { ![.equals, .notEquals, .contains].contains(self) }
  }

  let test: Test
  let value: JSONValue

  /// The field is this value, or is a list that holds it.
  public static func equals(_ value: some FieldValue) -> Self { Self(.equals, value) }
  /// All that `equals` leaves out, and so also the nodes without the field.
  public static func notEquals(_ value: some FieldValue) -> Self { Self(.notEquals, value) }
  /// The field is below this value.
  public static func lessThan(_ value: some FieldValue) -> Self { Self(.lessThan, value) }
  /// The field is at most this value.
  public static func atMost(_ value: some FieldValue) -> Self { Self(.atMost, value) }
  /// The field is above this value.
  public static func greaterThan(_ value: some FieldValue) -> Self { Self(.greaterThan, value) }
  /// The field is at least this value.
  public static func atLeast(_ value: some FieldValue) -> Self { Self(.atLeast, value) }
  /// The field, or an item of it, has this text in it, whatever the case.
  public static func contains(_ text: String) -> Self { Self(.contains, text) }

  /// The field is absent or null.
  public static let isMissing = Self(test: .equals, value: .null)
  /// The field has a value.
  public static let isPresent = Self(test: .notEquals, value: .null)
}

extension FieldComparison {
  private init(_ test: Test, _ value: some FieldValue) {
    self.init(test: test, value: value.fieldValue)
  }
}

/// A value that a field can be compared with, or that SQL can be given.
public protocol FieldValue: Sendable {
  /// A number, a string, a Boolean or null.
  var fieldValue: JSONValue { get }
}

extension FieldValue where Self: RawRepresentable, RawValue: FieldValue {
  public var fieldValue: JSONValue { rawValue.fieldValue }
}

extension String: FieldValue { public var fieldValue: JSONValue { .string(self) } }
extension Bool: FieldValue { public var fieldValue: JSONValue { .bool(self) } }
extension Int: FieldValue { public var fieldValue: JSONValue { .number(JSONNumber(self)) } }
extension Int64: FieldValue { public var fieldValue: JSONValue { .number(JSONNumber(self)) } }
extension Double: FieldValue { public var fieldValue: JSONValue { JSONValue(floatLiteral: self) } }
extension JSONValue: FieldValue { public var fieldValue: JSONValue { self } }

extension CharacterID: FieldValue {
  public var fieldValue: JSONValue { integer?.fieldValue ?? .string(description) }
}
