import Foundation
import Testing

@testable import CharacterGraph

@Suite struct DrawingTests {
  private let store: MemoryDatabase

  /// A star around a, a pair, and z on its own.
  init() throws {
    store = try .linking(
      "a>b", "b>a", "a>c enemies", #"d>a friends {"w":9}"#, "x>y serves",
      others: [
        (GraphCharacter(id: "z"), #"{"side":"dark"}"#),
        (GraphCharacter(id: "b"), #"{"side":["light"]}"#),
        (GraphCharacter(id: "c", avatarPath: "HTTPS://example.com/c"), #"{"side":"light"}"#),
        (
          GraphCharacter(id: "d", avatarPath: "file:///d"),
          #"{"bio":"</script>\"{{data}}\"{{images}}"}"#
        ),
      ])
  }

  private func scene(_ options: DrawingOptions = .init(), edgeLimit: Int = .max) throws -> Scene {
    try store.ask {
      try Scene(
        ChosenGraph($0.stored, options.edges), options, nodeLimit: options.limit ?? 99,
        edgeLimit: edgeLimit, progress: nil)
    }
  }

  /// "group: members", for each group.
  private func groups(in store: MemoryDatabase, by coloring: Coloring? = nil) throws -> [String] {
    try store.ask { graph in
      let scene = try Scene(
        ChosenGraph(graph.stored, .all), .init(colorBy: coloring), nodeLimit: 99, progress: nil)
      let key = try ColorKey(ColorKey.coloring(of: scene), of: scene, in: graph.stored)
      return key.groups.enumerated().map { place, group in
        let members = zip(scene.nodes, key.membership).filter { $1 == place }
        return "\(group.name): " + members.map(\.0.character.id.description).sorted().joined()
      }
    }
  }

  @Test(arguments: [
    (DrawingOptions(), "axybcdz", 7), (.init(limit: 6, sizeBy: .incoming), "abcydx", 7),
    (.init(limit: 2, sizeBy: .incoming), "ab", 7),
    (.init(edges: .init(relations: ["enemies", "serves"])), "acxy", 4),
    (.init(center: "c"), "ca", 2), (.init(center: "c", depth: 2, limit: 3), "cab", 4),
    (.init(center: "a", filters: [FieldFilter("side", .equals("light"))]), "abc", 3),
    (.init(filters: [FieldFilter("side", .isPresent)], limit: 2), "bc", 3),
  ])
  func whoIsDrawn(options: DrawingOptions, expected: String, total: Int) throws {
    let scene = try scene(options)
    #expect(scene.nodes.map(\.character.id.description).joined() == expected)
    #expect(scene.total == total)
  }

  @Test func thoseWithNoEdgesGoFirstWhenTheLimitBites() throws {
    let store = try database(#"[{"id":1},{"id":2},{"id":3,"friends":[4]}]"#)
    #expect(try store.ask { try $0.drawing(.init(limit: 3)) }.shown == 2)
  }

  @Test func tooManyEdgesLeaveOutTheLeastNodes() throws {
    let scene = try scene(edgeLimit: 3)
    #expect((scene.nodes.count, scene.edges.count) == (4, 3))
    #expect(scene.headcount == "The 4 best-ranked of 7 characters")
  }

  @Test func aRelationKeepsItsColour() throws {
    let strokes = try scene().relations.map(\.stroke)
    #expect(Set(strokes).count == 3)
    #expect(
      try scene(.init(edges: .init(relations: ["serves"]))).relations.map(\.stroke) == [strokes[2]])
  }

  @Test func coloursStandForKindsCommunitiesOrAField() throws {
    #expect(try groups(in: store) == ["a: abcd", "x: xy", "On their own: z"])
    #expect(try groups(in: store, by: .field("side")) == ["light: bc", "dark: z", "None: adxy"])
    #expect(throws: GraphError.self) { try groups(in: store, by: .field("sied")) }
    let mixed = try MemoryDatabase.linking(
      "a>b", others: [(GraphCharacter(id: "a", kind: "book"), "{}")])
    #expect(try groups(in: mixed) == ["character: b", "book: a"])
  }

  @Test func manyNumbersBecomeRanges() throws {
    let store = try database(array(1...15) { #"{"id":\#($0),"age":\#($0 * 10)}"# })
    #expect(
      try groups(in: store, by: .field("age")).map { $0.prefix { $0 != ":" } } == [
        "10 to 30", "40 to 60", "70 to 90", "100 to 120", "130 to 150",
      ])
  }

  @Test func aPictureJoinsMutualPairsAndShowsWeights() throws {
    let dot = try store.ask { try $0.drawing(.init(center: "a", edges: .init(weight: "w"))) }.dot
    let lines = dot.split(separator: "\n").filter { $0.contains("->") }
    #expect(lines.map { $0.contains("dir=none") } == [true, false, false])
    #expect(lines.map { $0.contains("penwidth=9.0") } == [false, false, true])
    #expect(dot.contains("Width shows w."))
  }

  @Test(arguments: [("parents", "n2 -> n1", true), ("children", "n1 -> n2", false)])
  func aFamilyIsLaidOutInRows(relation: String, line: String, pointsUp: Bool) throws {
    let store = try MemoryDatabase.linking("a>b \(relation)", "b>c spouse")
    let dot = try store.ask {
      try $0.drawing(.init(edges: .init(relations: [relation, "spouse"])))
    }.dot
    let lines = dot.split(separator: "\n").filter { $0.contains("->") }
    #expect(dot.contains("layout=dot") && lines.contains { $0.contains("minlen=0") })
    #expect(
      lines.first { $0.contains("minlen=1") && $0.contains(line) }?.contains("dir=back") == pointsUp
    )
    #expect(try !store.ask { try $0.drawing() }.dot.contains("layout=dot"))
  }

  @Test func aPageHoldsOnlyTheColumnsThatWereAskedFor() throws {
    let store = try MemoryDatabase.linking(
      #"a>b friends {"note":"secret","book":"B10","weight":77}"#, #"b>a friends {"book":"B2"}"#,
      others: [(GraphCharacter(id: "a"), #"{"age":9,"phone":"555"}"#)])
    func data(_ options: DrawingOptions) throws -> String {
      let page = try store.ask { try $0.explorer(options) }
      let html = try page.html(layout: "node 0 1 1\nnode 1 2 2\n")
      return String(html.split(separator: "application/json")[1].split(separator: "</script>")[0])
    }
    let hidden = ["secret", "555", ":77"]
    #expect(try hidden.allSatisfy(data(.init()).contains))
    let published = try data(.init(time: "book", columns: ["age", "friends", "edge.book"]))
    #expect(!hidden.contains { published.contains($0) })
    for part in [
      #"[["age","9"],["friends","b"]]"#, #""summary":"book B10","stops":[1]"#, #"["B2","B10"]"#,
    ] {
      #expect(published.contains(part))
    }
  }

  @Test(arguments: [nil, ["contact"], ["contact.phone"]])
  func aPageLeavesOutWhatAnEditHides(columns: [String]?) throws {
    let store = try MemoryDatabase()
    for source in ["x", "y"] {
      try store.load(
        array(1...2) {
          #"{"id":\#($0),"name":"N\#($0)","contact":{"phone":"\#(source)55\#($0)"}}"#
        },
        options: .init(sourceName: source))
    }
    try store.edit { try $0.pin(1, "contact.phone", to: "hidden") }
    let html = try store.ask { try $0.explorer(.init(columns: columns)) }
      .html(layout: "")
    #expect(["x551", "y551", "x552", "y552"].filter(html.contains) == ["x552", "y552"])
  }

  @Test(arguments: [false, true])
  func aPageHoldsItsDataAsText(avatars: Bool) throws {
    let page = try store.ask { try $0.explorer() }
    let layout = (0..<6).map { "node \($0) \($0) 1.5 0.1 0.1\n" }.joined()
    let html = try page.html(layout: layout, avatars: avatars)
    #expect(html.ranges(of: "</script>").count == 2)
    #expect(html.contains(#"\u003c/script>\"{{data}}\"{{images}}"#))
    #expect(
      html.contains("example.com") == avatars && html.contains("data: http: https:;") == avatars)
    #expect(!html.contains("file:///d"))
    #expect(throws: GraphError.self) { try page.html(layout: "node 0 1 nan\n") }
  }
}
