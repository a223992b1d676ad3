import CharacterGraphFormats
import Testing

@testable import CharacterGraphCLI

@Suite struct GraphMLTests {
  private let format = GraphFormat.xml[0]

  @Test func attributesAreTypedAndEachEdgeHasItsDirection() throws {
    let sample = """
      <graphml xmlns="http://graphml.graphdrawing.org/xmlns">
      <key id="n" for="node" attr.name="Name"/><key id="a" attr.name="age" attr.type="int"/>
      <key id="w" for="edge" attr.name="weight" attr.type="double"><default>1.5</default></key>
      <key id="b" for="node" attr.name="alive" attr.type="boolean"/><graph edgedefault="undirected">
      <edge source="x" target="y" directed="true"><data key="w">4e0</data></edge>
      <node id="x"><data key="n">Zoë &amp; <![CDATA[<b>]]></data><data key="a"> 07 </data></node>
      <node id="y"><data key="a">NaN</data><data key="b">True</data><port name="p"/></node>
      <edge source="y" target="x"/><hyperedge><endpoint node="x"/></hyperedge>
      </graph><graph><node id="z"/></graph></graphml>
      """
    #expect(
      try format.lines(sample) == [
        "5 {source:x,target:y,directed:true,attributes:{weight:4.0}}",
        "6 {id:x,attributes:{age:7,name:Zoë & <b>}}",
        "7 {id:y,attributes:{alive:true}}",
        "8 {source:y,target:x,directed:false,attributes:{weight:1.5}}"
          + " omitted:[<port>,<hyperedge>,the graphs after the first]",
      ])
    try format.expectSameHoweverSaved(sample)
  }

  @Test func yEdsLabelsAreNamesAndItsGroupsAreFlattened() throws {
    let sample = """
      <graphml xmlns:y="y"><key id="d" for="node" yfiles.type="nodegraphics"/><graph><node id="g">
      <graph><node id="g::1"><data key="d"><y:ShapeNode><y:NodeLabel/><y:NodeLabel>Ann<y:LabelModel>
      </y:LabelModel></y:NodeLabel></y:ShapeNode></data></node></graph></node></graph></graphml>
      """
    #expect(
      try format.lines(sample).last
        == "2 {id:g::1,attributes:{inside:g,name:Ann}},{id:g,attributes:{}}"
        + " omitted:[the nesting of graphs (see the field inside),the drawing]")
  }

  @Test func aColumnThatWasChangedInOurExportCounts() throws {
    let sample = """
      <graphml><key id="fields" attr.name="attributes"/><graph><node id="1"><data key="kind">cat</data>
      <data key="fields">{"a":[1],"b":1,"c":1}</data><data key="b">1</data><data key="c">2</data>
      <data key="label">1</data><data key="d">new</data></node></graph></graphml>
      """
    #expect(try format.lines(sample) == ["1 {id:1,kind:cat,attributes:{a:[1],b:1,c:2,d:new}}"])
  }

  @Test func aDeclaredEncodingIsRead() throws {
    let start = #"<?xml version="1.0" encoding="windows-1252"?><graphml><graph><node id=""#
    let file = Array(start.utf8) + [0x80] + #""/></graph></graphml>"#.utf8
    #expect(try format.lines(file) == ["1 {id:€,attributes:{}}"])
  }

  @Test(arguments: [
    ("<graphml>\n<graph>", 2, "cut off"), ("<graphml>\n</graph>", 2, "mismatched tag"),
    ("<graphml><graph>\n<edge source='a'/>", 2, "no target"),
    (
      "<graphml><graph><node id='a'><data key='k'/></node></graph>\n<key id='k'/>", 2,
      "after its first use"
    ), ("<cast/>", 1, "not GraphML"),
    ("<!DOCTYPE graphml [<!ENTITY e 'x'>]><graphml/>", 1, "entity"),
    ("<!DOCTYPE graphml SYSTEM 'other.dtd'><graphml>&e;</graphml>", 1, "entity"),
    ("<graphml>" + String(repeating: "<a>", count: 600), 1, "deeper"),
  ])
  func aBrokenFileNamesItsLineAndCause(text: String, line: Int, words: String) throws {
    try format.expectError(in: text, line: line, words)
  }
}

@Suite struct GEXFTests {
  @Test func attributesAreTypedAndEachEdgeHasItsDirection() throws {
    let sample = """
      <gexf xmlns:viz="v"><meta><creator>me</creator></meta><graph defaultedgetype="directed">
      <attributes class="node"><attribute id="0" title="tags" type="liststring"/>
      <attribute id="1" title="alive" type="boolean"><default>true</default></attribute></attributes>
      <attributes class="edge"><attribute id="0" title="year" type="integer"/></attributes><nodes>
      <node id="a" label="Ann"><attvalues><attvalue for="0" value='[x, "y, z"]'/></attvalues></node>
      <node id="b" start="1990"><attvalues><attvalue for="0" value="x|y"/></attvalues><viz:size/></node>
      </nodes><edges><edge id="0" source="a" target="b" weight="2.0" kind="likes"/>
      <edge source="a" target="b" type="mutual"><attvalues><attvalue for="0" value="7"/></attvalues></edge>
      </edges></graph></gexf>
      """
    #expect(
      try GraphFormat.xml[1].lines(sample) == [
        "5 {id:a,attributes:{tags:[x,y, z],alive:true,name:Ann}}",
        "6 {id:b,attributes:{start:1990,tags:[x,y],alive:true}}",
        "7 {source:a,target:b,directed:true,relation:likes,attributes:{weight:2.0}}",
        "8 {source:a,target:b,directed:false,attributes:{year:7}} omitted:[the drawing]",
      ])
  }
}
