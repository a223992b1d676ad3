import CharacterGraphSupport
import TestSupport
import Testing

@testable import CharacterGraphCLI

@Suite struct QueryCommandTests {
  private func terminal() async throws -> Terminal {
    let terminal = try await Terminal()
    _ = try await terminal.load(
      #"[{"id":1,"name":"A\tnn","age":9,"friends":[2]},{"id":2,"name":"Bo"}]"#)
    return terminal
  }

  @Test func eachReaderGetsItsOwnForm() async throws {
    var terminal = try await terminal()
    let text = "MATCH (a)-[r]->(b) RETURN a, r, b.age AS age, 2.0 AS x"
    #expect(await terminal.run("query", text).output == "A\\tnn\tA\\tnn -[friends]-> Bo\t\t2.0\n")
    #expect(
      await terminal.run("query", text, "--json").output == #"""
        {"columns":["a","r","age","x"],"rows":[
          [{"id":1,"name":"A\tnn","avatarPath":null,"attributes":{"age":9}},{"source":1,"relation":"friends","target":2,"attributes":{}},null,2.0]
        ]}

        """#)
    terminal.isInteractive = true
    #expect(
      await terminal.run("query", "MATCH (who) RETURN who, who.id").output
        == "who    who.id\nA\\tnn       1\nBo          2\n")
  }

  @Test func theCaretStandsUnderTheFault() async throws {
    let outcome = try await terminal().run(
      "query", "MATCH (a)\r\n\tRETURN '名', b\r\nLIMIT 1", "--json")
    let errors = """
         RETURN '名', b
                      ^
      error: query:2:14: the variable b is not defined here
      Did you mean a?

      """
    #expect(outcome == Terminal.Outcome(code: 1, errors: errors))
  }

  @Test(arguments: [
    ("MATCH (a) RETURN a.aeg", "No node has the property \"aeg\". Did you mean age?\n"),
    ("MATCH (a {id: 2}) RETURN a.age", ""),
    (
      "MATCH (a) RETURN a.friends",
      "\"friends\" is a relation. Follow it, as in (a)-[:friends]->(b).\n"
    ),
    ("MATCH (a:film) RETURN a", "No node has the label \"film\". The store has character.\n"),
  ])
  func aNameThatNothingHasIsPointedOut(text: String, hint: String) async throws {
    let outcome = try await terminal().run("query", text)
    #expect(outcome.code == 0 && outcome.errors == hint)
  }

  @Test func theQueryMayBePipedInAndTakesParameters() async throws {
    let terminal = try await terminal()
    let path = try terminal.folder.write("q.txt", "\u{FEFF}RETURN $a + $b;\n".utf8)
    let input = try FileDescriptor.forReading(path)
    defer { input.closeFile() }
    let call = ["query", "-", "--param", "a=[1.0]", "--param", #"b="x=y""#]
    #expect(await terminal.run(call, input: input).output == "[1.0, x=y]\n")
    let bare = await terminal.run("query", "RETURN $a", "--param", "a=Ann")
    #expect(bare.code == 2 && bare.errors.contains(#"--param 'a="Ann"'"#))
  }
}
