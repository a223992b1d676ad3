import CharacterGraphSQLite
import CharacterGraphSupport

/// The order of a query's rows: by a value, and then by key.
struct RowOrder {
  /// A stretch of the order that one seek in an index finds. SQLite does not seek to a pair of an
  /// expression and a key, so the rest of a cursor's own value is a run of its own.
  struct Run {
    let condition: SQLText
    let orderBy: String
  }

  private enum Basis: Equatable {
    case firstAppearance, feed, listed
    case field(String)
  }

  private let basis: Basis
  /// SQL for the value.
  let value: String
  /// Whether numbers come before text even in reverse, so that "unknown" is never the greatest.
  private var putsNumbersFirst = false
  var isReversed = false

  static func feed(_ position: String) -> RowOrder { RowOrder(basis: .feed, value: position) }

  /// That of the keys in `listed`, which have been reversed already if need be.
  static let listed = RowOrder(basis: .listed, value: "listed.key")

  static func firstAppearance(_ key: String) -> RowOrder {
    RowOrder(basis: .firstAppearance, value: key)
  }

  static func field(_ field: any RowField, named name: String) -> RowOrder {
    RowOrder(basis: .field(name), value: field.order, putsNumbersFirst: field.mixesTypes)
  }

  var name: String {
    let words =
      switch basis {
      case .firstAppearance: "first"
      case .feed: "feed"
      case .listed: "listed"
      case .field(let name): "by " + name
      }
    return isReversed ? "reversed " + words : words
  }

  /// Whether a row's value changes when others come and go.
  var isRenumbered: Bool { basis == .feed || basis == .listed }

  func cursor(after node: NodeRow, value: SQLValue) -> QueryCursor {
    QueryCursor(order: name, id: node.id.owned, key: node.key, value: QueryCursor.Value(value))
  }

  /// The cursor, moved along with its row. If that has gone, its successor may have its number.
  func resuming(_ cursor: QueryCursor, whoseRowIsAt value: SQLValue?) -> QueryCursor {
    QueryCursor(
      order: name, id: cursor.id, key: value != nil ? cursor.key : isDescending ? .max : .min,
      value: value.map(QueryCursor.Value.init) ?? cursor.value)
  }

  /// The rows after the cursor are those of each run in turn.
  func runs(after cursor: QueryCursor?) -> [Run] {
    let (beyond, direction) = isDescending ? ("<", " DESC") : (">", "")
    let byKey = "ORDER BY node.key\(direction)"
    let byValue =
      switch basis {
      case .listed: ""
      case .firstAppearance: "ORDER BY \(value)\(direction)"
      case .feed, .field: "ORDER BY \(value)\(direction), node.key\(direction)"
      }
    var missing: [Run] = []
    if case .field = basis { missing = [Run(condition: "\(sql: value) IS NULL", orderBy: byKey)] }
    // SQLite orders numbers before text, so each is a range of the same index.
    let isSplit = putsNumbersFirst && isDescending
    let numbers = Run(condition: "\(sql: value) < ''", orderBy: byValue)
    let others = Run(condition: "\(sql: value) >= ''", orderBy: byValue)
    guard let cursor else {
      let all = Run(condition: "\(sql: value) IS NOT NULL", orderBy: byValue)
      return (isSplit ? [numbers, others] : [all]) + missing
    }
    let bound = cursor.value.bound
    let same = Run(
      condition: "\(sql: value) IS \(bound) AND node.key \(sql: beyond) \(.int(cursor.key))",
      orderBy: byKey)
    let rest = Run(condition: "\(sql: value) \(sql: beyond) \(bound)", orderBy: byValue)
    switch cursor.value {
    case .missing: return [same]
    case .integer where isSplit, .double where isSplit: return [same, rest, others] + missing
    case _ where isSplit:
      return [same, Run(condition: "\(rest.condition) AND \(others.condition)", orderBy: byValue)]
        + missing
    default: return [same, rest] + missing
    }
  }

  private var isDescending: Bool { isReversed && basis != .listed }
}

extension QueryCursor.Value {
  fileprivate init(_ value: SQLValue) {
    switch value {
    case .null: self = .missing
    case .integer(let integer): self = .integer(integer)
    case .double(let double): self = .double(double.bitPattern)
    case .string(let text): self = .text(text)
    case .bytes(let text): self = .text(text.string)
    case .blob: self = .list
    }
  }

  fileprivate var bound: SQLText {
    switch self {
    case .missing: "NULL"
    case .integer(let integer): "\(.integer(integer))"
    case .double(let bits): "\(.double(Double(bitPattern: bits)))"
    case .text(let text): "\(.text(text))"
    case .list: "\(sql: StoredField.list)"
    }
  }
}
