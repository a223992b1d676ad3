import CharacterGraphSupport

/// Adds up the facts of a list's pages. It is the one judge of whether any of the list is missing.
struct PageLedger: Sendable {
  /// The last page that was added, which says how to ask for the next.
  private(set) var latest: PageFacts?
  private var pagesRead = 0
  private var fingerprints: Set<Int> = []
  private var hasComplaint = false
  private var numbers: Set<Int> = []
  private(set) var pageCount: Int?
  private(set) var totalRecords: Int?
  /// The largest count, which may be one page's and so matters only if fewer records were read.
  private var count: Int?
  /// Nil until a page says whether there is a next, or a previous, one.
  private var hasLast: Bool?
  private var hasFirst: Bool?
  private var usesTokens = false
  private var hasPageWithoutToken = false

  mutating func add(_ page: PageFacts) {
    latest = page
    count = count.raised(to: page.count)
    usesTokens = usesTokens || page.hasToken == true
    hasPageWithoutToken = hasPageWithoutToken || page.hasNext == nil
    let numbersGiven = [page.number, page.pageCount, page.totalRecords, page.offset]
    let hasFacts =
      numbersGiven.contains { $0 != nil } || page.hasNext != nil || page.hasPrevious != nil
    guard hasFacts || page.isSuspect || usesTokens else { return }
    if page.fingerprint.map({ fingerprints.insert($0).inserted }) ?? true { pagesRead += 1 }
    hasComplaint = hasComplaint || page.isSuspect
    if let number = page.number { numbers.insert(number) }
    pageCount = pageCount.raised(to: page.pageCount)
    totalRecords = totalRecords.raised(to: page.totalRecords)
    // A page that links one way only is an end of the list.
    if let hasNext = page.hasNext ?? (page.hasPrevious == true ? false : nil) {
      hasLast = hasLast == true || !hasNext
    }
    if let hasPrevious = page.hasPrevious ?? page.offset.map({ $0 > 0 })
      ?? (page.hasNext == true ? false : nil)
    {
      hasFirst = hasFirst == true || !hasPrevious
    }
  }

  /// Notes that a download went on to the last page, which need not say that it is the last.
  mutating func noteEnd() { hasLast = true }

  /// - Parameter records: The distinct records that were read, so that a page given twice does
  ///   not make up for another.
  func summary(records: Int) -> ImportReport.Pages? {
    let missing = missing(records: records)
    guard pagesRead > 0 || missing != nil else { return nil }
    return .init(
      read: max(pagesRead, 1), totalPages: pageCount, totalRecords: totalRecords, missing: missing)
  }

  /// What the pages say exists and was not read, in words; nil if the list is whole.
  func missing(records: Int) -> String? {
    if let pageCount, pageCount > 0 {
      if !numbers.isEmpty {
        if let gaps = gaps(among: pageCount) { return "\(gaps) of \(pageCount)" }
      } else if pagesRead < pageCount {
        return "\(pageCount - pagesRead) of \(Wording.count(pageCount, "page"))"
      }
    }
    if let last = numbers.max(), let gaps = gaps(among: numbers.contains(0) ? last + 1 : last) {
      return gaps
    }
    if let lacking = Coverage.shortfall(of: records, against: totalRecords ?? count) {
      return lacking
    }
    if hasLast == false, !(usesTokens && hasPageWithoutToken) { return Coverage.nextPage }
    if hasFirst == false { return "the first page" }
    return hasComplaint ? "what a page's errors left out" : nil
  }

  /// "page 2", or "pages 2–4 and 7".
  private func gaps(among pageCount: Int) -> String? {
    var expected = numbers.contains(0) ? 0 : 1
    let end = expected + pageCount
    var gaps: [Range<Int>] = []
    for number in numbers.filter({ $0 < end }).sorted() + [end] {
      if number > expected { gaps.append(expected..<number) }
      expected = number + 1
    }
    guard let first = gaps.first else { return nil }
    let words = gaps.map {
      $0.count == 1 ? "\($0.lowerBound)" : "\($0.lowerBound)–\($0.upperBound - 1)"
    }
    return (gaps.count == 1 && first.count == 1 ? "page " : "pages ") + Wording.list(words)
  }
}
