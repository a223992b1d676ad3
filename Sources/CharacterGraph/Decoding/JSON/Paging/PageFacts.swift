import CharacterGraphSupport
import StreamingJSON

/// What the object around a list says about the list's place in a longer one.
///
/// That object is an envelope around a page of records, or a wrapper around a character's list.
struct PageFacts: Sendable, Equatable {
  /// What a page gives for asking for the one after it.
  enum Pointer: Sendable, Equatable {
    case link(String)
    case number(Int)
    case offset(Int)
    case cursor(String, key: String)
  }

  /// The key of a fact, which is often the name of the query parameter that sets it.
  struct Key: Sendable, Equatable {
    let name: String
    /// The key of the object that it is in, such as `pagination`.
    let group: String?
  }

  private let listKeys: [String]
  private(set) var status = PageStatus()
  /// A hash of the first record, which tells a page that is given twice. Nil if there is none.
  var fingerprint: Int?

  private(set) var numberKey: Key?
  private(set) var offsetKey: Key?
  /// Whether it has a place for a cursor, and nothing in it.
  private(set) var hasEmptyCursor = false
  private var statedOffset: Int?
  /// It is as often a year as an offset, so alone it counts only as a 0 beside a total or a size.
  private(set) var start: Int?
  private(set) var pageSize: Int?
  /// The length of this page or of the whole list; either way, no fewer records exist.
  private(set) var count: Int?
  private(set) var hasPrevious: Bool?
  /// Whether it has a token for the next page, which the last page of such a list leaves out.
  private(set) var hasToken: Bool?
  private(set) var pointers: [Pointer] = []
  private var total: Int?
  private var saysMore: Bool?
  private var pointsOn: Bool?
  private var nextOffset: Int?
  private var statedNumber: Int?
  private var statedPageCount: Int?
  /// Numbers that are about pages only if the other of the two is given as well.
  private var possibleNumber: Int?
  private var possiblePageCount: Int?

  /// - Parameter listKeys: The keys that lead to the list, which may name its records.
  init(listKeys: [String] = []) { self.listKeys = listKeys }

  /// The facts of an object that wraps a list inside a record.
  init(wrapper: JSONNode, listKeys: [String]) {
    let ownKeys = wrapper.members.filter(\.value.isArray).compactMap(\.key.string)
    self.init(listKeys: listKeys + ownKeys)
    for (key, value) in wrapper.members { read(key: key.string ?? "", value) }
    // In something with a name, such as Django's `fields`, these are more likely its own data.
    if wrapper["name"] ?? wrapper["title"] != nil, number == nil || pageCount == nil {
      (statedNumber, statedPageCount, count, statedOffset) = (nil, nil, nil, nil)
    }
  }

  var offset: Int? { statedOffset ?? (start == 0 && total ?? pageSize != nil ? 0 : nil) }
  var number: Int? { statedNumber ?? (statedPageCount == nil ? nil : possibleNumber) }
  var pageCount: Int? { statedPageCount ?? (statedNumber == nil ? nil : possiblePageCount) }

  /// A plain yes or no wins over a link or a token, which some last pages still have.
  var hasNext: Bool? {
    saysMore ?? [pointsOn, hasToken].compactMap(\.self).reduce(nil, Self.either)
      ?? nextOffset.map { $0 < total ?? .max }
  }

  /// Beside `next`, `count` is the length of the whole list; elsewhere it may be the page's.
  var totalRecords: Int? { total ?? (saysMore ?? pointsOn == nil ? nil : count) }

  /// What the server said went wrong, if it gave no records.
  var error: String? { fingerprint == nil ? status.errors ?? status.failure : nil }

  /// Whether records may have been left out. A message in their place is often an error's.
  var isSuspect: Bool { status.errors != nil || (status.isDoubtful && fingerprint == nil) }

  /// Whether a list of `count` items, with these facts around it, is only a part of the whole.
  func isPartial(count: Int) -> Bool {
    var page = self
    // A mere `status` beside an empty list inside a record is the record's, and casts no doubt.
    page.fingerprint = count
    var ledger = PageLedger()
    ledger.add(page)
    return (count == 0 && status.failure != nil) || ledger.missing(records: count) != nil
  }

  /// Whether a key is about pages, and is not just as often data.
  static func concerns(_ key: String) -> Bool {
    guard let meaning = PagingKey(key) else { return false }
    return ![.last, .first, .bareNumber].contains(meaning)
      && !["summary", "url"].contains(key.loose)
  }

  /// Whether a member of an envelope is a list of links to its other pages, and so of no records.
  static func isPager(key: String, _ value: JSONNode) -> Bool {
    let keys: Set = ["url", "href", "uri", "rel", "relation", "label", "active", "page", "method"]
    func isLink(_ item: JSONNode) -> Bool {
      let names = Set(item.members.compactMap(\.key.string))
      return !names.isDisjoint(with: ["url", "href", "uri"])
        && names.subtracting(["type", "title"]).isSubset(of: keys)
    }
    return value.isArray && !value.isLeaf && PagingKey(key) == .group
      && value.elements.allSatisfy(isLink)
  }

  mutating func read(key: String, _ value: JSONNode) { read(key: key, value, within: []) }

  private mutating func read(key: String, _ value: JSONNode, within groups: [String]) {
    status.read(key: key, value)
    let place = Key(name: key, group: groups.last)
    if key == "start", let amount = value.amount {
      (start, offsetKey) = (amount, offsetKey ?? place)
    }
    // Jikan counts its records in `pagination.items`.
    let isCounts = key == "items" && value.isObject
    guard let meaning = isCounts ? .group : PagingKey(key, listKeys: listKeys) else { return }
    let amount = value.amount
    switch meaning {
    case .group,
      .pageNumber where value.isObject, .pageCount where value.isObject,
      .cursor where value.isObject:
      if groups.count < 3 { readGroup(value, at: groups + [key]) }
    case .pageNumber: if let amount { (statedNumber, numberKey) = (amount, place) }
    case .bareNumber: possibleNumber = amount ?? possibleNumber
    case .pageCount: statedPageCount = amount ?? statedPageCount
    case .pageSize: pageSize = amount ?? pageSize
    // Elasticsearch writes `"total": {"value": 7}`.
    case .total: total = total.raised(to: amount ?? value["value"]?.amount)
    case .count: count = count.raised(to: amount)
    case .offset where value.isString && amount == nil: readToken(value, at: place)
    case .offset: if let amount { (statedOffset, offsetKey) = (amount, place) }
    case .more:
      if let yes = value.yesOrNo ?? amount.map({ $0 > 0 }) {
        saysMore = Self.either(saysMore, yes)
      } else if value.link != nil {
        readNext(value, at: place)
      }
    case .cut: if value.yesOrNo == true { saysMore = true }
    case .last, .lastPage:
      if let yes = value.yesOrNo { saysMore = Self.either(saysMore, !yes) }
      if meaning == .last {
        possiblePageCount = amount
      } else if let amount {
        statedPageCount = amount
      }
    case .first: if let yes = value.yesOrNo { hasPrevious = !yes }
    case .next where !value.isObject: readNext(value, at: place)
    case .next, .nextToken, .nextCursor: readToken(value, at: place)
    case .nextOffset:
      guard let amount else { return readToken(value, at: place) }
      nextOffset = amount
      pointers.append(.offset(amount))
    case .cursor:
      if value.isGiven { pointers += value.pointers(at: place) } else { hasEmptyCursor = true }
    case .previous: hasPrevious = Self.either(hasPrevious, value.isGiven)
    }
  }

  private mutating func readGroup(_ group: JSONNode, at keys: [String]) {
    let key = keys.last ?? ""
    if key == "pagination", group.isObject, group.isLeaf { hasEmptyCursor = true }
    for link in group.elements.prefix(20) {
      guard let relation = (link["rel"] ?? link["relation"])?.string else { continue }
      if [.next, .previous].contains(PagingKey(relation)) {
        read(key: relation, link, within: keys)
      }
    }
    let before = statedPageCount
    for (key, value) in group.members { read(key: key.string ?? "", value, within: keys) }
    // With no page number beside it, `metadata.pages` is more likely a book's.
    if key.loose == "metadata", group["pages"] != nil, statedNumber == nil {
      statedPageCount = before
    }
  }

  private mutating func readNext(_ value: JSONNode, at place: Key) {
    pointsOn = Self.either(pointsOn, value.isGiven)
    guard value.isGiven, value.yesOrNo == nil else { return }
    // A number too large to be a page's is a time or an id to go on from.
    let number = value.amount.flatMap { $0 == value.integer ? $0 : nil }
    pointers += number.map { [.number($0)] } ?? value.pointers(at: place)
  }

  private mutating func readToken(_ value: JSONNode, at place: Key) {
    hasToken = Self.either(hasToken, value.isGiven)
    if value.isGiven { pointers += value.pointers(at: place) }
  }

  private static func either(_ earlier: Bool?, _ later: Bool) -> Bool? { earlier == true || later }
}

extension Int? {
  /// The larger of the two, where either may be unknown.
  func raised(to other: Int?) -> Int? { other.map { Swift.max($0, self ?? $0) } ?? self }
}

extension JSONNode {
  /// A whole number that is small enough to add up on any platform.
  fileprivate var amount: Int? { integer.flatMap { $0 < 0 ? nil : min($0, 1 << 29) } }

  /// True or false, bare or in quotes.
  var yesOrNo: Bool? {
    switch kind {
    case .true: true
    case .false: false
    case .string where content.count <= 5: Bool(content.string.lowercased())
    default: nil
    }
  }

  /// Whether it points somewhere, as opposed to null, false, `""`, 0, -1 and `{"href": null}`.
  fileprivate var isGiven: Bool {
    if isObject { return self["href"]?.isGiven ?? !isLeaf }
    if isArray { return !isLeaf }
    return !isNull && yesOrNo != false && string?.isEmpty != true && integer ?? 1 > 0
  }

  /// What a link or a cursor may be taken for, the likelier first.
  fileprivate func pointers(at place: PageFacts.Key) -> [PageFacts.Pointer] {
    if isObject {
      // HubSpot writes `"next": {"after": "…"}`.
      return link.map { [.link($0)] }
        ?? members.flatMap { key, value in
          value.string.map { [PageFacts.Pointer.cursor($0, key: key.string ?? "")] } ?? []
        }
    }
    guard let text = isNumber ? source.string : string else { return [] }
    let cursor = PageFacts.Pointer.cursor(text, key: place.name)
    if let link, link.contains("?") || link.contains("://") { return [.link(link)] }
    func has(_ words: String..., in key: String) -> Bool {
      words.contains { key.loose.contains($0) }
    }
    if isNumber || has("cursor", "token", "after", "offset", in: place.name) { return [cursor] }
    if has("link", "url", "uri", "href", in: place.name + (place.group ?? "")) {
      return [.link(text)]
    }
    return link != nil || text.hasSuffix(".json") ? [.link(text), cursor] : [cursor, .link(text)]
  }

  /// An address, whole or relative, alone or as the `href` of an object.
  fileprivate var link: String? {
    let holder = isObject ? self["href"] ?? self["url"] ?? self["link"] ?? self["uri"] : self
    guard let text = holder?.string?.trimmed, !text.isEmpty else { return nil }
    let starts = ["http://", "https://", "/", "./", "../"]
    return isObject || text.contains("?") || starts.contains(where: text.lowercased().hasPrefix)
      ? text : nil
  }
}
