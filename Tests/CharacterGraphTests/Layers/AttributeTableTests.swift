import CharacterGraphSupport
import Testing

@testable import CharacterGraph

@Suite struct AttributeTableTests {
  /// 5 MB is more than a spool keeps in memory.
  @Test(arguments: [0, Int.max / 2])
  func objectsAreTheSameInMemoryAndInTheScratchFile(memoryLimit: Int) throws {
    var table = AttributeTable(folder: FileSystem.temporaryFolder, memoryLimit: memoryLimit)
    var indexes = [AttributeTable.Index](repeating: 0, count: 100)
    func bio(_ node: Int) -> String { String(repeating: "\(node % 10)", count: 50_000) }
    for change in [{ #"{"bio":"\#(bio($0))"}"# }, { #"{"n":\#($0)}"# }] as [(Int) -> String] {
      for node in indexes.indices {
        try change(node).withBytes { try table.add($0, overwriting: true, to: &indexes[node]) }
      }
    }
    for node in indexes.indices {
      let object = try table.object(.stated, of: indexes[node])?.string
      #expect(object == #"{"bio":"\#(bio(node))","n":\#(node)}"#)
      #expect(try table.object(.fillers, of: indexes[node]) == nil)
    }
  }
}
