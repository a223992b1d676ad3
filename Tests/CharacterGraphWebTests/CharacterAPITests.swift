import CharacterGraph
import Testing

@Suite struct CharacterAPITests {
  private let everyone = ["P1", "P2", "P3", "P4", "P5"]

  @Test(arguments: Set(CharacterAPI.allCases).subtracting([.gitHub, .potterDB, .theOneAPI]))
  func theWholeListComesWithNoOptions(api: CharacterAPI) async throws {
    let store = try CharacterStore.inMemory()
    let report = try await store.fetch(api.start, from: api.server)
    #expect(try store.names == everyone)
    #expect(report.requests == 3 && report.pages?.missing == nil)
  }

  @Test(arguments: [(CharacterAPI.gitHub, "login"), (.potterDB, "attributes.name")])
  func unusualNamesAreFound(api: CharacterAPI, path: String) async throws {
    let store = try CharacterStore.inMemory()
    let report = try await store.fetch(api.start, from: api.server)
    #expect(report.records == 5 && report.pages?.missing == nil)
    #expect(report.keys.name == [path])
    #expect(try store.names == everyone)
  }

  @Test func anAPIThatWantsATokenSaysHowToGiveIt() async throws {
    let api = CharacterAPI.theOneAPI
    #expect(try await refusal(api.start, from: api.server).contains("--header"))
    let store = try CharacterStore.inMemory()
    let fetching = FetchOptions(headers: ["Authorization": "Bearer t"])
    try await store.fetch(api.start, from: api.server, fetching, options: .init(sync: true))
    #expect(try store.names == everyone)
  }
}
