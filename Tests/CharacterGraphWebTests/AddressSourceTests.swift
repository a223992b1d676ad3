import Foundation
import Testing

@testable import CharacterGraph

@Suite struct AddressSourceTests {
  private func source(_ address: String) throws -> AddressSource {
    try #require(URL(string: address).flatMap { AddressSource($0) })
  }

  @Test func nothingSecretIsKept() throws {
    let source = try source(
      "https://ann:pw@API.test/v2/people/7?status=alive&page=2&key=abc&limit=5")
    #expect(source.identity == "api.test/v2/people")
    #expect(source.filter == "/7?status=alive")
    #expect(source.label == "api.test/people")
    #expect(source.address == "https://api.test/v2/people/7?status=alive&limit=5")
    #expect(source.omittedSecrets == ["password", "key"])
  }

  @Test(arguments: [
    ("/people/", "/people", ""), ("/people?b=x+y&a=1&per_page=9", "/people", "?a=1&b=x%20y"),
    ("/people/1,2/", "/people", "/1,2"), ("/people/Q42.json", "/people", "/Q42.json"),
    (
      "/p?after=2024-03-09&house_key=stark&size=3", "/p", "?after=2024-03-09&house_key=stark&size=3"
    ), ("/api/v2", "/api/v2", ""), ("/people2020.json", "/people2020.json", ""),
    ("/people?keyword=k&from=1990", "/people", "?from=1990&keyword=k"),
  ])
  func aListIsToldFromItsFilter(target: String, path: String, filter: String) throws {
    let source = try source(api + target)
    #expect(source.identity == "api.test" + path && source.filter == filter)
  }

  @Test func aKeyInThePathIsNoLabel() throws {
    #expect(try source(api + "/feed/aB3xK9qLm2").label == "api.test/feed")
  }
}
