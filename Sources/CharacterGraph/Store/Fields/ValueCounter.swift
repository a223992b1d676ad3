import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// Counts how many of some nodes or links have each value of a field. A list counts for each of its items.
struct ValueCounter {
  let connection: Connection
  /// The rows that count, as the parts of a SELECT.
  let tables: SQLText
  var conditions: [SQLText] = []

  /// The commonest first, and then in the order of the values.
  func counts(of field: any RowField) throws -> [ValueCount] {
    var counts: [ValueCount] = []
    var conditions = conditions
    var attribute = field as? StoredField
    if let list = field as? ListField {
      counts = try self.counts(of: list)
      attribute = list.attribute
      conditions.append(
        "NOT EXISTS (SELECT 1 FROM \(sql: list.entries) AND \(sql: list.holder) = node.key)")
    }
    if let attribute { counts += try self.counts(of: attribute, where: SQLText(allOf: conditions)) }
    return counts.map { (count: $0, rank: Self.rank(of: $0.value)) }.sorted {
      ($1.count.count, $0.rank.0, $0.rank.1) < ($0.count.count, $1.rank.0, $1.rank.1)
    }.map(\.count)
  }

  /// Counting here takes less than half the time of `GROUP BY`, which sorts every row.
  private func counts(of field: StoredField, where condition: SQLText) throws -> [ValueCount] {
    var spellings: [String: (first: Int, count: Int)] = [:]
    try connection.forEachRow(
      of: "SELECT \(sql: field.listed) FROM \(tables) WHERE \(condition)"
    ) { row in
      guard let text = row.string(0) else { return }
      let place = spellings.count
      spellings[text, default: (place, 0)].count += 1
    }
    // As in a filter, 3 and "3" are one value. It is shown as it was first spelled.
    var counts: [JSONValue: ValueCount] = [:]
    for (text, tally) in spellings.sorted(by: { $0.value.first < $1.value.first }) {
      guard let value = try JSONValue(stored: text)[0] else { continue }
      var seen: Set<JSONValue> = []
      for item in value.array ?? [value] where item != .null {
        let number = field.isAttribute ? item.string.flatMap(JSONNumber.spelled) : nil
        let key = number.map(JSONValue.number) ?? item
        guard seen.insert(key).inserted else { continue }
        counts[key, default: ValueCount(value: item, count: 0)].count += tally.count
      }
    }
    return Array(counts.values)
  }

  /// Targets with one name are still counted apart.
  private func counts(of list: ListField) throws -> [ValueCount] {
    var counts: [Int: Int] = [:]
    try connection.forEachRow(
      of: """
        SELECT \(sql: list.itemKey)
        FROM (SELECT node.key FROM \(tables) WHERE \(SQLText(allOf: conditions)))
        AS counted CROSS JOIN \(sql: list.entries) AND \(sql: list.holder) = counted.key
        """
    ) { counts[$0.int(0), default: 0] += 1 }
    let label = "SELECT json_quote(\(list.label)) FROM \(list.itemTable) AS item WHERE key = ?"
    return try counts.map { key, count in
      guard let value = try connection.first(label, .int(key), as: { try $0.jsonValue(0) }) else {
        throw GraphError.missingEnd
      }
      return ValueCount(value: value, count: count)
    }
  }

  /// Numbers come before text.
  private static func rank(of value: JSONValue) -> (Double, String) {
    let text = value.string ?? value.json
    return (JSONNumber.spelled(text)?.double ?? .infinity, text)
  }
}

extension JSONValue {
  init(stored json: String) throws {
    guard let value = try? StreamingJSONDecoder().decode(JSONValue.self, from: Data(json.utf8))
    else { throw GraphError.damagedAttributes }
    self = value
  }
}
