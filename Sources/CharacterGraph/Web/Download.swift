/// All that an address gave.
package struct Download: Sendable {
  /// The pages in order, and then the records that were followed.
  let inputs: [ImportInput]
  /// The page after the last that was taken, if `maxPages` stopped the download.
  let next: WebAddress?
  /// Whether the list has no page after the last that was taken.
  let hasEnded: Bool
  private let requests: Int
  private let follower: Follower

  init(with client: WebClient, reading: PageReading) async throws {
    var leads = Leads()
    var pager = Pager(client, reading: reading)
    let pages = try await pager.run { leads.add($0) }
    var follower = Follower(client, reading: reading, leads: leads)
    try await follower.run()
    (next, hasEnded) = (pager.next, pager.missing == nil)
    inputs = pages + follower.inputs
    requests = client.meter.requests
    self.follower = follower
  }

  func describe(in report: inout ImportReport) {
    report.requests = requests
    report.unfetched = follower.unfetched
    report.foreignReferences = follower.foreign
    report.skipped += follower.skipped.count
    for element in follower.skipped { report.examples.skipped.note(element) }
  }
}
