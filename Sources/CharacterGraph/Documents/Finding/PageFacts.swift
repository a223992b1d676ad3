import StreamingJSON

/// What one envelope says about its place in a longer list.
struct PageFacts: Sendable, Equatable {
  private enum Fact {
    case number, pageCount, total, count, offset, next, previous, group
  }

  private static let facts: [String: Fact] = [
    "currentpage": .number, "page": .number, "pagenumber": .number,
    "totalpages": .pageCount, "pages": .pageCount, "pagecount": .pageCount, "lastpage": .pageCount,
    "total": .total, "totalcount": .total, "totalrecords": .total, "totalresults": .total,
    "totalitems": .total, "count": .count, "offset": .offset,
    "next": .next, "hasnextpage": .next, "hasmore": .next,
    "prev": .previous, "previous": .previous, "haspreviouspage": .previous,
    "pagination": .group, "info": .group, "pageinfo": .group, "meta": .group, "paging": .group,
  ]

  private(set) var number: Int?
  private(set) var pageCount: Int?
  private(set) var offset: Int?
  private(set) var hasNext: Bool?
  private(set) var hasPrevious: Bool?
  private var total: Int?
  private var count: Int?

  /// Beside `next`, `count` is the length of the whole list; elsewhere it may be the page's.
  var totalRecords: Int? { total ?? (hasNext != nil ? count : nil) }

  static func concerns(_ looseKey: String) -> Bool { facts[looseKey] != nil }

  mutating func read(key: String, _ value: JSONNode) {
    guard let fact = Self.facts[key.loose] else { return }
    let integer = value.integer.flatMap { (0..<1 << 30).contains($0) ? $0 : nil }
    let isPresent = !value.isNull && value.kind != .false && value.string?.isEmpty != true
    switch value.isObject && fact == .number ? .group : fact {
    case .group:
      for member in value.members { read(key: member.key.string ?? "", member.value) }
    case .number: number = integer
    case .pageCount: pageCount = integer
    case .total: total = integer
    case .count: count = integer
    case .offset: offset = integer
    case .next: hasNext = isPresent
    case .previous: hasPrevious = isPresent
    }
  }
}

/// Adds up the page facts of a whole import, to tell whether any of the list is missing.
struct PageLedger: Sendable {
  private var pagesRead = 0
  private var numbers: Set<Int> = []
  private var pageCount: Int?
  private var totalRecords: Int?
  /// Nil until a page says whether there is a next, or a previous, one.
  private var hasLast: Bool?
  private var hasFirst: Bool?

  mutating func add(_ page: PageFacts) {
    guard page.pageCount ?? page.totalRecords ?? page.offset != nil || page.hasNext != nil
    else { return }
    pagesRead += 1
    if let number = page.number { numbers.insert(number) }
    pageCount = [pageCount, page.pageCount].compactMap(\.self).max()
    totalRecords = [totalRecords, page.totalRecords].compactMap(\.self).max()
    if let hasNext = page.hasNext { hasLast = hasLast == true || !hasNext }
    if let hasPrevious = page.hasPrevious ?? page.offset.map({ $0 > 0 }) {
      hasFirst = hasFirst == true || !hasPrevious
    }
  }

  /// - Parameter records: The distinct records that were read, so that a page given twice does
  ///   not make up for another.
  func summary(records: Int) -> ImportReport.Pages? {
    guard pagesRead > 0 else { return nil }
    return .init(
      read: pagesRead, totalPages: pageCount, totalRecords: totalRecords,
      missing: missing(records: records))
  }

  private func missing(records: Int) -> String? {
    if let pageCount, pageCount > 0 {
      if !numbers.isEmpty {
        if let gaps = gaps(among: pageCount) { return "\(gaps) of \(pageCount)" }
      } else if pagesRead < pageCount {
        return "\(pageCount - pagesRead) of \(Wording.count(pageCount, "page"))"
      }
    }
    if let totalRecords, records < totalRecords {
      return
        "\(Wording.grouped(totalRecords - records)) of \(Wording.count(totalRecords, "record"))"
    }
    if hasLast == false { return "the next page" }
    if hasFirst == false { return "the first page" }
    return nil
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
