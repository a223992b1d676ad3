import CharacterGraphSupport

/// What a download knows of its list, which is more than the pages say when they are read as files.
struct Coverage: Sendable {
  static let nextPage = "the next page"

  let pages: Int
  let records: Int
  let totalPages: Int?
  let totalRecords: Int?
  /// In words; nil if the list is whole.
  let missing: String?

  /// "3 of 9 records", or nil if none are lacking.
  static func shortfall(of records: Int, against total: Int?) -> String? {
    guard let total, records < total else { return nil }
    return "\(Wording.grouped(total - records)) of \(Wording.count(total, "record"))"
  }
}

extension ImportReport {
  /// Takes a download's word on whether its list is whole.
  mutating func notePartial(_ inputs: [ImportInput]) {
    guard let coverage = inputs.first?.coverage else { return }
    // If the list shifts during a download, one record comes twice and another not at all.
    let missing =
      coverage.missing
      ?? Coverage.shortfall(of: coverage.records - repeats, against: coverage.totalRecords)
    guard pages != nil || missing != nil || coverage.pages > 1 else { return }
    pages = Pages(
      read: coverage.pages, totalPages: coverage.totalPages, totalRecords: coverage.totalRecords,
      missing: missing)
  }
}
