import CharacterGraphSupport

/// A query's results over time, from `CharacterStore.observe`.
///
/// It ends when its task is cancelled or the store is closed.
public struct GraphObservation<Element: Sendable>: AsyncSequence, Sendable {
  public struct AsyncIterator: AsyncIteratorProtocol {
    let observation: GraphObservation
    var signals: AsyncStream<Void>.Iterator
    /// The last result, and the state of the store that it was last found to hold in.
    var last: (value: Element, revision: Revision)?

    public mutating func next() async throws -> Element? {
      let store = observation.store
      while await signals.next() != nil {
        guard let isSame = observation.isSame else { return try await observation.query(store) }
        do {
          // Taken first, so that a commit during the query counts as news.
          let revision = try await store.revision()
          guard revision != last?.revision else { continue }
          let value = try await observation.query(store)
          defer { last = (value, revision) }
          if last.map({ isSame($0.value, value) }) != true { return value }
        } catch is CancellationError where Task.isCancelled {
          return nil
        }
      }
      return nil
    }
  }

  let store: CharacterStore
  let query: @Sendable (CharacterStore) async throws -> Element
  /// Nil if every commit through the store gives a result, and no other does.
  var isSame: (@Sendable (Element, Element) -> Bool)?

  public func makeAsyncIterator() -> AsyncIterator {
    let signals = store.observers.add(polling: isSame != nil && store.database.file != nil)
    return AsyncIterator(observation: self, signals: signals.makeAsyncIterator())
  }
}

extension CharacterStore {
  /// The result of `query` now, and again whenever it changes, by whatever store or process.
  ///
  ///     for try await (count, top) in store.observe(reading: { (try $0.count(.all), try $0.top(3)) }) {
  ///       show(count, top)
  ///     }
  ///
  /// A result is one `Equatable` value or a tuple of them, and comes from one snapshot. A commit
  /// through this store is noticed at once, and any other within a quarter of a second.
  public func observe<Value: Sendable & Equatable>(
    reading query: @escaping @Sendable (borrowing GraphSnapshot) throws -> Value
  ) -> GraphObservation<Value> {
    observe(reading: query) { $0 == $1 }
  }

  /// As `observe(reading:)`, for a tuple.
  public func observe<each Value: Sendable & Equatable>(
    reading query: @escaping @Sendable (borrowing GraphSnapshot) throws -> (repeat each Value)
  ) -> GraphObservation<(repeat each Value)> {
    observe(reading: query) { (old: (repeat each Value), new: (repeat each Value)) in
      var isSame = true
      for (old, new) in repeat (each old, each new) { isSame = isSame && old == new }
      return isSame
    }
  }

  private func observe<Value: Sendable>(
    reading query: @escaping @Sendable (borrowing GraphSnapshot) throws -> Value,
    isSame: @escaping @Sendable (Value, Value) -> Bool
  ) -> GraphObservation<Value> {
    GraphObservation(store: self, query: { try await $0.read(query) }, isSame: isSame)
  }

  /// The result of `query` now, and afresh after each commit through this store.
  ///
  ///     for try await friends in store.observe({ try await $0.friends(of: 1) }) { show(friends) }
  ///
  /// Commits that happen while the last result is being used are covered by one new result.
  public func observe<Value: Sendable>(
    _ query: @escaping @Sendable (CharacterStore) async throws -> Value
  ) -> GraphObservation<Value> {
    GraphObservation(store: self, query: query)
  }

  fileprivate func revision() async throws -> Revision {
    try await offPool { [database, observers] _ in
      Revision(ownCommits: observers.commits, dataVersion: try database.dataVersion())
    }
  }
}

/// It differs after anyone has committed.
struct Revision: Equatable {
  let ownCommits: Int
  let dataVersion: Int?
}

/// Those who want to hear of a store's commits.
final class Observers: Sendable {
  /// SQLite tells no process of another's commit, so observers ask.
  private static let pollingInterval = Duration.milliseconds(200)

  private let state = Monitor(
    (commits: 0, nextID: 0, streams: [Int: AsyncStream<Void>.Continuation]()))

  var commits: Int { state.withLock { $0.commits } }

  /// A stream that has one element at once, one after any number of commits and, if it is polling,
  /// one at every interval.
  func add(polling: Bool) -> AsyncStream<Void> {
    let (stream, continuation) = AsyncStream.makeStream(
      of: Void.self, bufferingPolicy: .bufferingNewest(1))
    let id = state.withLock { state in
      state.nextID += 1
      state.streams[state.nextID] = continuation
      return state.nextID
    }
    let poller =
      !polling
      ? nil
      : Task {
        while (try? await Task.sleep(for: Self.pollingInterval)) != nil { continuation.yield() }
      }
    continuation.onTermination = { [state] _ in
      poller?.cancel()
      _ = state.withLock { $0.streams.removeValue(forKey: id) }
    }
    continuation.yield()
    return stream
  }

  func notify() {
    state.withLock { $0.commits += 1 }
    for stream in state.withLock({ $0.streams.values }) { stream.yield() }
  }

  func finish() { for stream in state.withLock({ $0.streams.values }) { stream.finish() } }
}
