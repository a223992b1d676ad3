import CharacterGraphSupport
import StreamingJSON

/// What the download needs to know of one page, found by reading it as the import will.
struct PageScan: Sendable {
  /// A response with nothing in it to import.
  static let blank = PageScan()

  private(set) var isBlank = true
  private(set) var facts = PageFacts()
  private(set) var count = 0
  /// A hash of the records alone, since an envelope may hold the time or the page's own address.
  private(set) var fingerprint = 0
  /// A hash of their ids, whatever their order.
  private(set) var idFingerprint = 0
  /// Where the records are.
  private(set) var paths: [String] = []
  var leads = Leads()

  private init() {}

  init(_ input: ImportInput, reading: PageReading, until stop: Cancellation) throws {
    var scan = PageScan()
    let findings: DocumentReader.Findings
    do {
      findings = try RecordScan.read(
        input, options: reading.options, storedRelations: reading.vocabulary.relations.all,
        until: stop
      ) { scan.add($0, follows: reading.follows) }
    } catch let error as GraphError {
      throw error.advisedForAnAddress
    }
    self = scan
    isBlank = false
    facts = findings.pages.latest ?? facts
    paths = findings.recordPaths
  }

  private mutating func add(_ record: JSONNode, follows: Bool) {
    guard !record.isNull else { return }
    count += 1
    fingerprint = fingerprint &* 31 &+ record.source.hashValue
    idFingerprint &+= (record["id"] ?? record["_id"] ?? record).source.hashValue
    if follows { leads.read(listed: record) }
  }
}

/// How the import will read what is downloaded.
struct PageReading: Sendable {
  let options: ImportOptions
  let vocabulary: Vocabulary
  let follows: Bool
}

extension GraphError {
  /// Advice on unreadable bytes is written for files, unless it names an option.
  var advisedForAnAddress: GraphError {
    guard code == .invalidInput,
      remedy?.settings.allSatisfy({ $0.option == .standardInput }) != false
    else { return self }
    return GraphError(
      code, problem, advice: "Try again later, or check that this is an address of the API.",
      at: place)
  }
}

extension ImportInput {
  /// Reads a response as JSON, and says what it is if it is something else.
  func withJSON(until stop: Cancellation, _ body: (JSONReader) throws -> Void) throws {
    try withBytes(until: stop) { read in
      var head: [UInt8] = []
      let json = JSONReader(chunkSize: 64 << 10) { buffer in
        let count = try read(buffer)
        head += buffer.prefix(min(count, InputDiagnosis.headSize - head.count))
        return count
      }
      do {
        try body(json)
      } catch let error as JSONSyntaxError {
        throw InputDiagnosis.explain(error, file: name, head: head).advisedForAnAddress
      }
    }
  }
}
