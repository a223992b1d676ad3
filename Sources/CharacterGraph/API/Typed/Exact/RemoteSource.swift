import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A server's list of records, or one record, and the source that it is stored as.
///
///     let feed = RemoteSource(url, as: "feed", at: "results")
///
/// Each source has its own order, so a feed, a search and a detail do not disturb each other.
public struct RemoteSource: Sendable {
  /// Where the records of an import go among those that its source has.
  public enum Placement: Sendable {
    /// New ones go at the end, as those of a later page should.
    case last
    /// They go before the others, as those of a first page should. This starts a refresh: it and
    /// the pages that follow it take away the records that the server no longer lists.
    case first
    /// The others go, as the results of an earlier search should.
    case replacing
  }

  /// The address of the first page to fetch.
  public var url: URL
  /// The name of the source, for ``RecordQuery/from(_:)``.
  public var name: String
  /// The dotted path of the records in a page. `.` is the top.
  public var path: String
  /// The headers, the retries and the limits.
  public var fetching: FetchOptions
  /// What makes the requests.
  public var transport: any WebTransport
  /// In the middle of a refresh, the records that its pages have had.
  fileprivate var refreshed: [CharacterID]?

  /// With the product `CharacterGraphURLSession`, the transport can be left out.
  public init(
    _ url: URL, as name: String, at path: String = ".", fetching: FetchOptions = FetchOptions(),
    transport: some WebTransport
  ) {
    (self.url, self.name, self.path) = (url, name, path)
    (self.fetching, self.transport) = (fetching, transport)
  }

  /// The same list from a later page on. Headers stay with the origin that they were given for.
  fileprivate func resuming(at address: WebAddress) -> RemoteSource? {
    guard let next = address.url else { return nil }
    var rest = self
    rest.url = next
    if WebAddress(url).flatMap(address.within) == nil { rest.fetching.headers = [:] }
    return rest
  }
}

/// What an import from a ``RemoteSource`` did, and the way to the pages that it left.
public struct ImportedPages: Sendable {
  /// What changed.
  public let report: ImportReport
  /// The rest of the list. Nil if there is no more.
  public let next: RemoteSource?
}

extension CharacterStore {
  /// Fetches records and imports them as their type declares, in one transaction.
  ///
  /// - Parameters:
  ///   - type: What the records are.
  ///   - remote: Where they are, and the source that they belong to.
  ///   - pages: The most pages to fetch. Nil is all.
  ///   - placement: Where they go among the source's other records.
  @discardableResult
  public func importRecords<Record: StoredRecord>(
    _ type: Record.Type, from remote: RemoteSource, pages: Int? = nil,
    placement: RemoteSource.Placement = .last
  ) async throws -> ImportedPages {
    let schema = try RecordSchema.of(type)
    let options = ImportOptions(
      records: remote.path, id: schema.idKey, prefix: schema.space.prefix, sourceName: remote.name)
    var fetching = remote.fetching
    fetching.maxPages = pages ?? fetching.maxPages
    var (job, download) = try await fetch(
      remote.url, options: options, fetching: fetching, transport: remote.transport, progress: nil)
    var next = download.next.flatMap(remote.resuming)
    (job.options.kind, job.options.mapping) = (Record.kind, [schema.mapping(at: remote.path)])
    (job.options.records, job.options.id) = (nil, nil)
    // The source is the list, whatever its address asks for.
    job.address?.filter = ""
    job.mayRemoveAll = true
    job.placesFirst = placement == .first
    let isWhole = job.inputs.allSatisfy { $0.coverage?.missing == nil }
    job.options.sync = placement == .replacing || (placement == .first && isWhole)
    // The type vouches for the ids. Only a list that was cut short unasked is still refused.
    job.options.force = !job.options.sync || isWhole || next != nil
    if !job.options.sync, let earlier = remote.refreshed ?? (placement == .first ? [] : nil) {
      let refresh = PagedRefresh(
        source: remote.name, space: schema.space, earlier: earlier,
        records: try await ids(in: job.inputs, options, schema), isLast: download.hasEnded)
      job.prepare = { $1.count(\.removed, of: Record.kind, try refresh.dropDeleted(in: $0)) }
      next?.refreshed = earlier + refresh.records
    }
    return ImportedPages(report: try await run(job, nil), next: next)
  }

  /// The ids of the records in some pages. One that is unusable is for the import to report.
  private func ids(in pages: [ImportInput], _ options: ImportOptions, _ schema: RecordSchema)
    async throws -> [CharacterID]
  {
    try await offPool { stop in
      var ids: [CharacterID?] = []
      for page in pages {
        _ = try RecordScan.read(page, options: options, storedRelations: [], until: stop) {
          ids.append(try? $0[loosely: schema.idKey].map(schema.space.nodeID))
        }
      }
      return ids.compactMap(\.self)
    }
  }
}
