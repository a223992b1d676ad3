/// What an import has to say about sources and edits.
public struct SourceReport: Sendable, Hashable, Codable {
  /// The source that the import belongs to.
  public internal(set) var name = ""
}
