import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

// An import is one transaction. If it throws, or its task is cancelled, the store is as it was.
extension CharacterStore {
  /// Called often, on a thread of the store's, while an import runs.
  public typealias ProgressHandler = @Sendable (ImportProgress) -> Void

  /// Imports a file, holding only a little of it in memory at a time.
  @discardableResult
  public func importJSON(
    at url: URL, options: ImportOptions = ImportOptions(), progress: ProgressHandler? = nil
  ) async throws -> ImportReport {
    try await importJSON(at: [url], options: options, progress: progress)
  }

  /// Imports several files, such as the pages of one list, as one import.
  @discardableResult
  public func importJSON(
    at urls: [URL], options: ImportOptions = ImportOptions(), progress: ProgressHandler? = nil
  ) async throws -> ImportReport {
    try await run(ImportJob(urls.map { try .file($0.filePath()) }, options: options), progress)
  }

  /// Imports JSON that is in memory.
  @discardableResult
  public func importJSON(
    _ data: Data, options: ImportOptions = ImportOptions(), progress: ProgressHandler? = nil
  ) async throws -> ImportReport {
    try await run(ImportJob([.bytes(data, name: "the data")], options: options), progress)
  }

  /// Imports bytes as they arrive. For an address, `importJSON(from:)` also fetches every page.
  ///
  /// An error that the sequence throws is thrown from here.
  @discardableResult
  public func importJSON<Source: AsyncSequence & Sendable>(
    bytes: Source, options: ImportOptions = ImportOptions(), progress: ProgressHandler? = nil
  ) async throws -> ImportReport where Source.Element == UInt8 {
    try await importFeed(options, progress) { feed in
      var chunk: [UInt8] = []
      for try await byte in bytes {
        chunk.append(byte)
        guard chunk.count == 64 << 10 else { continue }
        try await feed.send(chunk)
        chunk = []
      }
      try await feed.send(chunk)
    }
  }

  /// Imports chunks of bytes as they arrive. They are asked for no faster than they are used.
  ///
  /// An error that the sequence throws is thrown from here.
  @discardableResult
  public func importJSON<Source: AsyncSequence & Sendable>(
    chunks: Source, options: ImportOptions = ImportOptions(), progress: ProgressHandler? = nil
  ) async throws -> ImportReport where Source.Element: Sequence<UInt8> {
    try await importFeed(options, progress) { feed in
      for try await chunk in chunks { try await feed.send(Array(chunk)) }
    }
  }

  private func importFeed(
    _ options: ImportOptions, _ progress: ProgressHandler?,
    _ produce: @escaping @Sendable (ChunkFeed) async throws -> Void
  ) async throws -> ImportReport {
    let feed = ChunkFeed()
    // Not a child task: a failed import must not wait for a download that ignores cancellation.
    let producer = Task {
      do {
        try await produce(feed)
        feed.finish(throwing: nil)
      } catch {
        feed.finish(throwing: error)
      }
    }
    defer {
      feed.finish(throwing: CancellationError())
      producer.cancel()
    }
    return try await withTaskCancellationHandler {
      try await run(ImportJob([.chunks(name: "the stream", feed.next)], options: options), progress)
    } onCancel: {
      feed.finish(throwing: CancellationError())
    }
  }

  func run(_ job: ImportJob, _ progress: ProgressHandler?) async throws -> ImportReport {
    try await run([job], progress: progress)[0]
  }

  /// Every way to import comes here. The jobs are one transaction, and one step.
  package func run(_ jobs: [ImportJob], command: String = "import", progress: ProgressHandler?)
    async throws -> [ImportReport]
  {
    var spooled: [ImportJob] = []
    for job in jobs { spooled.append(try await spool(job, progress)) }
    let command = keepsHistory ? command : nil
    return try await writing(commits: !jobs.contains(where: \.options.dryRun)) {
      [spooled] database, cancellation in
      try database.run(spooled, command: command, cancellation: cancellation) { progress?($0) }
    }
  }

  /// Copies the inputs that may stall, so that no other writer waits for them.
  private func spool(_ job: ImportJob, _ progress: ProgressHandler?) async throws -> ImportJob {
    guard job.inputs.contains(where: \.mayStall) else { return job }
    // The database's disk must have room anyway, and the temporary folder may be in memory.
    let home = job.options.dryRun ? nil : folder
    var spooled = job
    spooled.inputs = try await offPool { stop in
      try Intake(
        folder: home ?? FileSystem.temporaryFolder, stop: stop,
        checkedSize: job.options.profileSize * 2,
        check: { try InputPlanner(options: job.options, stop: stop).checkStart(of: $0) },
        progress: { progress?(ImportProgress(bytesRead: $0)) }
      ).spool(job.inputs)
    }
    return spooled
  }
}
