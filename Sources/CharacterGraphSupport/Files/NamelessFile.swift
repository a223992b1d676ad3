/// A scratch file that is unlinked as soon as it is made, so that not even a kill leaves it behind.
package final class NamelessFile: Sendable {
  private let file: FileDescriptor
  private let size = Monitor<Int64>(0)

  package init(in folder: String) throws(SystemError) {
    let path = "\(folder)/.chargraph-\(UInt64.random(in: 0 ... .max)).tmp"
    file = try .creating(path, permissions: 0o600)
    FileSystem.removeFile(path)
  }

  deinit { file.closeFile() }

  /// Returns where the bytes went. Any thread may call it.
  package func append(_ bytes: UnsafeRawBufferPointer) throws -> Range<Int64> {
    try size.withLock { size in
      // A write that failed may have left a part of its bytes.
      try file.seek(to: size)
      try file.writeBytes(bytes)
      size += Int64(bytes.count)
      return size - Int64(bytes.count)..<size
    }
  }

  /// The start of a range, or all of it.
  package func read(_ range: Range<Int64>, atMost limit: Int) throws -> [UInt8] {
    let wanted = Int(min(range.upperBound - range.lowerBound, Int64(limit)))
    return try Array(unsafeUninitializedCapacity: wanted) { buffer, count in
      count = try file.readBytes(
        into: .init(start: buffer.baseAddress, count: wanted), at: range.lowerBound)
      if count == 0, wanted > 0 { throw SystemError.inputOutput }
    }
  }
}
