import CharacterGraphSupport
import Testing

@testable import CharacterGraph

extension MemoryDatabase {
  /// Edges are written "source>target", then perhaps a relation, then perhaps attributes.
  static func linking(_ edges: String..., others: [(GraphCharacter, String)] = []) throws
    -> MemoryDatabase
  {
    let store = try MemoryDatabase()
    try store.write(WriteRequest()) { transaction in
      try GraphEditor.edit(transaction) { graph in
        for edge in edges {
          let words = edge.split(separator: " ").map(String.init)
          let ends = words[0].split(separator: ">").map { CharacterID(String($0)) }
          for id in ends { try graph.save(GraphCharacter(id: id, name: id.description)) }
          try graph.link(
            ends[0], to: ends[1], relation: words.count > 1 ? words[1] : "friends",
            attributes: words.count > 2 ? Attributes(json: words[2]) : Attributes())
        }
        for (node, json) in others { try graph.save(node, attributes: Attributes(json: json)) }
      }
    }
    return store
  }
}

@Suite struct AnalysisTests {
  private let store: MemoryDatabase

  /// The way from a to c is one weak step, or two strong ones.
  init() throws {
    store = try .linking(
      #"a>b friends {"w":4}"#, #"b>a friends {"w":6}"#, #"b>c allies {"w":5,"x":{"y":2}}"#,
      #"a>c enemies {"w":0.5}"#, "d>c",
      others: [
        (GraphCharacter(id: "d", kind: "film"), "{}"), (GraphCharacter(id: "b"), #"{"age":9}"#),
      ])
  }

  @Test(arguments: [
    (Ranking.degree, EdgeSelection(), "c 3, a 2, b 2"),
    (.degree, .init(weight: "w"), "b 15, a 10.5, c 6.5"),
    (.degree, .init(weight: "w", undirected: true), "b 11, a 6.5, c 6.5"),
    (.degree, .init(relations: ["allies", "Enemies"]), "c 2, a 1, b 1"),
    (.incoming, .init(weight: "x.y"), "c 4, a 1, b 1"),
    (.outgoing, .init(undirected: true), "c 3, a 2, b 2"),
    (.closeness, .init(undirected: true), "c 1, a 0.75, b 0.75"),
  ])
  func scoresFollowTheSelection(ranking: Ranking, edges: EdgeSelection, expected: String) throws {
    let ranked = try store.ask { try $0.top(by: ranking, along: edges) }
    #expect(
      ranked.map { "\($0.id) \($0.score)".replacing(".0", with: "") }.joined(separator: ", ")
        == expected)
  }

  @Test func kindsAndFiltersChooseWhoIsListedAndLeaveTheScores() throws {
    #expect(try store.ask { try $0.top(by: .degree, kind: "film") }.map(\.id) == ["d"])
    let young = try store.ask { try $0.top(by: .degree, where: [FieldFilter("age", .atMost(9))]) }
    #expect(young == [RankedCharacter(character: GraphCharacter(id: "b"), score: 2)])
    #expect(throws: GraphError.self) { try store.ask { try $0.top(kind: "flim") } }
  }

  @Test(
    arguments: [
      ("a", "c", EdgeSelection(), "a, enemies c"),
      ("a", "c", .init(weight: "w"), "a, friends b, allies c"),
      ("a", "c", .init(relations: ["friends", "allies"]), "a, friends b, allies c"),
      ("a", "d", .init(undirected: true), "a, enemies c, against friends d"),
      ("a", "b", .init(weight: "w", undirected: true), "a, against friends b"),
      ("a", "a", .init(weight: "w"), "a"),
      ("c", "a", .init(weight: "w"), nil),
    ] as [(String, String, EdgeSelection, String?)])
  func aPathSaysHow(from: String, to: String, edges: EdgeSelection, expected: String?) throws {
    let path = try store.ask {
      try $0.path(from: CharacterID(from), to: CharacterID(to), along: edges)
    }
    let steps = path?.map { step in
      (step.link.map { ($0.isReversed ? "against " : "") + $0.relation + " " } ?? "")
        + step.id.description
    }
    #expect(steps?.joined(separator: ", ") == expected)
  }

  @Test(arguments: ["0", "-1", "\"many\"", "true", "[1]", "1e999", "1e-200"])
  func aWeightIsAPositiveNumber(value: String) throws {
    let store = try MemoryDatabase.linking(#"a>b friends {"w":1}"#, #"b>c friends {"w":\#(value)}"#)
    let error = try #require(throws: GraphError.self) {
      try store.ask { try $0.top(along: .init(weight: "w")) }
    }
    #expect(error.says("w is \(value) on the edge from \"b\" to \"c\""))
  }

  @Test func aLengthIsNoWeight() throws {
    let store = try MemoryDatabase.linking(
      #"a>b friends {"cost":"49"}"#, #"b>c friends {"Cost":49}"#, #"a>c friends {"cost":98}"#,
      #"a>c allies {"cost":500}"#)
    let error = try #require(throws: GraphError.self) {
      try store.ask { try $0.top(along: .init(weight: "cost")) }
    }
    #expect(error.says("--length cost"))
    // The two ways from a to c tie exactly, which the reciprocals of their reciprocals would not.
    let bridge = try store.ask { try $0.top(1, by: .betweenness, along: .init(length: "cost")) }
    #expect(bridge.map(\.score) == [0.25] && bridge.map(\.id) == ["b"])
  }

  @Test func aWeightThatNoEdgeHasIsAnError() throws {
    let error = try #require(throws: GraphError.self) {
      try store.ask { try $0.communities(along: .init(weight: "ww")) }
    }
    #expect(error.says("Did you mean --weight w?"))
  }

  @Test func theLikeliestWeightComesFirst() throws {
    let store = try MemoryDatabase.linking(
      #"a>b friends {"at":3,"Weight":2,"note":"x","debt":-1}"#, "a>b allies")
    #expect(try store.ask { try $0.hints.weight(for: .all) }?.flag == "--weight Weight")
    #expect(try store.ask { try $0.hints.weight(for: .init(relations: ["allies"])) } == nil)
    let roads = try MemoryDatabase.linking(#"a>b friends {"distanceKm":3,"year":1990}"#)
    #expect(try roads.ask { try $0.hints.weight(for: .all) }?.flag == "--length distanceKm")
  }

  @Test func communitiesAreLargestFirstWithTheirHubsFirst() throws {
    let store = try MemoryDatabase.linking(
      "a>b", "c>d", "d>e", others: [(GraphCharacter(id: "f"), "{}")])
    let found = try store.ask { try $0.communities() }
    #expect(found.communities.map { $0.map(\.id) } == [["d", "c", "e"], ["a", "b"], ["f"]])
    #expect(abs(found.modularity - 4.0 / 9) < 1e-12)
  }

  @Test func aLongRankingReportsProgressAndCanBeCancelled() throws {
    let store = try database(array(1...200) { #"{"id":\#($0),"friends":[\#($0 % 200 + 1)]}"# })
    let (cancellation, last) = (Cancellation(), Monitor<AnalysisProgress?>(nil))
    #expect(throws: CancellationError.self) {
      try store.read(cancellation) {
        try GraphSnapshot(stored: $0).top(by: .betweenness, sample: 150) { progress in
          last.withLock { $0 = progress }
          if progress.completed == 5 { cancellation.cancel() }
        }
      }
    }
    let progress = try #require(last.withLock { $0 })
    #expect(progress.total == 150 && (5..<150).contains(progress.completed))
  }
}
