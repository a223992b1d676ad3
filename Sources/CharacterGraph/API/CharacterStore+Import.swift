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
    try await importSources(options, progress) { try urls.map { try .file($0.filePath()) } }
  }

  /// Imports files, pipes and bytes of any origin, in order, as one import.
  @discardableResult
  public func `import`(
    _ sources: [ImportSource], options: ImportOptions = ImportOptions(),
    progress: ProgressHandler? = nil
  ) async throws -> ImportReport {
    try await importSources(options, progress) { sources }
  }

  /// Imports JSON that is in memory.
  @discardableResult
  public func importJSON(
    _ data: Data, options: ImportOptions = ImportOptions(), progress: ProgressHandler? = nil
  ) async throws -> ImportReport {
    try await importSources(options, progress) { [.bytes(data, name: "the data")] }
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

  /// Every way to import comes here.
  package func run(_ job: ImportJob, progress: ProgressHandler?) async throws -> ImportReport {
    var report = try await importSources(job.options, progress) { job.inputs }
    job.amend(&report)
    return report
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
      try await importSources(options, progress) {
        [.chunks(name: "the stream", feed.next)]
      }
    } onCancel: {
      feed.finish(throwing: CancellationError())
    }
  }

  private func importSources(
    _ options: ImportOptions, _ progress: ProgressHandler?,
    _ sources: @escaping @Sendable () throws -> [ImportSource]
  ) async throws -> ImportReport {
    var inputs = try sources()
    if inputs.contains(where: \.mayStall) {
      // The database's disk must have room anyway, and the temporary folder may be in memory.
      let home = database.file.flatMap { options.dryRun ? nil : FilePaths.split($0.path).folder }
      inputs = try await offPool { [inputs] stop in
        try Intake(
          folder: home ?? FileSystem.temporaryFolder, stop: stop,
          checkedSize: options.profileSize * 2,
          check: { try InputPlanner(options: options, stop: stop).checkStart(of: $0) },
          progress: { progress?(ImportProgress(bytesRead: $0)) }
        ).spool(inputs)
      }
    }
    return try await writing(commits: !options.dryRun) { [inputs] database, cancellation in
      try database.importJSON(inputs, options: options, cancellation: cancellation) {
        progress?($0)
      }
    }
  }
}
