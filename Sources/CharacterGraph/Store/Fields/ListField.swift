import CharacterGraphSQLite
import CharacterGraphSupport

/// A relation, or the studios, as a field of a node: the list of its targets.
struct ListField: RowField {
  enum Items {
    case targets(relation: Int)
    case studios
  }

  let name: String
  let items: Items
  /// The attribute of the same name, which counts too. A guessed relation keeps one.
  let attribute: StoredField?

  var mixesTypes: Bool { false }

  /// By its first item.
  var order: String {
    let first = "(SELECT coalesce(item.search_name, \(label)) FROM \(ownItems) LIMIT 1)"
    return attribute.map { "coalesce(\(first), lower(\($0.raw)))" } ?? first
  }

  var json: String {
    let list = "(SELECT json_group_array(label) FROM (SELECT \(label) AS label FROM \(ownItems)))"
    return attribute.map { "coalesce(nullif(\(list), '[]'), nullif(\($0.json), 'null'), '[]')" }
      ?? list
  }

  func condition(_ comparison: FieldComparison) throws -> SQLText {
    guard !comparison.test.isOrdering else {
      if let attribute { return try attribute.condition(comparison) }
      throw GraphError(
        .invalidArgument, "\(Wording.quoted(name)) is a list of names, which has no order",
        advice: "Test it with =, != or ~.")
    }
    let operand = try Operand(comparison.value, asText: true)
    var holds: SQLText = "EXISTS (SELECT 1 FROM \(sql: entries) AND \(sql: holder) = node.key)"
    if let operand {
      holds = holders(
        of: comparison.test == .contains ? operand.isPart(of: label) : isCalled(operand.text))
    }
    if let attribute {
      let test =
        operand == nil ? .notEquals : comparison.test == .notEquals ? .equals : comparison.test
      holds =
        "\(holds) OR \(try attribute.condition(FieldComparison(test: test, value: comparison.value)))"
    }
    // `=null` asks for those who have no item, and `!=` for all that `=` leaves out.
    return (comparison.test == .notEquals) == (operand == nil) ? holds : "(\(holds)) IS NOT 1"
  }

  // SQL, in which `item` is a row of `node` or of `studio`.

  var label: String {
    if case .studios = items { "item.name" } else { "coalesce(item.name, item.id)" }
  }
  var itemTable: String { if case .studios = items { "studio" } else { "node" } }
  var itemKey: String { if case .studios = items { "entry.studio" } else { "entry.target" } }
  var holder: String { if case .studios = items { "entry.node" } else { "entry.source" } }

  /// A table named `entry`, and the start of a `WHERE`.
  var entries: String { "\(entryTable) WHERE \(isEntry)" }

  var entryTable: String {
    if case .studios = items { "membership AS entry" } else { "link AS entry" }
  }

  var isEntry: String {
    if case .targets(let relation) = items { "entry.relation = \(relation)" } else { "true" }
  }

  /// The items of `node`, in order.
  private var ownItems: String {
    """
    \(entryTable) CROSS JOIN \(itemTable) AS item ON item.key = \(itemKey) \
    WHERE \(isEntry) AND \(holder) = node.key ORDER BY entry.position
    """
  }

  /// The items are found first, and then by the index those who list them.
  private func holders(of isWanted: SQLText) -> SQLText {
    let table = if case .studios = items { "membership" } else { "backlink" }
    return """
      node.key IN (SELECT \(sql: holder) FROM \(sql: table) AS entry WHERE \(sql: isEntry)
      AND \(sql: itemKey) IN (SELECT item.key FROM \(sql: itemTable) AS item WHERE \(isWanted)))
      """
  }

  private func isCalled(_ text: String) -> SQLText {
    let isNamed: SQLText =
      "item.search_name = \(.text(SearchName.of(text))) AND item.name = \(.text(text))"
    if case .studios = items { return isNamed }
    return "\(isNamed) OR item.id = \(.id(CharacterID(text)))"
  }
}
