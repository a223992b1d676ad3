import Foundation
import StreamingJSON
import TestSupport
import Testing

@Suite struct SyntaxTests {
  private let strict = StreamingJSONDecoder()

  init() { strict.syntax = .strict }

  @Test(arguments: ["[1,]", "[1] // one", "/* one */ [1]"])
  func onlyRelaxedSyntaxTakesCommentsAndTrailingCommas(text: String) throws {
    #expect(try decode([Int].self, text) == [1])
    let failure = failure { try strict.decode([Int].self, from: Data(text.utf8)) }
    #expect(failure?.cause is JSONSyntaxError)
  }

  @Test(.enabled(if: Project.hasSharedData, "the public samples are not beside the checkout"))
  func theJSONTestSuiteIsJudgedRightly() throws {
    let folder = Project.sharedData.appendingPathComponent("JSONTestSuite/test_parsing")
    var tally: [Character: Int] = [:]
    for name in try FileManager.default.contentsOfDirectory(atPath: folder.path) {
      let file = folder.appendingPathComponent(name)
      let whole = try? strict.decode(JSONValue.self, from: Data(contentsOf: file))
      let verdict = try #require(name.first)
      #expect(verdict == "i" || (whole != nil) == (verdict == "y"), "\(name)")
      tally[verdict, default: 0] += 1

      let values = try? strict.elements(of: JSONValue.self, in: .lines, from: .file(file))
        .map { try $0.get() }
      #expect((values?.count == 1 ? values?.first : nil) == whole, "\(name), streamed")
    }
    #expect(tally["y"] == 95 && tally["n"] == 188)
  }

  @Test(arguments: [
    (#"Tom \ud83d"#, "Tom \u{FFFD}"), (#"\ude00!"#, "\u{FFFD}!"), (#"\ud83d\n"#, "\u{FFFD}\n"),
    (#"\ud83d\u0041"#, "\u{FFFD}A"), (#"\ud83d\ud83d\ude00"#, "\u{FFFD}😀"),
    (#"\ude00\ud83d"#, "\u{FFFD}\u{FFFD}"), (#"\ud83d\\ude00"#, "\u{FFFD}\\ude00"),
  ])
  func halfASurrogatePairIsReplaced(written: String, read: String) throws {
    #expect(try decode([String: String].self, #"{"\#(written)":"\#(written)"}"#) == [read: read])
  }
}
