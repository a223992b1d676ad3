import CharacterGraphSupport
import StreamingJSON
import Testing

@testable import CharacterGraph

/// The guesser and the walker alone, with no merger and no store.
@Suite struct DecodingTests {
  private let vocabulary = Vocabulary(ImportOptions(), storedRelations: Relation.usual)

  @Test(arguments: [
    (#"[{"id":1}]"#, "."), (#"{"id":1}"#, "."), (#"{"count":1,"results":[{"id":1}]}"#, "results"),
    (#"{"data":{"all":{"edges":[{"node":{"id":1}}]}}}"#, "data.all.edges.node"),
    (#"{"users":{"u1":{"name":"A"}}}"#, "users"), (#"{"meals":null}"#, nil),
    (#"{"people":[{"id":1}],"links":[{"source":1,"target":1}]}"#, "people"),
    (#"{"data":[{"id":1}],"included":[{"id":1,"type":"a"}]}"#, "data"),
    (#"{"elements":{"nodes":[],"edges":[]}}"#, "elements.nodes"),
  ])
  func theGuesserFindsTheRecords(text: String, path: String?) throws {
    var guesser = LayoutGuesser(finder: RecordFinder(vocabulary))
    let outline = try text.withBytes { try JSONDocument.parse($0) }.withFirst {
      guesser.outline(of: $0)
    }
    #expect(outline.main == path)
  }

  @Test(arguments: [
    (#"{"id":1,"friends":[{"id":2},3]}"#, "record [0 replace mention ref ]"),
    (#"{"id":1,"allies":null,"studio":"DC"}"#, "record [studios studio ] [1 add ]"),
    (
      #"{"id":1,"friends":{"id":2,"enemies":[1]}}"#,
      "record [0 replace mention [2 addUnlessStated ref ] ]"
    ),
    (#"{"id":1,"friends":{"edges":[{"node":2,"w":1}]}}"#, "record [0 lastPage edge ref ]"),
  ])
  func theWalkerFlattensARecord(text: String, events: String) throws {
    let plan = InputPlan(source: .bytes([], name: "text"), mapping: Mapping(records: [.usual()]))
    var walker = RecordWalker([plan], options: ImportOptions(), storedRelations: Relation.usual)
    let document = try text.withBytes { try JSONDocument.parse($0) }
    let parcel = try walker.walk(
      Piece(content: .records(document, RecordSetting()), source: 0, bytesRead: 0))[0]
    let words = parcel.batch.events.indices.map { index -> String in
      switch parcel.batch.events[index] {
      case .character(let place):
        parcel.batch.appearances[Int(place)].isRecord ? "record" : "mention"
      case .reference: "ref"
      case .edgeAttributes: "edge"
      case .beginList(let relation, let mode): "[\(relation) \(mode)"
      case .beginStudios: "[studios"
      case .studio: "studio"
      case .endList: "]"
      default: "?"
      }
    }
    #expect(words.joined(separator: " ") == events)
  }
}
