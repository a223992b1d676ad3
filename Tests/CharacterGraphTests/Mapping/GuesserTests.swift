import CharacterGraphSupport
import Testing

@testable import CharacterGraph

/// The guesser alone: inputs in, mappings out, with no store and no walk.
@Suite struct GuesserTests {
  /// An input is its text, or its file's name, a space and its text.
  private func mappings(
    _ inputs: [String], options: ImportOptions = .init(), store: StoreFacts = StoreFacts()
  ) throws -> [Mapping] {
    let sources = inputs.map { input in
      let name = input.prefix { $0 != " " }
      let isNamed = name.hasSuffix(".csv") || name.hasSuffix(".json")
      let text = isNamed ? input.dropFirst(name.count + 1) : input[...]
      return ImportInput.bytes(Array(text.utf8), name: isNamed ? String(name) : "input")
    }
    return try InputPlanner(options: options, store: store, stop: Cancellation()).plan(sources)
      .guess.mappings
  }

  private func records(_ input: String) throws -> Mapping.Records {
    try #require(try mappings([input]).first?.records.first)
  }

  /// `path>kind` for each relation, with `?` after a guess.
  private func relations(_ records: Mapping.Records) -> [String] {
    records.relations.map { $0.path + ($0.kind.map { ">\($0)" } ?? "") + ($0.isGuess ? "?" : "") }
  }

  /// `source-relation>target`, with a relation that a key names in brackets.
  private func arrow(_ links: Mapping.Links) -> String {
    let relation = links.relationFrom.map { "[\($0)]" } ?? links.relation ?? ""
    let target = (links.target ?? "") + (links.targetKind.map { ":\($0)" } ?? "")
    return "\(links.source ?? links.between ?? "")-\(relation)>\(target)"
  }

  @Test(
    arguments: [
      ("person_id,name\n1,Jo\n2,Jo\n", "person_id", ["name"]),
      (#"[{"guid":"a","first_name":"A","last_name":"B"}]"#, "guid", ["first_name", "last_name"]),
      (#"[{"pk":1,"fields":{"title":"T"}}]"#, "pk", ["fields.title"]),
      (#"[{"id":1,"name":{"japanese":"ア","english":"A"}}]"#, "id", ["name.english"]),
      ("hero_name,house_name\nAnn,Oak\nBo,Oak\n", nil, ["hero_name"]),
      ("god,domain,age\nOdin,war,90\nThor,storm,30\nFrey,rain,40\n", nil, ["god"]),
      ("name,house_id\nAnn,1\nBo,2\n", nil, ["name"]),
      ("name,father_id\nAnn,1\nBo,2\n", nil, ["name"]),
      (#"[{"id":1,"title":"T","url":"https://example.com/a"}]"#, "id", []),
      ("Vorname;Name\nAnn;Ek\nBo;Ek\n", nil, ["Vorname", "Name"]),
      ("ID,Nom,Prénom\n1,Ek,Ann\n", "ID", ["Prénom", "Nom"]),
      (#"[{"id":1,"nomFR":"Anne","nomDE":"Anna"}]"#, "id", ["nomFR"]),
      (#"[{"Title":"T","Actors":"Ann, Bo"}]"#, nil, []),
      ("id,last_name\n1,Ek\n2,Ek\n3,Ek\n", "id", ["last_name"]),
      ("person_id,name\n1,A\n2,B\n3,C\n,D\n", "person_id", ["name"]),
      (#"[{"_id":"a","_source":{"name":"A"}}]"#, "_id", ["_source.name"]),
      ("item,itemLabel\nQ1,Ann\nQ2,Bo\nQ3,Cy\n", nil, ["itemLabel"]),
      ("characters,age\n\"Ek, Ann\",1\n\"Ek, Bo\",2\n", nil, ["characters"]),
      ("code,name,father\na1,A,b1\nb1,B,c1\nc1,C,d1\nd1,D,\n", "code", ["name"]),
    ] as [(String, String?, [String])])
  func theIDAndTheName(input: String, id: String?, name: [String]) throws {
    let records = try records(input)
    #expect(records.id == id)
    #expect(records.name == name)
  }

  @Test(arguments: [
    ("name,spouse\nAnn,Bo\nBo,Ann\nCy,Unknown\n", ["spouse?"]),
    ("name,foil\nAnn,Bo\nBo,Cy\nCy,Zed\n", ["foil?"]),
    ("name,nick\nAnn,Ann\nBo,Bo\n", []),
    ("name,play\nHamlet,Hamlet\nHoratio,Hamlet\nLear,Lear\nFool,Lear\n", []),
    ("id,name,boss,age\n1,Ann,2,2\n2,Bo,3,1\n3,Cy,,2\n", ["boss?"]),
    ("id,name,children,num_siblings\n1,Ann,2,2\n2,Bo,1,1\n", []),
    ("id,name,boss\n1,Ann,0\n2,Bo,1\n", []),
    ("id,name,ID_Père,Отец\n1,Ann,2,\n2,Bo,,3\n3,Cy,,\n", ["ID_Père?", "Отец?"]),
    (#"[{"id":1,"children":[2],"scores":[2]},{"id":2,"scores":[1]}]"#, ["children?"]),
    (#"[{"name":"A","kin":{"father":"B"}},{"name":"B"}]"#, ["kin.father?"]),
    (#"[{"id":1,"kin":["https://example.com/people/2"]},{"id":2}]"#, ["kin?"]),
    (#"[{"id":1,"wiki":"https://example.com/pages/2"},{"id":2}]"#, []),
    (#"[{"name":"A","spouse":{"name":"B"}},{"name":"C"}]"#, ["spouse"]),
    (#"{"name":"A","heirs":[{"name":"B","heirs":[]}]}"#, ["heirs"]),
    (#"{"houses":[{"name":"Oak","members":["Ann"]}]}"#, ["members>character"]),
  ])
  func theRelations(input: String, expected: [String]) throws {
    #expect(relations(try records(input)) == expected)
  }

  @Test(
    arguments: [
      ("name,friends\nAnn,Bo; Cy\nBo,\nCy,\n", ";"),
      ("name,siblings\nAnn,\"Bo, Cy\"\nBo,\nCy,\n", ","),
      ("name,friends\nAnn,\"Ode, Bo\"\n\"Ode, Bo\",\n", ""),
      ("name,friends\nAnn,Bo; Cy\n", nil),
      ("id,name,Partners (ids with spaces)\n1,A,2 3\n2,B,1\n3,C,1\n", " "),
      ("id,name,parents\n1,A,2;3\n2,B,3\n3,C,4\n4,D,\n", ";"),
    ] as [(String, String?)])
  func aCellIsSplitIfThePartsAreWhatFits(input: String, split: String?) throws {
    #expect(try records(input).relations.first?.split == split)
  }

  @Test(arguments: [
    ("IdSource,IdTarget\nAnn,Bo\n", "IdSource->IdTarget"),
    ("hero1,hero2\nAnn,Bo\nCy,Di\n", "hero1->hero2"),
    ("Id,Source,Destination\n1,Ann,Bo\n", "Source->Destination"),
    ("parent,child\nAnn,Bo\n", "parent-child>child"),
    ("killer,victim\nAnn,Bo\nAnn,Cy\nCy,Di\n", "killer-victim>victim"),
    ("source,target,type\nAnn,Bo,rival\n", "source-[type]>target"),
    ("source,target,Type\nAnn,Bo,Undirected\n", "source->target"),
    ("source,target,type\nAnn,Bo,+\nBo,Cy,-\n", "source->target"),
    ("source,target,relation\nAnn,Bo,+\nBo,Cy,-\n", "source->target"),
    ("origen;destino;tipo de relación\nAnn;Bo;rival\n", "origen-[tipo de relación]>destino"),
    ("enemies.csv source,target\nAnn,Bo\n", "source-enemies>target"),
    ("students.csv source,target\nAnn,Bo\n", "source->target"),
    ("hero_id,xq_id\n1,2\n2,1\n1,3\n3,1\n4,5\n5,4\n4,6\n6,4\n", "hero_id->xq_id"),
    (
      "Name,Relation,Related To\nAnn,son,Bo\nBo,wife,Cy\nCy,son,Ann\n", "Name-[Relation]>Related To"
    ),
    ("speaker,heard,line\nAnn,Bo,Hi\nBo,Ann,Yo\nAnn,Cy,So\nCy,Bo,No\n", "speaker->heard"),
    ("husband,wife,year\nAl,Bea,1900\nCy,Di,1920\nEd,Flo,1930\n", "husband-wife>wife"),
    ("winner,loser\nAnn,Bo\nCy,Di\nAnn,Di\nBo,Ed\n", "winner->loser"),
    ("i,j,w\n1,2,1\n1,3,4\n2,3,1\n", "i->j"),
    ("source,target,role\nAnn,Bo,father\nBo,Cy,rival\n", "source-[role]>target"),
    ("source,target,mood\nAnn,Bo,glad\nBo,Cy,sad\n", "source->target"),
    ("Ann,Bo,2001-02-03\nBo,Cy,2004-05-06\n", "source->target"),
    ("hero,comic\nAnn,C1\nAnn,C2\nBo,C1\nBo,C2\n", "hero-comic>comic:comic"),
    ("Ann,Bo,son\nBo,Cy,wife\n", "source-[relation]>target"),
    ("# a note\n1 2 0.5\n2  3 1\n", "source->target"),
    (#"[["Ann","loves","Bo"],["Bo","hates","Cy"]]"#, "0-[1]>2"),
    (#"{"cast":[{"id":"a"},{"id":"b"}],"ties":[{"id":"t","of":["a","b"]}]}"#, "of->"),
    (#"{"people":[{"id":1},{"id":2}],"edges":[{"_outV":1,"_inV":2}]}"#, "_outV->_inV"),
  ])
  func theLinks(input: String, expected: String) throws {
    #expect(try mappings([input])[0].links.map(arrow) == [expected])
  }

  @Test(arguments: [
    "name,type1,type2\nAnn,fire,ice\nBo,ice,fire\n",
    "id,parent1,parent2\n1,2,3\n2,,\n3,,\n",
    "child,father,mother\nAl,Bo,Cy\nDi,Bo,Cy\nEd,Al,Flo\n",
    "name,start,end\nAnn,1,2\nBo,2,3\n",
    #"[{"id":1,"x":1,"y":2},{"id":2,"x":2,"y":1}]"#,
  ])
  func recordsWithAPairOfColumnsAreNoLinks(input: String) throws {
    #expect(try mappings([input])[0].links == [])
  }

  @Test(
    arguments: [
      (#"[{"id":1},{"id":2}]"#, "[[1,2]]", .id),
      (#"[{"id":1},{"id":2}]"#, "[[0,1]]", .index),
      (#"[{"id":"1"},{"id":"2"}]"#, #"[["0","1"]]"#, .id),
      (#"[{"name":"A"},{"name":"B"}]"#, #"[["0","1"]]"#, .index),
      (#"[{"idx":1,"name":"A"},{"idx":2,"name":"B"},{"idx":3,"name":"C"}]"#, "[[1,2]]", .id),
      (#"[{"id":"a"},{"id":"b"}]"#, #"[["a","b"]]"#, nil),
    ] as [(String, String, LinkEnds?)])
  func theEndsOfAGraph(nodes: String, links: String, ends: LinkEnds?) throws {
    #expect(try mappings([#"{"nodes":\#(nodes),"links":\#(links)}"#])[0].links[0].ends == ends)
  }

  @Test func allInputsAreLookedAtTogether() throws {
    let found = try mappings([
      "people.csv id,name,ship_id\n1,Ann,2\n2,Bo,1\n",
      "ships.csv id,name,captain\n1,Gull,Bo\n2,Tern,Ann\n",
      "crew.csv ship_id,person_id\n1,1\n2,1\n1,2\n2,2\n",
    ])
    #expect(found.map { $0.records.first?.kind } == [nil, "ship", nil])
    #expect(found.flatMap(\.records).flatMap(relations) == ["ship_id>ship?", "captain>character?"])
    #expect(found[2].links.map(arrow) == ["person_id-ship>ship_id:ship"])
  }

  @Test func theStoreIsLookedAtToo() throws {
    let store = StoreFacts(hasCharacters: true) { $0 == "7" && $1 == "house" }
    let found = try mappings(["id,name,house_id\n1,Ann,7\n"], store: store)
    #expect(found[0].records.flatMap(relations) == ["house_id>house?"])
  }

  @Test func anOptionChangesOnlyTheInputsThatItFits() throws {
    let inputs = ["id,name,ship,boss\n1,Ann,7,2\n2,Bo,7,\n", "source,target\n1,2\n"]
    var options = ImportOptions(relations: ["ship=ship"])
    let found = try mappings(inputs, options: options)
    #expect(relations(found[0].records[0]) == ["ship>ship"])
    #expect(found[1].links.map(arrow) == ["source->target"])
    options.allRelations = true
    #expect(
      relations(try mappings(inputs, options: options)[0].records[0]) == ["ship>ship", "boss?"])
  }

  @Test(arguments: [
    (["id,name\n1,Ann\n1,Bo\n2,Cy\n2,Di\n3,Ed\n1,Flo\n1,Gus\n"], "--id name"),
    (["name,line\nAnn,hi\nAnn,bye\nBo,yo\nBo,no\n"], "differ in line"),
    (["name\nAnn\nBo\n", "source,target\n0,1\n"], "no end of a link"),
    (["book,id,name\n1,1,A\n1,2,B\n2,1,C\n2,2,D\n", "source,target\n1,2\n"], "each book"),
    (["id,name,soul_id\n1,A,7\n2,B,7\n3,C,8\n", "soul_id,other_soul_id\n7,8\n"], "own soul_id"),
    ([#"{"oak":[{"name":"A"}],"elm":[{"name":"B"}]}"#], "--records oak,elm"),
    (["0,1,0\n1,0,1\n0,1,0\n"], "no header"),
    (["digraph g {\n  a -> b\n}\n"], "Graphviz"),
    (["flowchart LR\n  a --> b\n"], "Mermaid"),
    (["cast:\n  - name: Ann\n"], "YAML"),
  ])
  func whatTheValuesDoNotSettleIsRefused(inputs: [String], hint: String) {
    let error = #expect(throws: GraphError.self) { try mappings(inputs) }
    #expect(error?.says(hint) == true, "\(error as Any)")
  }
}
