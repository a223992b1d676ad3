import CharacterGraph

/// Unpacks a file as it is read. One that is not gzip passes through as it is.
final class GzipReader {
  private let source: ImportInput.Read
  /// What has been read and not yet used. Nil before the first read.
  private var pending: ArraySlice<UInt8>?
  private var inflater: Inflater?

  init(_ source: @escaping ImportInput.Read) { self.source = source }

  /// Fills the start of the buffer and returns the count, which is 0 only at the end.
  func read(into buffer: UnsafeMutableRawBufferPointer) throws -> Int {
    var input = try pending ?? start()
    defer { pending = input }
    guard let inflater else {
      guard !input.isEmpty else { return try source(buffer) }
      let head = input.prefix(buffer.count)
      buffer.copyBytes(from: head)
      input = input.dropFirst(head.count)
      return head.count
    }
    while true {
      let count = try inflater.unpack(&input, into: buffer)
      if count > 0 { return count }
      input = try readMore()[...]
      if input.isEmpty { break }
    }
    try inflater.finish()
    return 0
  }

  /// Reads enough to tell whether it is gzip.
  private func start() throws -> ArraySlice<UInt8> {
    var head: [UInt8] = []
    while head.count < Inflater.signature.count, case let more = try readMore(), !more.isEmpty {
      head += more
    }
    if head.starts(with: Inflater.signature) { inflater = try Inflater() }
    return head[...]
  }

  private func readMore() throws -> [UInt8] {
    try Array(unsafeUninitializedCapacity: 64 << 10) { $1 = try source(.init($0)) }
  }
}

extension ImportInput {
  /// This source, unpacked as it is read if it starts as gzip does.
  func unpackingGzip(name: String) -> ImportInput {
    filtered { read in
      let reader = GzipReader(read)
      return { buffer in
        do {
          return try reader.read(into: buffer)
        } catch let fault as Inflater.Fault {
          let cause =
            if case .damaged(let words) = fault { "is damaged (\(words))" } else { "is cut off" }
          throw GraphError(
            .invalidInput, "the gzip stream of \(name) \(cause)",
            advice: "If it is a download, fetch it again.")
        }
      }
    }
  }
}
