import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Keeps the responses of a download on the disk until they are imported.
struct ResponseSpool: Sendable {
  /// One response. Others that came at the same time may lie between its parts.
  struct Body: Sendable {
    fileprivate let file: NamelessFile
    fileprivate var parts: [Range<Int64>] = []
    private(set) var size: Int64 = 0

    mutating func append(_ data: Data) throws {
      guard !data.isEmpty else { return }
      let part = try ResponseSpool.explainingFaults { try data.withUnsafeBytes(file.append) }
      size += Int64(data.count)
      if let last = parts.last, last.upperBound == part.lowerBound {
        parts[parts.count - 1] = last.lowerBound..<part.upperBound
      } else {
        parts.append(part)
      }
    }

    /// All of a body that is known to be short.
    func bytes() throws -> [UInt8] { try parts.flatMap { try file.read($0, atMost: .max) } }

    func input(named name: String) -> ImportInput {
      ImportInput(name: name, size: size, origin: .stored { chunks() })
    }

    private func chunks() -> ImportInput.NextChunk {
      let unread = Monitor(parts[...])
      return { [file] in
        try unread.withLock { unread in
          guard let part = unread.popFirst() else { return nil }
          let chunk = try file.read(part, atMost: 256 << 10)
          let rest = part.lowerBound + Int64(chunk.count)..<part.upperBound
          if !rest.isEmpty { unread.insert(rest, at: unread.startIndex) }
          return chunk
        }
      }
    }
  }

  private static var folder: String { FileSystem.temporaryFolder }

  private let file: NamelessFile

  init() throws { file = try Self.explainingFaults { try NamelessFile(in: Self.folder) } }

  func newBody() -> Body { Body(file: file) }

  private static func explainingFaults<Value>(_ body: () throws -> Value) throws -> Value {
    do {
      return try body()
    } catch let error as SystemError {
      throw GraphError(
        .inputOutput, "cannot keep the download in \(folder): \(error)",
        advice: "Set TMPDIR to a folder that has room for it.")
    }
  }
}
