import Foundation
import StreamingJSON
import TestSupport
import Testing

@testable import CharacterGraph

/// Whatever its fields are called and hold, a record is read as it was saved.
@Suite struct RoundTripTests {
  /// A record with any fields.
  struct Bag: StoredRecord, Equatable {
    static let kind: NodeKind = "bag"
    var fields: [String: JSONValue]
    var id: String { fields["id"]?.string ?? "" }

    init(fields: [String: JSONValue]) { self.fields = fields }
    init(from decoder: any Decoder) throws { fields = try .init(from: decoder) }
    func encode(to encoder: any Encoder) throws { try fields.encode(to: encoder) }
  }

  private static let keys = [
    "name", "Name", "title", "label", "source", "target", "image", "avatar", "avatarPath",
    "friends",
    "allies", "studio", "studios", "kind", "type", "url", "uuid", "pk", "ID", "userId", "error",
    "results", "next", "links", "__typename", "strIngredient1", "a.b", ".", "", " ", "\"", "\\",
    "é", "名前", "is_active", "a/b",
  ]
  private static let texts = [
    "", " ", " Bo ", "Bo", "7", "007", "1,358", "null", "NA", "a\0b", "e\u{301}", "\"name\":", "\n",
    "🙂", "https://example.com/people/1", "bag:1", "2015-11-10",
  ]
  private static let ids = ["7", "007", "a b", "bag:7", "https://example.com/bags/1", "é"]

  private func value(_ random: inout SeededRandom, depth: Int = 0) -> JSONValue {
    switch random.number(0...(depth < 2 ? 6 : 4)) {
    case 0: random.pick([.null, true, false])
    case 1: random.pick([0, -1, 250, 1.5, 1e-300, JSONValue(integerLiteral: .max)])
    case 2...4: .string(random.pick(Self.texts))
    case 5: .array((0..<random.number(0...3)).map { _ in value(&random, depth: depth + 1) })
    default: .object(fields(&random, depth: depth + 1))
    }
  }

  private func fields(_ random: inout SeededRandom, depth: Int = 0) -> [String: JSONValue] {
    let pairs = (0..<random.number(0...6)).map { _ in
      (random.pick(Self.keys), value(&random, depth: depth))
    }
    return Dictionary(pairs) { first, _ in first }
  }

  @Test(arguments: 1...8) func anyFieldsComeBackEqual(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let store = try database(#"[{"id":7,"name":"Ann"}]"#)
    try store.load(
      #"[{"id":7,"name":"Old","title":"x","z":1}]"#, options: .with { $0.kind = "bag" })
    var saved: [String: Bag] = [:]
    for _ in 0..<12 {
      let bags = (0..<8).map { _ in
        Bag(fields: fields(&random).merging(["id": .string(random.pick(Self.ids))]) { $1 })
      }
      try store.edit { for bag in bags { try $0.save(bag) } }
      for bag in bags { saved[bag.id] = bag }
      for (id, bag) in saved { #expect(try store.ask { try $0.fetch(Bag.self, id: id) } == bag) }
    }
    #expect(try store.problems == [])
    #expect(try store.ask { try $0.character(id: 7)?.name } == "Ann")
  }

  @Test(arguments: 1...8) func namesRelationsAndDatesComeBackEqual(seed: Int) throws {
    var random = SeededRandom(seed: seed)
    let store = try database()
    try store.load(
      #"[{"id":1,"title":"Pilot","cast":[3,1],"guests":[2],"is_seen":true}]"#,
      options: .with {
        $0.mapping = [try? RecordSchema.of(Show.Episode.self).mapping(at: ".")].compactMap(\.self)
      })
    func people() -> [Int] { (0..<random.number(0...4)).map { _ in random.number(1...4) } }
    for _ in 0..<40 {
      var episode = Show.Episode(
        id: random.number(1...3), title: random.pick(Self.texts), cast: people())
      if random.chance(0.5) {
        (episode.guests, episode.token) = (people(), UUID())
        episode.posterURL = random.pick(Self.texts)
        episode.airDate = Date(
          timeIntervalSinceReferenceDate: .random(in: -2e9...2e9, using: &random))
      }
      try store.edit { try $0.save(episode) }
      #expect(try store.ask { try $0.fetch(Show.Episode.self, id: episode.id) } == episode)
    }
    #expect(try store.problems == [])
  }

  @Test func extremesComeBackEqual() throws {
    struct Extremes: StoredRecord, Equatable {
      static let kind: NodeKind = "extremes"
      var id = UInt64.max, name = 5, high = Double.infinity, date = Date(), data = Data([0, 255])
      var decimal = Decimal(string: "0.1234567890123456789012345"), map = [1: [nil, "a"]]
    }
    let (store, value) = (try database(), Extremes())
    try store.edit { try $0.save(value) }
    #expect(try store.ask { try $0.fetch(Extremes.all).records } == [value])
  }

  @Test(arguments: ["", " a"]) func anIDThatWouldChangeIsRefused(id: String) throws {
    #expect(throws: GraphError.self) {
      try database().edit { try $0.save(Bag(fields: ["id": .string(id)])) }
    }
  }
}
