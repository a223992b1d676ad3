import CharacterGraphQuery
import CharacterGraphSupport
import Testing

@Suite struct RefusalTests {
  @Test(arguments: [
    ("MATCH (a)\nRETURN a, ) AS x", #"2:11 expected an expression, but found ")""#),
    (
      "MATCH (a)", "1:10 expected MATCH, OPTIONAL MATCH, WITH, UNWIND or RETURN, but the query ends"
    ),
    ("RETURN 'é", "1:8 this quote is never closed"),
    ("RETURN “a”", #"1:8 "“" has no meaning here"#),
    ("RETURN 9223372036854775808", "1:8 9223372036854775808 is too large an integer"),
    (
      "MATCH (a) DETACH DELETE a",
      "1:11 DETACH DELETE would change the graph, and a query only reads"
    ),
    ("RETURN 1 create ()", "1:10 CREATE would change the graph, and a query only reads"),
    ("CALL db.labels()", "1:1 CALL is not supported"),
    (
      "RETURN date.truncate(1)",
      "1:8 date.truncate() is not supported, as there are no dates or points"
    ),
    ("RETURN reduce(s = 0, x IN [] | s)", "1:8 reduce() is not supported"),
    ("MATCH (a) RETURN [(a)-->(b) | b]", "1:19 a pattern comprehension is not supported"),
    ("MATCH (a) RETURN size((a)-->())", "1:23 a pattern as a value is not supported"),
    ("MATCH (a) WITH a AS b RETURN a", "1:30 the variable a is not defined here"),
    ("MATCH (a) WHERE (a)-->(b) RETURN a", "1:24 the variable b is not defined here"),
    ("MATCH (a)-[a]->() RETURN 1", "1:12 a is a node, so it cannot be a relationship here"),
    ("MATCH (a) RETURN length(a)", "1:25 length() takes a path, but this is a node"),
    (
      "MATCH (a) RETURN a.age + count(*)",
      "1:18 a has no one value once rows are grouped or made distinct"
    ),
    ("RETURN 1 LIMIT -1", "1:16 LIMIT takes an integer from 0 up"),
    ("RETURN $x", "1:8 the parameter $x has no value"),
    ("MATCH (a) RETURN sum(a.name)", #"1:18 sum() takes a number, but got the text "Ann""#),
    ("MATCH (a) WHERE a.age RETURN a", "1:17 a condition takes true or false, but got an integer"),
    ("RETURN 9223372036854775807 + 1", "1:8 the result is too large for an integer"),
    ("RETURN 1 % 0", "1:8 an integer is divided by zero"),
  ])
  func anErrorSaysWhereAndWhat(text: String, expected: String) {
    #expect(MemoryGraph.sample.refusal(text) == expected)
  }

  @Test func aMistypedNameGetsTheNearOne() throws {
    let text = "MATCH (a)\r\n\tRETURN a.name, sise(a)\r\nLIMIT 1"
    let error = try #require(throws: QueryError.self) { try PatternQuery(text, on: MemoryGraph()) }
    #expect(error.place(in: text).map { [$0.line, $0.column] } == [2, 17])
    #expect(error.advice == "Did you mean size?")
  }

  @Test(arguments: [
    ("RETURN " + String(repeating: "(", count: 5000), "nested more than 100 deep"),
    ("RETURN 1" + String(repeating: "+1", count: 5000), "nested more than 100 deep"),
    ("RETURN " + String(repeating: "NOT ", count: 5000), "nested more than 100 deep"),
    ("MATCH ()" + String(repeating: "--()", count: 500), "more than 500 clauses and nodes"),
    ("RETURN 1" + String(repeating: " ", count: 100_000), "longer than 100,000 characters"),
    (
      "WITH 1 AS a" + String(repeating: " WITH [[[[a]]]] AS a", count: 200) + " RETURN a",
      "would hold"
    ),
    (
      "WITH [1] AS a" + String(repeating: " WITH [a, a] AS a", count: 60) + " RETURN a",
      "would hold"
    ),
    (
      "WITH 'x' AS a" + String(repeating: " WITH a + a AS a", count: 60) + " RETURN a", "would hold"
    ),
    ("RETURN range(1, 9223372036854775807)", "would hold more than 100,000 values"),
    ("UNWIND range(1, 300) AS a UNWIND range(1, 300) AS b RETURN a ORDER BY b", "would hold"),
    ("UNWIND range(1, 300) AS a UNWIND range(1, 300) AS b RETURN DISTINCT a, b", "would hold"),
    ("UNWIND range(1, 300) AS a UNWIND range(1, 400) AS b RETURN collect(b)", "would hold"),
    ("UNWIND range(1, 300) AS a UNWIND range(1, 300) AS b RETURN a ORDER BY b LIMIT 5", "no error"),
  ])
  func limitsAreKept(text: String, expected: String) {
    #expect(MemoryGraph().refusal(text).contains(expected))
  }

  @Test func aRunawayQueryStopsWhenItIsCancelled() throws {
    let cancellation = Cancellation()
    let graph = MemoryGraph.complete(12)
    let query = try PatternQuery(
      "MATCH p = ()-[*]-() RETURN p", on: graph, cancellation: cancellation)
    #expect(throws: CancellationError.self) { try query.run { _ in cancellation.cancel() } }
  }
}

extension MemoryGraph {
  /// Every pair is joined.
  static func complete(_ count: Int) -> MemoryGraph {
    let graph = MemoryGraph()
    for node in 0..<count {
      graph.add("n\(node)")
      for other in 0..<node { graph.link(other, "knows", node) }
    }
    return graph
  }
}
