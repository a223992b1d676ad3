/// How far an import from an address has got with fetching.
public struct DownloadProgress: Sendable, Hashable {
  /// A pause before a request is tried again.
  package struct Wait: Sendable, Hashable {
    package let duration: Duration
    /// What went wrong, such as "status 429".
    package let reason: String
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
  package var references = 0
  /// How many references have been found so far.
  package var totalReferences = 0
  /// Set during a pause before a request is tried again.
  package var wait: Wait?
  /// Whether only `bytes` has changed since the last report.
  package var isReceiving = false
}
