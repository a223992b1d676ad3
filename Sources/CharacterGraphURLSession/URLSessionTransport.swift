import CharacterGraph
import Foundation

#if canImport(FoundationNetworking)
  import FoundationNetworking
#endif

/// Makes an import's requests with URLSession.
public final class URLSessionTransport: WebTransport {
  private let transfers = Transfers()
  private let session: URLSession

  /// Any `httpAdditionalHeaders` of the configuration go to every host, so put secrets in
  /// `FetchOptions.headers` instead.
  public init(configuration: URLSessionConfiguration = .ephemeral) {
    session = URLSession(configuration: configuration, delegate: transfers, delegateQueue: nil)
  }

  deinit { session.finishTasksAndInvalidate() }

  /// Makes one request, and follows no redirect.
  public func get(_ request: WebRequest, body: @escaping BodyHandler) async throws -> WebResponse {
    var urlRequest = URLRequest(url: request.url, cachePolicy: .reloadIgnoringLocalCacheData)
    // On Linux, one that is passed to the initializer has no effect.
    urlRequest.timeoutInterval = max(request.maxSilence / .seconds(1), 1)
    for (name, value) in request.headers { urlRequest.setValue(value, forHTTPHeaderField: name) }
    let task = session.dataTask(with: urlRequest)
    do {
      let response = try await transfers.run(task, body: body)
      let headers = response.allHeaderFields.map { (key: "\($0.key)", value: "\($0.value)") }
      return WebResponse(status: response.statusCode, headers: headers)
    } catch let error as URLError {
      try Task.checkCancellation()
      // The error itself holds the whole address, secrets and all.
      throw switch error.code {
      case .timedOut: TransportError.silence(request.maxSilence)
      case .networkConnectionLost, .badServerResponse: TransportError.dropped
      // Linux has no code for a body that is cut short.
      case .unknown where task.response != nil: TransportError.dropped
      default: TransportError(error.localizedDescription)
      }
    }
  }
}
