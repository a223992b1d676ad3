import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Gets one address at a time into the spool, through redirects and retries and within the limits.
final class WebClient: Sendable {
  struct Reply: Sendable {
    /// Where it came from in the end.
    let address: WebAddress
    let response: WebResponse
    let body: ResponseSpool.Body

    /// Whether it is status 204, `{}` or `null`, with which some servers end a list.
    var isBlank: Bool {
      get throws {
        guard response.status != 204 else { return true }
        let text = body.size <= 16 ? try body.bytes().filter { $0 > 0x20 } : []
        return text.elementsEqual("{}".utf8) || text.elementsEqual("null".utf8)
      }
    }
  }

  private static let mostRedirects = 10

  let site: Site
  let options: FetchOptions
  let spool: ResponseSpool
  let meter: DownloadMeter
  private let transport: any WebTransport
  /// When one request is told to wait, those beside it wait too.
  private let resumption = Monitor(ContinuousClock.now)

  init(_ site: Site, options: FetchOptions, transport: any WebTransport, meter: DownloadMeter)
    throws
  {
    self.site = site
    self.options = options
    self.transport = transport
    self.meter = meter
    spool = try ResponseSpool()
  }

  /// A status that is neither a success nor one of `tolerated` is an error.
  func get(_ start: WebAddress, tolerating tolerated: Set<Int> = []) async throws -> Reply {
    var address = start
    var isHome = true
    for _ in 0...Self.mostRedirects {
      let reply = try await retrying(address, headers: isHome ? site.headers : [:], tolerated)
      let status = reply.response.status
      if reply.response.isSuccess || tolerated.contains(status) { return reply }
      guard [301, 302, 303, 307, 308].contains(status),
        let location = reply.response.headers["location"]
      else { throw failure(reply) }
      address = try redirect(from: address, to: location)
      isHome = isHome && address.host == site.home.host
    }
    throw failure(start, "it redirects over \(Self.mostRedirects) times, or in a loop")
  }

  /// The error for a reply that is no success.
  func failure(_ reply: Reply) -> GraphError {
    let status = reply.response.status
    return failure(
      reply.address, "status \(status)", advice: Self.advice(for: status), status: status)
  }

  private func failure(
    _ address: WebAddress, _ reason: String, advice: Phrase? = nil, status: Int? = nil
  ) -> GraphError {
    GraphError(
      .download, "cannot fetch \(site.name(of: address)): \(reason)", advice: advice, status: status
    )
  }

  /// Throws if so many more requests would pass the limit.
  func requireRoom(for count: Int, after made: Int) throws {
    guard made + count > options.maxRequests else { return }
    let smaller =
      [Setting(.maxPages)] + (options.follow && options.depth > 0 ? [Setting(.depth)] : [])
    throw GraphError(
      .download, "this import needs over \(Wording.count(options.maxRequests, "request"))",
      advice: "Allow more with \(.maxRequests), or fetch less with \(anyOf: smaller).")
  }

  private func redirect(from address: WebAddress, to location: String) throws -> WebAddress {
    guard let target = address.resolving(location) else {
      throw failure(address, "it redirects to something that is not an http or https address")
    }
    if let upgraded = target.within(address) { return upgraded }
    guard target.isSecure || !address.isSecure else {
      throw failure(address, "it redirects from https to \(target.origin), which is not encrypted")
    }
    return target
  }

  private func retrying(_ address: WebAddress, headers: [String: String], _ tolerated: Set<Int>)
    async throws -> Reply
  {
    let policy = RetryPolicy(options)
    var number = 1
    while true {
      var response: WebResponse?
      let reason: String
      do {
        let reply = try await send(address, headers: headers)
        guard policy.retries(reply.response, tolerating: tolerated) else { return reply }
        (response, reason) = (reply.response, "status \(reply.response.status)")
      } catch let error as TransportError {
        guard error.isTemporary else {
          throw failure(address, error.reason, advice: error.advice.map { "\($0)" })
        }
        reason = error.reason
      }
      guard number <= options.retries else {
        throw failure(
          address, number > 1 ? "\(reason), on the last of \(number) tries" : reason,
          advice: "Try again later.", status: response?.status)
      }
      let wait = policy.wait(afterTry: number, response)
      guard wait <= options.maxRetryWait else {
        throw failure(
          address, "\(reason), and the server asks for a wait of \(wait.inWords)",
          advice: "Try again then.", status: response?.status)
      }
      resumption.withLock { $0 = max($0, .now + wait * options.patience) }
      meter.update { $0.wait = .init(duration: wait, reason: reason) }
      number += 1
    }
  }

  private func send(_ address: WebAddress, headers: [String: String]) async throws -> Reply {
    while case let time = resumption.withLock({ $0 }), time > .now {
      try await Task.sleep(until: time, clock: .continuous)
    }
    try Task.checkCancellation()
    guard let url = address.url else { throw TransportError("it is not a valid address") }
    try meter.update {
      try requireRoom(for: 1, after: $0.requests)
      $0.requests += 1
      $0.wait = nil
    }
    var request = WebRequest(url: url, headers: headers, maxSilence: options.maxSilence)
    request.headers.setDefault("Accept", "application/json, */*;q=0.8")
    let body = Monitor(spool.newBody())
    let start = ContinuousClock.now
    let response = try await transport.get(request) { [options, meter] data in
      try body.withLock { body in
        guard body.size + Int64(data.count) <= options.maxResponseSize else {
          throw Self.tooMuch("is over \(Self.words(forSize: options.maxResponseSize))")
        }
        guard .now - start <= options.maxResponseTime else {
          throw Self.tooMuch("is still coming after \(options.maxResponseTime.inWords)")
        }
        try body.append(data)
      }
      meter.update { ($0.bytes, $0.isReceiving) = ($0.bytes + Int64(data.count), true) }
    }
    return Reply(address: address, response: response, body: body.withLock { $0 })
  }

  private static func words(forSize size: Int) -> String {
    size.isMultiple(of: 1 << 20) ? "\(size >> 20) MB" : Wording.count(size, "byte")
  }

  private static func tooMuch(_ predicate: String) -> TransportError {
    TransportError(
      "the response " + predicate, advice: "If it does have an end, save it and import the file.")
  }

  private static func advice(for status: Int) -> Phrase? {
    switch status {
    case 401, 403: "If the server wants a key or a token, give it with \(.headers)."
    case 404, 410: "Check the address."
    default: nil
    }
  }
}
