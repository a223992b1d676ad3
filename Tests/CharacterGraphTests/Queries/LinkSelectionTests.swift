import StreamingJSON
import Testing

@testable import CharacterGraph

@Suite struct LinkSelectionTests {
  private let store: MemoryDatabase

  /// Ann and Bo meet in both books, and only Ed's link has a direction.
  init() throws {
    store = try MemoryDatabase()
    let rows = """
      source,target,book,weight,Type
      Ann,Bo,1,2,Undirected
      Bo,Cy,1,5,Undirected
      Bo,Ann,2,7,Undirected
      Ann,Di,2,8,Undirected
      Ed,Di,2,1,Directed
      """
    try store.load(rows, options: .with { $0.format = .csv })
  }

  private static func book(_ number: Int) -> [FieldFilter] {
    [FieldFilter("book", .equals(number))]
  }

  private func scores(_ ranking: Ranking, _ edges: EdgeSelection, in store: MemoryDatabase? = nil)
    throws -> String
  {
    try (store ?? self.store).ask { try $0.top(by: ranking, along: edges) }
      .map { "\($0.id) \($0.score)".replacing(".0", with: "") }.joined(separator: ", ")
  }

  @Test(arguments: [
    (Ranking.degree, EdgeSelection(weight: "weight"), "Ann 17, Bo 14, Di 9, Cy 5, Ed 1"),
    (.degree, .init(weight: "weight", undirected: true), "Ann 17, Bo 14, Di 9, Cy 5, Ed 1"),
    (.degree, .init(filters: book(1), weight: "weight"), "Bo 7, Cy 5, Ann 2"),
    (.incoming, .all, "Ann 2, Bo 2, Di 2, Cy 1, Ed 0"),
    (.betweenness, .init(filters: book(1)), "Bo 1, Ann 0, Cy 0"),
  ])
  func aPairWeighsTheSumOfItsChosenLinks(ranking: Ranking, edges: EdgeSelection, expected: String)
    throws
  {
    #expect(try scores(ranking, edges) == expected)
  }

  @Test func statisticsAreOfWhatIsChosen() throws {
    for (edges, expected) in [
      (EdgeSelection.all, [5, 7, 5]), (.init(filters: Self.book(2)), [4, 5, 3]),
    ] {
      let stats = try store.ask { try $0.statistics(along: edges) }
      #expect([stats.characters, stats.edges, stats.links] == expected)
    }
  }

  @Test func friendsHaveTheFieldsOfTheirLinks() throws {
    func weights(_ query: CharacterQuery) throws -> [String] {
      var rows: [String] = []
      try store.ask {
        try $0.forEachCharacter(
          in: query.sorted(by: "edge.weight").reversed(), fields: ["edge.weight"]
        ) {
          rows.append("\($0.id) \($1[0])")
        }
      }
      return rows
    }
    #expect(try weights(.friends(of: "Ann")) == ["Bo 9", "Di 8"])
    #expect(try weights(.friends(of: "Di", direction: .either)) == ["Ann 8", "Ed 1"])
    #expect(try weights(.friends(of: "Ann").whereEdge(Self.book(2))) == ["Di 8", "Bo 7"])
    #expect(try weights(.friends(of: "Bo").where("edge.weight", .lessThan(6))) == ["Cy 5"])
  }

  @Test func exportsShowEachLinkAndItsDirection() throws {
    func count(_ part: String, in format: ExportFormat) throws -> Int {
      try store.exported(format).ranges(of: part).count
    }
    #expect(try [count("->", in: .dot), count("dir=none", in: .dot)] == [5, 4])
    #expect(try [count("---", in: .mermaid), count("-->", in: .mermaid)] == [4, 1])
    #expect(
      try [count("<edge ", in: .graphML), count(#""undirected">true"#, in: .graphML)] == [9, 8])
    let first = ExportFormat.graphML.along(.init(filters: Self.book(1)))
    #expect(
      try ["<node ", "<edge ", #"edgedefault="undirected""#].map { try count($0, in: first) } == [
        3, 2, 1,
      ])
  }

  @Test func aPartialExportRestoresOnlyTheChosenLinks() throws {
    let copy = try database(store.exported(.json.along(.init(filters: Self.book(2)))))
    #expect(
      try copy.sql(
        "SELECT source_id, target_id, directed, json_extract(attributes, '$.weight') FROM links ORDER BY 4"
      )
        == ["Ed|Di|1|1", "Bo|Ann|0|7", "Ann|Di|0|8"])
  }

  @Test func aQueryMeetsEachLinkOnceFromEitherEnd() throws {
    #expect(
      try store.rows(matching: "MATCH ({id: 'Ann'})<-[r]-(b) RETURN r, r.weight ORDER BY r.weight")
        == ["Ann -[friends]- Bo 2", "Bo -[friends]- Ann 7", "Ann -[friends]- Di 8"])
    #expect(
      try store.rows(matching: "MATCH ()-[r]-() RETURN count(r), count(DISTINCT r)") == ["10 5"])

    var edges = EdgeSelection.all
    edges.match = PatternMatch("MATCH ()-[r {weight: 7}]-(), (c {id: 'Cy'}) RETURN [r], c")
    let stats = try store.ask { try $0.statistics(along: edges) }
    #expect([stats.characters, stats.links] == [3, 1])
  }

  @Test func oneSourceCanBeAskedByItself() throws {
    try store.load(
      #"[{"id":"Zed","name":"Zed","friends":["Ann"]},{"id":"Cy","name":"Cy"}]"#,
      options: .with { $0.sourceName = "wiki" })
    #expect(try store.ids(.all.from("wiki")) == ["Zed", "Cy", "Ann"])
    #expect(try store.ids(.records.from("wiki").reversed()) == ["Cy", "Zed"])
    #expect(try store.ids(.friends(of: "Ann", direction: .either).from("wiki")) == ["Zed"])
    #expect(try scores(.incoming, .init(source: "wiki")) == "Ann 1, Zed 0")
    #expect(try store.ids(.all.from("wkii")) == [])
    #expect(throws: GraphError.self) { try store.ask { try $0.validate(.all.from("wkii")) } }
  }

  @Test func scenesMakeANetwork() throws {
    let scenes = try database(
      #"[{"id":1,"cast":["A","B"]},{"id":2,"cast":["B","C"]},{"id":3,"cast":["C","B"]},{"id":4,"cast":["D"]}]"#,
      options: .with { ($0.kind, $0.relations) = ("scene", ["cast=character"]) })
    #expect(
      try scores(.degree, .init(via: .init(["cast"]), weight: "shared"), in: scenes)
        == "B 3, C 2, A 1")
    let hint = try scenes.ask { try $0.hints.ranking(of: .character, along: .all) }
    #expect(hint?.settings.map(\.flag) == ["--via cast"])
  }
}
