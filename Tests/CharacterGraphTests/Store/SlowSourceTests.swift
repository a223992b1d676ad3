import CharacterGraphSupport
import Foundation
import TestSupport
import Testing

@testable import CharacterGraph

@Suite(.timeLimit(.minutes(2))) struct SlowSourceTests {
  private let folder: ScratchFolder
  private let store: CharacterStore

  init() throws {
    folder = try ScratchFolder()
    store = try CharacterStore(path: folder.path("a.db"))
  }

  private func records(_ ids: Range<Int>) -> [UInt8] {
    let padding = String(repeating: "x", count: 100_000)
    return Array(ids.map { #"{"id":\#($0),"pad":"\#(padding)"}"# }.joined(separator: "\n").utf8)
  }

  /// It has more bytes than a spool keeps in memory.
  @Test func othersWriteWhileAnImportWaitsForItsSource() async throws {
    let (chunks, feed) = AsyncStream.makeStream(of: [UInt8].self)
    let (updates, reporter) = AsyncStream.makeStream(of: Int.self)
    let task = Task {
      try await store.importJSON(chunks: chunks) { reporter.yield(Int($0.bytesRead)) }
    }
    feed.yield(records(0..<50))
    for await bytes in updates where bytes > 0 { break }

    try await store.write { try $0.save(GraphCharacter(id: 100)) }
    try await CharacterStore(path: folder.path("a.db")).write {
      try $0.save(GraphCharacter(id: 101))
    }
    #expect(try await store.characters().map(\.id) == [100, 101])
    feed.yield(records(50..<60))
    feed.finish()
    let report = try await task.value
    #expect((report.records, report.repeats, report.characters.added) == (60, 0, 60))

  }

  @Test func aFaultIsReportedThoughTheSourceNeverEnds() async throws {
    let (chunks, feed) = AsyncStream.makeStream(of: [UInt8].self)
    defer { feed.finish() }
    feed.yield(Array(String(repeating: "<html>", count: 1000).utf8))
    let error = await #expect(throws: GraphError.self) {
      try await store.importJSON(chunks: chunks, options: .with { $0.profileSize = 1000 })
    }
    #expect(error?.code == .invalidInput)
  }

  @Test func aPipeAmongOtherInputsKeepsItsPlace() async throws {
    let pipe = Pipe()
    let sources: [ImportInput] = [
      try .file(folder.write("1.json", #"[{"id":1}]"#.utf8)),
      .bytes(Array(#"[{"id":2}]"#.utf8), name: "bytes"),
      .descriptor(pipe.fileHandleForReading.fileDescriptor, name: "pipe"),
      .bytes(Array(#"[{"id":4}]"#.utf8), name: "more bytes"),
    ]
    let task = Task { try await store.run(ImportJob(sources, options: .init()), nil) }
    try await store.write { try $0.save(GraphCharacter(id: 0)) }
    try pipe.fileHandleForWriting.write(contentsOf: Data(#"[{"id":3}]"#.utf8))
    try pipe.fileHandleForWriting.close()
    #expect(try await task.value.records == 4)
    #expect(try await store.characters().map(\.id) == [0, 1, 2, 3, 4])
    withExtendedLifetime(pipe) {}
  }
}
