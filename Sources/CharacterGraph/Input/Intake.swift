import CharacterGraphSupport

/// Copies the inputs that may stall, such as pipes, so that an import never waits for one while it
/// holds the write lock.
struct Intake {
  private static let chunkSize = 256 << 10

  /// Where a copy goes once it is too large for memory.
  let folder: String
  let stop: Cancellation
  /// How much of an input is copied before `check` is given that start. Garbage may never end.
  let checkedSize: Int
  let check: (ImportInput) throws -> Void
  let progress: (_ bytesCopied: Int64) -> Void

  /// Blocks until every input has ended, and returns inputs that cannot stall.
  func spool(_ inputs: [ImportInput]) throws -> [ImportInput] {
    var copied: Int64 = 0
    return try inputs.map { $0.mayStall ? try copy($0, copied: &copied) : $0 }
  }

  private func copy(_ input: ImportInput, copied: inout Int64) throws -> ImportInput {
    let buffer = UnsafeMutableRawBufferPointer.allocate(byteCount: Self.chunkSize, alignment: 1)
    defer { buffer.deallocate() }
    let spool = Monitor(Spool(in: folder))
    // The copy is filtered when it is read.
    var raw = input
    raw.filter = nil
    var size = 0
    try raw.withBytes(until: stop) { read in
      while case let count = try read(buffer), count > 0 {
        do {
          try spool.withLock { try $0.append(UnsafeRawBufferPointer(rebasing: buffer[..<count])) }
        } catch let error as SystemError {
          throw GraphError(cannot: "keep a temporary copy of", input.name, because: error)
        }
        if size < checkedSize, size + count >= checkedSize {
          try check(Self.input(input, in: spool))
        }
        (size, copied) = (size + count, copied + Int64(count))
        progress(copied)
      }
    }
    return Self.input(input, in: spool)
  }

  private static func input(_ original: ImportInput, in spool: Monitor<Spool>) -> ImportInput {
    let size = spool.withLock { $0.count }
    var input = original
    (input.size, input.mayStall) = (size, false)
    input.origin = .stored {
      let offset = Monitor<Int64>(0)
      return {
        try offset.withLock { offset in
          guard offset < size else { return nil }
          let chunk = try spool.withLock { try $0.read(offset..<size, atMost: chunkSize) }
          offset += Int64(chunk.count)
          return chunk
        }
      }
    }
    return input
  }
}
