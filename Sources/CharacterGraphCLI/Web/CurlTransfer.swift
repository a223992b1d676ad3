import CharacterGraph
import CharacterGraphCCurl
import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// One request, as libcurl's callbacks see it.
final class CurlTransfer {
  private static let mostHeaderBytes = 1 << 20

  private let body: (Data) throws -> Void
  private let cancellation: Cancellation
  private var headerBytes = 0
  private(set) var headers: [(key: String, value: String)] = []
  /// What made a callback stop the transfer.
  private(set) var failure: (any Error)?

  init(body: @escaping (Data) throws -> Void, cancellation: Cancellation) {
    self.body = body
    self.cancellation = cancellation
  }

  /// Lends the request in its C form, with callbacks that lead here.
  func withRequest(_ request: WebRequest, certificateFile: String, _ use: (CurlRequest) -> Int32)
    -> Int32
  {
    // Headers that were copied from a browser accept more than can be unpacked here.
    let headers = request.headers.filter { $0.key.lowercased() != "accept-encoding" }
    let lines =
      [request.url.absoluteString, "Accept-Encoding: gzip"]
      + headers.map { "\($0): \($1)" }.sorted()
    let seconds = Int((request.maxSilence / .seconds(1)).rounded(.up))
    defer { withExtendedLifetime(self) {} }
    return lines.map { $0 + "\0" }.joined().withCString { lines in
      "chargraph/\(Chargraph.version)".withCString { userAgent in
        certificateFile.withCString { certificateFile in
          use(
            CurlRequest(
              lines: lines, userAgent: userAgent, certificateFile: certificateFile,
              silenceSeconds: seconds, context: Unmanaged.passUnretained(self).toOpaque(),
              onHeader: { transfer($3).take(Data(bytes: $0, count: $2), isHeader: true) },
              onBody: { transfer($3).take(Data(bytes: $0, count: $2), isHeader: false) },
              isCancelled: { transfer($0).cancellation.isCancelled }))
        }
      }
    }
  }

  /// Returns how much it took, where too little stops the transfer.
  private func take(_ data: Data, isHeader: Bool) -> Int {
    do {
      try isHeader ? readHeader(data) : body(data)
      return data.count
    } catch {
      failure = error
      return 0
    }
  }

  private func readHeader(_ data: Data) throws {
    headerBytes += data.count
    guard headerBytes <= Self.mostHeaderBytes else {
      throw TransportError("the response's headers are over a megabyte")
    }
    let line = String(decoding: data, as: UTF8.self)
    if line.hasPrefix("HTTP/") {
      // What came before was a proxy's answer, or an interim one.
      headers = []
    } else if line.hasPrefix(" ") || line.hasPrefix("\t"), !headers.isEmpty {
      headers[headers.count - 1].value += " " + line.trimmed
    } else if let colon = line.firstIndex(of: ":") {
      headers.append((String(line[..<colon]), String(line[colon...].dropFirst()).trimmed))
    }
  }
}

private func transfer(_ context: UnsafeMutableRawPointer) -> CurlTransfer {
  Unmanaged.fromOpaque(context).takeUnretainedValue()
}
