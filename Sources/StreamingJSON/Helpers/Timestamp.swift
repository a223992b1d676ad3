import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The text of RFC 3339, the profile of ISO 8601 that JSON uses.
///
/// Foundation reads and writes the day and the time. The fraction is done here, since whether
/// Foundation takes one depends on the system, and it writes only milliseconds.
enum Timestamp {
  /// The Gregorian calendar repeats every 400 years. Foundation's is Julian before 1582, so it is
  /// only asked about the cycle that starts in 2000.
  private static let cycle = 146_097.0 * 86_400
  private static let year2000 = Date(timeIntervalSince1970: 946_684_800)

  static func parse(_ text: String) -> Date? {
    let text = text.uppercased()
    var rest = text.dropFirst(19)
    var fraction = "0"
    if [".", ","].contains(rest.first) {
      fraction = String(rest.dropFirst().prefix(while: \.isNumber))
      rest = rest.dropFirst(1 + fraction.count)
    }
    guard text.prefix(4).isASCIIDigits, let year = Int(text.prefix(4)), fraction.isASCIIDigits,
      let part = Double("0." + fraction), let offset = offset(ofZone: rest)
    else { return nil }

    let clock = text.prefix(19).dropFirst(4).replacing(" ", with: "T")
    let isLeapSecond = clock.hasSuffix("60")
    let plain = "\(2000 + year % 400)\(isLeapSecond ? clock.dropLast(2) + "59" : clock)Z"
    // Foundation takes February 30 for a day in March.
    guard let date = try? Date(plain, strategy: .iso8601), date.ISO8601Format() == plain else {
      return nil
    }
    return date + (Double(year / 400 - 5) * cycle + (isLeapSecond ? 1 : 0) - offset) + part
  }

  /// Nil outside the years 0000 to 9999.
  static func format(_ date: Date) -> String? {
    let whole = Date(
      timeIntervalSinceReferenceDate: date.timeIntervalSinceReferenceDate.rounded(.down))
    let cycles = (whole.timeIntervalSince(year2000) / cycle).rounded(.down)
    guard (-5..<20).contains(cycles) else { return nil }
    let plain = (whole - cycles * cycle).ISO8601Format()
    guard let year = Int(plain.prefix(4)) else { return nil }
    let start = padded(year + Int(cycles) * 400, to: 4) + plain.dropFirst(4).dropLast()

    let fraction = date.timeIntervalSince(whole)
    var text = start + "Z"
    for (width, scale) in [(3, 1e3), (6, 1e6), (9, 1e9)] where parse(text) != date {
      text = "\(start).\(padded(Int(min((fraction * scale).rounded(), scale - 1)), to: width))Z"
    }
    return text
  }

  /// The seconds of `Z`, `+01`, `+0100` or `+01:00`.
  private static func offset(ofZone zone: Substring) -> Double? {
    if zone == "Z" { return 0 }
    let hours = zone.dropFirst().prefix(2)
    let minutes = zone.count == 3 ? "00" : zone.dropFirst(3).trimmingPrefix(":")
    guard let sign = ["+": 60, "-": -60][zone.prefix(1)], minutes.count == 2,
      (hours + minutes).isASCIIDigits, let hours = Int(hours), let minutes = Int(minutes),
      hours < 24, minutes < 60
    else { return nil }
    return Double(sign * (hours * 60 + minutes))
  }

  private static func padded(_ number: Int, to width: Int) -> String {
    let digits = String(number)
    return String(repeating: "0", count: max(width - digits.count, 0)) + digits
  }
}
