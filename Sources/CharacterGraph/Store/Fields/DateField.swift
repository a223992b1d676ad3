import CharacterGraphSQLite
import CharacterGraphSupport

/// An attribute that holds dates. ISO dates compare rightly as text, and so need nothing from here.
/// Any other spelling is read if it is plain, and refused if it is not.
struct DateField {
  /// So many values say whether an attribute holds dates.
  private static let valuesSampled = 50

  let name: String
  let field: StoredField
  /// The same attribute in the reader's table, where its spellings are looked at.
  let stored: StoredField
  let reader: FieldReader

  private var iso: String { "\(FieldFunction.isoDate.rawValue)(\(field.raw))" }

  /// Nil if the comparison is not with a date, or if text will do.
  func condition(_ comparison: FieldComparison) throws -> SQLText? {
    if comparison.test.isOrdering, let year = comparison.value.number?.int,
      (1000...9999).contains(year)
    {
      guard try readsDates() else { return nil }
      return """
        \(try field.condition(comparison))
        OR CAST(substr(\(sql: iso), 1, 4) AS INTEGER) \(sql: comparison.test.rawValue) \(.int(year))
        """
    }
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
    return comparison.test == .equals ? isEqual : "(\(isEqual)) IS NOT 1"
  }

  /// What to sort by. Nil if it does not hold dates, or if text will do.
  func order() throws -> String? {
    try readsDates(unlessAllAreISO: true) ? iso : nil
  }

  /// Whether it holds dates, which `iso` is then ready to read. Throws if one is doubtful.
  private func readsDates(unlessAllAreISO: Bool = false) throws -> Bool {
    var (count, days) = (0, 0)
    try reader.forEachValue(
      of: stored, where: "\(sql: stored.value) IS NOT NULL", limit: Self.valuesSampled
    ) {
      let spelling = DateSpelling($0)
      count += spelling.isWord || spelling.iso != nil && !spelling.isDay ? 0 : 1
      days += spelling.isDay ? 1 : 0
    }
    guard days > 0, 2 * days >= count else { return false }
    let hasOthers = try forEachOtherSpelling {
      if $1.readings.count > 1 { throw refusal(of: $0, $1) }
    }
    guard hasOthers || !unlessAllAreISO else { return false }
    try FieldFunction.isoDate.define(in: reader.connection)
    return true
  }

  /// Returns whether there were any.
  private func forEachOtherSpelling(_ body: (String, DateSpelling) throws -> Void) throws -> Bool {
    var hasAny = false
    try reader.forEachValue(
      of: stored,
      where: """
        \(sql: stored.value) < \(sql: StoredField.list)
        AND \(sql: stored.value) NOT GLOB '\(sql: DateSpelling.isoPattern)'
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
