import CharacterGraphQuery
import TestSupport
import Testing

@Suite struct PlannerTests {
  @Test(arguments: [
    "MATCH (a)-[:knows]->(b)-[:livesIn]->(c {name: 'Oslo'}) RETURN a",
    "MATCH (c)<-[:livesIn]-(b)<-[:knows]-(a) WHERE 'Oslo' = c.name RETURN a",
  ])
  func itStartsFromTheMostSelectiveEnd(text: String) throws {
    let plan = try PatternQuery(text, on: MemoryGraph.sample).explanation
    #expect(
      plan.filter { !$0.hasPrefix("Keep if") } == [
        "Look up c by name", "Follow (c)<-[:livesIn]-(b)", "Follow (b)<-[:knows]-(a)", "Return a",
      ])
  }

  @Test func withNoIndexItScansTheRarerKind() throws {
    let query = try PatternQuery("MATCH (a:person)-->(c:city) RETURN a", on: MemoryGraph.sample)
    #expect(query.explanation.first == "Scan every city as c")
  }

  @Test func aLimitEndsTheSearch() throws {
    let graph = MemoryGraph.complete(20)
    #expect(try graph.rows("MATCH (a)-->()-->(c) RETURN a, c LIMIT 1") == ["n0 n2"])
    #expect(graph.visits == 2)
  }

  @Test func distinctEndsAreFoundWithoutWalkingEveryPath() throws {
    #expect(
      try MemoryGraph.complete(30).rows("MATCH ({id: 0})-[*]-(b) RETURN count(DISTINCT b)") == [
        "30"
      ])
  }

  /// Small graphs with loops, parallel links and undirected ones, against trying every run of links.
  @Test(arguments: 0..<60)
  func answersAreThoseOfAnExhaustiveSearch(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let graph = MemoryGraph()
    for node in 0..<5 { graph.add("\(node)") }
    for _ in 0..<7 {
      graph.link(random.number(0...4), "r", random.number(0...4), isDirected: random.chance(0.7))
    }
    let (direction, left, right) = random.pick([
      (LinkDirection.outgoing, "-", "->"), (.incoming, "<-", "-"), (.either, "-", "-"),
    ])
    let (least, most) = (random.number(0...2), random.number(1...4))
    func runs(_ start: Int, _ end: Int, _ taken: [QueryLink]) -> [(Int, Int, [QueryLink])] {
      let onward = graph.links.filter { $0.leaves(end, direction) && !taken.contains($0) }
      return [(start, end, taken)]
        + onward.flatMap { runs(start, $0.source == end ? $0.target : $0.source, taken + [$0]) }
    }
    let all = (0..<5).flatMap { runs($0, $0, []) }
    let fitting = all.filter { $0.2.count >= least && $0.2.count <= most }
    let shortest = fitting.filter { run in
      !fitting.contains { $0.0 == run.0 && $0.1 == run.1 && $0.2.count < run.2.count }
    }
    func spelled(_ runs: [(Int, Int, [QueryLink])]) -> [String] {
      runs.map { "\($0) \($1) [\($2.map { "#\($0.ordinal)" }.joined(separator: ","))]" }.sorted()
    }
    func rows(_ text: String) throws -> [String] { try graph.rows("MATCH " + text).sorted() }

    let pattern = "(a)\(left)[r*\(least)..\(most)]\(right)(b)"
    #expect(try rows("\(pattern) RETURN a, b, r") == spelled(fitting))
    #expect(
      try rows("\(pattern) WHERE b.id = 2 RETURN a, b, r") == spelled(fitting.filter { $0.1 == 2 }))
    #expect(try rows("allShortestPaths(\(pattern)) RETURN a, b, r") == spelled(shortest))
    #expect(
      try rows("shortestPath(\(pattern)) RETURN a, b, size(r)")
        == Set(shortest.map { "\($0) \($1) \($2.count)" }).sorted())
    #expect(
      try rows("(a)\(left)[*\(least)..\(most)]\(right)(b) RETURN DISTINCT a, b")
        == Set(fitting.map { "\($0.0) \($0.1)" }).sorted())
    #expect(
      try rows("(a)\(left)[r]\(right)(m)\(left)[s*2]\(right)(b) WHERE m.id >= 0 RETURN a, b, r + s")
        == spelled(all.filter { $0.2.count == 3 }))
  }
}
