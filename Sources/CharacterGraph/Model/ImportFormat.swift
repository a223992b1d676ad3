import CharacterGraphSupport

/// A format that can be imported.
public enum ImportFormat: String, Sendable, Codable, CaseIterable {
  /// One value or many, such as JSON Lines.
  case json
  /// A table, with any delimiter between its cells.
  case csv

  /// Nil if the name does not say.
  init?(file: String) {
    switch Self.fileExtension(of: file) {
    case "json", "jsonl", "ndjson": self = .json
    case "csv", "tsv", "tab", "edges", "edgelist": self = .csv
    default: return nil
    }
  }

  /// The extension before any `.gz`, and in an address before its query.
  static func fileExtension(of file: String) -> String {
    let name = file.hasPrefix("http") ? String(file.prefix { $0 != "?" }) : file
    let isPacked = FilePaths.fileExtension(of: name) == "gz"
    return FilePaths.fileExtension(of: isPacked ? String(name.dropLast(3)) : name)
  }
}

/// What the ends of a graph's links are.
public enum LinkEnds: String, Sendable, Codable, CaseIterable {
  /// The nodes' ids.
  case id
  /// The nodes' places in their list, from 0.
  case index
}
