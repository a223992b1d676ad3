import CharacterGraphSupport

/// Fetches the records that a list only names, and then those that its records refer to.
///
/// It goes one step out at a time, and takes each step's answers in the order of the references,
/// so that the result does not depend on which came first.
struct Follower {
  private enum Outcome: Sendable {
    case record(ImportInput, Leads)
    case absent
    case skipped(ImportReport.SkippedElement)
  }

  private static let requestsAtOnce = 4

  private let client: WebClient
  private let reading: PageReading
  private var leads: Leads
  private var tried = AddressSet()
  private(set) var inputs: [ImportInput] = []
  private(set) var unfetched = 0
  /// The references to other origins.
  private(set) var foreign = 0
  private(set) var skipped: [ImportReport.SkippedElement] = []

  init(_ client: WebClient, reading: PageReading, leads: Leads) {
    self.client = client
    self.reading = reading
    self.leads = leads
  }

  mutating func run() async throws {
    try await fetch(leads.stubs.all)
    var done = 0
    for _ in 0..<client.options.depth {
      let step = Array(leads.references.all[done...])
      if step.isEmpty { break }
      done += step.count
      try await fetch(step)
    }
  }

  private mutating func fetch(_ references: [String]) async throws {
    var wanted: [(reference: String, address: WebAddress)] = []
    let site = client.site
    for reference in references
    where !leads.described.contains(reference) && !tried.contains(reference) {
      tried.insert(reference)
      if let address = site.home.resolving(reference)?.within(site.home) {
        wanted.append((reference, site.admitted(address)))
      } else {
        foreign += 1
      }
    }
    try client.requireRoom(for: wanted.count, after: client.meter.requests)
    client.meter.update { $0.totalReferences += wanted.count }

    try await withThrowingTaskGroup(of: (Int, Outcome).self) { [client, reading] group in
      var early: [Int: Outcome] = [:]
      var (started, taken) = (0, 0)
      while taken < wanted.count {
        while started < wanted.count, started - taken - early.count < Self.requestsAtOnce {
          let (index, (reference, address)) = (started, wanted[started])
          group.addTask { (index, try await Self.fetch(reference, at: address, client, reading)) }
          started += 1
        }
        guard let (index, outcome) = try await group.next() else { break }
        client.meter.update { $0.references += 1 }
        early[index] = outcome
        while let outcome = early.removeValue(forKey: taken) {
          take(outcome)
          taken += 1
        }
      }
    }
  }

  private mutating func take(_ outcome: Outcome) {
    switch outcome {
    case .absent: unfetched += 1
    case .skipped(let element): skipped.append(element)
    case .record(let input, let found):
      inputs.append(input)
      leads.add(found)
    }
  }

  private static func fetch(
    _ reference: String, at address: WebAddress, _ client: WebClient, _ reading: PageReading
  ) async throws -> Outcome {
    let reply = try await client.get(address, tolerating: [404, 410])
    guard reply.response.isSuccess, reply.response.status != 204 else { return .absent }
    let name = client.site.name(of: address)
    do {
      let detail = try await SystemThread.run {
        try DetailScan(
          client.site.secrets.removed(from: reply.body.input(named: name)), address: reference,
          reading: reading, until: $0)
      }
      var body = client.spool.newBody()
      try body.append(detail.text)
      var input = body.input(named: name)
      input.followedAddress = reference
      return .record(input, detail.leads)
    } catch let error as GraphError where error.code == .invalidInput {
      guard reading.options.skipInvalid else {
        throw GraphError(
          error.code, error.problem,
          advice: "To leave such references as placeholders, add \(.skipInvalid).", at: error.place)
      }
      let place = error.place ?? SourcePlace(file: name, line: 1, column: 1)
      return .skipped(.init(place: place, reason: client.site.secrets.hidden(in: error).message))
    }
  }
}
