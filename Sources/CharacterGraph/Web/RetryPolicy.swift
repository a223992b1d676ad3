import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Whether a request is worth another try, and after how long.
struct RetryPolicy {
  private let longestWait: Duration

  init(_ options: FetchOptions) { longestWait = options.maxRetryWait }

  /// - Parameter tolerated: Statuses that the caller expects, and so are no passing fault.
  func retries(_ response: WebResponse, tolerating tolerated: Set<Int>) -> Bool {
    let status = response.status
    // A 403 that says when to come back is a rate limit.
    if status == 403, Self.askedWait(response) != nil { return true }
    return !tolerated.contains(status) && ([408, 429].contains(status) || status / 100 == 5)
  }

  /// - Parameter response: Nil if the connection was dropped.
  func wait(afterTry number: Int, _ response: WebResponse?) -> Duration {
    if let asked = response.flatMap(Self.askedWait) { return asked }
    // Rate limits are mostly counted by the minute, so those waits grow faster.
    let (first, factor) = response?.status == 429 ? (1000, 3) : (500, 2)
    let wait = (1..<min(number, 20)).reduce(Duration.milliseconds(first)) { wait, _ in wait * factor
    }
    return min(wait, longestWait)
  }

  /// `Retry-After` is a number of seconds or a date. A quota that is used up says when it is reset.
  private static func askedWait(_ response: WebResponse) -> Duration? {
    func header(_ name: String) -> String? {
      (response.headers[name] ?? response.headers["x-" + name])?.trimmed
    }
    let isUsedUp = header("ratelimit-remaining") == "0"
    guard let text = header("retry-after") ?? (isUsedUp ? header("ratelimit-reset") : nil) else {
      return nil
    }
    // The server's own time is the better start, since our clock may differ from it.
    let now = header("date").flatMap(seconds) ?? Date().timeIntervalSince1970
    guard let time = Double(text) ?? seconds(ofDate: text), !time.isNaN else { return nil }
    // No wait is as long as the time since 1970.
    return .seconds(min(max(time > 5e8 ? time - now : time, 0), 1e9))
  }

  /// The seconds since 1970 of "Sun, 06 Nov 1994 08:49:37 GMT". FoundationEssentials reads only
  /// ISO 8601, so the words are put in that order.
  private static func seconds(ofDate text: String) -> Double? {
    let months = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(separator: " ")
    let words = text.split(separator: " ")
    guard words.count == 6, let month = months.firstIndex(of: words[2]) else { return nil }
    let day = "\(words[3])-\(String(101 + month).dropFirst())-\(words[1])"
    return try? Date("\(day)T\(words[4])Z", strategy: .iso8601).timeIntervalSince1970
  }
}
