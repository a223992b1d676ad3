import CharacterGraphFormats
import Testing

@Suite struct GMLTests {
  private let sample = """
    # by hand
    Creator "me"
    graph [
      directed 1
      node [ id 1 label "Zo&euml; &amp; &#x41; & B" age +30 tag "a" tag "b" home [ x .5 ] ]
      node [ id B label 7 score NAN one "_networkx_list_start" one 1 graphics [ x 1 ] ]
      edge [ id 9 source 1 target B weight 2.50 ]
      edge [ source B target 1 directed 0 ]
    ]
    graph [ node [ id 3 ] ]
    """

  @Test func nodesAndEdgesKeepTheirLines() throws {
    #expect(
      try GraphFormat.gml.lines(sample) == [
        "5 {id:1,attributes:{age:30,tag:[a,b],home:{x:0.5},name:Zoë & A & B}}",
        "6 {id:B,attributes:{one:[1],name:7}}",
        "7 {source:1,target:B,directed:true,attributes:{weight:2.5}}",
        "8 {source:B,target:1,directed:false,attributes:{}} omitted:[the drawing,the graphs after the first]",
      ])
    try GraphFormat.gml.expectSameHoweverSaved(sample)
  }

  @Test func aBackslashEscapesAQuoteUnlessTheLineEnds() throws {
    let text = #"graph [ node [ id 1 label "a \"b\" c" path "C:\"\#n] ]"#
    #expect(try GraphFormat.gml.lines(text) == [#"1 {id:1,attributes:{path:C:\\,name:a \b\ c}}"#])
  }

  @Test func latin1IsTheStandardsEncoding() throws {
    let bytes = Array("graph [ node [ id 1 label \"Zo".utf8) + [0xEB] + "\" ] ]".utf8
    #expect(try GraphFormat.gml.lines(bytes) == ["1 {id:1,attributes:{name:Zoë}}"])
  }

  @Test(arguments: [
    ("graph [\nnode [ id 1 ]", 2, "cut off"), ("graph [\nnode [ label \"a ]\n]", 2, "never closed"),
    ("graph [\nedge [ source 1 ] ]", 2, "one target"), ("graph [ node [ ] ]", 1, "one id"),
    ("graph [ 5 ]", 1, "expected a GML key"), ("Creator \"me\"", 1, "no graph"),
    ("graph [ edge [ source 1 target 2 ]\ndirected 1 ]", 2, "after its edges"),
    ("graph [ directed 2 ]", 1, "0 or 1"),
    ("graph [ " + String(repeating: "a [ ", count: 600), 1, "deeper"),
  ])
  func aBrokenFileNamesItsLineAndCause(text: String, line: Int, words: String) throws {
    try GraphFormat.gml.expectError(in: text, line: line, words)
  }

  @Test(arguments: ["graph,node\n1,2", "version,graph\n", "{\"graph\":[]}", "graph G { a -- b }"])
  func otherTextIsNotTakenForGML(text: String) {
    #expect(!GraphFormat.builtIn.contains { $0.recognizes(Array(text.utf8)) })
  }
}
