import StreamingJSON
import Testing

@testable import CharacterGraph

@Suite struct FieldTests {
  /// A store in which the node with id N has the Nth value under `key`.
  private func store(_ values: String..., key: String = "x") throws -> MemoryDatabase {
    try database(array(values.indices) { #"{"id":\#($0),"name":"N","\#(key)":\#(values[$0])}"# })
  }

  private func ids(in store: MemoryDatabase, _ filter: String) throws -> [CharacterID] {
    try store.ids(CharacterQuery.all.where([FieldFilter(parsing: filter)]))
  }

  @Test(
    arguments: [
      ("house=Oak", [1, 2]), ("house=house:Elm", [3]), ("house!=Oak", [3, 4]), ("house~L", [3]),
      ("house=null", [4]), ("friends=Bo", [1]), ("Friends=2", [1]), ("friends!=null", [1, 4]),
      ("studios=DC", [1]), ("studios~dc", [1]), ("name~ÉM", [4]), ("tags~OLD", [2]), ("name~%", []),
    ] as [(String, [CharacterID])])
  func relationsAndStudiosAreFields(filter: String, expected: [CharacterID]) throws {
    #expect(try ids(in: houses(), filter).sorted { $0.description < $1.description } == expected)
  }

  @Test(arguments: [
    ("house", "Oak 2, Elm 1"), ("friends", "Ann 1, Bo 1, Cy 1"), ("studios", "DC 1"),
    ("tags", "7 2, bold 1"), ("kind", "character 4"),
  ])
  func valuesAreCountedOnceForEachNode(field: String, expected: String) throws {
    let counts = try houses().ask { try $0.counts(of: field) }
    #expect(
      counts.map { "\($0.value.string ?? $0.value.json) \($0.count)" }.joined(separator: ", ")
        == expected)
  }

  @Test func aRelationSortsByItsFirstTarget() throws {
    #expect(try houses().ids(.all.sorted(by: "house")) == [3, 1, 2, 4])
    #expect(throws: GraphError.self) { try ids(in: houses(), "house>M") }
  }

  private func houses() throws -> MemoryDatabase {
    try database(
      """
      [{"id":1,"name":"Ann","house":"Oak","studio":"DC","friends":[2,3]},
       {"id":2,"name":"Bo","house":"Oak","tags":["bold",7]},{"id":3,"name":"Cy","house":"Elm"},
       {"id":4,"name":"Rémy","tags":["7",7],"friends":[1]}]
      """, options: ImportOptions(relations: ["house=house"]))
  }

  @Test(arguments: ["x", "größe", #"a\"b"#])
  func numbersAreExactUnderAnyKey(key: String) throws {
    let store = try store("0.30000000000000004", "0.3", "9007199254740993", key: key)
    let name = key.replacing("\\", with: "")
    #expect(try ids(in: store, "\(name)=0.3") == [1])
    #expect(try ids(in: store, "\(name)>0.3") == [0, 2])
    #expect(try ids(in: store, "\(name)=9007199254740992") == [])
  }

  @Test func numbersComeBeforeWordsInEitherDirection() throws {
    let store = try store(#""unknown""#, #""1,358""#, "77", "null", #""1,2""#, #""-1,000.5""#, "77")
    #expect(try ids(in: store, "x>1,000") == [1])
    #expect(try ids(in: store, "x<0") == [5])
    #expect(try store.ids(.all.sorted(by: "x")) == [5, 2, 6, 1, 4, 0, 3])

    let reversed = CharacterQuery.all.sorted(by: "x").reversed()
    var paged: [CharacterID] = []
    var cursor: QueryCursor?
    repeat {
      let page = try store.ask {
        try $0.fetch(GraphCharacter.self, reversed, limit: 1, after: cursor)
      }
      (paged, cursor) = (paged + page.records.map(\.id), page.next)
    } while cursor != nil
    #expect(try paged == [1, 6, 2, 5, 0, 4, 3] && store.ids(reversed) == paged)
  }

  @Test func plainDatesAreReadInAnySpelling() throws {
    let store = try store(
      #""March 4, 1970""#, #""02/25/2005""#, #""2001-06-01""#, #""unknown""#, #""31st Dec. 1999""#,
      "1985")
    #expect(try ids(in: store, "x>2000-01-01") == [1, 2])
    #expect(try ids(in: store, "x<=31.12.1999") == [0, 4, 5])
    #expect(try ids(in: store, "x<2000") == [0, 4, 5])
    #expect(try ids(in: store, "x=1970-03-04") == [0])
    #expect(try store.ids(.all.sorted(by: "x").reversed()) == [1, 2, 4, 5, 0, 3])
  }

  @Test(arguments: [
    (#""02/03/2005""#, "x>2005-02-15"), (#""02/03/2005""#, "x=2005-03-02"),
    ("2005", "x>2005-02-15"),
    (#""4 Mar 70""#, "x<2000-01-01"), (#""2005-01-01""#, "x>02/03/2005"),
  ])
  func aDoubtfulDateIsRefused(value: String, filter: String) throws {
    let error = try #require(throws: GraphError.self) { try ids(in: store(value), filter) }
    #expect(error.says("the date", "year-month-day"))
  }
}
