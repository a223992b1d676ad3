import CharacterGraphSupport
import StreamingJSON

/// One input of an import.
package struct ImportInput: Sendable {
  /// Fills the start of the buffer and returns the count, which is 0 only at the end.
  package typealias Read = (UnsafeMutableRawBufferPointer) throws -> Int

  /// Blocks until it has the next chunk, and returns nil at the end.
  typealias NextChunk = @Sendable () throws -> [UInt8]?

  enum Origin: Sendable {
    case file(String)
    case descriptor(FileDescriptor)
    case chunks(NextChunk)
    /// Chunks that can be read from their start again, so that a look ahead need keep none.
    case stored(open: @Sendable () -> NextChunk)
  }

  /// What messages call it.
  let name: String
  var size: Int64?
  var origin: Origin
  /// Whether its bytes come from something that may keep the import waiting, such as a pipe.
  var mayStall = false
  /// What its bytes go through before they are read.
  var filter: (@Sendable (@escaping Read) -> Read)?
  /// For one record that was fetched because another referred to it: the address of the reference.
  var followedAddress: String?
  /// On the first page of a download: how much of the list came.
  var coverage: Coverage?

  /// Throws at once if there is no such file, so that nothing waits or is read in vain.
  package static func file(_ path: String) throws -> ImportInput {
    let status = path.utf8.contains(0) ? nil : FileStatus(path: path)
    guard let status else {
      throw GraphError(.inputOutput, "cannot read \(path): there is no such file")
    }
    guard !status.isFolder else {
      let folder = Wording.shellWord(path.hasSuffix("/") ? String(path.dropLast()) : path)
      throw GraphError(
        .inputOutput, "\(path) is a folder",
        advice: "To import the files in it, name them: \(folder)/*.json")
    }
    return ImportInput(
      name: path, size: status.isRegular ? status.size : nil, origin: .file(path),
      mayStall: !status.isRegular)
  }

  /// The file at `path` or, if that is the folder of a CSV export, its two tables.
  package static func files(at path: String) throws -> [ImportInput] {
    let tables = ["nodes.csv", "edges.csv"].map { path + (path.hasSuffix("/") ? "" : "/") + $0 }
    let isExport = !path.utf8.contains(0) && tables.allSatisfy { FileStatus(path: $0) != nil }
    return try (isExport ? tables : [path]).map(file)
  }

  /// This input with its bytes passed through a filter, such as one that decompresses them.
  package func filtered(by filter: @escaping @Sendable (@escaping Read) -> Read) -> ImportInput {
    var input = self
    input.filter = { [inner = self.filter] in filter(inner?($0) ?? $0) }
    return input
  }

  /// The caller keeps the descriptor, and closes it.
  package static func descriptor(_ descriptor: Int32, name: String) -> ImportInput {
    let file = FileDescriptor(rawValue: descriptor)
    let size = file.status.flatMap { $0.isRegular ? $0.size : nil }
    return ImportInput(name: name, size: size, origin: .descriptor(file), mayStall: size == nil)
  }

  /// Bytes in memory, which are copied only a chunk at a time.
  package static func bytes<Content: RandomAccessCollection<UInt8> & Sendable>(
    _ content: Content, name: String
  ) -> ImportInput {
    let origin = Origin.stored {
      let rest = Monitor(content[...])
      return {
        rest.withLock { rest in
          defer { rest = rest.dropFirst(1 << 20) }
          return rest.isEmpty ? nil : Array(rest.prefix(1 << 20))
        }
      }
    }
    return ImportInput(name: name, size: Int64(content.count), origin: origin)
  }

  /// Bytes from a function that blocks until it has the next chunk, and returns nil at the end.
  ///
  /// - Parameter size: How many there will be, if that is known. It is only for progress.
  package static func chunks(
    name: String, size: Int64? = nil, _ next: @escaping @Sendable () throws -> [UInt8]?
  ) -> ImportInput {
    ImportInput(name: name, size: size, origin: .chunks(next), mayStall: true)
  }

  /// - Parameter onRead: Told how many bytes each read gave, before any filter.
  func withBytes(
    until stop: Cancellation, onRead: @escaping (Int) -> Void = { _ in },
    _ use: (@escaping ByteSource) throws -> Void
  ) throws {
    func body(_ read: @escaping ByteSource) throws {
      let counted: ByteSource = { buffer in
        let count = try read(buffer)
        onRead(count)
        return count
      }
      let filtered = filter?(counted) ?? counted
      try use { buffer in
        try stop.check()
        return try filtered(buffer)
      }
    }
    do {
      switch origin {
      case .file(let path):
        let file = try FileDescriptor.forReading(path)
        defer { file.closeFile() }
        try body(Self.reading(file, until: stop))
      case .descriptor(let file):
        try body(Self.reading(file, until: stop))
      case .chunks(let next):
        try body(Self.reading(next, until: stop))
      case .stored(let open):
        try body(Self.reading(open(), until: stop))
      }
    } catch let error as SystemError {
      throw GraphError(cannot: "read", name, because: error)
    }
  }

  static func reading(_ file: FileDescriptor, until stop: Cancellation) -> ByteSource {
    { buffer in
      // A silent pipe must not keep the import from being cancelled.
      repeat { try stop.check() } while !file.waitUntilReadable(milliseconds: 50)
      return try file.readBytes(into: buffer)
    }
  }

  private static func reading(
    _ next: @escaping () throws -> [UInt8]?, until stop: Cancellation
  ) -> ByteSource {
    var pending: ArraySlice<UInt8> = []
    return { buffer in
      while pending.isEmpty {
        try stop.check()
        guard let chunk = try next() else { return 0 }
        pending = chunk[...]
      }
      let part = pending.prefix(buffer.count)
      part.withUnsafeBytes { buffer.copyMemory(from: $0) }
      pending = pending.dropFirst(part.count)
      return part.count
    }
  }
}
