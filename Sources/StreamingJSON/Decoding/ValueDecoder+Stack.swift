import CharacterGraphPlatform

extension ValueDecoder {
  /// The nesting that is decoded in place. It leaves each level 8 KB of a task's 512 KB of stack.
  private static var shallowDepth: Int { 64 }

  /// Runs `body`, on a thread with a large stack if this value is nested deeply.
  ///
  /// The recursion passes through the caller's own `init(from:)`, so it cannot be made a loop.
  func withEnoughStack<Value>(_ body: @escaping () throws -> Value) throws -> Value {
    guard node.isDeeper(than: Self.shallowDepth) else { return try body() }
    // The caller waits, so the two threads never touch what `body` holds at the same time.
    let job = Monitor<(body: (() throws -> Value)?, result: Result<Value, any Error>?)>((body, nil))
    try SystemThread.detach {
      job.withLock { $0 = (nil, $0.body.map(Result.init(catching:))) }
    }
    while true {
      if let result = job.wait(until: { $0.result != nil }, then: { $0.result.take() }) {
        return try result.get()
      }
    }
  }
}

extension JSONNode {
  /// Looks only into values that have enough tokens to be that deep.
  fileprivate func isDeeper(than limit: Int) -> Bool {
    guard endIndex &- index > limit else { return false }
    guard limit > 0 else { return true }
    var child = node(at: index &+ 1)
    while child.index < endIndex {
      if child.isDeeper(than: limit &- 1) { return true }
      child = node(at: child.endIndex)
    }
    return false
  }
}
