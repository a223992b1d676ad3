import CharacterGraphSupport

/// A format that can be imported.
public struct ImportFormat: Sendable, Hashable, CaseIterable, CustomStringConvertible {
  public let description: String

  /// One value or many, such as JSON Lines.
  public static let json = ImportFormat(description: "json")
  /// A table, with any delimiter between its cells.
  public static let csv = ImportFormat(description: "csv")
  public static let allCases = [json, csv]

  /// A table if the name ends in `.csv`, `.tsv` or the like, perhaps before `.gz`; otherwise JSON.
  public static func forFile(_ name: String) -> ImportFormat { ImportFormat(file: name) ?? json }
}

extension ImportFormat {
  private static let extensions = [
    "json": json, "jsonl": json, "ndjson": json,
    "csv": csv, "tsv": csv, "tab": csv, "edges": csv, "edgelist": csv,
  ]

  /// Nil if the name does not say.
  init?(file: String) {
    guard let format = Self.extensions[Self.fileExtension(of: file)] else { return nil }
    self = format
  }

  /// The extension before any `.gz`, and in an address before its query.
  static func fileExtension(of file: String) -> String {
    let name = file.hasPrefix("http") ? String(file.prefix { $0 != "?" }) : file
    let isPacked = FilePaths.fileExtension(of: name) == "gz"
    return FilePaths.fileExtension(of: isPacked ? String(name.dropLast(3)) : name)
  }
}

/// What the ends of a graph's links are.
public struct LinkEnds: Sendable, Hashable, CaseIterable, CustomStringConvertible {
  public let description: String

  /// The nodes' ids.
  public static let id = LinkEnds(description: "id")
  /// The nodes' places in their list, from 0.
  public static let index = LinkEnds(description: "index")
  public static let allCases = [id, index]
}

extension ImportFormat: Codable {
  public init(from decoder: any Decoder) throws { self = try Self.decodeCase(from: decoder) }
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension LinkEnds: Codable {
  public init(from decoder: any Decoder) throws { self = try Self.decodeCase(from: decoder) }
  public func encode(to encoder: any Encoder) throws { try description.encode(to: encoder) }
}

extension CaseIterable where Self: CustomStringConvertible {
  fileprivate static func decodeCase(from decoder: any Decoder) throws -> Self {
    let container = try decoder.singleValueContainer()
    let name = try container.decode(String.self)
    guard let match = allCases.first(where: { $0.description == name }) else {
      throw DecodingError.dataCorruptedError(
        in: container,
        debugDescription: "it must be \(Wording.list(allCases.map(\.description), "or"))")
    }
    return match
  }
}
