/// A file that belongs to one process at a time, and is removed when that lets go of it.
///
/// The system ends the claim of a process that dies, so a file that can be claimed is nobody's.
package final class ClaimedFile {
  package let path: String
  package let descriptor: FileDescriptor

  /// Returns nil if the file exists.
  package convenience init?(creating path: String, permissions: Int = 0o666) throws(SystemError) {
    do {
      try self.init(.creating(path, permissions: permissions), at: path)
    } catch {
      guard error.isTaken else { throw error }
      return nil
    }
  }

  /// Takes over a file whose owner has died. Returns nil if it has a live one, or is not there.
  package convenience init?(abandoned path: String) throws(SystemError) {
    do {
      try self.init(.forLocking(path), at: path)
    } catch {
      guard error.isMissing else { throw error }
      return nil
    }
  }

  private init?(_ descriptor: FileDescriptor, at path: String) throws(SystemError) {
    var isClaimed = false
    defer { if !isClaimed { descriptor.closeFile() } }
    // The last owner may have removed the file between our opening and our locking it.
    guard try descriptor.tryLock(), Self.isFile(descriptor, at: path) else { return nil }
    isClaimed = true
    self.path = path
    self.descriptor = descriptor
  }

  deinit {
    // Once the file has been renamed, its old name may be another's.
    if Self.isFile(descriptor, at: path) { FileSystem.removeFile(path) }
    descriptor.closeFile()
  }

  private static func isFile(_ descriptor: FileDescriptor, at path: String) -> Bool {
    descriptor.status.flatMap { FileStatus(path: path)?.isSameFile(as: $0) } == true
  }
}
