import CharacterGraphCLI
import CharacterGraphSupport
import Foundation
import Testing

@testable import CharacterGraph

/// The origin of every stand-in. No request leaves the process.
let api = "https://api.test"

/// A server in the form of a transport, which notes what it is asked.
final class StandIn: WebTransport {
  struct Reply: ExpressibleByStringInterpolation {
    var status = 200
    var headers: [String: String] = [:]
    var body = ""

    static func redirect(_ location: String) -> Reply {
      Reply(status: 302, headers: ["Location": location])
    }
  }

  private let answer: @Sendable (WebRequest) async throws -> Reply
  private let log = Monitor<[WebRequest]>([])

  init(_ answer: @escaping @Sendable (WebRequest) async throws -> Reply) { self.answer = answer }

  /// Replies by path and query, and 404 for the rest.
  convenience init(_ replies: [String: Reply]) {
    self.init { replies[$0.target] ?? Reply(status: 404) }
  }

  /// Replies in turn, and then the last one again.
  convenience init(inTurn replies: [Reply]) {
    let rest = Monitor(replies)
    self.init { _ in rest.withLock { $0.count > 1 ? $0.removeFirst() : $0[0] } }
  }

  var requests: [WebRequest] { log.withLock { $0 } }
  var targets: [String] { requests.map(\.target) }

  func get(_ request: WebRequest, body: @escaping BodyHandler) async throws -> WebResponse {
    log.withLock { $0.append(request) }
    let reply = try await answer(request)
    // In two parts, so that bodies which come at once are interleaved in the spool.
    let data = Data(reply.body.utf8)
    try body(data.prefix(data.count / 2))
    await Task.yield()
    try body(data.dropFirst(data.count / 2))
    return WebResponse(status: reply.status, headers: reply.headers)
  }
}

extension StandIn.Reply {
  init(stringLiteral text: String) { self.init(body: text) }
}

extension WebRequest {
  /// The address without the stand-ins' origin.
  var target: String { String(url.absoluteString.trimmingPrefix(api)) }

  subscript(parameter: String) -> String? {
    URLComponents(url: url, resolvingAgainstBaseURL: true)?.queryItems?
      .first { $0.name == parameter }?.value
  }
}

extension CharacterStore {
  /// Imports from a path of a stand-in or from a whole address, with no real waits.
  @discardableResult
  func fetch(
    _ target: String, from transport: some WebTransport, _ fetching: FetchOptions = .init(),
    options: ImportOptions = .init(), progress: ProgressHandler? = nil
  ) async throws -> ImportReport {
    var fetching = fetching
    fetching.patience = 0
    let url = try #require(
      URL(string: (target.hasPrefix("/") ? api + target : target).escapedAsLink))
    return try await importJSON(
      from: url, options: options, fetching: fetching, transport: transport, progress: progress)
  }

  /// Each row's columns, joined by "|".
  func sql(_ query: String) throws -> [String] {
    try database.read(Cancellation()) { snapshot in
      try snapshot.connection.rows(query) { row in
        row.columns.map { row.string($0) ?? "" }.joined(separator: "|")
      }
    }
  }

  var names: [String] { get throws { try sql("SELECT name FROM characters ORDER BY name") } }
}

/// The message, with flags, of an import that must fail and leave the store as it was.
func refusal(
  _ target: String, from transport: some WebTransport, _ fetching: FetchOptions = .init(),
  options: ImportOptions = .init(), sourceLocation: SourceLocation = #_sourceLocation
) async throws -> String {
  let store = try CharacterStore.inMemory()
  try await store.importJSON(Data(#"[{"id":1,"name":"Old"}]"#.utf8))
  let error = try await #require(throws: GraphError.self, sourceLocation: sourceLocation) {
    try await store.fetch(target, from: transport, fetching, options: options)
  }
  #expect(try store.names == ["Old"], sourceLocation: sourceLocation)
  let text: Phrase = "\(error.place.map { "\($0): " } ?? "")\(error.problem)\n\(error.remedy ?? "")"
  return text.worded(\.flag)
}

/// A JSON list of characters named P1, P2 and so on.
func people(_ numbers: some Sequence<Int>) -> String {
  "[" + numbers.map { #"{"id":\#($0),"name":"P\#($0)"}"# }.joined(separator: ",") + "]"
}
