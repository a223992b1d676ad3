import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A ``RecordQuery`` in the store's terms: a query for nodes, and exact tests of their fields.
struct RecordSelection {
  private let snapshot: Snapshot
  private let schema: RecordSchema
  private var nodes = CharacterQuery.records
  private var exact = ExactSelection()

  init<Record>(_ query: RecordQuery<Record>, in snapshot: Snapshot) throws {
    (self.snapshot, schema) = (snapshot, try RecordSchema.of(Record.self))
    exact.conditions = [ExactField.isRecord(prefix: schema.space.prefix)]
    if let search = query.search { nodes = .search(search) }
    if let list = query.list {
      if query.search != nil { exact.conditions.append(try isSelected()) }
      nodes = try targets(of: list)
    }
    nodes = nodes.ofKind(schema.space.kind)
    if let source = query.source { nodes = nodes.from(source) }
    if query.isReversed { nodes = nodes.reversed() }
    exact.conditions += try query.tests.map { SQLText(anyOf: try $0.map(condition)) }
    exact.order = try query.sortProperty.map { try field($0).order() }
  }

  func count() throws -> Int { try snapshot.lists.count(nodes, refine: exact.apply) }

  func page<Row>(limit: Int?, after cursor: QueryCursor?, _ read: (NodeRow) throws -> Row) throws
    -> RecordPage<Row>
  {
    try snapshot.lists.page(of: nodes, limit: limit, after: cursor, refine: exact.apply, read)
  }

  private func isSelected() throws -> SQLText {
    "node.key IN (\(try exact.keys(of: nodes, in: snapshot)))"
  }

  private func targets<Record>(of list: RecordQuery<Record>.List) throws -> CharacterQuery {
    let owner = try list.schema()
    let (reference, id) = try (owner.reference(list.property), owner.nodeID(list.owner))
    try require(reference, toList: schema.space)
    guard let key = try snapshot.characters.storedKey(of: id),
      let relation = try snapshot.relations.stored(named: reference.key)
    else { return .ids([CharacterID]()) }
    return .ids(try snapshot.edges.ids(listedBy: key, relation: relation.key))
  }

  private func require(_ reference: RecordSchema.Reference, toList space: RecordSpace) throws {
    guard reference.target != space else { return }
    throw GraphError(
      .invalidArgument,
      "\(Wording.quoted(reference.key)) leads to the kind \(reference.target.kind), and not \(space.kind)"
    )
  }

  private func field(_ property: Property) throws -> ExactField {
    let key = try schema.key(of: property)
    let storage: ExactField.Storage =
      if key == schema.idKey {
        .id(leadLength: schema.space.hasNumbers ? schema.space.lead.unicodeScalars.count : nil)
      } else if key == schema.nameKey {
        .name
      } else if schema.reference(key) != nil {
        .relation(try snapshot.relations.stored(named: key)?.key)
      } else {
        .attribute
      }
    return ExactField(key: key, storage: storage, snapshot: snapshot)
  }

  private func condition(_ test: RecordTest) throws -> SQLText {
    let field = try field(test.property)
    let space = field.key == schema.idKey ? schema.space : schema.reference(field.key)?.target
    func operand(_ value: RecordTest.Value) throws -> ExactField.Value {
      try schema.coding.withJSON(of: value) { json in
        let form: ExactField.Value.Form =
          !json.isString ? .plain : value is Date ? .date : value is UUID ? .uuid : .plain
        return try ExactField.Value(
          json: JSONValue(json), form: form, id: json.isNull ? nil : space?.nodeID(json))
      }
    }
    switch test.form {
    case .isIn(let values): return try field.isIn(values.map(operand))
    case .isNot(let value): return "(\(try field.isIn([operand(value)]))) IS NOT 1"
    case .ordered(let test, let value): return try field.isOrdered(test, operand(value))
    case .hasText(let text): return try field.has(text: text)
    case .hasItem(let item): return try field.has(item: operand(item))
    case .leadsTo(let select):
      let other = try select(snapshot)
      try require(schema.reference(test.property), toList: other.schema.space)
      return try field.lists(other.exact.keys(of: other.nodes, in: snapshot))
    }
  }
}
