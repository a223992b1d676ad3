import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct CursorTests {
  private static let queries: [CharacterQuery] = [
    .all, .records, .records.sorted(by: "age"), .all.sorted(by: "name"), .search("n"),
    .records.where("age", .atLeast(1)).sorted(by: "age"), .friends(of: 0),
    .friends(of: 0).sorted(by: "age"),
  ].flatMap { [$0, $0.reversed()] }

  private func store(isIndexed: Bool) async throws -> CharacterStore {
    var random = SeededRandom(seed: 2)
    let store = try CharacterStore.inMemory()
    let json = array(0..<40) { id in
      let age = random.pick(["0", "1", "1", "2.5", "\"3\"", "\"old\"", "null", "[1]", "1e999"])
      let friends = id == 0 ? Array(1..<45).shuffled(using: &random) : []
      return #"{"id":\#(id),"name":"N\#(id % 7)","age":\#(age),"friends":\#(friends)}"#
    }
    try await store.importJSON(Data(json.utf8))
    try await store.write {
      guard isIndexed else { return }
      try $0.createIndex(on: "age")
    }
    return store
  }

  @Test(arguments: queries, [false, true])
  func pagesSkipAndRepeatNothingWhileRowsGo(query: CharacterQuery, isIndexed: Bool) async throws {
    let store = try await store(isIndexed: isIndexed)
    let whole = try await store.characters(query)
    #expect(try await store.count(query) == whole.count)
    var seen: [GraphCharacter] = []
    var cursor: QueryCursor?
    repeat {
      let page = try await store.fetch(GraphCharacter.self, query, limit: 3, after: cursor)
      seen += page.records
      cursor = try JSONDecoder().decode(QueryCursor?.self, from: JSONEncoder().encode(page.next))
      // In turn the row that the cursor names, and one before it.
      let gone = (seen.count % 2 == 0 ? page.records.last : page.records.first)?.id
      if let gone, gone != 0 { try await store.write { try $0.remove(gone) } }
    } while cursor != nil
    #expect(seen == whole)
    #expect(try await store.check() == [])
  }

  @Test func recordsAreInTheOrderOfTheirFeed() async throws {
    let store = try CharacterStore.inMemory()
    try await store.importJSON(
      Data(#"[{"id":"a","friends":["c","z"]},{"id":"b"},{"id":"c"}]"#.utf8))
    let first = try await store.fetch(GraphCharacter.self, limit: 2)
    #expect(first.records.map(\.id) == ["a", "b"])
    try await store.importJSON(
      Data(#"[{"id":"n"},{"id":"a"},{"id":"b"},{"id":"c"}]"#.utf8), options: .init(sync: true))
    #expect(try await store.characters(.records).map(\.id) == ["n", "a", "b", "c"])
    #expect(
      try await store.fetch(GraphCharacter.self, after: first.next).records.map(\.id) == ["c"])
    await #expect(throws: GraphError.self) {
      try await store.fetch(GraphCharacter.self, .all.sorted(by: "age"), after: first.next)
    }
  }

  @Test(arguments: ["age", "home.city"])
  func anIndexServesEveryRunOfAPage(field: String) throws {
    let store = try database()
    try store.write(WriteRequest()) {
      // As an earlier version might have left it, with another expression.
      try $0.indexes.connection.execute(#"CREATE INDEX "field:\#(field)" ON node (attributes)"#)
      try $0.indexes.createIndex(on: field)
    }
    let query = CharacterQuery.records.where(field, .atLeast(18)).sorted(by: field)
    try store.read(Cancellation()) { snapshot in
      let selection = try Selection(query, in: snapshot, needed: 1)
      for run in selection.order.runs(
        after: QueryCursor(order: "", id: 1, key: 1, value: .integer(20)))
      {
        var plan: [String] = []
        let conditions = SQLText(allOf: [run.condition] + selection.conditions)
        try snapshot.connection.forEachRow(
          of: "EXPLAIN QUERY PLAN SELECT id FROM node WHERE \(conditions) \(sql: run.orderBy)"
        ) { plan.append($0.string(3) ?? "") }
        #expect(plan.count == 1 && plan[0].hasPrefix("SEARCH node USING INDEX field:"), "\(plan)")
      }
    }
  }
}
