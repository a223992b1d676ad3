/// What a piece of an export holds.
///
/// In its dossiers a node is an index into `ids`, a studio one into `studios`, a relation one into
/// the parcel's relations, and an input is numbered as the export's sources have it.
struct ExportBatch {
  struct Node {
    var dossier: Dossier
    /// What its record shows, if that has statements beneath it.
    var shown: Fields?
    /// Whether it only goes on with the lists of a node that came before.
    var isContinuation = false
  }

  /// The input of a statement or a link that names none: it is the import's own.
  static let ownInput: InputKey = -2

  var nodes: [Node] = []
  var ids: [CharacterID] = []
  var studios: [String] = []
  var sources: [(source: SourceTable.Source, inputs: [InputKey: SourceTable.Input])] = []

  private var keys: [CharacterID: NodeKey] = [:]

  mutating func key(of id: CharacterID) -> NodeKey {
    if let key = keys[id] { return key }
    keys[id] = ids.count
    ids.append(id)
    return ids.count - 1
  }
}

// How an export spells them.

extension Edge.Form {
  var exported: String { ["item", "directed", "undirected", "wayBack"][rawValue] }
}

extension SourceTable.Input.Form {
  var exported: String { ["earlierFormat", "file", "address", "filter", "fileOfLinks"][rawValue] }
}

extension SourceTable.Source {
  /// Its recipe, less the paths of its files of headers. Whoever wrote an export could else have a
  /// refresh send one of your files to their address.
  var sharedRecipe: String? {
    get throws {
      guard let recipe else { return nil }
      var members = try Members(ExactText(recipe))
      members[ExactText("headerFiles")] = nil
      return members.text?.string
    }
  }
}
