/// What a key beside a list says about paging, judged by its words.
///
/// A key counts only if each of its words is a paging word, a filler, or a name for the records.
enum PagingKey: Equatable {
  /// `page`, `currentPage`.
  case pageNumber
  /// `number` or `current`, which is a page's number only beside a count of pages.
  case bareNumber
  /// `totalPages`, `pageCount`.
  case pageCount
  /// `limit`, `perPage`.
  case pageSize
  /// `totalCount`, `available`: the length of the whole list.
  case total
  /// `count`, `numberOfItems`: the length of the page or of the whole list.
  case count
  /// `offset`, `skip`.
  case offset
  /// `hasMore`, `hasNextPage`.
  case more
  /// `truncated`, `incompleteResults`, whose false does not say that the list ends here.
  case cut
  /// `isLast` or `last`: a yes or a no, or the last page's number.
  case last
  /// `lastPage`: the same, but its number needs no other beside it.
  case lastPage
  /// `isFirst`.
  case first
  /// `next`, `nextPage`: a link, a number or a token.
  case next
  /// `nextPageToken`, `nextLink`, which a last page may leave out.
  case nextToken
  /// `nextCursor`, which a last page may leave out.
  case nextCursor
  /// `nextOffset`.
  case nextOffset
  /// `cursor`, `endCursor`, `after`. Last pages have one too, so it is a way on but no sign of more.
  case cursor
  /// `previous`, `hasPreviousPage`.
  case previous
  /// `pagination`, `meta`: an object with more such keys.
  case group

  private struct Words: OptionSet {
    let rawValue: UInt32

    static let page = Words(rawValue: 1 << 0)
    static let pages = Words(rawValue: 1 << 1)
    static let total = Words(rawValue: 1 << 2)
    static let count = Words(rawValue: 1 << 3)
    static let number = Words(rawValue: 1 << 4)
    static let size = Words(rawValue: 1 << 5)
    static let limit = Words(rawValue: 1 << 6)
    static let current = Words(rawValue: 1 << 7)
    static let offset = Words(rawValue: 1 << 8)
    static let has = Words(rawValue: 1 << 9)
    static let more = Words(rawValue: 1 << 10)
    static let cut = Words(rawValue: 1 << 11)
    static let first = Words(rawValue: 1 << 12)
    static let last = Words(rawValue: 1 << 13)
    static let next = Words(rawValue: 1 << 14)
    static let previous = Words(rawValue: 1 << 15)
    static let link = Words(rawValue: 1 << 16)
    static let token = Words(rawValue: 1 << 17)
    static let cursor = Words(rawValue: 1 << 18)
    static let group = Words(rawValue: 1 << 19)
    static let records = Words(rawValue: 1 << 20)
  }

  private static let lexicon = Lexicon<Words>([
    (.page, "page"), (.pages, "pages"), ([.page, .number], "pageno pageindex"),
    ([.last, .page], "maxpage maxpages"),
    (.total, "total available found"), (.count, "count returned"), (.number, "number num nb"),
    (.size, "size"), (.limit, "limit per"), (.current, "current"), (.offset, "offset skip startat"),
    (.has, "has have"), (.more, "more"), (.cut, "truncated incomplete partial"),
    (.first, "first"), (.last, "last final"), (.next, "next"), (.previous, "previous prev"),
    (.link, "link url uri href"), (.token, "token marker"),
    (.cursor, "cursor endcursor after startingafter"),
    ([.next, .token], "continue continuation"),
    (.group, "pagination paginator paging pager info meta metadata links summary hydraview"),
    (.records, "result results item items record records character characters data list"),
    (.records, "element elements entry entries row rows hit hits match matches object objects"),
    ([], "of is the all overall estimated visible response odata hydra"),
  ])

  /// - Parameter listKeys: The keys of the list itself, which also name its records.
  init?(_ key: String, listKeys: [String] = []) {
    let names = listKeys.flatMap(Self.forms).map { (word: $0, meaning: Words.records) }
    guard let words = Self.lexicon.meaning(of: key, knowing: names),
      let meaning = Self.direction(words) ?? Self.quantity(words) ?? Self.container(words)
    else { return nil }
    self = meaning
  }

  /// `heroes` also names its records in `heroCount`, and `friendsConnection` in `totalFriends`.
  private static func forms(of listKey: String) -> [String] {
    let name = listKey.hasSuffix("Connection") ? String(listKey.dropLast(10)) : listKey
    guard name.hasSuffix("s") else { return [name, name + "s"] }
    let endings = [("s", ""), ("es", ""), ("ies", "y")].filter { name.hasSuffix($0.0) }
    return [name] + endings.map { name.dropLast($0.0.count) + $0.1 }
  }

  /// The keys that point on or back, or say that the list ends.
  private static func direction(_ all: Words) -> PagingKey? {
    let words = all.subtracting([.page, .pages, .records, .has])
    let pointers: Words = [.link, .token, .cursor, .offset, .number, .group]
    switch words {
    case .more, [.more, .total], [.more, .link]: return .more
    case .cut: return .cut
    case .first: return .first
    case .last, [.last, .number]: return all.contains(.page) ? .lastPage : .last
    case .cursor: return .cursor
    case .next where all.contains(.has), [.next, .total] where all.contains(.page): return .more
    case .next, [.next, .number],
      [.next, .link] where all.contains(.page):
      return .next
    case [.next, .offset]: return .nextOffset
    case _ where words.subtracting(pointers) == .next:
      return words.contains(.cursor) ? .nextCursor : .nextToken
    case _ where words.subtracting(pointers) == .previous: return .previous
    default: return nil
    }
  }

  /// The keys that count or number something.
  private static func quantity(_ words: Words) -> PagingKey? {
    let amounts: Words = [.total, .count, .number]
    guard
      words.isSubset(
        of: amounts.union([.page, .pages, .size, .limit, .current, .offset, .records]))
    else { return nil }
    if words.contains(.offset) { return words.isDisjoint(with: amounts) ? .offset : nil }
    if words.contains(.limit) || words.isSuperset(of: [.page, .size]) { return .pageSize }
    if words.contains(.pages) { return .pageCount }
    if words.contains(.page) {
      if words.isDisjoint(with: [.total, .count]) {
        return words.isSuperset(of: [.number, .records]) ? .count : .pageNumber
      }
      return words.isDisjoint(with: [.records, .current]) ? .pageCount : .count
    }
    if words.contains(.total) { return .total }
    if words.contains(.count) || words.isSuperset(of: [.number, .records]) { return .count }
    return words == .number || words == .current ? .bareNumber : nil
  }

  private static func container(_ words: Words) -> PagingKey? {
    words.subtracting([.page, .records]) == .group || words == .link ? .group : nil
  }
}
