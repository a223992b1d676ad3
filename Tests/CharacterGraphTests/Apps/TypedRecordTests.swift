import Foundation
import StreamingJSON
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct TypedRecordTests {
  struct User: Codable, Equatable {
    struct Friend: Codable, Equatable {
      var id: UUID
      var fullName: String
    }

    var id: UUID
    var fullName: String
    var avatarUrl: URL?
    var thumbnail: String?
    var title: String?
    var lastSeen: Date
    var friends: [Friend]
  }

  private let ann = User(
    id: UUID(), fullName: "Ann", avatarUrl: URL(string: "https://example.com/a.png"),
    lastSeen: Date(timeIntervalSince1970: 1_447_120_038),
    friends: [.init(id: UUID(), fullName: "Bo")])
  private let encoder = JSONEncoder()
  private let decoder = StreamingJSONDecoder()

  init() {
    (encoder.keyEncodingStrategy, decoder.keyDecodingStrategy) = (
      .convertToSnakeCase, .convertFromSnakeCase
    )
    (encoder.dateEncodingStrategy, decoder.dateDecodingStrategy) = (.iso8601, .iso8601)
  }

  private func first<Record: Decodable>(
    _ type: Record.Type, of json: String, _ options: ImportOptions = .init()
  ) throws -> Record? {
    try database(json, options: options).ask { try $0.fetch(type, limit: 1).records.first }
  }

  @Test func aTypeComesBackAsItWentIn() async throws {
    let store = try CharacterStore.inMemory()
    try await store.importRecords([ann], encoder: encoder)
    #expect(try await store.fetch(User.self, decoder: decoder) == RecordPage(records: [ann]))
    #expect(try await store.fetch(User.self, id: ann.id, decoder: decoder) == ann)
    #expect(
      try await store.attributes(of: CharacterID(ann.id)).json
        == #"{"last_seen":"2015-11-10T01:47:18Z","thumbnail":null,"title":null}"#)
    #expect(try await !store.importRecords([ann], encoder: encoder).hasChanges)
    #expect(try await !store.importRecords([User]()).hasChanges)
    #expect(try await store.fetch(User.self, id: UUID()) == nil)
    let all = try await store.fetch(User.self, .all, decoder: decoder)
    #expect(all.records == [ann] && all.skipped.map(\.reason) == ["lastSeen is missing"])
    await #expect(throws: DecodingError.self) { try await store.fetch(User.self) }
  }

  @Test func noKeyIsGuessedToMeanWhatItCannot() async throws {
    struct Account: Codable, Equatable {
      var accountId: Int, name: String, source: String, target: String, friends: Int
      var image: String?, avatar: String?, note: String?
    }
    let store = try CharacterStore.inMemory()
    var accounts = ["John Smith", "John Smith", ""].enumerated().map {
      Account(
        accountId: $0, name: $1, source: "a", target: "b", friends: 250, image: "i", note: "n")
    }
    try await store.importRecords(accounts)
    accounts[0].note = nil
    try await store.importRecords([accounts[0]])
    #expect(try await store.fetch(Account.self, .all) == RecordPage(records: accounts))
  }

  @Test func anIDFindsTheKindThatItsTypeIsNamedFor() throws {
    struct Episode: Decodable, Equatable { var id: Int, name: String }
    let store = try database(#"[{"id":5,"name":"Jerry"},{"id":6,"name":"Beth"}]"#)
    try store.load(#"[{"id":5,"name":"Pilot"}]"#, options: .with { $0.kind = "episode" })
    #expect(try store.ask { try $0.fetch(Episode.self, id: 5) } == Episode(id: 5, name: "Pilot"))
    #expect(try store.ask { try $0.fetch(Episode.self, id: 6) } == nil)
  }

  @Test func aFriendWhoWasOnlyMentionedSpoilsNoList() throws {
    struct Friend: Decodable, Equatable { var age: Int }
    struct Person: Decodable, Equatable { var friends: [Friend] }
    let json = #"[{"id":1,"friends":[3,2]},{"id":2,"age":7}]"#
    #expect(try first(Person.self, of: json) == Person(friends: [Friend(age: 7)]))
  }

  @Test func editsFindTheFieldsThatAnImportStates() throws {
    let json = #"[{"id":1,"name":"Ann","is_active":false}]"#
    let store = try database(json)
    try store.edit {
      try $0.pin(1, "isActive", to: true)
      try $0.update(1, merging: Attributes(encoding: ["name": "Anna"]))
    }
    #expect(try store.characters == [#"1|Anna||{"is_active":true}"#])
    try store.load(json)
    #expect(try store.characters == [#"1|Ann||{"is_active":true}"#])
  }

  @Test func filtersFindTheFieldsThatAnImportHasTaken() throws {
    let store = try database(#"[{"id":1,"image":"a.png","studio":"DC"},{"id":2,"image":"b.png"}]"#)
    #expect(try store.ids(.all.where("image", .equals("b.png"))) == [2])
    #expect(try store.ids(.all.where("studio", .equals("DC"))) == [1])
  }

  @Test func aUUIDIsOneIDInEitherCase() async throws {
    let store = try CharacterStore.inMemory()
    try await store.importJSON(
      Data(#"[{"id":"\#(ann.id.uuidString.lowercased())","name":"Ann"}]"#.utf8))
    try await store.importRecords([ann], encoder: encoder)
    #expect(try await store.fetch(User.self, decoder: decoder).records == [ann])
    #expect(try await store.count(.all) == 2)
  }

  @Test func listsAreRecordsOrIDsAndOneLevelDeep() throws {
    struct Person: Decodable, Equatable {
      var id: String
      var friends: [Person] = []
      var allies: [Int]?
      var enemies: Int?
      var studio: String?
    }
    let json =
      #"[{"id":1,"friends":[2],"allies":[3,2],"enemies":[],"studio":"DC"},{"id":2,"friends":[1],"allies":[1]}]"#
    let expected = Person(id: "1", friends: [Person(id: "2")], allies: [3, 2], studio: "DC")
    #expect(try first(Person.self, of: json, .init(prefix: "p:")) == expected)
  }

  @Test func otherSpellingsOfTheKeysAreGuessed() throws {
    struct Meal: Decodable, Equatable { var idMeal: String, strMeal: String, strMealThumb: String? }
    struct Film: Decodable, Equatable { var pk: Int, title: String, name: String?, url: String? }
    struct Account: Decodable, Equatable { var login: String }
    struct Thumbnail: Decodable, Equatable {
      let path: String
      init(from decoder: any Decoder) throws {
        path = try decoder.container(keyedBy: AnyCodingKey.self)
          .decode(String.self, forKey: "strMealThumb")
      }
    }
    #expect(
      try first(Thumbnail.self, of: #"[{"idMeal":"5","strMeal":"Pie","strMealThumb":"p"}]"#)?.path
        == "p")
    #expect(
      try first(Meal.self, of: #"[{"idMeal":"5","strMeal":"Pie","strMealThumb":"p"}]"#)
        == Meal(idMeal: "5", strMeal: "Pie", strMealThumb: "p"))
    #expect(
      try first(Film.self, of: #"[{"pk":5,"title":"Up"}]"#)
        == Film(pk: 5, title: "Up", name: nil, url: nil))
    #expect(
      try first(JSONValue.self, of: #"[{"id":5,"name":"A","b":[1]}]"#) == [
        "id": 5, "name": "A", "b": [1],
      ])
    let account = try database(#"[{"id":1,"login":"ann"}]"#, options: .init(name: ["login"])).ask {
      try $0.fetch(Account.self, id: 1, keys: RecordKeys(name: "login"))
    }
    #expect(account == Account(login: "ann"))
  }

  @Test func anUpdateKeepsWhatItDoesNotName() async throws {
    let store = try CharacterStore.inMemory()
    try await store.importJSON(Data(#"[{"id":1,"z":1.10,"age":3,"at":"2015-11-10"}]"#.utf8))
    try await store.write { try $0.update(1, merging: Attributes(encoding: ["age": 4, "new": 5])) }
    #expect(
      try await store.attributes(of: 1).json == #"{"z":1.10,"age":4,"at":"2015-11-10","new":5}"#)
    #expect(try await store.pins() == [])
  }

  @Test func sqlBindsItsValuesAndDecodesItsRows() throws {
    struct Row: Decodable, Equatable { var id: Int, item: Double }
    let rows = try database(#"[{"id":1,"name":"O'B","a":[2,3.5]},{"id":2,"a":[9]}]"#).ask {
      try $0.rows(
        Row.self,
        sql:
          "SELECT c.id, value AS item FROM characters AS c, json_each(attributes, '$.a') WHERE name = ? AND value > ?; -- End",
        arguments: ["O'B", 2])
    }
    #expect(rows == [Row(id: 1, item: 3.5)])
  }

  @Test(arguments: [
    "DELETE FROM link", "SELECT 1; DELETE FROM link", "COMMIT", "PRAGMA query_only = ON",
    "ATTACH ':memory:' AS other",
    "CREATE TEMP TABLE t (a)", "WITH a AS (SELECT 1) DELETE FROM link RETURNING 1",
    "SELECT * FROM nothing",
    "SELECT ?", "", "SELECT json('{')", "SELECT 1\0; DELETE FROM link",
  ])
  func sqlThatIsFaultyOrWritesIsRefused(sql: String) async throws {
    let store = try CharacterStore.inMemory()
    try await store.importJSON(Data(#"[{"id":1,"friends":[2]}]"#.utf8))
    try await store.write { editor in
      var code: GraphError.Code?
      do { _ = try editor.read { try $0.rows(JSONValue.self, sql: sql) } } catch let error
        as GraphError
      { code = error.code }
      #expect(code == .invalidArgument)
      try editor.link(2, to: 1)
    }
    #expect(try await store.statistics().edges == 2)
  }

  @Test func theManualShowsTheExampleAsItIs() throws {
    #expect(
      try Project.text("docs/library.md").contains(
        Project.text("Examples/FriendsApp/Friends.swift")))
  }
}
