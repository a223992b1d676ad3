import CharacterGraphSupport

/// The dates that a text may mean, as ISO text: "March 4, 1970" is 1970-03-04, "1970" is 1970, and
/// "02/03/2005" is either of two.
struct DateSpelling {
  /// A `GLOB` for text that starts with an ISO date.
  static let isoPattern = "[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]*"

  private static let months = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
  ]
  private static let weekdays = [
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
  ]

  private(set) var readings: [String] = []
  /// Whether it has no digit, as "unknown" has none, and so says nothing of a date.
  let isWord: Bool

  /// Nil unless there is just one reading.
  var iso: String? { readings.count == 1 ? readings[0] : nil }
  /// Whether it names a day, and not only a year or a month.
  var isDay: Bool { readings.contains { $0.utf8.count >= 10 } }

  init(_ text: String) {
    isWord = !text.utf8.contains(where: \.isASCIIDigit)
    let shape = text.utf8.prefix(10).map { $0.isASCIIDigit ? UInt8(ascii: "0") : $0 }
    if shape.elementsEqual("0000-00-00".utf8) {
      readings = [text]
    } else if !isWord, text.utf8.count < 40 {
      readings = Self.readings(of: text.lowercased()).withoutRepeats()
    }
  }

  private static func readings(of text: String) -> [String] {
    var numbers: [Substring] = []
    var month: Int?
    for word in text.split(whereSeparator: " ,./-".contains) where word != "of" {
      let digits = word.prefix { ("0"..."9").contains($0) }
      func isStart(of name: String) -> Bool { word.count >= 3 && name.hasPrefix(word) }
      if !digits.isEmpty, ["", "st", "nd", "rd", "th"].contains(word.dropFirst(digits.count)) {
        numbers.append(digits)
      } else if month == nil, let index = months.firstIndex(where: isStart) {
        month = index + 1
      } else if !weekdays.contains(where: isStart) {
        return []
      }
    }
    // A year has four digits, and stands first or last. A minus sign would make it another.
    guard let place = numbers.firstIndex(where: { $0.count == 4 }), !text.hasPrefix("-"),
      place == 0 || place == numbers.count - 1
    else { return [] }
    let year = numbers.remove(at: place)
    let rest = (month.map { [$0] } ?? []) + numbers.map { $0.count <= 2 ? Int($0) ?? 0 : 0 }
    // A month and a day may be either way round, unless the month is named or the year leads.
    let orders = month == nil && place > 0 ? [rest, rest.reversed()] : [rest]
    return orders.filter {
      $0.count <= 2 && zip($0, [1...12, 1...31]).allSatisfy { $1.contains($0) }
    }
    .map { year + $0.map { "-" + String(100 + $0).dropFirst() }.joined() }
  }
}
