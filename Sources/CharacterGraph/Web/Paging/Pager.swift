import CharacterGraphSupport

/// Fetches the pages of one list in order, and judges whether they are all of it.
///
/// A list is whole if it shows no sign of paging, if the server says that it has ended, or if a
/// request for the next page shows that there is none. Anything else is partial.
struct Pager {
  /// A list with a filter may have a few empty pages on the way.
  private static let mostEmptyPages = 3

  private let client: WebClient
  private let reading: PageReading
  private var tally: PageTally
  private var inputs: [ImportInput] = []
  /// The request that led to the latest page.
  private var latest: PageRequest?
  /// Whether the pages point to each other, so that one that does not is the last.
  private var usesPointers = false
  /// The page after the last that was taken, if `maxPages` stopped the download.
  private(set) var next: WebAddress?
  /// In words, the pages that it stopped short of, or may have.
  private(set) var missing: String?

  init(_ client: WebClient, reading: PageReading) {
    self.client = client
    self.reading = reading
    tally = PageTally(start: PageQuery(client.site.home, chosen: client.options.pageParameter))
  }

  private var site: Site { client.site }
  private var search: PageSearch { PageSearch(client: client, reading: reading, tally: tally) }

  mutating func run(_ found: (Leads) -> Void) async throws -> [ImportInput] {
    var page = try await search.read(client.get(site.home), at: site.home)
    while true {
      try take(page)
      found(page.scan.leads)
      let isLast = tally.pages == client.options.maxPages
      // A link that may not be followed is no fault, if the download stops before it.
      let (hasMore, requests) =
        try isLast ? (try? onward(from: page)) ?? (true, []) : onward(from: page)
      if requests.isEmpty, hasMore != true { break }
      // Where there is a doubt or a choice, only a try shows which address leads on.
      if isLast, hasMore == true, requests.count == 1, let sure = requests.first,
        sure.basis != .guessed
      {
        (next, missing) = (sure.address, Coverage.nextPage)
        break
      }
      switch try await search.next(by: requests, after: page, hasMore: hasMore) {
      case .page(let following, let request) where !isLast:
        (page, latest) = (following, request)
        continue
      case .page(_, let request): (next, missing) = (request.address, Coverage.nextPage)
      case .end: break
      case .unknown(let error):
        // If the user named the parameter, it is the wrong one.
        if !isLast, hasMore == true || client.options.pageParameter != nil { throw error }
        missing =
          hasMore == true
          ? Coverage.nextPage : "any later pages (the server ignores the usual parameters for them)"
      }
      break
    }
    if missing == nil, tally.mayHavePageZero, try await search.hasPageZero() { missing = "page 0" }
    if inputs.isEmpty { inputs = [.bytes(Array("[]".utf8), name: site.name(of: site.home))] }
    inputs[0].coverage = tally.coverage(missing: missing)
    return inputs
  }

  private mutating func take(_ page: Page) throws {
    tally.add(page)
    guard tally.emptyPages <= Self.mostEmptyPages else {
      throw GraphError(
        .download,
        "the pages up to \(site.name(of: page.address)) are empty, but each says that there is another",
        advice: .stopping(after: tally.pages - tally.emptyPages))
    }
    if !page.scan.isBlank {
      inputs.append(site.secrets.removed(from: search.input(page.reply, at: page.address)))
    }
    client.meter.update { ($0.pages, $0.totalPages) = (tally.pages, page.facts.pageCount) }
  }

  /// What the server says about more pages, if anything, and the ways to ask for the next.
  private mutating func onward(from page: Page) throws -> (hasMore: Bool?, [PageRequest]) {
    let proven = latest?.parameter.map { ($0, PageRequest.Basis.proven) }
    let known = proven ?? client.options.pageParameter.map { ($0, .named) }
    let query = PageQuery(page.address, chosen: known?.0)
    let number = page.facts.number ?? query.value(.number)
    let askedStart = page.address.query.first { $0.name == "start" }.flatMap { Int($0.value) }
    let offset =
      page.facts.offset ?? query.value(.offset)
      ?? (askedStart == page.facts.start ? askedStart : nil)
    let hasMore = page.hasNext ?? tally.expectsMore(after: page, number: number, offset: offset)
    if hasMore == false || (page.count == 0 && page.hasNext != true) { return (false, []) }

    let ways = NextPage(
      page: page, query: query, given: site.home.query, known: known, number: number,
      offset: offset,
      recordsBefore: tally.records - page.count)
    let pointed = try ways.pointed(prefersLinks: latest != nil && proven == nil) {
      try destination(of: $0, on: page)
    }
    if !pointed.isEmpty {
      usesPointers = true
      return page.count == 0 && pointed[0].address == page.address
        ? (false, []) : (hasMore, pointed)
    }
    if page.hasNext != true, usesPointers { return (false, []) }
    guard hasMore == nil else { return (true, ways.counted()) }
    // A size that only echoes the address may be more than the server allows.
    let isShort = query[.size] == nil && page.count < page.facts.pageSize ?? 0
    let signs = [number, offset, query.value(.size), page.facts.pageSize]
    let isPage = known != nil || signs.contains { $0 != nil }
    return isPage && !isShort && !page.facts.hasEmptyCursor ? (nil, ways.counted()) : (false, [])
  }

  private func destination(of link: String, on page: Page) throws -> WebAddress {
    let name = site.name(of: page.address)
    guard let target = page.reply.address.resolving(link) else {
      throw GraphError(
        .download, "the page after \(name) is not at an http or https address",
        advice: .stopping(after: tally.pages))
    }
    // Once the server has moved us to https, we stay there.
    if let next = (target.within(page.reply.address) ?? target).within(site.home) { return next }
    throw GraphError(
      .download, "the page after \(name) is on another origin, \(target.origin)",
      advice: "If you trust that one, start the import there. " + .stopping(after: tally.pages))
  }
}
