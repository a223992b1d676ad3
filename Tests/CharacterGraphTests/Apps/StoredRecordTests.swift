import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct StoredRecordTests {
  typealias Episode = Show.Episode
  typealias Person = Show.Person

  private let store: CharacterStore
  private let token = UUID()
  private let day = Date(timeIntervalSince1970: 1_447_120_038)
  private let episodes: [Episode]

  init() async throws {
    store = try CharacterStore.inMemory()
    episodes = [
      Episode(id: 10, title: "Pilot", cast: [5, 6], airDate: day, token: token, tags: ["7", "a"]),
      Episode(id: 5, title: "Lawnmower Dog", cast: [6], airDate: day + 0.5, isSeen: true),
      Episode(id: 9, title: "Anatomy Park", tags: ["007"], posterURL: "007"),
    ]
    try await store.importRecords(episodes)
    try await store.importRecords([
      Person(id: 6, name: "Beth"), Person(id: 5, name: "Jerry", debut: 10),
    ])
  }

  private func ids<Record>(_ query: RecordQuery<Record>) async throws -> [Record.ID] {
    try await store.fetch(query).records.map(\.id)
  }

  private func episode(_ id: Int) async throws -> Episode? {
    try await store.fetch(Episode.self, id: id)
  }

  @Test func eachKindHasItsOwnIDs() async throws {
    #expect(try await store.fetch(Episode.all).records == episodes)
    #expect(try await store.fetch(Episode.self).records == episodes)
    #expect(try await episode(6) == nil)
    #expect(try await store.write { try $0.remove(Episode.self, 5) })
    #expect(try await ids(Episode.all) == [10, 9])
    #expect(try await ids(Person.all) == [6, 5])
  }

  @Test func queriesAreTyped() async throws {
    let all = Episode.all
    let cases: [(RecordQuery<Episode>, [Int])] = [
      (all.where(\.isSeen, .equals(true)), [5]), (all.where(\.isSeen, .equals(nil)), [10, 9]),
      (all.where(\.isSeen, .notEquals(true)), [10, 9]),
      (all.where(\.id, .isIn([9, 5, 1])), [5, 9]),
      (all.where(\.id, .lessThan(10)), [5, 9]), (all.where(\.airDate, .greaterThan(day)), [5]),
      (all.where(\.token, .equals(token)), [10]), (all.where(\.title, .contains("PARK")), [9]),
      (all.where(\.title, .equals("Pilot")), [10]), (all.where(\.tags, .contains("7")), [10]),
      (all.where(\.posterURL, .equals("7")), []), (all.where(\.posterURL, .equals("007")), [9]),
      (all.where(\.cast, .contains(5)), [10]),
      (all.where(\.cast, .leadsTo(Person.all.matching("be"))), [10, 5]),
      (all.where(anyOf: [.init(\.id, .equals(9)), .init(\.isSeen, .equals(true))]), [5, 9]),
      (all.sorted(by: \.id), [5, 9, 10]), (all.sorted(by: \.title).reversed(), [10, 5, 9]),
      (all.matching("dog"), [5]), (all.matching(" "), [10, 5, 9]), (all.from("none"), []),
    ]
    for (index, (query, expected)) in cases.enumerated() {
      #expect(try await ids(query) == expected, "case \(index)")
    }
    #expect(try await ids(Person.all.listed(in: \Episode.cast, of: 10)) == [5, 6])
    #expect(try await ids(Person.all.listed(in: \Episode.cast, of: 10).matching("b")) == [6])
    #expect(try await ids(Person.all.where(\.debut, .equals(nil))) == [6])
    await #expect(throws: GraphError.self) { try await ids(all.where(\.shout, .equals("A"))) }
    await #expect(throws: GraphError.self) { try await ids(all.where(\.cast, .leadsTo(all))) }
  }

  @Test func aWriteReadsItsOwnSaves() async throws {
    let count = try await store.write { graph in
      try graph.save(Episode(id: 1, title: "A", cast: [7]))
      try graph.save(Person(id: 7, name: "Rick", debut: 1))
      try graph.link(Episode.self, 1, \.cast, to: 5)
      try graph.unlink(Episode.self, 10, \.cast, from: 5)
      return try graph.read { try $0.count(Episode.all.where(\.cast, .contains(5))) }
    }
    #expect(count == 1)
    #expect(try await episode(1)?.cast == [7, 5])
    #expect(try await store.check() == [])
  }

  @Test func aSaveLastsUntilAnImportBringsTheRecord() async throws {
    try await store.write { try $0.save(Episode(id: 10, title: "Mine")) }
    #expect(try await episode(10) == Episode(id: 10, title: "Mine"))
    try await store.importRecords(episodes)
    #expect(try await episode(10) == episodes[0])
  }

  @Test func pinsAreAnOutbox() async throws {
    try await store.write { graph in
      try graph.pin(Episode.self, 10, \.isSeen, to: true)
      try graph.pin(Episode.self, 10, \.title, to: "Mine")
      try graph.pin(Episode.self, 10, \.cast, to: [6])
      try graph.remove(Episode.self, 9, pinned: true)
    }
    try await store.importRecords(episodes)
    let pins = try await store.pins()
    try #require(pins.map(\.key) == ["name", "is_seen", "cast", nil])
    #expect(pins.map { $0.recordID(of: Episode.self) } == [10, 10, 10, 9])
    #expect(pins[0].recordID(of: Person.self) == nil)
    #expect(try await ids(Episode.all) == [10, 5])

    try await store.write { graph in
      try graph.pin(Episode.self, 10, \.isSeen, to: false)
      let settled = try [
        graph.acknowledge(pins[0]), graph.acknowledge(pins[1]), graph.revert(pins[2]),
        graph.revert(pins[3]),
      ]
      #expect(settled == [true, false, true, true])
    }
    #expect(try await store.pins().map(\.json) == ["false"])
    #expect(try await episode(10).map { $0.title == "Mine" && $0.cast == [5, 6] } == true)
    #expect(try await episode(9) == episodes[2])
    try await store.importRecords(episodes)
    #expect(try await episode(10).map { $0.title == "Pilot" && $0.isSeen == false } == true)
  }

  @Test func pinningARecordPinsWhatDiffers() async throws {
    var changed = episodes[1]
    (changed.title, changed.isSeen) = (" Dog ", nil)
    let new = Episode(id: 1, title: "New", cast: [5])
    try await store.write { [changed] in for record in [changed, new] { try $0.pin(record) } }
    try await store.importRecords(episodes, options: ImportOptions(sync: true))
    #expect(try await [episode(5), episode(1)] == [changed, new])
    #expect(try await !store.pins().contains { $0.key == "air_date" })
  }

  @Test func oldRowsAreSkippedUntilTheyAreMigrated() async throws {
    struct Rated: StoredRecord {
      static let kind: NodeKind = "episode"
      var id: Int, rating: Int
    }
    try await store.write { try $0.save(Rated(id: 5, rating: 3)) }
    let page = try await store.fetch(Rated.all)
    #expect(page.records.map(\.id) == [5] && page.skipped.map(\.id) == ["episode:10", "episode:9"])
    #expect(page.skipped.first?.reason == "rating is missing")
    for rating in [1, 2] {
      try await store.migrate(to: 1) { graph in
        for old in try graph.read({ try $0.fetch(Episode.all) }).records {
          try graph.save(Rated(id: old.id, rating: rating))
        }
      }
    }
    #expect(try await store.fetch(Rated.all).records.map(\.rating) == [1, 1, 1])
    #expect(try await store.fetch(Episode.all).records == episodes)
  }
}
