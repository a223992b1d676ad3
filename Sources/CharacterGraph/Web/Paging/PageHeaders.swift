import CharacterGraphSupport
import StreamingJSON

extension PageFacts {
  /// Reads headers such as `X-Total-Pages` as if they were members of the envelope.
  mutating func read(headers response: WebResponse, links: LinkHeader) {
    for (name, value) in response.headers.sorted(by: <) {
      let key = String(
        name.trimmingPrefix("x-").trimmingPrefix("wp-").trimmingPrefix("pagination-"))
      guard key != "link", PagingKey(key) != nil else { continue }
      // `X-Pagination` holds a JSON object.
      if !read(key: key, json: value) { read(key: key, json: value.jsonText) }
    }
    if let range = response.range, !range.isOfBytes {
      read(key: "offset", json: range.start.jsonText)
      read(key: "total", json: range.total.jsonText)
    }
    if let previous = links.previous { read(key: "previous", json: previous.jsonText) }
    if links.next ?? links.previous != nil {
      read(key: "next", json: links.next.jsonText)
    }
  }

  /// Returns false if the text is not JSON.
  @discardableResult
  private mutating func read(key: String, json: String) -> Bool {
    (try? json.withJSON { read(key: key, $0) }) != nil
  }
}

extension WebResponse {
  /// `Content-Range`, as in `0-24/319`, `people 0-24/*` and `bytes 0-99/500`.
  var range: (start: Int?, total: Int?, isOfBytes: Bool)? {
    guard let text = headers["content-range"]?.lowercased(),
      let span = text.split(whereSeparator: " =".contains).last?.split(separator: "/"),
      span.count == 2
    else { return nil }
    return (Int(span[0].prefix { $0 != "-" }), Int(span[1]), text.hasPrefix("bytes"))
  }

  /// Status 206 may give a range of a list's records, but a range of its bytes is of no use.
  var isSuccess: Bool {
    [200, 203, 204].contains(status) || (status == 206 && range?.isOfBytes == false)
  }
}
