import TestSupport
import Testing

@testable import CharacterGraph

@Suite struct ChunkingTests {
  /// Cats that refer to owners and toys by address in a few places, namesakes, and a table of rows
  /// that repeat: all that one piece of an input could get wrong by not knowing the others.
  private func inputs(_ random: inout SeededRandom) -> [ImportInput] {
    let api = "https://example.com/api"
    let cats = array(0..<30) { id in
      var fields = [#""id":\#(id),"name":"C\#(id)","url":"\#(api)/cats/\#(id)""#]
      if random.chance(0.03) {
        fields.append(#""owner":"\#(api)/people/\#(random.number(1...3))""#)
      }
      if random.chance(0.2) { fields.append(#""toys":["\#(api)/toys/\#(random.number(1...4))"]"#) }
      if random.chance(0.3) { fields.append(#""mother":\#(random.number(0...40))"#) }
      return "{\(fields.joined(separator: ","))}"
    }
    let names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
    let people = array(Array(names.indices) + [random.number(0...7)]) {
      #"{"name":"\#(names[$0])","born":\#(random.number(1...9))}"#
    }
    let rows = (0..<20).map { _ in
      "\(random.pick(names)),\(random.number(1...4)),\(random.number(1...99))"
    }
    let texts = [
      "cats.json": cats, "people.json": people,
      "scenes.csv": (["name,scene_id,lines"] + rows).joined(separator: "\n"),
    ]
    return texts.sorted { $0.key < $1.key }.shuffled(using: &random).prefix(random.number(1...3))
      .map { .bytes(Array($0.value.utf8), name: $0.key) }
  }

  @Test(arguments: 0..<15)
  func noResultDependsOnTheSizeOfAChunkOrABatch(seed: Int) throws {
    func graph(chunkSize: Int, batchSize: Int) throws -> [[String]] {
      var random = SeededRandom(seed: seed)
      let store = try database()
      for _ in 0..<2 {
        var options = ImportOptions(append: true, force: true)
        (options.allRelations, options.chunkSize, options.batchSize) = (
          random.chance(0.5), chunkSize, batchSize
        )
        _ = try store.importJSON(inputs(&random), options: options, cancellation: .init()) { _ in }
      }
      return try [store.nodes, store.characters, store.edges]
    }
    var random = SeededRandom(seed: seed + 100)
    let expected = try graph(chunkSize: 1 << 16, batchSize: 1 << 16)
    #expect(!expected[0].isEmpty)
    #expect(try graph(chunkSize: random.number(5...300), batchSize: 0) == expected)
    #expect(try graph(chunkSize: 4096, batchSize: random.number(50...900)) == expected)
  }
}
