/// One response of a list.
struct Page {
  /// The address that was asked for, before any redirect.
  let address: WebAddress
  let reply: WebClient.Reply
  let scan: PageScan
  /// What its body and its headers say about the list.
  let facts: PageFacts
  /// The next page in its `Link` header, which counts for more than the body.
  let headerLink: String?

  init(at address: WebAddress, _ reply: WebClient.Reply, _ scan: PageScan) {
    let links = LinkHeader(reply.response.headers["link"] ?? "")
    var facts = scan.facts
    facts.read(headers: reply.response, links: links)
    if scan.count > 0 { facts.fingerprint = scan.fingerprint }
    (self.address, self.reply, self.scan, self.facts) = (address, reply, scan, facts)
    headerLink = links.next
  }

  var count: Int { scan.count }
  var hasNext: Bool? { headerLink != nil ? true : facts.hasNext }
}
