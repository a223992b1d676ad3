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

  @Test(.enabled(if: Project.hasSharedData))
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

  struct Nest: Decodable {
    let depth: Int

    init(from decoder: any Decoder) throws {
      let object = try decoder.container(keyedBy: AnyCodingKey.self)
      depth = 1 + (try object.decodeIfPresent(Nest.self, forKey: "a")?.depth ?? 0)
    }
  }

  private static func nest(_ depth: Int) -> String {
    String(repeating: #"{"a":"#, count: depth) + "null" + String(repeating: "}", count: depth)
  }

  /// A task's stack is this small on Apple's systems.
  @Test(arguments: [64, 65, 512])
  func theDeepestNestingFitsASmallStack(depth: Int) async {
    let text = Self.nest(depth)
    let found: (Int?, String?) = await withCheckedContinuation { waiter in
      let thread = Thread {
        let depth = try? decode(Nest.self, text).depth
        waiter.resume(returning: (depth, try? decode(JSONValue.self, text).json))
      }
      thread.stackSize = 512 << 10
      thread.start()
    }
    #expect(found == (depth, text))
  }

  @Test func deepNestingStillThrows() {
    let tooDeep = failure { try decode(Nest.self, Self.nest(513)) }
    #expect(tooDeep?.message.hasSuffix("deeper than the limit of 512") == true)
    let wrong = failure { try decode(Nest.self, Self.nest(100).replacing("null", with: "1")) }
    #expect(wrong?.message.hasPrefix("line 1, column 501 (a.a.") == true)
  }
}
