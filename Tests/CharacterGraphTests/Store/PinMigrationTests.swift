import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

/// From format 2, whose fixture has kinds, addresses, an undirected edge list and each sort of pin.
@Suite struct PinMigrationTests {
  private let folder: ScratchFolder
  private let path: String

  init() throws {
    folder = try ScratchFolder()
    path = folder.path("old.db")
    try Fixture.copy(format: 2, to: path)
  }

  private func views() throws -> [[String]] {
    try ["nodes", "aliases", "edges", "character_studios"].map {
      try plainRows(at: path, "SELECT * FROM \($0)").sorted()
    }
  }

  @Test func theViewsGiveTheSameRowsAlsoAfterTheSameImport() throws {
    let (before, old) = (try views(), try FileDatabase(path: path))
    #expect(
      try old.ask { try $0.pins().map(\.action) } == [.set, .set, .unlink, .merge, .set, .link])
    try old.write(WriteRequest()) { _ in }
    #expect(try views() == before && plainRows(at: path, "PRAGMA user_version") == ["integer(3)"])
    let people = try Project.text("Tests/CharacterGraphTests/Fixtures/format-2-people.json")
    #expect(try !old.load(people, options: .with { $0.allRelations = true }).hasChanges)
    #expect(try views() == before && old.problems == [])
  }

  @Test func itsExportGivesTheSameGraphAndPins() throws {
    let (old, copy) = (try FileDatabase(path: path), try database(Fixture.export(format: 2)))
    #expect(
      try (copy.characters, copy.edges, copy.ask { try $0.pins() }) == (
        old.characters, old.edges, old.ask { try $0.pins() }
      ))
  }

  @Test func aMergedNodeTakesBackWhatItLent() throws {
    let old = try FileDatabase(path: path)
    try old.edit { try $0.revert(2) }
    #expect(
      try old.sql(
        "SELECT id, name, avatar_path, json_extract(attributes, '$.city') FROM nodes WHERE id IN (2, 3) ORDER BY 1"
      ) == ["2|Bo||", "3|Robert|r.png|Rome"])
  }

  @Test func theFirstLinkToStateAnEdgeTakesItOver() throws {
    let old = try FileDatabase(path: path)
    try old.load(
      "source,target,weight\nx,y,2\n",
      options: .with { ($0.prefix, $0.directed, $0.sync, $0.format) = ("t:", false, true, .csv) })
    #expect(
      try old.sql("SELECT source_id, target_id, directed FROM links WHERE source_id LIKE 't:%'")
        == ["t:x|t:y|0"])
  }

  @Test func formatOnesAddressesBecomeAliases() throws {
    let bytes = try Data(
      contentsOf: Project.file("Tests/CharacterGraphTests/Fixtures/format-1-addresses.db"))
    let old = try FileDatabase(path: folder.write("addresses.db", bytes))
    #expect(
      try old.sql("SELECT * FROM aliases ORDER BY id") == [
        "http://example.com/api/wizards/1/|1", "https://example.com/api/wizards/2|2",
      ])
    #expect(try old.sql("SELECT * FROM collection") == ["wizards|"])
  }
}
