import CharacterGraphSQLite
import CharacterGraphSupport

/// An attribute that holds dates. ISO dates compare rightly as text, and so need nothing from here.
/// Any other spelling is read if it is plain, and refused if it is not.
struct DateField {
  /// So many values say whether an attribute that is sorted by holds dates.
  private static let valuesSampled = 50

  let name: String
  let field: StoredField
  let reader: FieldReader

  private var iso: String { "\(FieldFunction.isoDate.rawValue)(\(field.raw))" }

  /// Nil if the comparison is not with a date, or if text will do.
  func condition(_ comparison: FieldComparison) throws -> SQLText? {
    guard comparison.test != .contains, let typed = comparison.value.string,
      case let operand = DateSpelling(typed), operand.isDay
    else { return nil }
    let isOrdering = comparison.test.isOrdering
    guard let date = operand.iso else {
      if isOrdering { throw refusal(of: typed, operand) }
      return nil
    }
    let hasOthers = try forEachOtherSpelling { text, spelling in
      let isUnclear =
        isOrdering
        ? !spelling.isWord && spelling.iso.map { !spelling.isDay && date.hasPrefix($0) } ?? true
        : spelling.iso == nil && spelling.readings.contains(date)
      if isUnclear { throw refusal(of: text, spelling, beside: typed) }
    }
    guard hasOthers || date != typed else { return nil }
    try FieldFunction.isoDate.define(in: reader.connection)
    if isOrdering { return "\(sql: iso) \(sql: comparison.test.rawValue) \(.text(date))" }
    let isEqual: SQLText = "\(try field.condition(.equals(typed))) OR \(sql: iso) = \(.text(date))"
    return comparison.test == .equal ? isEqual : "(\(isEqual)) IS NOT 1"
  }

  /// What to sort by. Nil if it does not hold dates, or if text will do.
  func order() throws -> String? {
    var (count, days) = (0, 0)
    try reader.forEachValue(of: field, where: "\(sql: field.value) IS NOT NULL", limit: Self.valuesSampled) {
      let spelling = DateSpelling($0)
      count += spelling.isWord ? 0 : 1
      days += spelling.isDay ? 1 : 0
    }
    guard days > 0, 2 * days >= count,
      try forEachOtherSpelling({ if $1.readings.count > 1 { throw refusal(of: $0, $1) } })
    else { return nil }
    try FieldFunction.isoDate.define(in: reader.connection)
    return iso
  }

  /// Returns whether there were any.
  private func forEachOtherSpelling(_ body: (String, DateSpelling) throws -> Void) throws -> Bool {
    var hasAny = false
    try reader.forEachValue(
      of: field,
      where: """
        \(sql: field.value) < \(sql: StoredField.list)
        AND \(sql: field.value) NOT GLOB '\(sql: DateSpelling.isoPattern)'
        """
    ) { text in
      hasAny = true
      try body(text, DateSpelling(text))
    }
    return hasAny
  }

  private func refusal(of text: String, _ spelling: DateSpelling, beside other: String? = nil)
    -> GraphError
  {
    let doubt =
      spelling.readings.count > 1
      ? "may be \(Wording.list(spelling.readings, "or"))"
      : "cannot be placed before or after \(Wording.clipped(other ?? ""))"
    return GraphError(
      .invalidArgument, "the date \(Wording.quoted(text)) for \(Wording.quoted(name)) \(doubt)",
      advice: "Write dates as year-month-day, as in 1970-03-04.")
  }
}
