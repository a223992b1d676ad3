import StreamingJSON

/// What one envelope says about its place in a longer list.
struct PageFacts: Sendable, Equatable {
  private enum Fact {
    case number, pageCount, total, count, offset, next, token, previous, group
  }

  private static let facts: [String: Fact] = [
    "currentpage": .number, "page": .number, "pagenumber": .number,
    "totalpages": .pageCount, "pages": .pageCount, "pagecount": .pageCount, "lastpage": .pageCount,
    "total": .total, "totalcount": .total, "totalrecords": .total, "totalresults": .total,
    "totalitems": .total, "count": .count, "offset": .offset,
    "lastvisiblepage": .pageCount, "nextpage": .next, "nextpageurl": .next,
    "prevpageurl": .previous, "links": .group, "items": .group,
    "next": .next, "hasnextpage": .next, "hasmore": .next, "hasnext": .next,
    "nextpagetoken": .token, "nexttoken": .token, "nextcursor": .token, "nextoffset": .token,
    "nexturl": .token, "nextlink": .token, "@odata.nextlink": .token, "continuationtoken": .token,
    "@odata.count": .total, "metadata": .group, "responsemetadata": .group,
    "prev": .previous, "previous": .previous, "haspreviouspage": .previous,
    "pagination": .group, "info": .group, "pageinfo": .group, "meta": .group, "paging": .group,
  ]

  private(set) var number: Int?
  private(set) var pageCount: Int?
  private(set) var offset: Int?
  private(set) var hasPrevious: Bool?
  /// Whether it has a token for the next page, which the last page of such a list leaves out.
  private(set) var hasToken: Bool?
  /// A hash of the first record, which tells a page that is given twice. Nil if there is none.
  var fingerprint: Int?
  private var total: Int?
  private var count: Int?
  private var saysNext: Bool?
  private var errors: String?
  /// A status such as `"success": false`. Beside records it may be a field like any other.
  private var failure: String?
  private var hasMessage = false

  var hasNext: Bool? { saysNext ?? hasToken }

  /// What the server said went wrong, if it gave no records.
  var error: String? { fingerprint == nil ? errors ?? failure : nil }

  /// Whether records may have been left out. A message in their place is often an error's.
  var isSuspect: Bool { errors != nil || (hasMessage && fingerprint == nil) }

  /// Beside `next`, `count` is the length of the whole list; elsewhere it may be the page's.
  var totalRecords: Int? { total ?? (saysNext != nil ? count : nil) }

  static func concerns(_ looseKey: String) -> Bool { facts[looseKey] != nil && looseKey != "items" }

  mutating func read(key: String, _ value: JSONNode) {
    readTrouble(key: key, value)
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
    case .next: saysNext = isPresent
    case .token: hasToken = isPresent && integer != 0
    case .previous: hasPrevious = isPresent
    }
  }

  private mutating func readTrouble(key: String, _ value: JSONNode) {
    var text: String { Wording.clipped(value.source.string, to: 200) }
    var word: String { value.string?.loose ?? (value.isLeaf ? value.minified : text) }
    var isFine: Bool { ["null", "false", "0", "[]", "{}", "", "ok", "success"].contains(word) }
    switch key.loose {
    case _ where Vocabulary.errorKeys.contains(key):
      if !isFine { errors = text }
    case "message", "detail":
      hasMessage = hasMessage || !isFine
    case "success", "ok":
      if value.kind == .false { failure = "\(key) is false" }
    case "status", "statuscode", "code":
      if value.isErrorCode || ["error", "fail", "failed", "failure"].contains(word) {
        failure = "\(key) is \(text)"
      }
    default:
      break
    }
  }
}

extension JSONNode {
  /// Whether it is one of HTTP's statuses for an error.
  var isErrorCode: Bool { (400..<600).contains(integer ?? 0) }
}
