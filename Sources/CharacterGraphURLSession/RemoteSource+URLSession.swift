import CharacterGraph
import Foundation

extension RemoteSource {
  /// A server's records, which URLSession fetches.
  ///
  /// - Parameters:
  ///   - url: The address of the first page.
  ///   - name: The source that they are stored as.
  ///   - path: The dotted path of the records in a page. `.` is the top.
  ///   - fetching: The headers, the retries and the limits.
  public init(
    _ url: URL, as name: String, at path: String = ".", fetching: FetchOptions = FetchOptions()
  ) {
    self.init(url, as: name, at: path, fetching: fetching, transport: URLSessionTransport())
  }
}
