import CharacterGraphFormats
import Testing

@Suite struct PajekTests {
  private let sample = """
    % by hand
    *Network tiny
    *Vertices 3
    1 "Zoë "Z"-Ray" 0.1 0.2 box ic Red
    2 Bo
    *Arcs :1 "likes"
    1 2 4 l "a lot" [1-5]
    *EDGES
    2 3
    *Arcslist
    1: 3 1 2
    *Partition teams
    *Vertices 3
    1
    """

  @Test func arcsRunOneWayAndEdgesBoth() throws {
    #expect(
      try GraphFormat.pajek.lines(sample) == [
        #"4 {id:1,attributes:{x:0.1,y:0.2,shape:box,ic:Red,name:Zoë \Z\-Ray}}"#,
        "5 {id:2,attributes:{name:Bo}}",
        "7 {source:1,target:2,directed:true,relation:likes,attributes:{time:[1-5],weight:4,label:a lot}}",
        "9 {source:2,target:3,directed:false,attributes:{}}",
        "11 {source:3,target:1,directed:true,relation:likes,attributes:{}},"
          + "{source:3,target:2,directed:true,relation:likes,attributes:{}}",
        "14 {id:3,attributes:{}} omitted:[*Partition teams]",
      ])
    try GraphFormat.pajek.expectSameHoweverSaved(sample)
  }

  @Test func aMatrixOfTwoModesJoinsThem() throws {
    #expect(
      try GraphFormat.pajek.lines("*Vertices 3 1\n1 A\n2 B\n3 C\n*Matrix\n0 2.5").suffix(2) == [
        "4 {id:3,attributes:{mode:2,name:C}}",
        "6 {source:1,target:3,directed:false,attributes:{weight:2.5}}",
      ])
  }

  @Test(arguments: [
    ("*Vertices 2\n*Arcs\n1 3", 3, "from 1 to 2"), ("*Vertices 2\n*Edges\n1", 3, "two vertices"),
    ("*Vertices 1\n1 \"Ann", 2, "never closed"), ("*Vertices 2\n*Matrix\n0 1\n1", 4, "matrix ends"),
    ("*Arcs\n1 2", 1, "before *Vertices"), ("*Vertices -1", 1, "their number"),
    ("a b", 1, "no network"),
    ("*Vertices 2000000000", 1, "have no line"), ("*Vertices 1\n*Events", 2, "not a section"),
    ("*Vertices 1\n1 A\n1 B", 3, "two lines"),
  ])
  func aBrokenFileNamesItsLineAndCause(text: String, line: Int, words: String) throws {
    try GraphFormat.pajek.expectError(in: text, line: line, words)
  }
}
