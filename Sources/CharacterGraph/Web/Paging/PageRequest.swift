import CharacterGraphSupport

/// One way to ask for the next page.
struct PageRequest {
  /// Why it should work.
  enum Basis {
    /// The page gave this address.
    case link
    /// The page gave this address, but without the filter, which has been put back.
    case mendedLink
    /// The parameter has led to a new page before.
    case proven
    /// The user or the page named the parameter.
    case named
    /// Other servers have a parameter of this name.
    case guessed
  }

  let address: WebAddress
  let basis: Basis
  var parameter: String?
  /// The same parameter, set to a page that has records. A server that takes a guessed parameter
  /// for a filter gives nothing for any value, and so it must give these before it is believed.
  var control: WebAddress?

  /// The statuses that say that there is no such page.
  var endings: Set<Int> {
    switch basis {
    case .link, .mendedLink: []
    case .proven: [400, 404, 416, 422]
    case .named, .guessed: [404, 416]
    }
  }

  /// The statuses after which another way is worth a try.
  var refusals: Set<Int> {
    switch basis {
    case .mendedLink: [400, 422]
    case .link, .proven, .named: [400, 404, 416, 422]
    // One more parameter breaks a signed address.
    case .guessed: [400, 401, 403, 404, 416, 422]
    }
  }
}

/// Works out the ways to ask for the page after one, the likeliest first.
struct NextPage {
  let page: Page
  let query: PageQuery
  /// The parameters of the address that the user gave.
  let given: [WebAddress.Parameter]
  /// The parameter that the user named, or that has worked.
  let known: (name: String, basis: PageRequest.Basis)?
  /// The number and the offset of the page, where it or its address has them.
  let number: Int?
  let offset: Int?
  /// How many records came before this page.
  let recordsBefore: Int

  /// By the page's own link, number, offset or cursor.
  ///
  /// - Parameter resolve: Makes a link into an address, or throws if it may not be followed.
  func pointed(prefersLinks: Bool, resolve: (String) throws -> WebAddress) throws -> [PageRequest] {
    var pointers = page.headerLink.map { [.link($0)] } ?? page.facts.pointers
    let links = pointers.filter { if case .link = $0 { true } else { false } }
    // A link is the surest, unless it may be a cursor.
    let texts = pointers.compactMap { if case .cursor(let text, _) = $0 { text } else { nil } }
    if let link = links.first(where: {
      prefersLinks || !texts.map(PageFacts.Pointer.link).contains($0)
    }) {
      pointers = [link]
    } else if known != nil {
      pointers = Array(pointers.filter { !links.contains($0) }.prefix(1))
    }
    return try pointers.flatMap { pointer in
      switch pointer {
      case .link(let link) where pointers.count == 1: following(try resolve(link))
      case .link(let link): (try? resolve(link)).map(following) ?? []
      case .number(let next) where number != nil || offset == nil:
        setting(.number, to: [(String(next), nil)])
      case .number(let next), .offset(let next): setting(.offset, to: [(String(next), nil)])
      case .cursor(let cursor, let key): setting(.cursor, to: [(cursor, nil)], cursorKey: key)
      }
    }
  }

  /// By counting the number or the offset up.
  func counted() -> [PageRequest] {
    let byOffset = setting(
      .offset, to: [(String((offset ?? recordsBefore) + page.count), String(offset ?? 0))])
    // With no number, this was page 0 or page 1, and the wrong one of these only repeats it.
    let byNumber = setting(
      .number, to: (number.map { [$0] } ?? [0, 1]).map { (String($0 + 1), String($0)) })
    if let known {
      let role = PageParameter(name: known.name)
      return role == .offset
        || (role == nil && page.facts.offset != nil && page.facts.number == nil)
        ? byOffset : byNumber
    }
    if query[.number] != nil { return byNumber }
    if query[.offset] != nil { return byOffset }
    if number != nil { return byNumber + (offset == nil ? [] : byOffset) }
    if offset != nil { return byOffset }
    if page.facts.pageCount != nil { return byNumber }
    // `per_page` goes with a page's number, and `limit` more often with an offset.
    return query[.size]?.name.loose.contains("page") == true
      ? byNumber + byOffset : byOffset + byNumber
  }

  /// Some servers leave the filter out of their links, and others refuse it beside their cursor.
  private func following(_ target: WebAddress) -> [PageRequest] {
    let plain = PageRequest(address: target, basis: .link)
    let isSamePath = target.path.split(separator: "/") == page.address.path.split(separator: "/")
    let mended = target.adding(
      page.address.query.filter { given.contains($0) && !query.isPosition($0.name) })
    guard isSamePath, mended != target else { return [plain] }
    return [PageRequest(address: mended, basis: .mendedLink), plain]
  }

  private func setting(
    _ role: PageParameter, to values: [(next: String, control: String?)], cursorKey: String = ""
  ) -> [PageRequest] {
    names(for: role, cursorKey: cursorKey).flatMap { name, basis in
      values.map { next, control in
        // Where the page's own number is a guess, an empty next page may only mean a wrong guess.
        let control = basis == .guessed || values.count > 1 ? control : nil
        return PageRequest(
          address: page.address.setting(name, to: next), basis: basis, parameter: name,
          control: control.map { page.address.setting(name, to: $0) })
      }
    }
  }

  private func names(for role: PageParameter, cursorKey: String)
    -> [(name: String, basis: PageRequest.Basis)]
  {
    if let known { return [known] }
    if let own = query[role] { return [(own.name, .named)] }
    var (named, guessed): ([String], [String]) = ([], [])
    switch role {
    case .number:
      named = Self.names(after: page.facts.numberKey, usual: "page")
      guessed = named.isEmpty ? besideSize(["page"]) : []
    case .offset:
      named = Self.names(after: page.facts.offsetKey, usual: "offset")
      guessed = named.isEmpty ? besideSize(["offset", "skip", "start"]) : []
    case .cursor, .size:
      // `nextPageToken` is sent as `pageToken`, and `next_cursor` as `cursor`.
      let bare = cursorKey.trimmingPrefix("next").trimmingPrefix("Next").drop { !$0.isLetter }
      named = [bare.prefix(1).lowercased() + bare.dropFirst(), cursorKey].filter {
        PageParameter(name: $0) != nil && $0.loose != "endcursor"
      }
      guessed =
        cursorKey.loose.contains("token")
        ? ["pageToken", "pagination_token"] : ["cursor", "after", "start_cursor"]
    }
    var seen: Set<String> = []
    return (named.map { ($0, .named) } + guessed.map { ($0, .guessed) })
      .filter { seen.insert($0.0).inserted }
  }

  /// The names that a page's own key suggests: `pagination.page` may be `pagination[page]`.
  private static func names(after key: PageFacts.Key?, usual: String) -> [String] {
    guard let key else { return [] }
    let name = key.name.loose.contains("current") || key.name == "number" ? usual : key.name
    let nested = key.group.map { "\($0)[\($0 == "page" ? key.name : name)]" }
    return [name, usual] + [nested].compactMap(\.self)
  }

  /// These words in the style of the size's parameter: `$skip` beside `$top`.
  private func besideSize(_ words: [String]) -> [String] {
    let size = query[.size]?.name ?? ""
    guard let bracket = size.firstIndex(of: "[") else {
      return words.map { size.prefix { !$0.isLetter } + $0 }
    }
    return words.map { "\(size[...bracket])\($0 == size[..<bracket] ? "number" : $0)]" }
  }
}
