import Testing

@testable import CharacterGraphCLI

@Suite struct GraphFileTests {
  private let terminal: Terminal

  init() async throws { terminal = try await Terminal() }

  private func load(_ bytes: some Sequence<UInt8>, _ flags: String...) async throws
    -> Terminal.Outcome
  {
    await terminal.run(["import", try terminal.folder.write("graph", bytes)] + flags)
  }

  @Test(arguments: [
    #"graph [ edge [ source 1 target 2 from 5 to 6 ] node [ id 1 label "Ann" ] node [ id 2 label "Bo" ] ]"#,
    "*Vertices 2\n1 Ann\n2 Bo\n*Edges\n1 2",
    #"<gexf><graph><node id="1" label="Ann"/><node id="2" label="Bo"/><edge source="1" target="2"/></graph></gexf>"#,
    #"<graphml><graph edgedefault="undirected"><node id="Ann"/><edge source="Ann" target="Bo"/><node id="Bo"/></graph></graphml>"#,
  ])
  func aFormatIsKnownByItsFirstBytesEvenIfGzipped(text: String) async throws {
    #expect(try await load(gzipped(text)).code == 0)
    #expect(await terminal.run("friends", "Bo").output.contains("Ann"))
  }

  @Test func whatIsLeftOutIsReported() async throws {
    let outcome = try await load(
      #"<graphml><graph><node id="a"/><hyperedge/></graph></graphml>"#.utf8)
    #expect(outcome.output.contains("Left out: <hyperedge>."))
  }

  @Test func anErrorHasTheLineOfTheFile() async throws {
    let text = "graph [\nnode [ id 1 ]\n\nedge [ source 1 target 1 weight \"x\" ]\n]"
    #expect(try await load(text.utf8, "--sum", "weight").errors.contains("graph:4:"))
    #expect(try await load(text.dropLast().utf8).errors.contains("graph:5:"))
  }

  @Test func pajekInAnotherEncodingNeedsItsName() async throws {
    let file = Array("*Vertices 1\n1 Zo".utf8) + [0xEB]
    #expect(try await load(file).errors.contains("--encoding windows-1252"))
    #expect(try await load(file, "--encoding", "windows-1252").code == 0)
    #expect(await terminal.run("list").output.contains("Zoë"))
  }

  @Test func ourOwnGraphMLComesBack() async throws {
    let people = """
      [{"id":1,"name":"Ann <b>","image":"a.png","studio":"Acme","label":"x","n":1.50,"tags":["a\\u0001"],
        "friends":[3,2],"teams":["Red"]},{"id":2,"name":"Bo","n":"two"}]
      """
    #expect(try await terminal.load(people, "--relation", "teams=team").code == 0)
    let graphML = await terminal.run("export", "--format", "graphml").output
    let copy = try await Terminal()
    #expect(await copy.run("import", try copy.folder.write("in", graphML.utf8)).code == 0)
    #expect(await copy.run("export", "--format", "graphml").output == graphML)
    #expect(graphML.contains("Red") && graphML.contains("Acme"))
  }
}
