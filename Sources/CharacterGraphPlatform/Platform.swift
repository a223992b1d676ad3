// Every call that the libraries make to the C library. A port to another system changes this file.

#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

// MARK: Errors

/// A failed system call (`errno`).
package struct SystemError: Error, Hashable, CustomStringConvertible {
  package let code: Int32

  package init(code: Int32) { self.code = code }

  package var description: String { String(cString: strerror(code)) }
  package var isBrokenPipe: Bool { code == EPIPE }
}

/// Makes a call that returns -1 on failure, again if a signal interrupts it.
@discardableResult
package func systemCall<Result: FixedWidthInteger>(
  _ call: () -> Result
) throws(SystemError) -> Result {
  while true {
    let result = call()
    if result != -1 { return result }
    if errno != EINTR { throw SystemError(code: errno) }
  }
}

// MARK: Files

/// What a path or a descriptor refers to (`struct stat`).
package struct FileStatus: Sendable {
  package let size: Int64
  package let isRegular: Bool
  package let isFolder: Bool
  fileprivate let permissions: mode_t
  private let device: dev_t
  private let inode: ino_t

  fileprivate init(_ status: stat) {
    size = Int64(status.st_size)
    isRegular = status.st_mode & S_IFMT == S_IFREG
    isFolder = status.st_mode & S_IFMT == S_IFDIR
    permissions = status.st_mode & 0o777
    device = status.st_dev
    inode = status.st_ino
  }

  /// Follows symbolic links. Nil when nothing can be reached at `path`.
  package init?(path: String) {
    var status = stat()
    guard stat(path, &status) == 0 else { return nil }
    self.init(status)
  }

  package func isSameFile(as other: FileStatus) -> Bool {
    device == other.device && inode == other.inode
  }
}

/// An open file. Whoever opens one closes it.
package struct FileDescriptor: Sendable, Hashable {
  package static let standardInput = FileDescriptor(rawValue: 0)
  package static let standardOutput = FileDescriptor(rawValue: 1)
  package static let standardError = FileDescriptor(rawValue: 2)

  package let rawValue: Int32

  package init(rawValue: Int32) { self.rawValue = rawValue }

  package static func forReading(_ path: String) throws(SystemError) -> FileDescriptor {
    FileDescriptor(rawValue: try systemCall { open(path, O_RDONLY | O_CLOEXEC) })
  }

  /// Opens `path`, creating it if need be, with only the access that `tryLock` needs.
  package static func forLocking(_ path: String) throws(SystemError) -> FileDescriptor {
    FileDescriptor(rawValue: try systemCall { open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0o666) })
  }

  /// Creates a file that must not exist, with the permissions of the one that it will replace.
  package static func creating(
    _ path: String, like original: FileStatus?
  ) throws(SystemError) -> FileDescriptor {
    let flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC
    return FileDescriptor(
      rawValue: try systemCall { open(path, flags, original?.permissions ?? 0o666) })
  }

  /// Opens what is already there, such as a device or a pipe.
  package static func forWriting(_ path: String) throws(SystemError) -> FileDescriptor {
    FileDescriptor(rawValue: try systemCall { open(path, O_WRONLY | O_CLOEXEC) })
  }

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

  /// Returns once what was written is on the disk (`fsync`).
  package func synchronize() throws(SystemError) { try systemCall { fsync(rawValue) } }

  /// Whether a read would now return without waiting (`poll`).
  package func waitUntilReadable(milliseconds: Int32) -> Bool {
    wait(for: POLLIN, milliseconds: milliseconds)
  }

  private func wait(for event: Int32, milliseconds: Int32) -> Bool {
    var request = pollfd(fd: rawValue, events: Int16(event), revents: 0)
    return poll(&request, 1, milliseconds) > 0
  }

  /// Takes an exclusive lock that lasts until the file is closed, unless it is taken (`flock`).
  package func tryLock() throws(SystemError) -> Bool {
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

package enum FileSystem {
  /// Removes a file if it can (`unlink`).
  package static func removeFile(_ path: String) { _ = unlink(path) }

  /// Puts one file in another's place in a single step (`rename`).
  package static func move(_ path: String, to destination: String) throws(SystemError) {
    try systemCall { rename(path, destination) }
  }

  package static func makeFolder(_ path: String) throws(SystemError) {
    try systemCall { mkdir(path, 0o777) }
  }

  /// Removes a folder if it is empty (`rmdir`).
  package static func removeFolder(_ path: String) { _ = rmdir(path) }

  /// The absolute path with no symbolic links, or nil if nothing is there (`realpath`).
  package static func resolve(_ path: String) -> String? {
    guard let resolved = realpath(path, nil) else { return nil }
    defer { free(resolved) }
    return String(cString: resolved)
  }
}

// MARK: Memory

@usableFromInline
package enum Heap {
  /// Grows a block, for a large one by remapping its pages instead of copying them (`realloc`).
  @usableFromInline
  package static func resize(
    _ block: UnsafeMutableRawPointer?, to size: Int
  ) -> UnsafeMutableRawPointer {
    guard let resized = realloc(block, max(size, 1)) else { fatalError("out of memory") }
    #if os(Linux)
      // Large pages spare a large block most of its page faults. It is only advice, and may fail.
      if size >= 8 << 20 {
        let offset = Int(bitPattern: resized) % Int(getpagesize())
        _ = madvise(resized - offset, size + offset, MADV_HUGEPAGE)
      }
    #endif
    return resized
  }

  @usableFromInline
  package static func release(_ block: UnsafeMutableRawPointer) { free(block) }

  /// Whether `count` bytes are the same in both places (`memcmp`).
  @inlinable
  package static func equal(_ left: UnsafeRawPointer, _ right: UnsafeRawPointer, _ count: Int)
    -> Bool
  {
    memcmp(left, right, count) == 0
  }
}

// MARK: Threads

package enum SystemThread {
  /// Runs `body` on a new thread whose stack has room for the deepest nesting that is allowed.
  package static func detach(_ body: @escaping @Sendable () -> Void) throws(SystemError) {
    final class Work {
      let body: () -> Void
      init(_ body: @escaping () -> Void) { self.body = body }
    }
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, 8 << 20)
    pthread_attr_setdetachstate(&attributes, Int32(PTHREAD_CREATE_DETACHED))
    #if canImport(Glibc)
      var thread = pthread_t()
    #else
      var thread: pthread_t?
    #endif
    let work = Unmanaged.passRetained(Work(body))
    let code = pthread_create(
      &thread, &attributes,
      { (pointer: UnsafeMutableRawPointer?) in
        if let pointer { Unmanaged<Work>.fromOpaque(pointer).takeRetainedValue().body() }
        return nil
      }, work.toOpaque())
    guard code == 0 else {
      work.release()
      throw SystemError(code: code)
    }
  }

  package static func sleep(milliseconds: Int) { usleep(useconds_t(milliseconds * 1000)) }
}

/// State that threads share, behind a mutex and a condition variable.
///
/// The standard library's `Mutex` needs macOS 15, and cannot wait for a condition.
package final class Monitor<State>: @unchecked Sendable {
  private let mutex = UnsafeMutablePointer<pthread_mutex_t>.allocate(capacity: 1)
  private let changed = UnsafeMutablePointer<pthread_cond_t>.allocate(capacity: 1)
  private var state: State

  package init(_ state: State) {
    self.state = state
    pthread_mutex_init(mutex, nil)
    pthread_cond_init(changed, nil)
  }

  deinit {
    pthread_cond_destroy(changed)
    pthread_mutex_destroy(mutex)
    changed.deallocate()
    mutex.deallocate()
  }

  /// Runs `body` alone with the state, and wakes the threads that wait for it to change.
  package func withLock<Result>(_ body: (inout State) throws -> Result) rethrows -> Result {
    try wait(until: { _ in true }, then: body)
  }

  /// Blocks until `isReady`, then does as `withLock`.
  package func wait<Result>(
    until isReady: (State) -> Bool, then body: (inout State) throws -> Result
  ) rethrows -> Result {
    pthread_mutex_lock(mutex)
    defer {
      pthread_cond_broadcast(changed)
      pthread_mutex_unlock(mutex)
    }
    while !isReady(state) { pthread_cond_wait(changed, mutex) }
    return try body(&state)
  }
}
