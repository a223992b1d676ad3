import TestSupport
import Testing

@testable import CharacterGraph

/// A random graph with self-edges, two relations and gaps in its keys, and its edges in a list.
private struct RandomGraph {
  let store: MemoryDatabase
  let ids: [Int]
  let edges: [(source: Int, target: Int, relation: String)]

  init(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let count = random.number(3...14)
    let density = random.pick([0.04, 0.1, 0.3])
    let all = (0..<count).flatMap { source in
      ["friends", "allies"].flatMap { relation in
        (0..<count).shuffled(using: &random).filter { _ in random.chance(density) }
          .map { (source: source, target: $0, relation: relation) }
      }
    }
    func list(_ source: Int, _ relation: String) -> [Int] {
      all.filter { $0.source == source && $0.relation == relation }.map(\.target)
    }
    store = try database(
      array(0..<count) { #"{"id":\#($0)}"# },
      array(0..<count) {
        #"{"id":\#($0),"friends":\#(list($0, "friends")),"allies":\#(list($0, "allies"))}"#
      })
    _ = try store.write(WriteRequest()) { try GraphEditor.edit($0) { try $0.remove(1) } }
    ids = (0..<count).filter { $0 != 1 }
    edges = all.filter { $0.source != 1 && $0.target != 1 }
  }

  func pairs(_ relation: String?) -> [(source: Int, target: Int)] {
    edges.filter { relation ?? $0.relation == $0.relation }.map { ($0.source, $0.target) }
  }

  /// Floyd and Warshall's distances. 99 is no way at all.
  func distances(_ relation: String?, undirected: Bool = false) -> [[Int]] {
    var table = (0..<15).map { from in (0..<15).map { from == $0 ? 0 : 99 } }
    for (source, target) in pairs(relation) where source != target {
      table[source][target] = 1
      if undirected { table[target][source] = 1 }
    }
    for via in ids {
      for from in ids {
        for to in ids { table[from][to] = min(table[from][to], table[from][via] + table[via][to]) }
      }
    }
    return table
  }
}

extension CharacterID {
  fileprivate var number: Int { Int(integer ?? -1) }
}

@Suite struct AlgorithmTests {
  @Test(arguments: 0..<20)
  func friendsAgreeWithTheEdgeList(seed: Int) throws {
    let graph = try RandomGraph(seed: seed)
    let (pairs, distances) = (graph.pairs("friends"), graph.distances("friends"))
    func outgoing(_ id: Int) -> [Int] { pairs.filter { $0.source == id }.map(\.target) }
    func answer(_ query: CharacterQuery) throws -> [Int] {
      try graph.store.ids(query).map(\.number)
    }
    for id in graph.ids {
      let (who, incoming) = (CharacterID(id), pairs.filter { $0.target == id }.map(\.source))
      #expect(try answer(.friends(of: who)) == outgoing(id))
      #expect(try answer(.friends(of: who, direction: .incoming)) == incoming)
      #expect(
        try answer(.friends(of: who, direction: .mutual)) == outgoing(id).filter(incoming.contains))
      #expect(
        try answer(.friends(of: who, sharedWith: 0)) == outgoing(id).filter(outgoing(0).contains))

      let near = try graph.store.ask { try $0.neighbors(of: who, depth: 3) }
      #expect(
        near.map(\.id.number).sorted() == graph.ids.filter { (1...3).contains(distances[id][$0]) })
      #expect(near.map(\.distance) == near.map { distances[id][$0.id.number] }.sorted())
      #expect(near.allSatisfy { outgoing($0.via.number).contains($0.id.number) })
    }
  }

  @Test(arguments: 0..<20, [(nil, false), (nil, true), ("allies", false)] as [(String?, Bool)])
  func pathsAreShortest(seed: Int, way: (relation: String?, undirected: Bool)) throws {
    let graph = try RandomGraph(seed: seed)
    let distances = graph.distances(way.relation, undirected: way.undirected)
    for from in graph.ids {
      for to in graph.ids {
        let path = try graph.store.ask {
          try $0.path(
            from: CharacterID(from), to: CharacterID(to),
            along: .init(relations: way.relation.map { [$0] } ?? [], undirected: way.undirected))?
            .map(\.character)
        }?.map(\.id.number)
        #expect(path.map { $0.count - 1 } ?? 99 == distances[from][to])
        guard let path else { continue }
        #expect(path.first == from && path.last == to)
        #expect(zip(path, path.dropFirst()).allSatisfy { distances[$0][$1] == 1 })
      }
    }
  }

  @Test(arguments: 0..<20, [nil, "friends"])
  func ranksAgreeWithTheDefinition(seed: Int, relation: String?) throws {
    let graph = try RandomGraph(seed: seed)
    let pairs = graph.pairs(relation)
    let ids = graph.ids.filter { id in relation == nil || pairs.contains { $0 == id || $1 == id } }
    let count = Double(ids.count)
    let targets = Dictionary(grouping: pairs, by: \.source).mapValues { $0.map(\.target) }
    var expected = Array(repeating: 1 / count, count: 15)
    for _ in 0..<150 {
      var next = Array(repeating: 0.15 / count, count: 15)
      for source in ids {
        let onward = targets[source] ?? ids
        for target in onward { next[target] += 0.85 * expected[source] / Double(onward.count) }
      }
      expected = next
    }
    func top(_ count: Int, _ ranking: Ranking) throws -> [RankedCharacter] {
      try graph.store.ask {
        try $0.top(count, by: ranking, along: .init(relations: relation.map { [$0] } ?? []))
      }
    }
    let ranked = try top(.max, .pageRank)
    #expect(ranked.count == ids.count)
    #expect(ranked.allSatisfy { abs($0.score - expected[$0.id.number]) < 1e-8 })
    #expect(zip(ranked, ranked.dropFirst()).allSatisfy { $0.score > $1.score - 1e-10 })
    #expect(try top(2, .pageRank) == Array(ranked.prefix(2)))

    for (ranking, ends) in [
      (Ranking.incoming, pairs.map(\.target)), (.outgoing, pairs.map(\.source)),
    ] {
      let counted = ids.map { id in (-ends.count { $0 == id }, id) }.sorted(by: <).prefix(3)
      #expect(
        try top(3, ranking).map { [Int($0.score), $0.id.number] } == counted.map { [-$0, $1] })
    }
  }

  @Test(arguments: 0..<20)
  func componentsAgreeWithReachability(seed: Int) throws {
    let graph = try RandomGraph(seed: seed)
    let distances = graph.distances(nil, undirected: true)
    let groups = Set(graph.ids.map { from in graph.ids.filter { distances[from][$0] < 99 } })
    let stats = try graph.store.ask { try $0.statistics() }
    #expect((stats.components, stats.largestComponent) == (groups.count, groups.map(\.count).max()))
    #expect(stats.relations == Dictionary(grouping: graph.edges, by: \.relation).mapValues(\.count))
  }

  @Test func anEmptyStoreAnswers() async throws {
    let store = try CharacterStore.inMemory()
    #expect(try await store.top() == [])
    #expect(try await store.statistics().components == 0)
    #expect(try await store.drawing().shown == 0)
    #expect(try await database(store.export(.json)).characters == [])
  }
}
