import CharacterGraph
import Observation
import StreamingJSON

/// The model of a list on a screen: the first pages of a query's answer, kept up to date.
///
///     List(list.records) { user in Text(user.name) }
///       .task { await list.load() }
///       .refreshable { await list.refresh() }
///
/// After each change it reads all its pages from one snapshot, so no row is missing or there twice.
@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
@MainActor @Observable
public final class RecordList<Record: Decodable & Equatable & Sendable> {
  /// Reads the first rows of the answer, and its length.
  private typealias Reader =
    @Sendable (borrowing GraphSnapshot, _ limit: Int) throws -> (
      RecordPage<Record>, Int
    )

  /// The pages that are loaded.
  public private(set) var records: [Record] = []
  /// The rows of those pages that do not decode.
  public private(set) var skipped: [SkippedRecord] = []
  /// The length of the whole answer, as far as the store has it.
  public private(set) var count = 0
  /// Whether `refresh()` is under way.
  public private(set) var isRefreshing = false
  private var isReading = false
  private var isFetching = false
  private var readError: (any Error)?
  private var downloadError: (any Error)?
  /// Brings the server's first page, or all that it has.
  @ObservationIgnored private var firstPage: PageDownload?
  private var nextPage: PageDownload?

  /// The query of a list of any `Decodable` type. Setting another starts again from its first page.
  public var query: CharacterQuery {
    didSet {
      guard query != oldValue else { return }
      typedReader = nil
      watch(pages: 1)
    }
  }

  private let store: CharacterStore
  private let pageSize: Int
  private let decoder: StreamingJSONDecoder
  private let keys: RecordKeys
  @ObservationIgnored private var typedReader: Reader?
  @ObservationIgnored private var pages = 1
  @ObservationIgnored private var watcher: Task<Void, Never>?
  @ObservationIgnored private var download: Task<PageDownload?, any Error>?
  @ObservationIgnored private var waiting: [CheckedContinuation<Void, Never>] = []

  /// A list of any `Decodable` type. It reads nothing until it is loaded or refreshed.
  ///
  /// - Parameter refresh: Brings the store up to date, as an import from a server does.
  public init(
    _ store: CharacterStore, query: CharacterQuery = .records, pageSize: Int = 50,
    decoder: StreamingJSONDecoder = StreamingJSONDecoder(), keys: RecordKeys = RecordKeys(),
    refresh: @escaping @Sendable (CharacterStore) async throws -> Void = { _ in }
  ) {
    self.store = store
    self.query = query
    self.pageSize = pageSize
    self.decoder = decoder
    self.keys = keys
    firstPage = PageDownload {
      try await refresh($0)
      return nil
    }
  }

  deinit { watcher?.cancel() }

  /// Whether it is waiting for a page, from the store or from the server.
  public var isLoading: Bool { isReading || isFetching }

  /// Why the last read or the last download failed. The records stay as they were.
  public var error: (any Error)? { readError ?? downloadError }

  /// Whether the store has more, or the server may have.
  public var hasNextPage: Bool { hasUnreadRows || nextPage != nil }

  private var hasUnreadRows: Bool { records.count + skipped.count < count }

  /// Returns once `records` shows the store as it is now. From then on it follows every change.
  public func load() async {
    watch(pages: pages)
    await loaded()
  }

  /// Adds a page from the store or, if that has no more, from the server. It does nothing if there
  /// is none, or if one is on its way already.
  public func loadNextPage() async {
    guard !isLoading, hasNextPage else { return await loaded() }
    isFetching = true
    if watcher == nil { await load() }
    let shown = records.count + skipped.count
    // After a refresh, the server's next pages may be some that the store has already.
    while count <= shown, !isRefreshing, let nextPage, await run(nextPage) { await load() }
    isFetching = false
    if hasUnreadRows, records.count + skipped.count == shown { watch(pages: pages + 1) }
    await loaded()
  }

  /// Fetches the server's first page or runs the closure `refresh`, unless that is under way
  /// already, and loads what it brought.
  public func refresh() async {
    guard !isRefreshing else { return }
    await start(with: firstPage)
  }

  private func start(with first: PageDownload?) async {
    isRefreshing = true
    if let first { await run(first) }
    await load()
    isRefreshing = download != nil
  }

  /// It takes the place of any download under way. Returns whether it succeeded.
  @discardableResult
  private func run(_ page: PageDownload) async -> Bool {
    download?.cancel()
    let task = Task { [store] in try await page.run(store) }
    download = task
    let result = await withTaskCancellationHandler {
      await task.result
    } onCancel: {
      task.cancel()
    }
    guard download == task else { return false }
    download = nil
    switch result {
    case .success(let next): (nextPage, downloadError) = (next, nil)
    case .failure(let error):
      if !task.isCancelled { downloadError = error }
      return false
    }
    return true
  }

  private func watch(pages: Int) {
    self.pages = pages
    isReading = true
    let read: Reader =
      typedReader ?? { [query, decoder, keys] graph, limit in
        let page = try graph.fetch(Record.self, query, limit: limit, decoder: decoder, keys: keys)
        return (page, try page.wholeLength ?? graph.count(query))
      }
    let results = store.observe(reading: { [limit = pages * pageSize] graph in
      let (page, count) = try read(graph, limit)
      return (page.records, page.skipped, count)
    })
    watcher?.cancel()
    watcher = Task { [weak self] in
      do {
        for try await (records, skipped, count) in results where !Task.isCancelled {
          self?.records = records
          self?.skipped = skipped
          self?.count = count
          self?.finishReading(nil)
        }
        if !Task.isCancelled { self?.finishReading(nil) }
      } catch {
        if !Task.isCancelled { self?.finishReading(error) }
      }
    }
  }

  private func loaded() async {
    if isReading { await withCheckedContinuation { waiting.append($0) } }
  }

  private func finishReading(_ error: (any Error)?) {
    (readError, isReading) = (error, false)
    for continuation in waiting { continuation.resume() }
    waiting = []
  }
}

@available(macOS 14, iOS 17, tvOS 17, watchOS 10, *)
extension RecordList where Record: StoredRecord {
  /// A list of stored records. It reads nothing until it is loaded or refreshed.
  ///
  /// - Parameters:
  ///   - store: Where they are.
  ///   - query: Which of them, in which order.
  ///   - pageSize: How many rows each page adds.
  ///   - remote: Where to refresh them from, and to get more when the store runs out.
  public convenience init(
    _ store: CharacterStore, query: RecordQuery<Record>, pageSize: Int = 50,
    remote: RemoteSource? = nil
  ) {
    self.init(store, query: CharacterQuery.records, pageSize: pageSize)
    take(query, remote)
    nextPage = firstPage
  }

  /// Starts again with another query, as a search does with each text.
  ///
  /// The first page of `remote` takes the place of all that its source had.
  public func show(_ query: RecordQuery<Record>, remote: RemoteSource? = nil) async {
    take(query, remote)
    download.take()?.cancel()
    (pages, nextPage, downloadError) = (1, nil, nil)
    await start(with: remote.map { PageDownload(Record.self, from: $0, placement: .replacing) })
  }

  private func take(_ query: RecordQuery<Record>, _ remote: RemoteSource?) {
    typedReader = { graph, limit in
      let page = try graph.fetch(query, limit: limit)
      return (page, try page.wholeLength ?? graph.count(query))
    }
    firstPage = remote.map { PageDownload(Record.self, from: $0, placement: .first) }
  }
}

/// Imports one page, and gives the next if there is one.
private struct PageDownload: Sendable {
  let run: @Sendable (CharacterStore) async throws -> PageDownload?
}

extension PageDownload {
  init<Record: StoredRecord>(
    _ type: Record.Type, from remote: RemoteSource, placement: RemoteSource.Placement
  ) {
    self.init { store in
      try await store.importRecords(type, from: remote, pages: 1, placement: placement).next.map {
        PageDownload(type, from: $0, placement: .last)
      }
    }
  }
}

extension RecordPage {
  /// The length of the answer, if this first page is all of it.
  fileprivate var wholeLength: Int? { next == nil ? records.count + skipped.count : nil }
}
