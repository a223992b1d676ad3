import CharacterGraphQuery
import CharacterGraphSupport
import StreamingJSON
import TestSupport
import Testing

@testable import CharacterGraph

extension Database {
  /// Each row of a pattern query, with a space between cells.
  func rows(matching text: String) throws -> [String] {
    try ask { graph in
      let answer = try graph.answer(PatternMatch(text))
      var rows: [String] = []
      try answer.forEachRow { rows.append(try $0.map(answer.text).joined(separator: " ")) }
      return rows
    }
  }
}

@Suite struct PatternQueryTests {
  private static let people = """
    [{"id":1,"name":"Ann","age":34,"height":1.70,"tags":["a"],"friends":[2,"c"]},
     {"id":2,"name":"Bo","age":"29","friends":[1]}, {"id":"c","name":"ann"}]
    """

  @Test(arguments: [
    (
      "MATCH (a {name: 'Ann'}) RETURN properties(a)",
      ["{id: 1, name: Ann, age: 34, height: 1.7, tags: [a]}"]
    ),
    ("MATCH (a) WHERE a.id IN ['1', 2.0, 'c'] RETURN a", ["Bo", "ann"]),
    ("MATCH (a:Character) WHERE a.age > 20 RETURN a, labels(a)", ["Ann [character]"]),
    ("MATCH p = ({id: 'c'})<--()-->() RETURN p", ["ann <-[friends]- Ann -[friends]-> Bo"]),
  ])
  func nodesKeepTheirStoredTypes(text: String, expected: [String]) throws {
    #expect(try database(Self.people).rows(matching: text) == expected)
  }

  @Test func rowsDecodeAndCanBeObserved() async throws {
    struct Fans: Decodable, Equatable {
      let star: GraphCharacter
      let fans: Int
    }
    let store = try CharacterStore.inMemory()
    try await store.importJSON(.init(Self.people.utf8))
    let text = "MATCH (star {id: $id})<--(fan) RETURN star, count(fan) AS fans"
    var answers = store.observe(reading: {
      try $0.rows(Fans.self, matching: text, parameters: ["id": 2])
    }).makeAsyncIterator()
    #expect(try await answers.next() == [Fans(star: GraphCharacter(id: 2, name: "Bo"), fans: 1)])
    try await store.importJSON(.init(#"[{"id":9,"name":"Di","friends":[2]}]"#.utf8))
    #expect(try await answers.next()?.map(\.fans) == [2])
  }

  @Test func cancellingTheTaskStopsARunawayQuery() async throws {
    let store = try CharacterStore.inMemory()
    let text = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b RETURN count(*) AS n"
    // The read cancels its own task, so that the test does not wait for a free thread to do it.
    let cancel = Monitor<(@Sendable () -> Void)?>(nil)
    let task = Task {
      try await store.read { graph in
        cancel.wait(until: { $0 != nil }, then: { $0 })?()
        return try graph.rows([String: Int].self, matching: text)
      }
    }
    cancel.withLock { $0 = { task.cancel() } }
    await #expect(throws: CancellationError.self) { try await task.value }
  }

  /// One node is answered from the indexes, and all of them from arrays.
  @Test(arguments: ["-[r]->", "<-[r]-", "-[r]-", "-[r:allies]-"])
  func scansAgreeWithLookUps(link: String) throws {
    var random = SeededRandom(seed: 3)
    let store = try database(
      array(0..<40) { id in
        let lists = (0..<2).map { _ in array(0..<3) { _ in String(random.number(0...39)) } }
        return
          #"{"id":\#(id),"name":"N\#(id)","n":\#(id % 5),"friends":\#(lists[0]),"allies":\#(lists[1])}"#
      })
    let rest = "\(link)(b) RETURN a, r, b.n, b.name"
    let oneByOne = try (0..<40).flatMap { try store.rows(matching: "MATCH (a {id: \($0)})\(rest)") }
    #expect(
      try oneByOne.count > 100
        && store.rows(matching: "MATCH (a)\(rest)").sorted() == oneByOne.sorted())
  }
}
