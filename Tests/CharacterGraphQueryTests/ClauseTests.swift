import CharacterGraphQuery
import Testing

@Suite struct ClauseTests {
  private func check(_ text: String, gives expected: String) throws {
    #expect(try MemoryGraph.sample.rows(text).joined(separator: "; ") == expected)
  }

  @Test(arguments: [
    ("MATCH (a:PERSON {age: 34})-[:Knows]->(b) RETURN a, b", "Ann Bo; Ann Cy; Cy Di"),
    ("MATCH ({name: 'Bo'})-[r:married]->(b) RETURN b, startNode(r), type(r)", "Ann Ann married"),
    ("MATCH (a)-[:livesIn]->(c)<--(b) RETURN a, b, labels(c)", "Ann Bo [city]; Bo Ann [city]"),
    ("MATCH p = (a)-[r:knows*3]->({name: 'Di'}) RETURN p, r", "Ann>Bo>Cy>Di [#0,#2,#3]"),
    ("MATCH ({name: 'Bo'})-[:knows*0.. {since: 2003}]->(b) RETURN b", "Bo; Cy"),
    ("MATCH ()-[r {since: 2004}]->() MATCH (a)-[r]-(b) RETURN a, b", "Cy Di; Di Cy"),
    ("MATCH ()-[r:knows*3]->() MATCH (a)-[r*]->(b) RETURN a, b", "Ann Di"),
    ("MATCH (a:person) OPTIONAL MATCH (a)-[:livesIn]->(c) RETURN c", "Oslo; Oslo; null; null"),
    ("OPTIONAL MATCH (a:planet) WITH a MATCH (a) RETURN a", ""),
    ("MATCH (a:person) WHERE NOT (a)-->() RETURN a", "Di"),
    (
      "MATCH (a) WHERE EXISTS { MATCH (a)-->(b) WITH count(b) AS n WHERE n > 3 RETURN n } RETURN a",
      "Ann"
    ),
    ("MATCH (a) WHERE a.id IN [3, 0, 3.0, '1'] RETURN a, COUNT { (a)--() }", "Ann 4; Di 1"),
  ])
  func patterns(text: String, expected: String) throws { try check(text, gives: expected) }

  @Test(arguments: [
    (
      "MATCH (a:person) RETURN a.age, collect(a), count(*) ORDER BY count(*) DESC, a.age",
      "34 [Ann,Cy] 2; 29 [Bo] 1; null [Di] 1"
    ),
    ("MATCH (a) RETURN count(a.age), count(DISTINCT a.age), sum(a.age), min(a.name)", "3 2 97 Ann"),
    ("MATCH (a:planet) RETURN count(*), sum(a.x), avg(a.x), collect(a)", "0 0 null []"),
    (
      "UNWIND [1, 2, 3, 6] AS x RETURN avg(x), percentileCont(x, 0.5), percentileDisc(x, 0.5)",
      "3.0 2.5 2"
    ),
    ("UNWIND [2, 4, 6] AS x RETURN stDev(x)", "2.0"),
    ("UNWIND [1, 1.0, null, null, [1], [1.0]] AS x RETURN DISTINCT x", "1; null; [1]"),
    ("UNWIND [null, 2, true, 'a', [], {}] AS x RETURN x ORDER BY x", "{}; []; a; true; 2; null"),
    ("UNWIND range(1, 1000) AS x RETURN x ORDER BY x % 7 DESC SKIP 1 LIMIT 1 + 1", "13; 20"),
    ("MATCH (a) WITH a.name AS n ORDER BY a.id DESC LIMIT 3 WHERE a.age > 30 RETURN n", "Cy"),
    ("WITH 1 AS z, 2 AS a RETURN *, 3 AS m", "2 1 3"),
    ("RETURN 1 AS a, 2 AS b UNION RETURN 2 AS b, 1 AS a UNION RETURN 5 AS a, 6 AS b", "1 2; 5 6"),
    ("RETURN 1 AS a UNION ALL RETURN 1 AS a;", "1; 1"),
  ])
  func projections(text: String, expected: String) throws { try check(text, gives: expected) }

  @Test(arguments: [
    ("p = shortestPath((a)-[:knows*]->(b))", "Ann>Cy>Di"),
    ("p = shortestPath((a)<-[:knows*]-(b))", ""),
    ("p = shortestPath((a)-[*..1]-(b))", ""),
    (
      "p = shortestPath((a)-[r:knows*]->(b)) WHERE all(x IN r WHERE x.since < 2010)", "Ann>Bo>Cy>Di"
    ),
    ("p = shortestPath((a)-[*]-(b)) WHERE any(n IN nodes(p) WHERE n:city)", "Ann>Oslo>Bo>Cy>Di"),
    ("p = shortestPath((a)-[*]-(b)) WHERE none(n IN nodes(p) WHERE n.name = 'Cy')", ""),
    ("p = allShortestPaths((a)-[*3..]->(b))", "Ann>Bo>Cy>Di; Ann>Bo>Cy>Di"),
    ("p = shortestPath((a)-[:knows*]-(a))", "Ann>Bo>Cy>Ann"),
  ])
  func aShortestPathIsTheShortestThatFits(pattern: String, expected: String) throws {
    try check("MATCH (a {id: 0}), (b {id: 3}), \(pattern) RETURN p", gives: expected)
  }

  @Test func namesThatMatchNothingAreReported() throws {
    let text = "MATCH (a)-[r:knows|likes]->(b) WHERE NOT b:town RETURN a.aeg, b.age, r.snice"
    let misses = try PatternQuery(text, on: MemoryGraph.sample).run { _ in }
    #expect(
      misses == [.relation("likes"), .label("town"), .nodeProperty("aeg"), .linkProperty("snice")])
  }
}
