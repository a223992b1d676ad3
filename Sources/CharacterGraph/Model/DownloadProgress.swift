/// How far an import from an address has got with fetching.
public struct DownloadProgress: Sendable, Hashable {
  /// A pause before a request is tried again.
  public struct Wait: Sendable, Hashable {
    /// How long it lasts.
    public let duration: Duration
    /// What went wrong, such as "status 429".
    public let reason: String

    /// A wait, for a preview or a mock.
    public init(duration: Duration, reason: String) {
      self.duration = duration
      self.reason = reason
    }
  }

  /// The pages that have come.
  public var pages = 0
  /// Nil unless the pages say how many they are.
  public var totalPages: Int?
  /// Retries and redirects count.
  public var requests = 0
  /// The bytes that have come, once decompressed.
  public var bytes: Int64 = 0
  /// How many references have been fetched.
  public var references = 0
  /// How many references have been found so far.
  public var totalReferences = 0
  /// Set during a pause before a request is tried again.
  public var wait: Wait?
  /// Whether only `bytes` has changed since the last report.
  public var isReceiving = false

  /// The progress before the first request.
  public init() {}
}
