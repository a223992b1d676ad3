/// Counts the pages of a download, and says what of the list they leave out.
struct PageTally {
  /// The paging parameters of the address that the user gave.
  let start: PageQuery
  private(set) var pages = 0
  private(set) var records = 0
  /// How many of the latest pages in a row have no records.
  private(set) var emptyPages = 0
  /// Where the records are in a page.
  private(set) var paths: [String]?
  private var ledger = PageLedger()
  private var fingerprints: Set<Int> = []
  private var idFingerprints: Set<Int> = []
  private var largestPage = 0
  /// The lowest number that a page can have, where the pages show it.
  private var firstNumber: Int?

  init(start: PageQuery) { self.start = start }

  mutating func add(_ page: Page) {
    let facts = page.facts
    if pages == 0, facts.hasPrevious == false { firstNumber = facts.number ?? start.value(.number) }
    if facts.number ?? start.value(.number) == 0 { firstNumber = 0 }
    pages += 1
    emptyPages = page.count == 0 ? emptyPages + 1 : 0
    ledger.add(facts)
    guard page.count > 0 else { return }
    // Pages that count from 0 have none whose number is their count.
    if let count = facts.pageCount, facts.number ?? pages == count {
      firstNumber = firstNumber ?? 1
    }
    records += page.count
    largestPage = max(largestPage, page.count)
    paths = page.scan.paths
    fingerprints.insert(page.scan.fingerprint)
    idFingerprints.insert(page.scan.idFingerprint)
  }

  /// - Parameter evenIfChanged: Whether the same ids are enough, in any order and with any fields.
  func repeats(_ page: Page, evenIfChanged: Bool) -> Bool {
    fingerprints.contains(page.scan.fingerprint)
      || (evenIfChanged && idFingerprints.contains(page.scan.idFingerprint))
  }

  /// What the totals say about more pages after the latest. Nil if there are none.
  func expectsMore(after page: Page, number: Int?, offset: Int?) -> Bool? {
    let skipped = start.value(.number).map { max($0 - (firstNumber ?? 1), 0) } ?? 0
    let pagesBefore = start.isPastTheStart ? number.map { $0 - (firstNumber ?? 1) } : nil
    if let count = page.facts.pageCount { return (pagesBefore ?? pages - 1) + 1 < count }
    // A count that is no more than the page's own says nothing about the list.
    let count = page.facts.count.flatMap {
      $0 > max(page.count, page.facts.pageSize ?? 0) ? $0 : nil
    }
    guard let total = page.facts.totalRecords ?? count else { return nil }
    guard start.isPastTheStart else { return records < total }
    return (offset.map { $0 + page.count } ?? skipped * largestPage + records) < total
  }

  /// Whether the address starts at page 1, and nothing has shown that to be the first.
  var mayHavePageZero: Bool {
    start.value(.number) == 1 && firstNumber == nil && ledger.totalRecords == nil && records > 0
  }

  /// - Parameter missing: Why the download may not have reached the end of the list.
  func coverage(missing: String?) -> Coverage {
    var ledger = ledger
    ledger.noteEnd()
    // Some servers count records from 1, which their total then shows.
    let startsAtOne = start.value(.offset) == 1 && records >= ledger.totalRecords ?? .max
    let isLate = start.isPastTheStart && !startsAtOne
    return Coverage(
      pages: pages, records: records, totalPages: ledger.pageCount,
      totalRecords: ledger.totalRecords,
      missing: ledger.missing(records: records) ?? (isLate ? "the first page" : missing))
  }
}
