import CharacterGraph
import CharacterGraphCCurl
import CharacterGraphSupport

/// Makes the command's requests with the system's libcurl, which only an address ever loads.
final class CurlTransport: WebTransport, @unchecked Sendable {
  #if canImport(Darwin)
    static let libraryNames = ["/usr/lib/libcurl.4.dylib"]
  #else
    static let libraryNames = ["libcurl.so.4", "libcurl-gnutls.so.4"]
  #endif

  private static let loaded = Monitor<[String: OpaquePointer]>([:])

  private let library: OpaquePointer
  private let certificateFile: String
  /// Each has the connection of its last request, for the next to use.
  private let idleHandles = Monitor<[UnsafeMutableRawPointer]>([])

  init(environment: (String) -> String?, libraryNames: [String] = libraryNames) throws {
    let library = Self.loaded.withLock { loaded -> OpaquePointer? in
      for name in libraryNames {
        guard let library = loaded[name] ?? curlLoad(name) else { continue }
        loaded[name] = library
        return library
      }
      return nil
    }
    guard let library else {
      throw GraphError(
        .download, "fetching an address needs libcurl, which is not installed",
        advice: "Install the package libcurl4 (Debian, Ubuntu) or libcurl (Fedora, Alpine).")
    }
    self.library = library
    // libcurl reads the proxy variables itself, but leaves these to its caller.
    certificateFile =
      ["CURL_CA_BUNDLE", "SSL_CERT_FILE"].compactMap(environment).first { !$0.isEmpty } ?? ""
  }

  deinit {
    for handle in idleHandles.withLock({ $0 }) { curlClose(library, handle) }
  }

  func get(_ request: WebRequest, body: @escaping BodyHandler) async throws -> WebResponse {
    try await SystemThread.run { [self] cancellation in
      guard let handle = idleHandles.withLock({ $0.popLast() }) ?? curlOpen(library) else {
        throw TransportError("libcurl could not start")
      }
      defer { idleHandles.withLock { $0.append(handle) } }
      // A .gz file may be packed once more for the way.
      let file = GzipBody(to: body)
      let encoding = GzipBody(to: file.take)
      let transfer = CurlTransfer(body: encoding.take, cancellation: cancellation)
      var status = 0
      let code = transfer.withRequest(request, certificateFile: certificateFile) {
        curlGet(library, handle, $0, &status)
      }
      do {
        guard code == 0 else { throw transfer.failure ?? failure(code, request) }
        try encoding.finish()
        try file.finish()
      } catch Inflater.Fault.cutOff {
        throw TransportError("the gzip stream is cut off", isTemporary: true)
      } catch Inflater.Fault.damaged(let words) {
        throw TransportError("the gzip stream is damaged (\(words))")
      }
      return WebResponse(status: status, headers: transfer.headers)
    }
  }

  /// Puts a `CURLcode` into words. libcurl's longer messages can quote a proxy's password.
  private func failure(_ code: Int32, _ request: WebRequest) -> TransportError {
    switch code {
    // An HTTP/2 fault, a short body, no reply, and failures to send or receive.
    case 16, 92, 18, 52, 55, 56: .dropped
    case 28: .silence(request.maxSilence)
    case 6: TransportError("no host has that name", advice: "Check the address and the network.")
    case 7:
      TransportError(
        "no connection could be made", advice: "Check the address, the network and any proxy.")
    case 60:
      TransportError(
        "the server's certificate is not trusted, has expired or is for another host",
        advice: "To trust an authority of your own, set CURL_CA_BUNDLE to its certificate's file.")
    case 77:
      TransportError(
        "the trusted certificates cannot be read",
        advice: "Check CURL_CA_BUNDLE and SSL_CERT_FILE, or install the package ca-certificates.")
    default: TransportError(String(cString: curlDescribe(library, code)))
    }
  }
}
