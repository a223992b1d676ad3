import CharacterGraphSupport

/// A question whose answer is a list of records of one type.
///
///     Episode.all.from("feed").where(\.season, .equals(1)).sorted(by: \.aired)
///
/// A source, a relation or a kind that the store does not have yet gives an empty answer.
public struct RecordQuery<Record: StoredRecord>: Sendable {
  /// One record's list of another's ids.
  struct List: Sendable {
    let schema: @Sendable () throws -> RecordSchema
    let property: Property
    let owner: any Encodable & Sendable
  }

  private(set) var source: String?
  private(set) var search: String?
  private(set) var list: List?
  /// A record must pass one test of each.
  private(set) var tests: [[RecordTest]] = []
  private(set) var sortProperty: Property?
  private(set) var isReversed = false

  /// Only the records of one source, in its order.
  public func from(_ source: String) -> Self { changed { $0.source = source } }

  /// Only those whose name has a word that starts with each word of `text`, the best first. Blank
  /// text matches all.
  public func matching(_ text: String) -> Self {
    changed { $0.search = text.trimmed.isEmpty ? nil : text }
  }

  /// Only those in a relation of one record, in its order.
  ///
  ///     Person.all.listed(in: \Episode.cast, of: 5)
  public func listed<Owner: StoredRecord>(in relation: PartialKeyPath<Owner>, of owner: Owner.ID)
    -> Self
  {
    let list = List(
      schema: { try RecordSchema.of(Owner.self) }, property: Property(relation), owner: owner)
    return changed { $0.list = list }
  }

  /// Only those whose field passes, besides passing the earlier filters.
  public func `where`<Value>(_ field: KeyPath<Record, Value>, _ comparison: RecordComparison<Value>)
    -> Self
  {
    self.where(anyOf: [RecordFilter(field, comparison)])
  }

  /// Only those that pass at least one of these filters.
  ///
  ///     Episode.all.where(anyOf: [.init(\.season, .equals(1)), .init(\.seen, .equals(true))])
  public func `where`(anyOf filters: [RecordFilter<Record>]) -> Self {
    changed { $0.tests.append(filters.map(\.test)) }
  }

  /// In the order of a field, with those that lack it last.
  public func sorted(by field: PartialKeyPath<Record>) -> Self {
    changed { $0.sortProperty = Property(field) }
  }

  /// In the opposite order, except that those without the field to sort by stay last.
  public func reversed() -> Self { changed { $0.isReversed.toggle() } }

  private func changed(_ change: (inout Self) -> Void) -> Self {
    var query = self
    change(&query)
    return query
  }
}

/// A test of one field of a record.
public struct RecordFilter<Record>: Sendable {
  let test: RecordTest

  /// A filter that the field passes if the comparison holds.
  public init<Value>(_ field: KeyPath<Record, Value>, _ comparison: RecordComparison<Value>) {
    test = RecordTest(property: Property(field), form: comparison.form)
  }
}

/// What a field of a record is compared with, and how. Values are numbers, text, Booleans, or types
/// that encode as one, such as `Date` and `UUID`.
public struct RecordComparison<Value>: Sendable {
  let form: RecordTest.Form

  /// The relation lists a record that is in the answer to another query.
  public static func leadsTo<Target>(_ query: RecordQuery<Target>) -> Self {
    Self(form: .leadsTo { try RecordSelection(query, in: $0) })
  }
}

extension RecordComparison where Value: Encodable & Sendable {
  /// The field is this value, which may be nil.
  public static func equals(_ value: Value) -> Self { isIn([value]) }
  /// All that `equals` leaves out.
  public static func notEquals(_ value: Value) -> Self { Self(form: .isNot(value)) }
  /// The field is one of these values.
  public static func isIn(_ values: some Sequence<Value>) -> Self {
    Self(form: .isIn(values.map { $0 }))
  }
  /// The field is below this value.
  public static func lessThan(_ value: Value) -> Self { Self(form: .ordered(.lessThan, value)) }
  /// The field is at most this value.
  public static func atMost(_ value: Value) -> Self { Self(form: .ordered(.atMost, value)) }
  /// The field is above this value.
  public static func greaterThan(_ value: Value) -> Self {
    Self(form: .ordered(.greaterThan, value))
  }
  /// The field is at least this value.
  public static func atLeast(_ value: Value) -> Self { Self(form: .ordered(.atLeast, value)) }
}

extension RecordComparison {
  /// The field has this text in it, whatever the case.
  public static func contains(_ text: String) -> Self where Value == String {
    Self(form: .hasText(text))
  }

  /// The field is not nil, and has this text in it, whatever the case.
  public static func contains(_ text: String) -> Self where Value == String? {
    Self(form: .hasText(text))
  }

  /// The array or the set has this item.
  public static func contains(_ item: Value.Element) -> Self
  where Value: Collection, Value.Element: Encodable & Sendable {
    Self(form: .hasItem(item))
  }

  /// The array is not nil, and has this item.
  public static func contains<Item: Encodable & Sendable>(_ item: Item) -> Self
  where Value == [Item]? {
    Self(form: .hasItem(item))
  }
}

/// A filter without its types.
struct RecordTest: Sendable {
  typealias Value = any Encodable & Sendable

  enum Form {
    case isIn([Value])
    case isNot(Value)
    case ordered(FieldComparison.Test, Value)
    case hasText(String)
    case hasItem(Value)
    case leadsTo(@Sendable (Snapshot) throws -> RecordSelection)
  }

  let property: Property
  let form: Form
}
