import CharacterGraphSupport
import StreamingJSON

/// Looks into the attributes of a node or a link, as its row has them.
enum StoredFields {
  static func parse(_ attributes: Bytes?) throws -> JSONDocument? {
    guard let attributes else { return nil }
    guard let document = try? JSONDocument.parse(attributes) else {
      throw GraphError.damagedAttributes
    }
    return document
  }

  /// Lends the object to `body`, unless there is none.
  static func read<Result>(_ attributes: Bytes?, _ body: (JSONNode) throws -> Result?) throws
    -> Result?
  {
    try parse(attributes)?.withFirst(body)
  }

  static func read<Result>(text: String?, _ body: (JSONNode) throws -> Result?) throws -> Result? {
    try text?.withBytes { try read($0, body) }
  }
}

extension JSONNode {
  /// The value under a key, or else at the end of a dotted path.
  ///
  /// - Parameter anyCase: Whether a key that differs in case will do, where there is no other.
  func field(_ path: String, anyCase: Bool = false) -> JSONNode? {
    func member(_ key: String) -> JSONNode? {
      self[key] ?? (anyCase ? members.first { $0.key.string?.folded == key.folded }?.value : nil)
    }
    if let value = member(path) { return value }
    guard let dot = path.firstIndex(of: ".") else { return nil }
    return member(String(path[..<dot]))?.field(String(path[dot...].dropFirst()), anyCase: anyCase)
  }

  /// Nil for any other value, and for a number that is too large.
  var finiteNumber: Double? {
    guard isNumber, let number = Double(source.string), number.isFinite else { return nil }
    return number
  }

  /// The number that it is, or that its text spells.
  var spelledNumber: Double? { finiteNumber ?? string.flatMap(JSONNumber.spelled)?.double }
}

extension JSONNumber {
  /// Also reads digits in groups of three, as in "1,358". `StoredField` does the same in SQL.
  static func spelled(_ text: String) -> JSONNumber? {
    let groups = text.prefix { $0 != "." }.drop { $0 == "-" }
      .split(separator: ",", omittingEmptySubsequences: false)
    let isGrouped =
      groups.count > 1 && (1...3).contains(groups[0].count)
      && groups.dropFirst().allSatisfy { $0.count == 3 }
    return JSONNumber(isGrouped ? text.filter { $0 != "," } : text)
  }
}
