import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct SchemaTests {
  @Test func theCompiledSchemaIsTheFile() throws {
    #expect(try EmbeddedSQL.schemaSQL == Project.text("schema.sql"))
    #expect(try database().sql("PRAGMA user_version") == [String(Schema.latest.version)])
  }

  @Test(arguments: [
    "INSERT INTO node (id) VALUES (1)", "INSERT INTO node (id) VALUES ('1')",
    "INSERT INTO node (id) VALUES (1.5)", "INSERT INTO link VALUES (1, 1, 2, 9, NULL, NULL)",
  ])
  func aDuplicateIsImpossible(statement: String) throws {
    let store = try database(#"[{"id":1,"friends":[2]}]"#)
    let error = #expect(throws: GraphError.self) {
      try store.write(WriteRequest()) { try $0.backlog.connection.execute(statement) }
    }
    #expect(error?.says("constraint failed") == true)
  }

  @Test(arguments: [
    "characters WHERE id = 1", "characters WHERE name = 'A'", "edges WHERE source_id = 1",
    "edges WHERE target_id = 1", "friendships WHERE character_id = 1",
    "friendships WHERE friend_id = 1", "character_studios WHERE studio = 'A'",
  ])
  func aLookUpDoesNotScan(query: String) throws {
    let plan = try database().sql("EXPLAIN QUERY PLAN SELECT * FROM " + query)
    #expect(!plan.isEmpty && plan.allSatisfy { $0.contains("SEARCH") }, "\(plan)")
  }

  /// Every released format has a file here, made by that release, beside what it held.
  @Test(arguments: [1])
  func aReleasedDatabaseOpensWhole(version: Int) async throws {
    let folder = try ScratchFolder()
    let fixture = "Tests/CharacterGraphTests/Fixtures/format-\(version)"
    let path = try folder.write("old.db", Data(contentsOf: Project.file(fixture + ".db")))
    let store = try CharacterStore(path: path)
    #expect(try await store.check() == [])
    #expect(try await store.export(.json) == database(Project.text(fixture + ".json")).exported())
    #expect(try await store.characters(.search("soren 悟")).map(\.id) == ["x:Søren 孫悟空"])

    try await store.importJSON(Data(#"[{"id":20,"name":"gossamer"}]"#.utf8))
    #expect(try await store.friends(of: 13).map(\.id) == [1, 20, 99])
  }

  /// Each block of SQL on the page is followed by the rows that it gives.
  @Test func theDocumentedSQLGivesTheDocumentedRows() throws {
    let store = try database(Project.text("Resources/looney.json"))
    let blocks = try Project.text("docs/schema.md").components(separatedBy: "```sql\n").dropFirst()
    #expect(blocks.count >= 4)
    for block in blocks {
      let lines = block.components(separatedBy: "```")[0].split(separator: "\n")
      let rows = lines.filter { $0.hasPrefix("-- ") }.map { String($0.dropFirst(3)) }
      #expect(try store.sql(lines.joined(separator: "\n")) == rows)
    }
  }
}
