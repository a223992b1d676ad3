import CharacterGraph
import CharacterGraphSupport
import CharacterGraphURLSession
import Foundation
import TestSupport
import Testing

/// Runs the examples of docs/addresses.md.
@Suite struct ManualTests {
  struct Canned: WebTransport {
    func get(_ request: WebRequest, body: @escaping BodyHandler) async throws -> WebResponse {
      try body(Data(#"[{"id": 1, "name": "Daffy Duck"}]"#.utf8))
      return WebResponse(status: 200)
    }
  }

  @Test func anImportWithURLSession() async throws {
    let server = try LoopbackServer { _ in .json(people([1])) }
    let (url, token) = (try #require(URL(string: server.origin)), "t")
    let shown = Monitor<[Int]>([])
    @Sendable func show(_ pages: Int, _ requests: Int) {
      shown.withLock { $0 = [pages, requests] }
    }

    let store = try CharacterStore.inMemory()
    let fetching = FetchOptions(headers: ["Authorization": "Bearer \(token)"], follow: true)
    let report = try await store.importJSON(from: url, fetching: fetching) { progress in
      if let download = progress.download { show(download.pages, download.requests) }
    }

    #expect(report.characters.added == 1)
    #expect(shown.withLock { $0 } == [1, 1])
    #expect(server.requests.map { $0.headers.contains("authorization: bearer t") } == [true])
  }

  @Test func anImportWithAMock() async throws {
    let store = try CharacterStore.inMemory()
    try await store.fetch("/people", from: Canned())
    #expect(try store.names == ["Daffy Duck"])
  }

  @Test func theManualHasTheseExamples() throws {
    let tested = try String(contentsOfFile: #filePath, encoding: .utf8).filter { !$0.isWhitespace }
    let examples = try Project.text("docs/addresses.md").components(separatedBy: "```swift")
      .dropFirst().map { $0.prefix { $0 != "`" }.filter { !$0.isWhitespace } }
    #expect(examples.count == 2 && examples.allSatisfy { tested.contains($0) })
  }
}
