import CharacterGraphSupport
import StreamingJSON

/// What the walkers write to: the batch at hand, and all that they learn besides the records.
struct BatchBuilder: ~Copyable {
  struct Findings: Sendable {
    var keys = ImportReport.Keys()
    var skipped = 0
    var skippedExamples: [ImportReport.SkippedElement] = []
    /// The loose names of the relations that some record had a key for.
    var readRelations: Set<String> = []
    /// Whether some link named its relation.
    var hasNamedLinks = false
    var replacedSurrogates = 0
    /// The first few keys that an object had twice, with different values.
    var repeatedKeys: [String] = []
    var linksWithoutEnds = 0
  }

  var batch = RecordBatch()
  var relations: RelationTable
  var findings = Findings()
  private let skipsInvalid: Bool

  init(relations: RelationTable, skipsInvalid: Bool) {
    self.relations = relations
    self.skipsInvalid = skipsInvalid
  }

  /// Takes back the events of an unusable element and notes it, or rethrows.
  mutating func skip(_ fault: Unusable, from mark: Int, _ site: WalkSite) throws(Unusable) {
    guard skipsInvalid else { throw fault }
    batch.events.truncate(to: mark)
    findings.skipped += 1
    findings.skippedExamples.note(site.describe(fault))
  }
}

/// The piece of input that is being walked.
final class WalkSite {
  let setting: RecordSetting
  /// The address that it was fetched from, if it is one record that another referred to.
  let followedAddress: String?
  private let document: JSONDocument
  private let decoding: DecodingContext
  private let file: String

  init(_ document: JSONDocument, _ setting: RecordSetting, in source: ImportInput) {
    self.document = document
    self.setting = setting
    decoding = DecodingContext(document)
    file = source.name
    followedAddress = source.followedAddress
  }

  func elements(of array: JSONNode) -> JSONUnkeyedContainer { .init(array, in: decoding) }

  func describe(_ fault: Unusable) -> ImportReport.SkippedElement {
    let location = document.location(of: fault.node)
    let place =
      setting.isTable
      ? SourcePlace(file: file, line: location.line, column: 1, path: location.path)
      : SourcePlace(file: file, location)
    return .init(
      place: place,
      reason: "\(place.path ?? (setting.isTable ? "this row" : "this value")) \(fault.problem)")
  }
}

extension [String] {
  /// Notes a key that was read, once.
  mutating func noteKey(_ key: String) {
    if count < 12, !contains(key), case let clipped = Wording.clipped(key), !contains(clipped) {
      append(clipped)
    }
  }
}
