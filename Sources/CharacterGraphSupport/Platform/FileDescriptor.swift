#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

/// An open file. Whoever opens one closes it.
package struct FileDescriptor: Sendable, Hashable {
  package static let standardInput = FileDescriptor(rawValue: 0)
  package static let standardOutput = FileDescriptor(rawValue: 1)
  package static let standardError = FileDescriptor(rawValue: 2)

  package let rawValue: Int32

  package init(rawValue: Int32) { self.rawValue = rawValue }

  private init(_ path: String, flags: Int32, permissions: mode_t = 0) throws(SystemError) {
    rawValue = try systemCall { open(SystemText.cString(path), flags | O_CLOEXEC, permissions) }
  }

  package static func forReading(_ path: String) throws(SystemError) -> FileDescriptor {
    try FileDescriptor(path, flags: O_RDONLY)
  }

  /// Opens what is already there, such as a device or a pipe.
  package static func forWriting(_ path: String) throws(SystemError) -> FileDescriptor {
    try FileDescriptor(path, flags: O_WRONLY)
  }

  /// Opens what is already there, with only the access that `tryLock` needs.
  static func forLocking(_ path: String) throws(SystemError) -> FileDescriptor {
    try FileDescriptor(path, flags: O_RDONLY | O_NOFOLLOW | O_NONBLOCK)
  }

  /// Creates a file that must not exist.
  static func creating(_ path: String, permissions: Int) throws(SystemError) -> FileDescriptor {
    try FileDescriptor(path, flags: O_RDWR | O_CREAT | O_EXCL, permissions: mode_t(permissions))
  }

  /// If its group is not that of the other file, leaves the group no more than everyone may do.
  func limitGroup(to original: FileStatus) {
    guard let own = status, own.group != original.group else { return }
    _ = fchmod(rawValue, own.permissions & (0o707 | (original.permissions & 0o7) << 3))
  }

  /// Gives it another file's permissions, and its group and owner as far as the system allows.
  func copyAccess(from original: FileStatus) {
    _ = fchown(rawValue, .max, original.group)
    _ = fchown(rawValue, original.owner, .max)
    _ = fchmod(rawValue, original.permissions)
  }

  package func letEveryoneRead() { _ = fchmod(rawValue, 0o644) }

  package var status: FileStatus? {
    var status = stat()
    return fstat(rawValue, &status) == 0 ? FileStatus(status) : nil
  }

  /// Returns the number of bytes read, which is 0 at the end of the file (`read`).
  package func readBytes(into buffer: UnsafeMutableRawBufferPointer) throws(SystemError) -> Int {
    while true {
      do {
        return try systemCall { read(rawValue, buffer.baseAddress, min(buffer.count, 1 << 30)) }
      } catch {
        // Another process may have made a shared pipe non-blocking.
        guard error.code == EAGAIN else { throw error }
        _ = wait(for: POLLIN, milliseconds: -1)
      }
    }
  }

  /// The first bytes of a regular file, or none if it cannot be read.
  package static func start(ofFile path: String, count: Int) -> [UInt8] {
    guard FileStatus(path: path)?.isRegular == true, let file = try? forReading(path) else {
      return []
    }
    defer { file.closeFile() }
    var bytes = [UInt8](repeating: 0, count: count)
    let size = try? bytes.withUnsafeMutableBytes { try file.readBytes(into: $0) }
    return Array(bytes.prefix(size ?? 0))
  }

  /// Writes every byte (`write`).
  package func writeBytes(_ bytes: UnsafeRawBufferPointer) throws(SystemError) {
    var rest = bytes
    while !rest.isEmpty {
      do {
        let count = try systemCall { write(rawValue, rest.baseAddress, min(rest.count, 1 << 30)) }
        rest = UnsafeRawBufferPointer(rebasing: rest[count...])
      } catch {
        guard error.code == EAGAIN else { throw error }
        _ = wait(for: POLLOUT, milliseconds: -1)
      }
    }
  }

  /// As `readBytes(into:)`, at a place in a regular file (`pread`).
  func readBytes(into buffer: UnsafeMutableRawBufferPointer, at offset: Int64) throws(SystemError)
    -> Int
  {
    try systemCall {
      pread(rawValue, buffer.baseAddress, min(buffer.count, 1 << 30), off_t(offset))
    }
  }

  /// Chooses where the next write to a regular file goes (`lseek`).
  package func seek(to offset: Int64) throws(SystemError) {
    try systemCall { lseek(rawValue, off_t(offset), SEEK_SET) }
  }

  /// Returns once what was written is on the disk (`fsync`).
  package func synchronize() throws(SystemError) { try systemCall { fsync(rawValue) } }

  /// Whether a read would now return without waiting (`poll`).
  package func waitUntilReadable(milliseconds: Int32) -> Bool {
    wait(for: POLLIN, milliseconds: milliseconds)
  }

  /// Whether a write of `safeWriteSize` bytes would now return without waiting (`poll`).
  func waitUntilWritable(milliseconds: Int32) -> Bool {
    wait(for: POLLOUT, milliseconds: milliseconds)
  }

  static var safeWriteSize: Int { Int(PIPE_BUF) }

  private func wait(for event: Int32, milliseconds: Int32) -> Bool {
    var request = pollfd(fd: rawValue, events: Int16(event), revents: 0)
    return poll(&request, 1, milliseconds) > 0
  }

  /// Takes an exclusive lock that lasts until the file is closed, unless it is taken (`flock`).
  func tryLock() throws(SystemError) -> Bool {
    do {
      try systemCall { flock(rawValue, LOCK_EX | LOCK_NB) }
      return true
    } catch {
      guard error.code == EWOULDBLOCK else { throw error }
      return false
    }
  }

  package func closeFile() { _ = close(rawValue) }
}

extension FileDescriptor {
  /// The descriptor that a path such as `/dev/stdout` or `/dev/fd/3` stands for.
  package init?(named path: String) {
    let numbered = ["/dev/fd/", "/proc/self/fd/"].first(where: path.hasPrefix)
      .flatMap { Int32(path.dropFirst($0.count)) }
    guard let number = numbered ?? ["/dev/stdout": 1, "/dev/stderr": 2][path] else { return nil }
    self.init(rawValue: number)
  }

  package func duplicated() throws(SystemError) -> FileDescriptor {
    FileDescriptor(rawValue: try systemCall { fcntl(rawValue, F_DUPFD_CLOEXEC, 3) })
  }
}
