import CharacterGraphSupport

extension ImportInput {
  /// Up to `limit` of its first bytes, after any filter. It can still be read from its start.
  mutating func peek(_ limit: Int, until stop: Cancellation) throws -> [UInt8] {
    var reader = self
    if let next = nextChunk(until: stop) {
      let seen = Monitor(SeenChunks())
      reader.origin = .chunks { try seen.withLock { try $0.keep(next()) } }
      origin = .chunks { try seen.withLock { try $0.replay(then: next) } }
    }
    var head = FlatArray<UInt8>()
    try reader.withBytes(until: stop) { read in
      var count = -1
      while head.count > count, head.count < limit {
        count = head.count
        try head.append(upTo: min(limit - count, max(count, 64 << 10))) {
          try read(UnsafeMutableRawBufferPointer($0))
        }
      }
    }
    return Array(head.bytes.buffer)
  }

  /// Nil for what is simply opened again.
  private func nextChunk(until stop: Cancellation) -> NextChunk? {
    switch origin {
    case .file, .stored:
      return nil
    case .chunks(let next):
      return next
    case .descriptor(let file):
      let read: NextChunk = {
        let chunk = try [UInt8](unsafeUninitializedCapacity: 256 << 10) { buffer, count in
          count = try Self.reading(file, until: stop)(UnsafeMutableRawBufferPointer(buffer))
        }
        return chunk.isEmpty ? nil : chunk
      }
      return read
    }
  }
}

/// The chunks that a look ahead took from an input that cannot be read twice.
private struct SeenChunks {
  private var chunks: [[UInt8]] = []
  private var replayed = 0
  private var hasEnded = false

  mutating func keep(_ chunk: [UInt8]?) -> [UInt8]? {
    if let chunk { chunks.append(chunk) } else { hasEnded = true }
    return chunk
  }

  mutating func replay(then next: () throws -> [UInt8]?) rethrows -> [UInt8]? {
    guard replayed < chunks.count else { return hasEnded ? nil : try next() }
    defer { (chunks[replayed], replayed) = ([], replayed + 1) }
    return chunks[replayed]
  }
}
