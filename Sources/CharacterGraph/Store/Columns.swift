import CharacterGraphSQLite
import CharacterGraphSupport
import StreamingJSON

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

// The model's values as parameters and as columns.

extension SQLValue {
  static func id(_ id: CharacterID) -> SQLValue {
    switch id.value {
    case .integer(let integer): .integer(integer)
    case .text(let text): .string(text)
    }
  }

  static func id(raw id: RawID) -> SQLValue {
    switch id {
    case .integer(let integer): .integer(integer)
    case .text(let text): .bytes(text)
    }
  }

  /// A character's is null, so compare it with `IS`.
  static func kind(_ kind: NodeKind) -> SQLValue { .text(kind.unlessCharacter?.name) }
}

extension Row {
  /// What `character(from:)` reads.
  static let characterColumns = "node.id, node.name, node.avatar_path, node.kind"

  func id(_ column: Int32) -> CharacterID {
    CharacterID(value: integer(column).map { .integer($0) } ?? .text(string(column) ?? ""))
  }

  func kind(_ column: Int32) -> NodeKind {
    string(column).map(NodeKind.init(stored:)) ?? .character
  }

  func character(from column: Int32) -> GraphCharacter {
    GraphCharacter(
      id: id(column), kind: kind(column + 3), name: string(column + 1),
      avatarPath: string(column + 2))
  }

  /// A column that holds JSON text.
  func jsonValue(_ column: Int32) throws -> JSONValue {
    guard let text = bytes(column),
      let value = try? StreamingJSONDecoder().decode(JSONValue.self, from: Data(text))
    else { throw GraphError.damagedAttributes }
    return value
  }

  func attributes(_ column: Int32) throws -> Attributes { try Attributes(stored: string(column)) }
}
