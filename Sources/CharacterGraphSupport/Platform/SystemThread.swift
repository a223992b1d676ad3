#if canImport(Darwin)
  import Darwin
#elseif canImport(Glibc)
  import Glibc
#elseif canImport(Musl)
  import Musl
#endif

package enum SystemThread {
  #if LARGE_FRAMES
    // AddressSanitizer pads every variable on the stack.
    private static let stackSize = 64 << 20
  #else
    private static let stackSize = 8 << 20
  #endif

  /// Runs `body` on a new thread whose stack has room for the deepest nesting that is allowed.
  package static func detach(_ body: @escaping @Sendable () -> Void) throws(SystemError) {
    final class Work {
      let body: () -> Void
      init(_ body: @escaping () -> Void) { self.body = body }
    }
    var attributes = pthread_attr_t()
    pthread_attr_init(&attributes)
    defer { pthread_attr_destroy(&attributes) }
    pthread_attr_setstacksize(&attributes, stackSize)
    pthread_attr_setdetachstate(&attributes, Int32(PTHREAD_CREATE_DETACHED))
    #if canImport(Darwin) || canImport(Musl)
      var thread: pthread_t?
    #else
      var thread = pthread_t()
    #endif
    let work = Unmanaged.passRetained(Work(body))
    let code = pthread_create(
      &thread, &attributes,
      { argument in
        // The argument is optional on Linux and not on Darwin, so its type must be left unsaid.
        let pointer: UnsafeMutableRawPointer? = argument
        if let pointer { Unmanaged<Work>.fromOpaque(pointer).takeRetainedValue().body() }
        return nil
      }, work.toOpaque())
    guard code == 0 else {
      work.release()
      // This is how a stack that cannot be allocated is reported.
      throw code == EAGAIN ? .outOfMemory : SystemError(code: code)
    }
  }

  package static func sleep(milliseconds: Int) { usleep(useconds_t(milliseconds * 1000)) }
}
