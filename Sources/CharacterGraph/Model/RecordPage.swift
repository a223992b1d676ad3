/// Some of a query's answer, and the way to the rest.
public struct RecordPage<Record> {
  /// In the query's order.
  public var records: [Record]
  /// Where the next page starts. Nil if this is the last.
  public var next: QueryCursor?
  /// The rows that are not among the records, because they do not decode.
  public var skipped: [SkippedRecord]

  /// A page for a preview or a mock.
  public init(records: [Record] = [], next: QueryCursor? = nil, skipped: [SkippedRecord] = []) {
    self.records = records
    self.next = next
    self.skipped = skipped
  }
}

/// A row that does not fit the type that it was read as.
public struct SkippedRecord: Sendable, Hashable {
  /// Its node.
  public let id: CharacterID
  /// In words, which field does not fit and why.
  public let reason: String

  static func reason(for error: any Error) -> String {
    switch error as? DecodingError {
    case .keyNotFound(let key, let context):
      (context.codingPath + [key]).map(\.stringValue).joined(separator: ".") + " is missing"
    case .typeMismatch(_, let context), .valueNotFound(_, let context), .dataCorrupted(let context):
      context.codingPath.map(\.stringValue).joined(separator: ".") + ": " + context.debugDescription
    default: "\(error)"
    }
  }
}

extension RecordPage: Sendable where Record: Sendable {}
extension RecordPage: Equatable where Record: Equatable {}
extension RecordPage: Hashable where Record: Hashable {}

/// A place in a query's order, which holds while rows come and go. It can be kept between launches.
public struct QueryCursor: Sendable, Hashable, Codable {
  /// What a row is ordered by.
  enum Value: Sendable, Hashable, Codable {
    case missing
    case integer(Int64)
    /// As its bit pattern, since it may be infinite.
    case double(UInt64)
    case text(String)
    case list
  }

  /// Names the order, so that a cursor is never used for another.
  let order: String
  // These three are of the last row before the place.
  let id: CharacterID
  let key: Int
  let value: Value
}
