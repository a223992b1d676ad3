import CharacterGraphSupport

/// How an import gets its input from an address.
public struct FetchOptions: Sendable, Hashable {
  /// Sent with every request to the address's own origin, and to no other.
  public var headers: [String: String]
  /// Also fetches what the records refer to. It implies `ImportOptions.allRelations`.
  public var follow: Bool
  /// How many steps out from the list `follow` goes.
  public var depth: Int
  /// Stops after this many pages. If there are more, the input counts as partial.
  public var maxPages: Int?
  /// The query parameter that selects a page, where the pages have no links.
  public var pageParameter: String?

  /// The import fails rather than make more requests than this, retries and redirects included.
  public var maxRequests = 10_000
  /// The most bytes that one response may have, once it is decompressed.
  public var maxResponseSize = 512 << 20
  /// How long a server may send nothing.
  public var maxSilence = Duration.seconds(30)
  /// How long one response may keep coming.
  public var maxResponseTime = Duration.seconds(600)
  /// How often a request is tried again after a dropped connection, a rate limit or a server's fault.
  public var retries = 4
  /// The longest wait before another try. If a server asks for more, the import fails at once.
  public var maxRetryWait = Duration.seconds(60)

  /// The share of each wait between tries that is really waited. Tests make it zero.
  var patience = 1.0

  /// Options with the usual limits.
  public init(
    headers: [String: String] = [:], follow: Bool = false, depth: Int = 1, maxPages: Int? = nil,
    pageParameter: String? = nil
  ) {
    self.headers = headers
    self.follow = follow
    self.depth = depth
    self.maxPages = maxPages
    self.pageParameter = pageParameter
  }

  /// Throws if an option could not apply to any address. The message never quotes a header.
  package func validate() throws {
    let require = GraphError.require
    for (name, value) in headers {
      let isToken = name.utf8.allSatisfy {
        $0.isASCIILetter || $0.isASCIIDigit || "!#$%&'*+-.^_`|~".utf8.contains($0)
      }
      try require(isToken && !name.isEmpty, "a name in \(.headers) is not a header's name")
      try require(!value.trimmed.isEmpty, "the header \(name) has no value")
      try require(
        value.utf8.allSatisfy { ($0 >= 0x20 && $0 != 0x7F) || $0 == 9 },
        "the header \(name) has a line break or another control character in it")
    }
    try require(depth >= 0, "\(.depth) cannot be negative")
    try require(
      retries >= 0 && maxRetryWait >= .zero, "the retries and their wait cannot be negative")
    try require(maxPages ?? 1 > 0, "\(.maxPages) must be at least 1")
    try require(pageParameter?.isEmpty != true, "\(.pageParameter) needs a parameter's name")
    try require(
      maxRequests > 0 && maxResponseSize > 0 && min(maxSilence, maxResponseTime) > .zero,
      "the limits of a download must be above zero")
  }
}
