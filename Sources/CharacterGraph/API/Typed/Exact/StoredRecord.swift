import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A type of an app's own that says how it is stored, so that what is saved is what is read.
///
///     struct Episode: StoredRecord {
///       static let kind: NodeKind = "episode"
///       static let roles: [FieldRole<Self>] = [.name(\.title), .relation(\.cast, to: Person.self)]
///       var id: Int, title: String, cast: [Person.ID]
///     }
///
/// No field has a meaning that is not declared, except `id` and `name`.
public protocol StoredRecord: Codable, Identifiable, Sendable where ID: Codable & Sendable {
  /// The kind of its nodes. Each kind has its own ids.
  static var kind: NodeKind { get }
  /// Which fields are its id, its name and its relations. The default is none but `id` and `name`.
  static var roles: [FieldRole<Self>] { get }
  /// The ``ImportOptions/prefix`` of its nodes. The default is none.
  static var idPrefix: String { get }
  /// How its keys and dates are spelled, by the server and in the store. It is asked for once.
  static var decoder: StreamingJSONDecoder { get }
  /// The inverse of `decoder`. It is needed only if that has a custom strategy.
  static var encoder: JSONEncoder? { get }
}

extension StoredRecord {
  /// None but `id` and `name`.
  public static var roles: [FieldRole<Self>] { [] }
  /// None.
  public static var idPrefix: String { "" }
  /// A decoder with the default strategies.
  public static var decoder: StreamingJSONDecoder { StreamingJSONDecoder() }
  /// None, so that one is derived from the decoder.
  public static var encoder: JSONEncoder? { nil }

  /// Every record of this type, in the order that they came in.
  public static var all: RecordQuery<Self> { RecordQuery() }
}

/// What one field of a ``StoredRecord`` is to the graph.
public struct FieldRole<Record>: Sendable {
  enum Meaning {
    case id, name
    case key(String)
    /// The shape is nil if the field cannot hold the targets' ids.
    case relation(RecordSpace, RecordSchema.Shape?)
  }

  let property: Property
  let meaning: Meaning

  /// The field that is the id, where `id` is computed from it.
  public static func id(_ field: PartialKeyPath<Record>) -> Self {
    Self(property: Property(field), meaning: .id)
  }

  /// The text that names a record, and that a search looks in.
  public static func name(_ field: PartialKeyPath<Record>) -> Self {
    Self(property: Property(field), meaning: .name)
  }

  /// A field that holds the id of another record, or an array of them. It may be optional.
  public static func relation<Value, Target: StoredRecord>(
    _ field: KeyPath<Record, Value>, to target: Target.Type
  ) -> Self {
    let shapes: [(type: Any.Type, shape: RecordSchema.Shape)] = [
      (Target.ID.self, .one), (Target.ID?.self, .one), ([Target.ID].self, .list),
      ([Target.ID]?.self, .optionalList),
    ]
    let shape = shapes.first { $0.type == Value.self }?.shape
    return Self(property: Property(field), meaning: .relation(RecordSpace(target), shape))
  }

  /// A field's key in JSON, where that is neither its name nor its name in snake case. A field of a
  /// nested value has a dotted path.
  public static func key(_ field: PartialKeyPath<Record>, _ key: String) -> Self {
    Self(property: Property(field), meaning: .key(key))
  }
}

/// A key path to a record's property. Those never change, so threads may share them.
struct Property: Hashable, @unchecked Sendable {
  private let path: AnyKeyPath

  init(_ path: AnyKeyPath) { self.path = path }

  /// As it is written after `\Type.`. Without macros, only a key path's description tells.
  var name: String {
    String(String(describing: path).trimmingPrefix("\\\(type(of: path).rootType)."))
  }
}
