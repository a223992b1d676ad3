import CharacterGraphSupport

/// Asks for pages, and judges each answer against the pages that have come so far.
struct PageSearch {
  /// What came of asking for the next page.
  enum Outcome {
    case page(Page, PageRequest)
    /// There is none.
    case end
    /// No way of asking worked. The error says why the likeliest did not.
    case unknown(GraphError)
  }

  let client: WebClient
  let reading: PageReading
  let tally: PageTally

  private var site: Site { client.site }

  /// Tries each way of asking for the next page, until one gives it or shows that there is none.
  func next(by requests: [PageRequest], after page: Page, hasMore: Bool?) async throws
    -> Outcome
  {
    var fault: GraphError?
    for request in requests {
      switch try await attempt(request, hasMore: hasMore) {
      case .unknown(let error): if request.basis != .guessed { fault = fault ?? error }
      case let outcome: return outcome
      }
    }
    return .unknown(fault ?? noWay(after: page))
  }

  private func attempt(_ request: PageRequest, hasMore: Bool?) async throws -> Outcome {
    let reply = try await client.get(request.address, tolerating: request.refusals)
    let failure = client.failure(reply)
    guard reply.response.isSuccess else {
      guard hasMore == nil, request.endings.contains(reply.response.status),
        try await isBelieved(request)
      else { return .unknown(failure) }
      return .end
    }
    let name = site.name(of: request.address)
    let page: Page
    do {
      page = try await read(reply, at: request.address)
      guard page.count == 0 || tally.paths ?? page.scan.paths == page.scan.paths else {
        throw GraphError(
          .unclearShape, "\(name) has another shape than the first page",
          advice: "If it is an error page, try again later.")
      }
    } catch let error as GraphError where request.basis == .guessed && error.code != .inputOutput {
      return .unknown(error)
    }
    if page.count == 0 {
      guard try await isBelieved(request) else { return .unknown(failure) }
      return hasMore == nil && page.hasNext != true ? .end : .page(page, request)
    }
    let isUntried = [.named, .guessed].contains(request.basis)
    guard tally.repeats(page, evenIfChanged: isUntried) else { return .page(page, request) }
    // Past the end, some servers give the last page again.
    if hasMore == nil, request.basis == .proven { return .end }
    let hint: Phrase =
      request.parameter.map {
        "If the server's parameter is not \(Wording.quoted($0)), name the right one with \(.pageParameter). "
      } ?? ""
    return .unknown(
      GraphError(
        .download, "\(name) has the same records as an earlier page",
        advice: hint + .stopping(after: tally.pages)))
  }

  private func isBelieved(_ request: PageRequest) async throws -> Bool {
    guard let control = request.control else { return true }
    return try await probe(control) != nil
  }

  /// Whether an address that starts at page 1 has left out a page 0.
  func hasPageZero() async throws -> Bool {
    guard let name = tally.start[.number]?.name,
      let page = try await probe(site.home.setting(name, to: "0"))
    else { return false }
    return !tally.repeats(page, evenIfChanged: true)
  }

  /// The page at an address that may well have none. Nil unless it has records.
  private func probe(_ address: WebAddress) async throws -> Page? {
    // A server that counts from 1 may stumble over a 0.
    let reply = try await client.get(address, tolerating: [400, 401, 403, 404, 416, 422, 500])
    guard reply.response.isSuccess else { return nil }
    do {
      let page = try await read(reply, at: address)
      return page.count > 0 && page.scan.paths == tally.paths ? page : nil
    } catch let error as GraphError where error.code != .inputOutput {
      return nil
    }
  }

  func read(_ reply: WebClient.Reply, at address: WebAddress) async throws -> Page {
    let mayBeBlank = tally.pages > 0 || tally.start.isPastTheStart || reply.response.status == 204
    if mayBeBlank, try reply.isBlank { return Page(at: address, reply, .blank) }
    let input = input(reply, at: address)
    let scan = try await SystemThread.run { [reading, secrets = site.secrets] stop in
      var scan = try PageScan(input, reading: reading, until: stop)
      // The links to pages may need their key, while records are known by addresses without it.
      if reading.follows, secrets.mayBeEchoed {
        scan.leads = try PageScan(secrets.removed(from: input), reading: reading, until: stop).leads
      }
      return scan
    }
    return Page(at: address, reply, scan)
  }

  func input(_ reply: WebClient.Reply, at address: WebAddress) -> ImportInput {
    reply.body.input(named: site.name(of: address))
  }

  private func noWay(after page: Page) -> GraphError {
    GraphError(
      .download,
      "\(site.name(of: page.address)) says that there are more pages, but not how to get them",
      advice: "Name the query parameter that selects a page with \(.pageParameter). "
        + .stopping(after: tally.pages))
  }
}

extension Phrase {
  static func stopping(after pages: Int) -> Phrase {
    "To import the pages so far, add \(.maxPages, String(max(pages, 1)))."
  }
}
