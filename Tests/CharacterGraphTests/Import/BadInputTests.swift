import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct BadInputTests {
  @Test(arguments: [
    (#"{"id":true}"#, "2:7: results[1].id is true, but an id is an integer or a string"),
    (#"{"id":1.5}"#, "2:7: results[1].id is 1.5, but an id is an integer or a string"),
    (#"{"id":1e999999}"#, "2:7: results[1].id is 1e999999, but an id is an integer or a string"),
    (
      #"{"name":"é","friends":false}"#,
      "2:23: results[1].friends is false, but an id is an integer or a string"
    ),
    (#"{"x":1,"y":2}"#, "2:1: results[1] has neither an id nor a name; its keys are x and y"),
    (
      #"{"id":2,"id":3}"#, "2:14: results[1].id is given twice in one object, with different values"
    ),
    (
      #"{"id":2,"studio":true}"#,
      "2:18: results[1].studio is true, but a studio is a name or an object that has one"
    ),
    ("7", "2:1: results[1] is 7, but a record is an object"),
  ])
  func anUnusableElementFailsOrIsSkipped(element: String, headline: String) throws {
    let text = "{\"results\":[{\"id\":1},\n\(element),null,{},\" \",{\"id\":9}]}"
    let store = try database()
    #expect(try store.refusal(text).headline == "1.json:" + headline)
    let report = try store.load(text, options: .init(skipInvalid: true))
    #expect(report.examples.skipped.map { "\($0.place): \($0.reason)" } == ["1.json:" + headline])
    #expect(try store.ids(.all) == [1, 9])
  }

  @Test func skippingAMentionKeepsItsRecord() throws {
    let store = try database(
      #"[{"id":1,"friends":[2,{"id":4,"friends":true},[5],3]}]"#, options: .init(skipInvalid: true))
    #expect(try store.ids(.all) == [1, 2, 3])
  }

  @Test func theReportStaysSmall() throws {
    let report = try database().load(
      array(0..<500) { _ in "true" }, options: .init(skipInvalid: true))
    #expect((report.skipped, report.examples.skipped.count) == (500, 5))
  }

  @Test func everyCutIsAnErrorAndChangesNothing() throws {
    let text =
      #"{"studios":["é"],"results":[{"id":-1.0,"x":null,"friends":[{"name":"\ud83d\udc12"}]}]}"#
    let store = try database(#"[{"id":1}]"#)
    for length in 1..<text.utf8.count {
      let error = #expect(throws: GraphError.self) {
        try store.load([Array(text.utf8.prefix(length))])
      }
      #expect(error?.says("cut off") == true, "\(length)")
    }
    #expect(try store.characters == ["1|||"])
  }

  @Test func aFaultInALaterFileUndoesTheEarlierOnes() throws {
    #expect(
      try database().refusal(#"{"studios":["DC"],"results":[{"id":1}]}"#, " \n").message
        == "2.json is empty")
  }

  @Test(
    arguments: [
      ([0x1F, 0x8B, 8, 0], "gzip -dc"), (Array("\n<!DOCTYPE html>".utf8), "HTML"),
      (Array("```json\n[]\n```".utf8), "Markdown"),
      (Array("Here:\n```json".utf8), "expected a value"),
      (Array(#"[{"name":"Zo"#.utf8) + [0xEB] + Array(#""}]"#.utf8), "--encoding"),
      (Array("[{'id': 1}]".utf8), "json.dump"), (Array(#"[{"id":1,"x":NaN}]"#.utf8), "NaN"),
    ] as [([UInt8], String)])
  func whatIsNotJSONIsNamed(bytes: [UInt8], hint: String) throws {
    let error = #expect(throws: GraphError.self) { try database().load([bytes]) }
    #expect(error?.says(hint) == true, "\(error as Any)")
  }

  @Test func aFolderAndAMissingFileAreNamed() throws {
    let folder = try ScratchFolder()
    #expect(
      #expect(throws: GraphError.self) { try ImportInput.file(folder.url.path) }?.says("/*.json")
        == true)
    #expect(
      #expect(throws: GraphError.self) { try ImportInput.file(folder.path("a.json")) }?.says(
        "a.json") == true)
  }

  @Test func nestingIsReadUpToItsLimit() throws {
    func chain(_ depth: Int) -> String {
      "[" + (0..<depth).map { #"{"id":\#($0),"friends":["# }.joined()
        + String(repeating: "]}", count: depth) + "]"
    }
    #expect(try database(chain(255)).edges.count == 254)
    #expect(try database().refusal(chain(256)).says("512"))
    let envelopes =
      String(repeating: #"{"nodes":"#, count: 500) + "1" + String(repeating: "}", count: 500)
    #expect(try database().refusal(envelopes).code == .unclearShape)
  }
}
