#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Makes one HTTP request. Paging, redirects, retries and limits are the library's work.
///
/// The product `CharacterGraphURLSession` has one. Write your own to use another client, or a mock:
///
///     struct Canned: WebTransport {
///       func get(_ request: WebRequest, body: @escaping BodyHandler) async throws -> WebResponse {
///         try body(Data(#"[{"id": 1, "name": "Daffy Duck"}]"#.utf8))
///         return WebResponse(status: 200)
///       }
///     }
public protocol WebTransport: Sendable {
  /// Takes the next part of a body, decompressed. If it throws, stop and throw that error.
  typealias BodyHandler = @Sendable (Data) throws -> Void

  /// Sends a GET, hands the body to `body` in order, and returns once all of it has come.
  ///
  /// It must return a redirect and not follow it, since the library decides which headers may go
  /// along. It is called by up to four tasks at once, and should end soon if its task is cancelled.
  /// Any error but a `TransportError` ends the import and is thrown from it as it is.
  func get(_ request: WebRequest, body: @escaping BodyHandler) async throws -> WebResponse
}

/// A GET request for a transport to send.
public struct WebRequest: Sendable, Hashable {
  /// The address, which may hold a key.
  public var url: URL
  /// The headers to send, by name.
  public var headers: [String: String]
  /// How long to wait while the server sends nothing.
  public var maxSilence: Duration

  /// A request for this address.
  public init(url: URL, headers: [String: String] = [:], maxSilence: Duration = .seconds(30)) {
    self.url = url
    self.headers = headers
    self.maxSilence = maxSilence
  }
}

/// The head of a response. Its body goes to the request's handler.
public struct WebResponse: Sendable, Hashable {
  /// The HTTP status, such as 200.
  public let status: Int
  /// By name in lower case. The values of a repeated header are joined by commas.
  public let headers: [String: String]

  /// A response with these headers, whose names may be in any case.
  public init(status: Int, headers: some Sequence<(key: String, value: String)> = [:]) {
    self.status = status
    self.headers = Dictionary(headers.map { ($0.key.lowercased(), $0.value) }) { "\($0), \($1)" }
  }
}

/// Why a request got no whole response.
public struct TransportError: Error, Sendable, Hashable {
  /// Words that follow "cannot fetch ADDRESS: ". They must not quote the address or a header.
  package let reason: String
  /// What the user might do about it.
  package let advice: String?
  /// Whether another try may go better.
  package let isTemporary: Bool

  /// An error that ends the import, unless it is temporary.
  public init(_ reason: String, advice: String? = nil, isTemporary: Bool = false) {
    self.reason = reason
    self.advice = advice
    self.isTemporary = isTemporary
  }

  /// The connection was lost before the end of the response.
  public static let dropped = TransportError(
    "the connection was lost before the response was whole", isTemporary: true)

  /// The server sent nothing for the request's `maxSilence`.
  public static func silence(_ duration: Duration) -> TransportError {
    TransportError("the server sent nothing for \(duration.inWords)", advice: "Try again later.")
  }
}
