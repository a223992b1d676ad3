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
    "lastvisiblepage": .pageCount, "nextpage": .next, "nextpageurl": .next,
    "prevpageurl": .previous, "links": .group, "items": .group,
    "next": .next, "hasnextpage": .next, "hasmore": .next,
    "prev": .previous, "previous": .previous, "haspreviouspage": .previous,
    "pagination": .group, "info": .group, "pageinfo": .group, "meta": .group, "paging": .group,
  ]

  private(set) var number: Int?
  private(set) var pageCount: Int?
  private(set) var offset: Int?
  private(set) var hasNext: Bool?
  private(set) var hasPrevious: Bool?
  /// What the server said went wrong, if anything.
  private(set) var complaint: String?
  /// A hash of the first record, which tells a page that is given twice. Nil if there is none.
  var fingerprint: Int?
  private var total: Int?
  private var count: Int?

  /// Beside `next`, `count` is the length of the whole list; elsewhere it may be the page's.
  var totalRecords: Int? { total ?? (hasNext != nil ? count : nil) }

  static func concerns(_ looseKey: String) -> Bool { facts[looseKey] != nil && looseKey != "items" }

  mutating func read(key: String, _ value: JSONNode) {
    let isFine = ["null", "false", "0", "[]", "{}", "\"\"", "\"OK\"", "\"ok\""]
    if Vocabulary.errorKeys.contains(key), !isFine.contains(value.isLeaf ? value.minified : "") {
      complaint = Wording.clipped(value.source.string, to: 200)
    }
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
