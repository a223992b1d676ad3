import Testing

@testable import CharacterGraph

@Suite struct GraphDocumentTests {
  private static let one = ["Ann>Bo"]
  private static let both = ["Ann>Bo", "Bo>Ann"]

  private func arrows(_ store: MemoryDatabase) throws -> [String] {
    try store.sql(
      """
      SELECT a.name || '>' || b.name FROM edges
      JOIN nodes a ON a.id = source_id JOIN nodes b ON b.id = target_id ORDER BY 1
      """)
  }

  @Test(arguments: [
    ("D3", both, #"{"links":[{"source":1,"target":0}],"nodes":[{"name":"Bo"},{"name":"Ann"}]}"#),
    ("D3", both, #"{"nodes":{"a":{"name":"Ann"},"Bo":{}},"edges":[["a","Bo"]]}"#),
    (
      "D3", both,
      #"{"nodes":[{"id":1,"name":"Ann"},{"id":2,"name":"Bo"}],"links":[{"source":0,"target":1}]}"#
    ),
    (
      "D3", both,
      #"{"graph":{"nodes":[{"id":"Ann"},{"id":"Bo"}],"links":[{"source":"Ann","target":"Bo"}]}}"#
    ),
    (
      "D3", one,
      #"{"nodes":[{"id":"Ann"},{"id":"Bo"}],"adjacency":[[{"id":"Bo"}],[]],"directed":true}"#
    ),
    (
      "Graphology", one,
      #"{"nodes":[{"key":"1","attributes":{"label":"Ann"}},{"key":"0","attributes":{"name":"Bo"}}],"edges":[{"source":"1","target":"0"}]}"#
    ),
    (
      "Graphology", one,
      #"{"nodes":[{"key":"Ann"},{"key":"Bo"}],"edges":[{"source":"Ann","target":"Bo"}],"options":{"type":"mixed"}}"#
    ),
    (
      "Graphology", both,
      #"{"options":{"type":"mixed"},"nodes":[{"key":"Ann"},{"key":"Bo"}],"edges":[{"source":"Ann","target":"Bo","undirected":true}]}"#
    ),
    (
      "Cytoscape", one,
      #"{"data":{"name":"Title"},"elements":{"edges":[{"data":{"source":"Ann","target":"Bo"}}],"nodes":[{"data":{"id":"Ann"}},{"data":{"id":"Bo"}}]}}"#
    ),
    (
      "Cytoscape", one,
      #"{"elements":[{"group":"nodes","data":{"id":"Ann"}},{"data":{"id":"e","source":"Ann","target":"Bo"}},{"data":{"id":"Bo"}}]}"#
    ),
    (
      "JSON Graph", one,
      #"{"graph":{"label":"Title","nodes":{"a":{"label":"Ann","metadata":{"x":1}},"b":{"label":"Bo"}},"edges":[{"source":"a","target":"b","relation":"likes"}]}}"#
    ),
    (
      "JSON Graph", both,
      #"{"graphs":[{"directed":false,"nodes":[{"id":"a","label":"Ann"},{"id":"b","label":"Bo"}],"edges":[{"source":"a","target":"b"}]}]}"#
    ),
    (
      "vis.js", both,
      #"{"nodes":[{"id":1,"label":"Ann"},{"id":2,"label":"Bo"}],"edges":[{"from":1,"to":2}]}"#
    ),
    (
      "vis.js", one,
      #"{"nodes":[{"id":1,"label":"Ann"},{"id":2,"label":"Bo"}],"edges":[{"from":2,"to":1,"arrows":{"from":{"enabled":true}}}]}"#
    ),
    (
      "Neo4j", one,
      #"{"type":"relationship","id":"0","label":"KNOWS","start":{"id":"0"},"end":{"id":"1"}} {"type":"node","id":"0","labels":[],"properties":{"name":"Ann","id":9}} {"type":"node","id":"1","properties":{"name":"Bo"}}"#
    ),
    (
      "Neo4j", one,
      #"{"results":[{"columns":["a"],"data":[{"graph":{"nodes":[{"id":"5","labels":[],"properties":{"name":"Ann"}},{"id":"6","labels":[],"properties":{"name":"Bo"}}],"relationships":[{"id":"5","type":"KNOWS","startNode":"5","endNode":"6","properties":{}}]}}]}],"errors":[]}"#
    ),
    ("a map", one, #"{"Ann":["Bo"],"Bo":[]}"#),
  ])
  func eachDialectGivesTheSameTwoPeople(dialect: String, edges: [String], text: String) throws {
    let store = try database()
    let report = try store.load(text)
    #expect(report.dialects.count == 1 && report.dialects[0].hasPrefix(dialect))
    #expect(try store.sql("SELECT name FROM nodes ORDER BY 1") == ["Ann", "Bo"])
    #expect(try arrows(store) == edges)
    #expect(report.mirroredEdges == edges.count - 1)
    #expect(try !store.load(text).hasChanges)
    #expect(try arrows(database(text, options: .with { $0.directed = false })) == Self.both)
  }

  @Test func fieldsAreFoundInTheirOwnObjectAndBesideIt() throws {
    let store = try database(
      #"""
      {"nodes":[{"id":"0","labels":["P"],"properties":{"name":"Ann","id":9,"age":3}}],
       "relationships":[{"id":"0","type":"KNOWS","startNode":"0","endNode":"0","properties":{"since":1}}]}
      """#)
    #expect(try store.characters == [#"0|Ann||{"age":3,"id":9,"labels":["P"]}"#])
    #expect(try store.edges == [#"0|KNOWS|0|{"since":1}"#])
  }

  @Test func anotherVersionOfAGraphReplacesItsEdgesOnlyIfAsked() throws {
    func graph(_ target: String) -> String {
      #"{"graph":{"nodes":{"a":{},"b":{},"c":{}},"edges":[{"source":"a","target":"\#(target)","relation":"likes"}]}}"#
    }
    #expect(try database(graph("b")).refusal(graph("c")).says("--append", "--sync"))
    #expect(
      try database(graph("b"), graph("c"), options: .init(sync: true)).edges == ["a|likes|c|"])
    let store = try database()
    try store.load(graph("b"), graph("c"))
    #expect(try store.edges == ["a|likes|b|", "a|likes|c|"])
  }

  @Test func endsAreIDsOrIndexesAsTheOptionSays() throws {
    let text = #"{"directed":true,"nodes":[{"id":1},{"id":0}],"links":[{"source":0,"target":1}]}"#
    #expect(try database(text).edges == ["0|friends|1|"])
    #expect(try database(text, options: .with { $0.ends = .index }).edges == ["1|friends|0|"])
    #expect(
      try database(#"{"nodes":[{},{"x":1}],"links":[[0,1,2.5]]}"#).edges.last
        == #"1|friends|0|{"weight":2.5}"#)
    #expect(
      try database(#"{"nodes":[{"code":"a"}],"links":[["a","a"]]}"#).edges == ["a|friends|a|"])
    #expect(try database().refusal(#"{"nodes":[{"x":1}],"links":[["a","a"]]}"#).says("--id"))
  }

  @Test func parallelLinksAreSummedOrKeptApartByTheirType() throws {
    let links = array(1...2) { #"{"source":"a","target":"b","type":"t\#($0)","weight":0.\#($0)}"# }
    let text = #"{"directed":true,"nodes":[{"id":"a"},{"id":"b"}],"links":\#(links)}"#
    #expect(try database(text).edges == [#"a|t1|b|{"weight":0.1}"#, #"a|t2|b|{"weight":0.2}"#])
    #expect(
      try database(text.replacing("type", with: "book"), options: .with { $0.sum = "weight" }).edges
        == [
          #"a|friends|b|{"book":"t1","weight":0.3}"#
        ])
  }

  @Test(arguments: [
    (
      #"{"directed":true,"nodes":[{"id":"a","labels":["x"]}],"edges":[{"source":"a","target":"b","weight":3}]}"#,
      [#"a|friends|b|{"weight":3}"#]
    ),
    (
      #"{"nodes":{"0":{"type":"node","id":"0","labels":[],"properties":{}}},"rels":{"7":{"id":"7","type":"relationship","label":"KNOWS","start":{"id":"0"},"end":{"id":"1"}}}}"#,
      ["0|KNOWS|1|"]
    ),
    (
      #"{"elements":{"nodes":[{"data":{"id":"a"}}],"edges":[{"data":{"source":"a","target":"b"}}]},"directed":false}"#,
      ["a|friends|b|", "b|friends|a|"]
    ),
    (
      #"{"graph":{"nodes":{"a":{}},"edges":[{"source":"a","target":"b","label":"x","metadata":{"y":1}}]}}"#,
      [#"a|friends|b|{"label":"x","y":1}"#]
    ),
  ])
  func noPartOfALinkIsLost(text: String, edges: [String]) throws {
    #expect(try database(text).edges == edges)
  }

  @Test(arguments: [
    (#"{"u2":{"name":"Bo"}}"#, ""), (#"{"u2":true}"#, ""),
    (#"{"u2":{"since":1}}"#, #"{"since":1}"#),
    (#"{"-Nabcdefghij01234567":"u2"}"#, ""), (#"{"-Nabcdefghij01234567":{"id":"u2"}}"#, ""),
  ])
  func aListMayBeKeyed(friends: String, attributes: String) throws {
    #expect(
      try database(#"[{"id":"u1","friends":\#(friends)}]"#).edges == ["u1|friends|u2|\(attributes)"]
    )
  }

  @Test(arguments: [
    #"{"Ann":["Bo"]}"#, #"{"Ann":["Bo"],"Cy":[]}"#, #"[{"id":1,"friends":{"best":{"name":"Bo"}}}]"#,
  ])
  func whatIsNoGraphIsNotTakenForOneOrForNothing(text: String) throws {
    #expect(try [.unclearShape, .invalidInput].contains(database().refusal(text).code))
  }
}
