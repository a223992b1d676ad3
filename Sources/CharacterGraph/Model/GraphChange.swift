import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// One thing that a step did: to a node, to one of its fields, or to one of its edges.
public struct GraphChange: Sendable, Hashable, Codable {
  /// What happened. A field is always `changed`.
  public enum Action: String, Sendable, Codable {
    /// It is new.
    case added
    /// It is gone.
    case removed
    /// It has another value.
    case changed
  }

  /// What happened.
  public let change: Action
  /// The node, or the source of the edge.
  public let id: CharacterID
  /// The node's name.
  public let name: String?
  /// `name`, `avatar`, `kind`, `studios` or the key of an attribute.
  public internal(set) var field: String?
  /// The field's value before, or the edge's attributes. Nil if there was none.
  public internal(set) var old: JSONValue?
  /// The same afterwards.
  public internal(set) var new: JSONValue?
  /// The edge's relation.
  public internal(set) var relation: String?
  /// The edge's target.
  public internal(set) var other: CharacterID?
  /// The name of the edge's target.
  public internal(set) var otherName: String?

  /// `old` and `new` are JSON.
  init(_ change: Action, _ node: GraphCharacter, old: String? = nil, new: String? = nil) {
    func value(_ json: String?) -> JSONValue? {
      json.flatMap { try? StreamingJSONDecoder().decode(JSONValue.self, from: Data($0.utf8)) }
    }
    (self.change, id, name) = (change, node.id, node.name)
    (self.old, self.new) = (value(old), value(new))
  }

  init(of field: String, from old: String?, to new: String?, in node: GraphCharacter) {
    self.init(.changed, node, old: old, new: new)
    self.field = field
  }
}

/// A write that changed what a source or an edit says, and that can be taken back.
public struct HistoryStep: Sendable, Hashable, Codable {
  /// Counts up from 1.
  public let number: Int
  /// When it was made, to the second.
  public let time: Date
  /// What made it, such as `import` or `set`.
  public let command: String
  /// What it did to the graph, in words.
  public let summary: String
}
