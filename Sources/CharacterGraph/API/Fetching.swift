import CharacterGraphSupport

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

extension CharacterStore {
  /// Fetches every page of the list at an `http` or `https` address, and imports them as one
  /// transaction.
  ///
  /// The pages wait in a temporary file, so other writers are not kept out while they come. If it
  /// throws, or its task is cancelled, the store is as it was.
  ///
  /// - Parameter transport: What makes the requests. With the product `CharacterGraphURLSession`
  ///   it can be left out.
  @discardableResult
  public func importJSON(
    from url: URL, options: ImportOptions = ImportOptions(),
    fetching: FetchOptions = FetchOptions(), transport: some WebTransport,
    progress: ProgressHandler? = nil
  ) async throws -> ImportReport {
    let (job, _) = try await fetch(
      url, options: options, fetching: fetching, transport: transport, progress: progress)
    return try await run(job, progress)
  }

  /// Fetches an address, for an import that is still to be run.
  package func fetch(
    _ url: URL, options: ImportOptions, fetching: FetchOptions, transport: some WebTransport,
    progress: ProgressHandler?
  ) async throws -> (job: ImportJob, download: Download) {
    var options = options
    if fetching.follow { options.allRelations = true }
    try options.validate()
    try fetching.validate()
    let site = try Site(url, options: fetching)
    let reading = PageReading(
      options: options,
      vocabulary: Vocabulary(options, storedRelations: try await storedRelations()),
      follows: fetching.follow)

    let meter = DownloadMeter { progress?(ImportProgress(download: $0)) }
    defer { meter.close() }
    let download: Download
    do {
      let client = try WebClient(site, options: fetching, transport: transport, meter: meter)
      download = try await Download(with: client, reading: reading)
    } catch let error as GraphError where error.code != .download {
      throw site.secrets.hidden(in: error)
    }
    var job = ImportJob(download.inputs, options: options)
    job.address = AddressSource(url, pageParameter: fetching.pageParameter).map {
      ImportJob.Address(
        list: $0.identity, filter: $0.filter, label: $0.label, text: $0.address,
        omittedSecrets: $0.omittedSecrets)
    }
    job.amend = { download.describe(in: &$0) }
    return (job, download)
  }

  /// This also finds a file that is no database before anything is fetched.
  func storedRelations() async throws -> [Relation] {
    do {
      return try await read { try $0.stored.relations.all() }
    } catch let error as GraphError where error.code == .notFound {
      return []
    }
  }
}
