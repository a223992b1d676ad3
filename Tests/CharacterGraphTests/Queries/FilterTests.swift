import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct FilterTests {
  private static let cast = #"""
    [{"id":1,"name":"Émile","age":9,"tags":["x",7,true],"home":{"city":"O'Fallon"},"zip":"007","v":"1.10"},
     {"id":2,"name":"bo","age":"40","tags":["y"],"alive":true,"a.b":1,"gr\u00f6\u00dfe":{"q\"":[2]},"zip":7},
     {"id":3,"name":"Cy","age":100.5,"alive":false,"a":{"b":2},"born":"2020-05-01","v":1.1,"kind":"wolf"},
     {"id":"x","age":"unknown","home":null,"größe":true,"serial":"89014103211118510720"},
     {"id":5,"name":"7","serial":"89014103211118510721"}]
    """#

  @Test(arguments: [
    ("age>=10", "2 3"), ("age < 40", "1"), ("age=40", "2"), ("age==100.50", "3"), ("age>a", "x"),
    ("age!=9", "2 3 x 5"), ("age=null", "5"), ("home!=null", "1"), ("tags=y", "2"), ("tags=7", "1"),
    ("tags=true", "1"), ("tags!=x", "2 3 x 5"), ("home.city=O'Fallon", "1"), ("alive=false", "3"),
    ("alive=1", ""), ("a.b>0", "2 3"), ("a.b=1", "2"), ("größe=true", "x"), ("größe.q\"=2", "2"),
    ("zip=7", "2"), ("zip=007", "1"), ("v=1.1", "1 3"), ("v=\"1.10\"", "1 3"), ("v=\"1.1\"", "3"),
    ("born>=\"2020\"", "3"), ("born<2020-06", "3"), ("serial=89014103211118510721", "5"),
    ("id>2", "3 5"), ("id=x", "x"), ("id=\"3\"", "3"), ("name=7", "5"), ("name=null", "x"),
    ("kind=wolf", "3"), ("born>2015", "3"), ("x') OR 1 --=1", ""),
  ])
  func aFilterFinds(text: String, expected: String) throws {
    let ids = try database(Self.cast).ids(.all.where([FieldFilter(parsing: text)]))
    #expect(ids.map(\.description).joined(separator: " ") == expected)
  }

  @Test(arguments: ["age", "=3", "age=", "age=>3", "age<>3"])
  func aMalformedFilterIsRefused(text: String) {
    #expect(
      #expect(throws: GraphError.self) { try FieldFilter(parsing: text) }?.code == .invalidArgument)
  }

  @Test(arguments: [
    ("agee=9", "mean age"), ("home.cty=x", "home.city"), ("home.city>5", #"home.city>"5""#),
  ])
  func aMistakenFilterIsExplained(text: String, advice: String) throws {
    let error = #expect(throws: GraphError.self) {
      try database(Self.cast).ask { try $0.validate(.all.where([FieldFilter(parsing: text)])) }
    }
    #expect(error?.says(advice) == true)
  }

  @Test func thoseWithoutTheFieldSortLast() throws {
    let store = try database(Self.cast)
    #expect(try store.ids(.all.sorted(by: "age")) == [1, 2, 3, "x", 5])
    #expect(try store.ids(.all.sorted(by: "age").reversed()) == [3, 2, 1, "x", 5])
    #expect(try store.ids(.all.sorted(by: "name")) == [5, 2, 3, 1, "x"])
    #expect(try store.ids(.ids([3, 9, 1, 3]).reversed()) == [1, 3])
  }

  @Test func columnsKeepTheirValues() throws {
    var rows: [String] = []
    try database(Self.cast).ask {
      try $0.forEachCharacter(in: .all, fields: ["age", "tags", "größe", "id"], limit: 2) {
        rows.append($1.map(\.json).joined(separator: " "))
      }
    }
    #expect(rows == [#"9 ["x",7,true] null 1"#, #""40" ["y"] {"q\"":[2]} 2"#])
  }

  @Test func sharersAreCountedWhicheverWayEdgesPoint() throws {
    let store = try database(
      #"[{"id":1,"friends":[8,9],"allies":[3]},{"id":2,"friends":[8]},{"id":3,"friends":[9,1]},{"id":8,"friends":[3]}]"#
    )
    let sharers = try store.ask { try $0.characters(sharing: ["friends"], with: 1) }
    #expect(sharers.map { "\($0.id):\($0.shared)" } == ["3:2", "8:1", "9:1", "2:1"])
    #expect(try store.ids(.friends(of: 1, direction: .either)) == [8, 9, 3])
    #expect(
      try store.ids(.friends(of: 1, relations: ["allies", "friends"], direction: .mutual)) == [3])
  }

  @Test func wholeWordsOfOneNameFindIt() throws {
    let store = try database(
      #"[{"id":1,"name":"Ann Lee 7","house":"A"},{"id":2,"name":"Anna Lee"},{"id":3,"name":"Ann Lee 7","house":"B"}]"#
    )
    #expect(try store.ask { try $0.character(resembling: "ANNA").id } == 2)
    for text in ["lee", "an", "7", "ann"] {
      #expect(throws: GraphError.self) { try store.ask { try $0.character(resembling: text) } }
    }
    let error = #expect(throws: GraphError.self) {
      try store.ask { try $0.character(named: "Ann Lee 7") }
    }
    #expect(error?.says("1 (house: A) or 3 (house: B)") == true)
  }

  @Test func aLimitedSearchIsTheStartOfTheWholeOne() throws {
    var random = SeededRandom(seed: 1)
    let words = ["du", "duck", "dusty", "al", "alba", "Zoë", "悟空"]
    let store = try database(
      array(0..<2500) { id in
        let name =
          [random.pick(["al", "alba", "bo", "悟空"])]
          + (0..<random.number(0...3)).map { _ in random.pick(words) }
        return #"{"id":\#(id),"name":"\#(name.joined(separator: " "))"}"#
      })
    for text in ["d", "du", "duck", "al", "du al", "al alb", "zoe d", "悟空", "空", "alba du", "bo"] {
      let whole = try store.ids(.search(text))
      for limit in [1, 20, 700] {
        let start = try store.ask { try $0.characters(.search(text), limit: limit).map(\.id) }
        #expect(start == Array(whole.prefix(limit)), "\(text) \(limit)")
      }
    }
  }
}
