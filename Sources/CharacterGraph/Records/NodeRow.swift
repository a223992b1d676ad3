import CharacterGraphSupport

/// A row of `node`. It borrows its text, so it is valid only in the call that it is passed to.
struct NodeRow: Equatable {
  var key: NodeKey
  var id: RawID
  var name: Bytes?
  var avatar: Bytes?
  var attributes: Bytes?
  var knownBy: KnownBy
  var state: NodeState
  var prefix: Bytes
  /// Nil for a character.
  var kind: Bytes?
  /// Its place in the order of the records, if it has had one.
  var position: Int?
  /// For an import: how the node stands to the import's source, and to the edits.
  var standing = Standing()

  struct Standing: Equatable {
    /// Whether that source alone speaks of it.
    var isOwn = false
    /// Whether it has edits, or is hidden.
    var isEdited = false
    /// The node that it was merged into by hand.
    var keeper: NodeKey?
    /// Whether that node bears the same name, so that the name means the two as one.
    var sharesName = false
  }

  var character: GraphCharacter {
    GraphCharacter(
      id: id.owned, kind: kind.map { NodeKind(stored: $0.string) } ?? .character,
      name: name?.string, avatarPath: avatar?.string)
  }
}

/// How a character came by its id: `node.known_by`.
enum KnownBy: UInt8, Comparable, BitwiseCopyable {
  case id, name, reference

  /// The surer comes first.
  static func < (left: KnownBy, right: KnownBy) -> Bool { left.rawValue < right.rawValue }
}

/// What the merge rules remember about a character: `node.state`, which `schema.sql` explains.
struct NodeState: OptionSet, BitwiseCopyable {
  let rawValue: UInt8

  static let hasRecord = NodeState(rawValue: 1)
  static let statedName = NodeState(rawValue: 2)
  static let statedAvatar = NodeState(rawValue: 4)
  static let statedStudios = NodeState(rawValue: 8)
  static let standInName = NodeState(rawValue: 16)
  static let unsettled = NodeState(rawValue: 32)
}

extension KnownBy {
  init(exported word: String?) {
    self = [.name, .reference].first { $0.exported == word } ?? .id
  }

  /// How an export spells it.
  var exported: String {
    switch self {
    case .id: "id"
    case .name: "name"
    case .reference: "reference"
    }
  }
}
